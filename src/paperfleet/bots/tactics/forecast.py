"""The odds of what each ship will report, while a salvo is put together."""

from collections.abc import Sequence

import numpy as np

from paperfleet.solver.arrays import Floats, Ints
from paperfleet.solver.placements import Placements

_TINY = 1e-9  # above the rounding in a sum of shares


class Forecast:
    """For some fleets, given as shares by row. Ships are numbered through them, fleet by fleet.

    An array by cell has one more column, last, which stands for firing no further shot.
    """

    def __init__(self, table: Placements, fleets: Sequence[Floats]) -> None:
        shares = np.array(fleets)
        fleet, rows = shares.nonzero()
        self._shares, self._cells = shares[fleet, rows], table.cells[rows]
        self._ship = fleet * len(table.lengths) + table.ship[rows]
        self._hits = np.zeros(len(rows), np.intp)  # that the salvo so far makes on each placement
        self._shape = len(fleets) * len(table.lengths), max(table.lengths) + 1, len(table.names) + 1
        surprise = -self._shares * np.log(self._shares)
        self.entropy: Floats = np.bincount(self._ship, surprise, self._shape[0]).astype(float)
        # By ship and hits so far: the chance of that, and of that with the ship on each cell.
        self._chances, self._covers = self._add_up(np.arange(len(rows)))
        self.cell_odds: Floats = self._covers[:, 0].copy()  # by ship and cell

    def add(self, cell: int) -> None:
        struck = np.flatnonzero(self._cells == cell) // self._cells.shape[1]
        self._hits[struck] += 1
        for total, moved in zip((self._chances, self._covers), self._add_up(struck), strict=True):
            total += moved
            total[:, :-1] -= moved[:, 1:]

    def reports(self) -> Floats:
        """By ship, hits and cell: the chance of so many hits, if the cell joins the salvo."""
        chances = self._chances[..., None] - self._covers
        chances[:, 1:] += self._covers[:, :-1]
        return np.maximum(chances, _TINY)

    def _add_up(self, places: Ints) -> tuple[Floats, Floats]:
        ships, counts, columns = self._shape
        shares, cells = self._shares[places], self._cells[places]
        report = self._ship[places] * counts + self._hits[places]
        chances = np.bincount(report, shares, ships * counts).astype(float)
        slots = (report[:, None] * columns + cells).ravel()
        covers = np.bincount(slots, shares.repeat(cells.shape[1]), chances.size * columns)
        by_cell = covers.astype(float).reshape(self._shape)
        by_cell[..., -1] = 0  # the padding of short ships
        return chances.reshape(ships, counts), by_cell
