"""How likely a good hider is to choose each line. Fleet-admiral places and believes by this."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import exp, prod
from random import Random

from paperfleet.bots import habits_table
from paperfleet.bots.habits import LENGTHS, Habits, Hider, Spots, spot_of
from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.lines import Line, lines_of, room_for
from paperfleet.game.rules import Rules

# The chance that a cell is still uncalled once the ship next to it has been sunk.
OPEN_AHEAD = 0.4
OPEN_BESIDE = 0.9
DEEPEST_POCKET = 20.0  # as a factor


@lru_cache(maxsize=8)
def own_hiding(rules: Rules) -> "Hiding":
    habits = habits_under(rules)
    return Hiding(rules, habits.spots, habits.own)


@lru_cache(maxsize=8)
def expected_hiding(rules: Rules) -> "Hiding":
    habits = habits_under(rules)
    return Hiding(rules, habits.spots, habits.expected)


def habits_under(rules: Rules) -> Habits:
    """Those of the standard game that is most like these rules."""
    if is_one_shot(rules):
        return habits_table.CLASSIC
    return habits_table.PAPER if rules.diagonals else habits_table.SALVO


def is_one_shot(rules: Rules) -> bool:
    return rules.shots == 1 and not rules.shared_grid


class Hiding:
    """One way of hiding under one set of rules. Weights are in the order of `lines_of`."""

    def __init__(self, rules: Rules, spots: Spots, hider: Hider) -> None:
        self._rules, self._hider = rules, hider
        self.minds_neighbours = bool(hider.beside or hider.ahead or hider.pocket)
        lengths = {ship.length for ship in rules.ships}
        self._lines = {n: lines_of(rules.grid, n, rules.diagonals) for n in lengths}
        self._alone: dict[int, list[float]] = {}
        for length, lines in self._lines.items():
            nearest = min(max(length, LENGTHS[0]), LENGTHS[-1])
            logs, keenness = spots[nearest], hider.keenness[LENGTHS.index(nearest)]
            self._alone[length] = [
                exp(keenness * logs.get(spot_of(rules.grid, line), 0)) for line in lines
            ]

    def weights(self, length: int, placed: Sequence[Line]) -> list[float]:
        """For a ship of this length, given the lines of others. Overlaps are the caller's."""
        hider, lines, weights = self._hider, self._lines[length], self._alone[length]
        if not placed or not self.minds_neighbours:
            return weights
        factors = _around(placed, 1, exp(hider.beside), exp(hider.ahead))
        if length == min(self._lines):
            weights = _favour_pockets(lines, weights, placed, hider.pocket)
        return _scaled(lines, weights, factors)

    def place(self, rng: Random) -> Fleet:
        """Longest ship first. Where that leaves one no room, any fleet will do."""
        fleet: dict[str, Line] = {}
        taken: set[Cell] = set()
        for ship in sorted(self._rules.ships, key=lambda ship: -ship.length):
            lines, weights = self._lines[ship.length], self.weights(ship.length, [*fleet.values()])
            free = [w * taken.isdisjoint(line) for line, w in zip(lines, weights, strict=True)]
            if not any(free):
                return random_fleet(self._rules, rng)
            (fleet[ship.name],) = rng.choices(lines, free)
            taken |= room_for(fleet[ship.name], self._rules.touching)
        return {ship.name: fleet[ship.name] for ship in self._rules.ships}


def rim(line: Line) -> tuple[set[Cell], set[Cell]]:
    """The cells beside a line, and those just past its ends. Some may be off the grid."""
    near = {Cell(r + i, c + j) for r, c in line for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    if len(line) == 1:
        return near, set()
    ends = (line[0], line[1]), (line[-1], line[-2])
    ahead = {Cell(2 * end.row - inner.row, 2 * end.col - inner.col) for end, inner in ends}
    return near - ahead - set(line), ahead


def _around(placed: Iterable[Line], on: float, beside: float, ahead: float) -> dict[Cell, float]:
    """By cell: the product of the factors that the ships on it and next to it give."""
    factors: dict[Cell, float] = defaultdict(lambda: 1.0)
    for line in placed:
        for cells, factor in zip((line, *rim(line)), (on, beside, ahead), strict=True):
            for cell in cells:
                factors[cell] *= factor
    return factors


def _scaled(
    lines: Sequence[Line], weights: Sequence[float], factors: Mapping[Cell, float]
) -> list[float]:
    return [
        w * prod(map(factors.__getitem__, line)) for line, w in zip(lines, weights, strict=True)
    ]


def _favour_pockets(
    lines: Sequence[Line], weights: Sequence[float], placed: Sequence[Line], power: float
) -> list[float]:
    """Make up for the lines that other ships, and the misses around them, take from a cell.

    A shooter comes last to a cell with few ways through it, as they do to an edge.
    """
    still_open = _around(placed, 0, OPEN_BESIDE, OPEN_AHEAD)
    before, after = _by_cell(lines, weights), _by_cell(lines, _scaled(lines, weights, still_open))
    gain = {
        cell: min(before[cell] * still_open[cell] / left, DEEPEST_POCKET) ** power if left else 1
        for cell, left in after.items()
    }
    return [
        w * sum(map(gain.__getitem__, line)) / len(line)
        for line, w in zip(lines, weights, strict=True)
    ]


def _by_cell(lines: Sequence[Line], weights: Sequence[float]) -> dict[Cell, float]:
    totals: dict[Cell, float] = defaultdict(float)
    for line, weight in zip(lines, weights, strict=True):
        for cell in line:
            totals[cell] += weight
    return totals
