"""Fleets as rows of an array: in each cell, the number from 1 of the ship there."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.lines import lines_of, room_for
from paperfleet.game.rules import Rules

Array = NDArray[Any]

_DRAWS = 4096


def fleet_to_row(rules: Rules, fleet: Fleet) -> Array:
    row = np.zeros(len(rules.grid), np.int8)
    for number, ship in enumerate(rules.ships, 1):
        row[[rules.grid.index(cell) for cell in fleet[ship.name]]] = number
    return row


def fleet_from_row(rules: Rules, row: Array) -> Fleet:
    cells = tuple(rules.grid)
    return {
        ship.name: tuple(cells[index] for index in np.flatnonzero(row == number))
        for number, ship in enumerate(rules.ships, 1)
    }


class Lines(NamedTuple):
    """A row for each way to lay a ship of one length."""

    cells: Array  # its cells' indices, in reading order
    cover: Array  # for each cell of the grid, whether the ship is on it
    room: Array  # likewise, whether the ship denies it to the rest of the fleet


@lru_cache(maxsize=32)
def line_table(rules: Rules, length: int) -> Lines:
    grid = rules.grid
    lines = lines_of(grid, length, rules.diagonals)
    cells = np.array([[grid.index(cell) for cell in line] for line in lines])
    cover, room = np.zeros((2, len(lines), len(grid)), bool)
    np.put_along_axis(cover, cells, True, axis=1)
    for row, line in zip(room, lines, strict=True):
        row[[grid.index(cell) for cell in room_for(line, rules.touching) if cell in grid]] = True
    return Lines(cells, cover, room)


class Dealer:
    """Deals as `random_fleet` does, from a stock that it draws hundreds at a time."""

    def __init__(self, rules: Rules, rng: np.random.Generator) -> None:
        self._rules, self._rng = rules, rng
        self._tables = [line_table(rules, ship.length) for ship in rules.ships]
        self._stock = np.zeros((0, len(rules.grid)), np.int8)

    def deal(self, count: int) -> Array:
        while len(self._stock) < count:
            self._stock = np.concatenate([self._stock, self._draw()])
        dealt, self._stock = self._stock[:count], self._stock[count:]
        return dealt

    def _draw(self) -> Array:
        """Lay every ship anywhere, and keep the fleets whose ships don't clash."""
        size = len(self._rules.grid)
        lines = np.stack([self._rng.integers(len(t.cells), size=_DRAWS) for t in self._tables])
        clashes = np.zeros(_DRAWS, bool)
        for ship, table in enumerate(self._tables):
            cells = table.cells.T.take(lines[ship], axis=1)
            for other, earlier in enumerate(self._tables[:ship]):
                clashes |= earlier.room.take(lines[other] * size + cells).any(axis=0)
        if clashes.all():
            crowded = random_fleet(self._rules, Random(self._rng.bytes(8)))
            return fleet_to_row(self._rules, crowded)[None]
        lines = lines[:, ~clashes]
        fleets = np.zeros((lines.shape[1], size), np.int8)
        for ship, table in enumerate(self._tables):
            fleets += table.cover.take(lines[ship], axis=0) * np.int8(ship + 1)
        return fleets
