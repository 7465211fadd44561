"""Salvos and fleets, as people write them."""

import re
from collections.abc import Iterable, Mapping

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet, make_fleet
from paperfleet.game.grid import CELL_PATTERN, Cell
from paperfleet.game.lines import Line
from paperfleet.game.rules import Rules
from paperfleet.text import excerpt, fold, listing

_CELL = re.compile(CELL_PATTERN)
_BETWEEN_SHOTS = re.compile(r'(?:[ ,;.!"&/、。]|\band\b)*')
_BETWEEN_ENDS = re.compile(r'(?:[ ,;.:="()&>→-]|\b(?:and|to|at|from|the|my)\b)*')


def read_shots(text: str) -> list[Cell]:
    """Read "C3, C8", "c 3; c-8" or "C3 and C8"."""
    folded = fold(text)
    cells, position = _take_cells(folded, 0, _BETWEEN_SHOTS)
    if position < len(folded):
        word = re.split("[,;]", folded[position:])[0]
        raise PaperfleetError(
            "unreadable", f"{excerpt(word)} is not a cell. Write a letter and a number, like C3."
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


def _spellings(rules: Rules) -> dict[str, str]:
    names = {fold(ship.name): ship.name for ship in rules.ships}
    nicknames = {"sub": "submarine", "submarine": "sub", "carrier": "aircraft carrier"}
    return {nickname: names[name] for nickname, name in nicknames.items() if name in names} | names


def read_fleet(rules: Rules, text: str) -> Fleet:
    """Read and check "battleship A1-A5, cruiser C4-F7, …"."""
    folded = fold(text)
    ship = re.compile(ship_pattern(rules) + r"(?!\w)")
    ships: dict[str, list[Cell]] = {}
    position = skip(_BETWEEN_ENDS, folded, 0)
    while position < len(folded):
        if not (match := ship.match(folded, position)):
            raise PaperfleetError(
                "bad_placement" if _CELL.search(folded, position) else "unreadable",
                f"Can't read the fleet from {excerpt(folded[position:])} on. Write each ship "
                f"and its two ends. The ships are {listing(s.name for s in rules.ships)}.",
            )
        name = ship_named(rules, match[0])
        if name in ships:
            raise PaperfleetError("bad_placement", f"The {name} is placed twice. Keep one.")
        ships[name], position = _take_cells(folded, match.end(), _BETWEEN_ENDS)
        if not ships[name] and position < len(folded) and not ship.match(folded, position):
            _read_ends(name, folded[position:])
    return make_fleet(rules, ships)


def fleet_from_json(rules: Rules, ships: Mapping[str, str]) -> Fleet:
    """Read and check `{"battleship": "A1-A5", …}`."""
    return make_fleet(rules, {name: _read_ends(name, ends) for name, ends in ships.items()})


def _read_ends(name: str, text: str) -> list[Cell]:
    folded = fold(text)
    cells, position = _take_cells(folded, 0, _BETWEEN_ENDS)
    if position < len(folded):
        raise PaperfleetError(
            "unreadable",
            f"Can't read {excerpt(text)} for {excerpt(name)}. Write its two ends, like A1-A5.",
        )
    return cells


def write_shots(shots: Iterable[Cell]) -> str:
    return ", ".join(map(str, shots))


def write_line(line: Line) -> str:
    return f"{line[0]}-{line[-1]}" if len(line) > 1 else str(line[0])


def write_fleet(fleet: Fleet) -> str:
    return ", ".join(f"{name} {write_line(line)}" for name, line in fleet.items())


def fleet_to_json(fleet: Fleet) -> dict[str, str]:
    return {name: write_line(line) for name, line in fleet.items()}
