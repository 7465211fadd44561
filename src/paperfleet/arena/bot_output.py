"""Reading the shots and fleets that an author's bot returns: cells, "C3" or (row, column)."""

import operator
import reprlib
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import MAX_SIDE, Cell
from paperfleet.game.rules import Rules
from paperfleet.notation.cells import fleet_from_json, read_shots, write_shots

_FARTHEST = 10**9  # a number may be too long even to print in the sentence that refuses it


def as_cells(answer: object) -> list[Cell]:
    if isinstance(answer, str):
        return read_shots(answer)
    if isinstance(answer, Cell):
        return [_as_cell(answer)]
    if not isinstance(answer, Iterable):
        raise _unreadable(answer, "a list of cells")
    return [_as_cell(item) for item in islice(answer, MAX_SIDE**2)]


def as_fleet(rules: Rules, answer: object) -> Fleet:
    if not isinstance(answer, Mapping):
        raise _unreadable(answer, 'a fleet, like {"battleship": "A1-A5", …}')
    ships = {
        str(name): cells
        if isinstance(cells, str)
        else write_shots(map(rules.grid.check, as_cells(cells)))
        for name, cells in answer.items()
    }
    return fleet_from_json(rules, ships)


def _as_cell(item: Any) -> Cell:
    if isinstance(item, str):
        return Cell.parse(item)
    try:
        row, col = map(operator.index, item)
    except (TypeError, ValueError):
        raise _unreadable(item, "a cell") from None
    if max(abs(row), abs(col)) > _FARTHEST:
        raise _unreadable(item, "a cell")
    return Cell(row, col)


def _unreadable(answer: object, wanted: str) -> PaperfleetError:
    return PaperfleetError("unreadable", f"{reprlib.repr(answer)} is not {wanted}.")
