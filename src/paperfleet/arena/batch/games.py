"""The rules a second time, for many games at once. The tests hold them to `game.engine`.

A method takes the numbers of the games that it acts on. Arrays are mostly indexed as flat, with
`take` and `put`, which is several times quicker than an index for each axis.
"""

from typing import NamedTuple

import numpy as np

from paperfleet.arena.batch.fleets import Array
from paperfleet.game.engine import Game
from paperfleet.game.rules import Rules


class Reports(NamedTuple):
    """What a round did in some games: a column for each player whom a salvo was aimed at."""

    games: Array
    targets: Array
    rounds: Array
    cells: Array  # a row for each shot. A short salvo repeats a cell to fill its column.
    # The rest have an entry for each hit.
    hits: Array  # its flat index in `cells`
    columns: Array
    ships: Array  # from 0
    on_ship: Array  # the salvo's hits on that ship
    on_fleet: Array  # and on that fleet
    sinkings: Array  # which of the hits were on a ship that sank


class Games:
    def __init__(self, rules: Rules, players: int, count: int) -> None:
        self.rules, self.players, self.count, self._size = rules, players, count, len(rules.grid)
        self._lengths = np.array([ship.length for ship in rules.ships])
        self._ship_shots = np.array([ship.shots for ship in rules.ships])
        self.fleets = np.zeros((players, count, self._size), np.int8)
        self.unhit = np.zeros((players, count), np.intp)  # a player with none is out
        self._unhit_by_ship = np.zeros((players, count, len(rules.ships)), np.intp)
        self._shots = np.zeros((players, count), np.intp)
        # Each grid's cells in order: those called, those marked, and then the rest, shuffled.
        # So the order is the game's history, and a random shot is just the next cell.
        grids = 1 if rules.shared_grid else 2
        self._order = np.zeros((grids, count, self._size), np.int16)
        self._positions = np.zeros_like(self._order)  # of each cell in the order
        self._taken = np.zeros((grids, count), np.intp)  # how many are called or marked
        self._rounds = np.zeros(count, np.intp)
        self._salvo_sizes = np.zeros((count, grids * self._size), np.int16)
        # Of the turn in hand:
        self.marked = np.zeros(count, np.intp)
        self.shots_left = np.zeros(count, np.intp)

    def start(self, games: Array, rng: np.random.Generator) -> None:
        """Start these games anew. The caller sets their `fleets`."""
        self.unhit[:, games] = self._lengths.sum()
        self._unhit_by_ship[:, games] = self._lengths
        self._shots[:, games] = self.rules.shots_from(self.rules.ships)
        self._taken[:, games] = self._rounds[games] = 0
        self.marked[games] = self.shots_left[games] = 0
        order = rng.random((len(self._order), len(games), self._size)).argsort()
        self._order[:, games] = order
        rows = np.arange(len(order))[:, None] * self.count + games
        self._positions.put(rows[..., None] * self._size + order, np.arange(self._size))

    def begin_turn(self, seat: int, games: Array) -> None:
        uncalled = self._size - self._taken[self._grid_of(seat)][games]
        self.shots_left[games] = np.minimum(self._shots[seat][games], uncalled)

    def act(self, seat: int, games: Array, actions: Array) -> tuple[Array, Array, Array]:
        """Mark a cell in each game, or end its salvo. An illegal action marks a random cell.

        Returns whether each salvo is ready, the cell marked where it is not, and whether each
        action was illegal.
        """
        grid, marked = self._grid_of(seat), self.marked[games]
        order, positions = self._order[grid].ravel(), self._positions[grid].ravel()
        row, front = games * self._size, self._taken[grid][games]
        is_cell = actions < self._size
        position = positions.take(row + actions, mode="clip")
        is_open = is_cell & (position >= front)
        position = np.where(is_open, position, front)
        chosen, first = row + position, row + front
        cells, displaced = order[chosen], order[first]
        order[chosen], order[first] = displaced, cells
        positions.put(row + displaced, position)
        positions.put(row + cells, front)
        marks = is_cell | (marked == 0)
        self._taken[grid][games], self.marked[games] = front + marks, marked + marks
        self.shots_left[games] = left = (self.shots_left[games] - 1) * marks
        return left == 0, cells, marks & ~is_open

    def mark_at_random(self, seat: int, games: Array) -> None:
        """Mark a full salvo in each game."""
        self.marked[games] = shots = self.shots_left[games]
        self._taken[self._grid_of(seat)][games] += shots
        self.shots_left[games] = 0

    def land(self, seat: int, games: Array) -> Reports:
        """Fire what `seat` has marked."""
        grid, sizes, before = self._grid_of(seat), self.marked[games], self._rounds[games]
        self.marked[games] = 0
        self._rounds[games] = rounds = before + 1
        self._salvo_sizes.put(games * self._salvo_sizes.shape[1] + before, sizes)
        shot = np.arange(1, sizes.max() + 1)[:, None]
        ends = games * self._size + self._taken[grid][games]
        cells = self._order[grid].take(ends - np.minimum(shot, sizes)).astype(np.intp)
        if self.rules.shared_grid:
            targets, salvo = np.nonzero(self.unhit.take(games, axis=1))
            games, rounds, sizes = games[salvo], rounds[salvo], sizes[salvo]
            cells = cells.take(salvo, axis=1)
        else:
            targets = np.full(len(games), 1 - seat)
        fleets = targets * self.count + games
        struck = self.fleets.take(fleets * self._size + cells)
        (hits,) = ((struck > 0) & (shot <= sizes)).ravel().nonzero()
        columns, ships = hits % len(games), struck.take(hits).astype(np.intp) - 1
        damage = self._damage(fleets[columns], ships)
        return Reports(games, targets, rounds, cells, hits, columns, ships, *damage)

    def are_over(self, games: Array) -> Array:
        """Whether each game is finished, or the first player is out of it."""
        unhit = self.unhit.take(games, axis=1)
        over: Array = (unhit[0] == 0) | ~unhit[1:].any(axis=0)
        if self.rules.shared_grid:
            (level,) = ((unhit == unhit[0]) | (unhit == 0)).all(axis=0).nonzero()
            # Those left are tied if together they cover no more cells than each does alone.
            suspects = games[level]
            covered = self.fleets.take(suspects, axis=1).any(axis=0) & self.open_cells(0, suspects)
            over[level] |= covered.sum(axis=1) == unhit[0][level]
        return over

    def results(self, games: Array) -> Array:
        """Of games that are over: 1 where the first player won, 0 for a tie and -1 for a loss."""
        standing = self.unhit.take(games, axis=1) > 0
        results: Array = standing[0].astype(np.intp) - standing[1:].any(axis=0)
        return results

    def open_cells(self, seat: int, games: Array, with_marked: bool = False) -> Array:
        """For each cell, whether `seat` may mark it."""
        grid = self._grid_of(seat)
        taken = self._taken[grid][games] - with_marked * self.marked[games]
        cells: Array = self._positions[grid].take(games, axis=0) >= taken.astype(np.int16)[:, None]
        return cells

    def catch_up(self, number: int, game: Game) -> Game:
        """Play in the engine the rounds of game `number` that `game` doesn't have yet."""
        cells = tuple(self.rules.grid)
        for size in self._salvo_sizes[number, len(game.public.rounds) : self._rounds[number]]:
            assert game.public.turn
            grid = self._grid_of(game.public.players.index(game.public.turn))
            salvo = self._order[grid, number, game.closed[grid].bit_count() :][:size]
            game = game.fire(game.public.turn, [cells[index] for index in salvo])
        return game

    def _damage(self, fleets: Array, ships: Array) -> tuple[Array, Array, Array]:
        by_fleet, by_ship = self.unhit.ravel(), self._unhit_by_ship.ravel()
        keys = fleets * len(self._lengths) + ships
        fleet_had, ship_had = by_fleet[fleets], by_ship[keys]
        np.subtract.at(by_fleet, fleets, 1)
        np.subtract.at(by_ship, keys, 1)
        left = by_ship[keys]
        (sank,) = (left == 0).nonzero()
        if not self.rules.shots and len(sank):
            sunk = fleets[sank]
            afloat = self._unhit_by_ship.reshape(len(by_fleet), -1).take(sunk, axis=0) > 0
            self._shots.put(sunk, afloat @ self._ship_shots)
        return ship_had - left, fleet_had - by_fleet[fleets], sank

    def _grid_of(self, seat: int) -> int:
        return 0 if self.rules.shared_grid else seat
