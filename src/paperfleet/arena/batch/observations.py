"""The planes and masks of `arena.planes` for many games, changed in place as they are played."""

import numpy as np

from paperfleet.arena.batch.fleets import Array
from paperfleet.arena.batch.games import Games, Reports
from paperfleet.arena.planes import (
    MARKS,
    OWN_PLANES,
    OWN_SHIPS,
    SHOTS_LEFT,
    Observation,
    plane_count,
)


class Observations:
    """Keeps the first player's. Another player's are made from them when needed."""

    def __init__(self, games: Games) -> None:
        self._games, self._rules, grid = games, games.rules, games.rules.grid
        self._size, self._depth = len(grid), plane_count(games.rules, games.players)
        self._per_player = (self._depth - OWN_PLANES) // games.players
        self._shape = (-1, grid.rows, grid.cols, self._depth)
        self._masks = np.zeros((games.count, self._size + 1), np.int8)
        self._shots_shown = np.zeros(games.count, np.intp)
        planes = np.zeros((games.count, *self._shape[1:]), np.int16)
        self.seen: Observation = {"observation": planes, "action_mask": self._masks}

    @property
    def _planes(self) -> Array:
        """By game, cell and plane."""
        return self.seen["observation"].reshape(-1, self._size, self._depth)

    def start(self, games: Array) -> None:
        self._planes[games] = self._shots_shown[games] = 0
        self._planes[games, :, OWN_SHIPS] = self._games.fleets[0].take(games, axis=0)
        self._masks[games] = 1

    def mark(self, games: Array, cells: Array) -> None:
        self._planes.put((games * self._size + cells) * self._depth + MARKS, 1)
        self._masks.put(games * (self._size + 1) + cells, 0)

    def draw(self, shooter: int, reports: Reports) -> None:
        # `put` repeats its values, so one value for each column fills every row.
        planes, ships = self._planes, reports.ships
        called = (reports.games * self._size + reports.cells) * self._depth
        if shooter == 0:
            planes.put(called + MARKS, 0)
        if shooter == 0 or self._rules.shared_grid:
            self._masks.put(reports.games * (self._size + 1) + reports.cells, 0)
        first_plane = OWN_PLANES + reports.targets * self._per_player
        called += first_plane
        planes.put(called, reports.rounds)
        if self._rules.reports == "cell":
            hit = called.take(reports.hits)
            planes.put([hit + 1, hit + 2 + ships], 1)
        else:
            salvos = called.take(reports.columns, axis=1)
            planes.put(salvos + 1, reports.on_fleet)
            if self._rules.reports == "ship":
                planes.put(salvos + (2 + ships), reports.on_ship)
        if len(reports.sinkings):
            sunk = reports.columns[reports.sinkings]
            plane = first_plane[sunk] + ships[reports.sinkings] + (2 + len(self._rules.ships))
            planes[reports.games[sunk], :, plane] = reports.rounds[sunk, None].astype(np.int16)

    def finish_step(self, ended: Array) -> None:
        """Show the turn in hand. The games that have `ended` allow no action."""
        shots = self._games.shots_left
        (changed,) = (shots != self._shots_shown).nonzero()
        self._planes[changed, :, SHOTS_LEFT] = shots[changed, None].astype(np.int16)
        self._shots_shown[:] = shots
        self._masks[:, -1] = self._games.marked > 0
        self._masks[ended] = 0

    def of_opponent(self, seat: int, games: Array) -> Observation:
        """What `seat` sees in games where it is to move."""
        state, planes = self._games, self._planes.take(games, axis=0)
        # A player's planes at a cell are moved as one item, which is four times as quick.
        by_player = planes[..., OWN_PLANES:].view(f"V{self._per_player * planes.itemsize}")
        before = [by_player[..., player].copy() for player in range(state.players)]
        for player, items in enumerate(before):
            by_player[..., player - seat] = items
        open_cells = state.open_cells(seat, games)
        planes[..., OWN_SHIPS] = state.fleets[seat, games]
        planes[..., MARKS] = state.open_cells(seat, games, with_marked=True) & ~open_cells
        planes[..., SHOTS_LEFT] = state.shots_left[games, None]
        masks = np.column_stack([open_cells, state.marked[games] > 0]).astype(np.int8)
        return {"observation": planes.reshape(self._shape), "action_mask": masks}
