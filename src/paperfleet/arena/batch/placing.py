"""Agents placing their own ships, in the rules' order: an action for each end of a ship."""

from collections.abc import Iterator

import numpy as np

from paperfleet.arena.batch.fleets import Array, Lines, line_table
from paperfleet.arena.planes import MARKS, OWN_SHIPS, Observation, plane_count
from paperfleet.game.rules import Rules

_NO_END = -1


class Placing:
    """Builds fleets in `fleets`, taken as a row for each. A method takes some rows' numbers."""

    def __init__(self, rules: Rules, players: int, fleets: Array) -> None:
        self._rules, self._planes, self._given = rules, plane_count(rules, players), fleets
        count, size = self._fleets.shape
        self.is_placing = np.zeros(count, bool)
        self.masks = np.zeros((count, size + 1), np.int8)
        self._denied = np.zeros((count, size), bool)
        self._next_ship = np.zeros(count, np.intp)
        self._first_end = np.full(count, _NO_END)

    @property
    def _fleets(self) -> Array:
        return self._given.reshape(-1, len(self._rules.grid))

    def begin(self, rows: Array) -> None:
        self._fleets[rows] = self._denied[rows] = self._next_ship[rows] = 0
        self._first_end[rows], self.is_placing[rows] = _NO_END, True
        self._offer(rows)

    def choose(self, rows: Array, cells: Array) -> Array:
        """Take cells that the masks allow. Returns the rows that have no room for their next ship,
        which the caller must deal."""
        for ship, table, among in self._by_next_ship(rows):
            mine, chosen = rows[among], cells[among]
            if self._rules.ships[ship].length == 1:
                self._first_end[mine] = chosen
            lays = self._first_end[mine] != _NO_END
            self._first_end[mine[~lays]] = chosen[~lays]
            self._lay(mine[lays], ship, table, chosen[lays])
        self.masks[rows] = 0
        rows = rows[self.is_placing[rows]]
        self._offer(rows)
        stuck: Array = rows[~self.masks[rows].any(axis=1)]
        self.is_placing[stuck] = False
        return stuck

    def observe(self, rows: Array) -> Observation:
        grid = self._rules.grid
        planes = np.zeros((len(rows), len(grid), self._planes), np.int16)
        planes[..., OWN_SHIPS] = self._fleets[rows]
        planes[..., MARKS] = self._first_end[rows, None] == np.arange(len(grid))
        shape = (len(rows), grid.rows, grid.cols, self._planes)
        return {"observation": planes.reshape(shape), "action_mask": self.masks[rows]}

    def _lay(self, rows: Array, ship: int, table: Lines, second_ends: Array) -> None:
        ends = np.sort([self._first_end[rows], second_ends], axis=0)[..., None]
        lines = ((table.cells[:, 0] == ends[0]) & (table.cells[:, -1] == ends[1])).argmax(axis=1)
        self._fleets[rows[:, None], table.cells[lines]] = ship + 1
        self._denied[rows] |= table.room[lines]
        self._first_end[rows], self._next_ship[rows] = _NO_END, ship + 1
        self.is_placing[rows] = ship + 1 < len(self._rules.ships)

    def _offer(self, rows: Array) -> None:
        """Allow either end of each line that fits, or its other end once one is chosen."""
        self.masks[rows] = 0
        for _ship, table, among in self._by_next_ship(rows):
            mine = rows[among]
            fits = ~self._denied[mine].take(table.cells.T, axis=1).any(axis=1)
            chosen = self._first_end[mine, None]
            heads, tails = table.cells[:, 0], table.cells[:, -1]
            for ends, other_ends in (heads, tails), (tails, heads):
                row, line = np.nonzero(fits & ((chosen == _NO_END) | (chosen == other_ends)))
                self.masks[mine[row], ends[line]] = 1

    def _by_next_ship(self, rows: Array) -> Iterator[tuple[int, Lines, Array]]:
        ships = self._next_ship[rows]
        for ship in np.unique(ships).tolist():
            yield ship, line_table(self._rules, self._rules.ships[ship].length), ships == ship
