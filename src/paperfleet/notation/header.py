"""The top of a record: which game, any house rules, and who plays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.game.engine import Game
from paperfleet.game.grid import CELL_PATTERN
from paperfleet.game.rules import Rules, built_in
from paperfleet.i18n import _
from paperfleet.notation.house_rules import SettingError, rules_from_json, rules_to_json
from paperfleet.notation.players import read_players, write_name
from paperfleet.text import DOUBLE_QUOTES, excerpt, fold

NumberedLine = tuple[int, str]

_SETTING = re.compile(r"(game|grid|players|ships|shots|diagonals|touching|reports) ?:")
# What can't be a title, even above the header: a round, a fleet, a seal or a key.
_PLAY = re.compile(
    rf"(?:round ?[0-9]|(?:[^:']*'s )?fleet\b)[^:]*:.*\b{CELL_PATTERN}"
    r"|(?:seal|key) [^:]*:(?:[ -]?[0-9a-z]{5}){4}"
)
_ROUND = re.compile(r"round ?[0-9]")
_SHIP = re.compile(
    r" ?([^(),;]+?) ?\( ?([0-9]{1,3}) cells?(?:, ?([0-9]{1,3}) shots?)? ?\) ?[,;.]?", re.IGNORECASE
)


@dataclass(frozen=True)
class Header:
    rules: Rules
    players: list[str]
    body: list[NumberedLine]  # every other line that says something


def read_header(lines: Sequence[NumberedLine]) -> Header:
    found: dict[str, NumberedLine] = {}
    body: list[NumberedLine] = []
    playing = False
    for number, line in _without_title(lines):
        folded = fold(line)
        playing = playing or bool(_ROUND.match(folded))
        if playing or not (match := _SETTING.match(folded)):
            body.append((number, line))
        elif match[1] in found:
            raise PaperfleetError(
                "unreadable",
                _('This is a second "{heading}:" line. Keep one.', heading=match[1].title()),
                number,
            )
        else:
            found[match[1]] = number, re.split("[:：]", line, maxsplit=1)[-1]
    for needed, example in ("game", "Game: paper"), ("players", "Players: Red, Blue"):
        if needed not in found:
            raise PaperfleetError(
                "unreadable",
                _('The record needs a line like "{example}" at the top.', example=example),
                (body or lines)[0][0],
            )
    players_line, names = found.pop("players")
    rules = _read_rules(found)
    with at_line(players_line):
        players = read_players(names)
        Game.start(rules, players, {})
    return Header(rules, players, body)


def _without_title(lines: Sequence[NumberedLine]) -> Sequence[NumberedLine]:
    for index, (_number, line) in enumerate(lines):
        folded = fold(line)
        if _SETTING.match(folded) or _PLAY.match(folded):
            return lines[index:]
    return []


def _read_rules(found: dict[str, NumberedLine]) -> Rules:
    lines = {"base" if key == "game" else key: line for key, line in found.items()}
    settings: dict[str, Any] = {}
    for key, (number, text) in lines.items():
        value = " ".join(text.partition("#")[0].split()).strip(f". {DOUBLE_QUOTES}")
        with at_line(number):
            settings[key] = _read_ships(value) if key == "ships" else value
    with at_line(lines.get("ships", lines.get("grid", lines["base"]))[0]):
        try:
            return rules_from_json(settings)
        except SettingError as error:
            error.line = lines[error.setting][0]
            raise


def _read_ships(text: str) -> list[dict[str, Any]]:
    ships: list[dict[str, Any]] = []
    position = 0
    while position < len(text):
        if not (match := _SHIP.match(text, position)):
            raise PaperfleetError(
                "unreadable",
                _(
                    'Can\'t read {text}. Write each ship like "{example}".',
                    text=excerpt(text[position:]),
                    example="frigate (3 cells, 1 shot)",
                ),
            )
        ships.append({"name": match[1], "length": int(match[2]), "shots": int(match[3] or 1)})
        position = match.end()
    return ships


def _figures(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def write_header(rules: Rules, players: Sequence[str]) -> list[str]:
    """The game and its players, with a line for each rule that is not the standard one."""
    standard = rules_to_json(built_in(rules.base))
    lines = [f"Game: {rules.base}"]
    for setting, value in rules_to_json(rules).items():
        if value == standard[setting]:
            continue
        if setting == "ships":
            value = ", ".join(
                f"{ship.name} ({_figures(ship.length, 'cell')}, {_figures(ship.shots, 'shot')})"
                for ship in rules.ships
            )
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        lines.append(f"{setting.title()}: {value}")
    return [*lines, f"Players: {', '.join(map(write_name, players))}"]
