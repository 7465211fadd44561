"""Salvos and fleets, as people write them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet, make_fleet
from paperfleet.game.grid import CELL_PATTERN, Cell
from paperfleet.game.lines import Line
from paperfleet.game.rules import Rules
from paperfleet.game.titles import ship_title
from paperfleet.i18n import _
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold

_CELL = re.compile(CELL_PATTERN)
_BETWEEN_SHOTS = re.compile(r'(?:[ ,;.!"()&/、。]|\band\b)*')
_FLEET_FILLER = r'[ ,;.:="()&>→-]|\b(?:and|to|at|from|the|my)\b'
_BETWEEN_ENDS = re.compile(f"(?:{_FLEET_FILLER})*")


def read_shots(text: str) -> list[Cell]:
    """Read "C3, C8", "c 3; c-8" or "C3 and C8"."""
    folded = fold(text)
    cells, position = _take_cells(folded, 0, _BETWEEN_SHOTS)
    if position < len(folded):
        word = re.split("[,;]", folded[position:])[0]
        raise PaperfleetError(
            "unreadable",
            _("{text} is not a cell. Write a letter and a number, like C3.", text=excerpt(word)),
        )
    return cells


def _take_cells(text: str, position: int, filler: re.Pattern[str]) -> tuple[list[Cell], int]:
    cells: list[Cell] = []
    while True:
        position = skip(filler, text, position)
        if not (match := _CELL.match(text, position)):
            return cells, position
        cells.append(Cell.parse(match[0]))
        position = match.end()


def skip(filler: re.Pattern[str], text: str, position: int) -> int:
    """The position after any `filler`."""
    match = filler.match(text, position)
    return match.end() if match else position


def ship_pattern(rules: Rules) -> str:
    """A pattern for a ship in folded text; `ship_named` turns its match into the name."""
    return "(?:" + "|".join(map(re.escape, sorted(_spellings(rules), key=len, reverse=True))) + ")"


def ship_named(rules: Rules, spelling: str) -> str:
    return _spellings(rules)[spelling]


@lru_cache(maxsize=32)
def _spellings(rules: Rules) -> dict[str, str]:
    names = {fold(ship.name): ship.name for ship in rules.ships}
    nicknames = {"sub": "submarine", "submarine": "sub", "carrier": "aircraft carrier"}
    return {nickname: names[name] for nickname, name in nicknames.items() if name in names} | names


def read_fleet(rules: Rules, text: str) -> Fleet:
    """Read and check "battleship A1-A5, cruiser C4-F7, …"."""
    folded = fold(text)
    # Ships come first, as one may be called "The Pearl" or "U 47".
    word = re.compile(
        rf"(?P<ship>{ship_pattern(rules)})(?!\w)|(?P<cell>{CELL_PATTERN})|{_FLEET_FILLER}"
    )
    ships: dict[str, list[Cell]] = {}
    name, position = None, 0
    while position < len(folded):
        match = word.match(folded, position)
        if not match or (match["cell"] and not name):
            raise _unreadable_fleet(
                rules, folded[position:], name if name and not ships[name] else None
            )
        if match["ship"]:
            if (name := ship_named(rules, match["ship"])) in ships:
                raise PaperfleetError(
                    "bad_placement",
                    _("The {ship} is placed twice. Keep one.", ship=ship_title(name)),
                )
            ships[name] = []
        elif name and match["cell"]:
            ships[name].append(Cell.parse(match["cell"]))
        position = match.end()
    return make_fleet(rules, ships)


def _unreadable_fleet(rules: Rules, rest: str, waiting: str | None) -> PaperfleetError:
    if waiting:
        return _unreadable_ends(waiting, rest)
    return PaperfleetError(
        "bad_placement" if _CELL.search(rest) else "unreadable",
        _(
            "Can't read the fleet from {text} on. Write each ship and its two ends. The "
            "ships are {ships}.",
            text=excerpt(rest),
            ships=listing(ship.name for ship in rules.ships),
        ),
    )


def fleet_from_json(rules: Rules, ships: Mapping[str, str]) -> Fleet:
    """Read and check `{"battleship": "A1-A5", …}`."""
    return make_fleet(rules, {name: _read_ends(name, ends) for name, ends in ships.items()})


def _read_ends(name: str, text: str) -> list[Cell]:
    folded = fold(text)
    cells, position = _take_cells(folded, 0, _BETWEEN_ENDS)
    if position < len(folded):
        raise _unreadable_ends(name, text)
    return cells


def _unreadable_ends(name: str, text: str) -> PaperfleetError:
    ship = excerpt(name)
    return PaperfleetError(
        "unreadable",
        _(
            "Can't read {text} for {ship}. Write its two ends, like A1-A5.",
            text=excerpt(text),
            ship=ship,
        ),
    )


def write_shots(shots: Iterable[Cell]) -> str:
    return ", ".join(map(str, shots))


def write_line(line: Line) -> str:
    return f"{line[0]}-{line[-1]}" if len(line) > 1 else str(line[0])


def write_fleet(fleet: Fleet) -> str:
    return ", ".join(f"{name} {write_line(line)}" for name, line in fleet.items())


def fleet_to_json(fleet: Fleet) -> dict[str, str]:
    return {name: write_line(line) for name, line in fleet.items()}
