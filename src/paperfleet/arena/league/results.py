"""What a finished league publishes: JSON, CSV and the page. The seed is in none of them."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from paperfleet.arena.league.folder import record_path
from paperfleet.arena.league.games import Outcome
from paperfleet.arena.league.page import results_page
from paperfleet.arena.league.standings import Standing
from paperfleet.game.rules import Rules
from paperfleet.i18n import call_in_language
from paperfleet.notation.house_rules import rules_to_json
from paperfleet.routing.command_line import write_file


def publish(
    folder: Path,
    rules: Rules,
    table: Sequence[Standing],
    outcomes: Sequence[Outcome],
    language: str,
) -> None:
    results = {
        "rules": rules_to_json(rules),
        "standings": [asdict(standing) for standing in table],
        "games": [
            {
                "game": number,
                "key": game.key,
                "players": game.players,
                "places": game.places,
                "winners": game.winners,
                "rounds": game.rounds,
                "faults": [
                    {"bot": fault.bot, "cause": fault.message, "message": str(fault)}
                    for fault in game.faults
                ],
                "record": record_path(game),
            }
            for number, game in enumerate(outcomes, 1)
        ],
    }
    write_file(folder / "results.json", json.dumps(results).encode())
    write_file(folder / "standings.csv", _csv(_standing_rows(table)))
    write_file(folder / "games.csv", _csv(_game_rows(outcomes)))
    write_file(folder / "index.html", call_in_language(language, results_page, results).encode())


def _standing_rows(table: Sequence[Standing]) -> Iterable[Sequence[object]]:
    yield "rank", "name", "rating", "low", "high", "games", "wins", "ties", "faults", "first_fault"
    for row in table:
        counts = row.games, row.wins, row.ties, row.faults
        yield row.rank, row.name, row.rating, *row.interval, *counts, row.first_fault


def _game_rows(outcomes: Sequence[Outcome]) -> Iterable[Sequence[object]]:
    yield "game", "seat", "name", "place", "rounds", "fault", "record"
    for number, game in enumerate(outcomes, 1):
        faults, record = {fault.bot: str(fault) for fault in game.faults}, record_path(game)
        for seat, (name, place) in enumerate(zip(game.players, game.places, strict=True), 1):
            yield number, seat, name, place, game.rounds, faults.get(name), record


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_never_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _never_a_formula(value: object) -> object:
    """In much of Europe, Excel starts a new cell at each semicolon."""
    return re.sub(r"""(^|;)(?=[ "]*[=+@-])""", r"\1'", value) if isinstance(value, str) else value
