"""Admiral's move with one shot a turn. Every hit must be made anyway, so it minimises misses."""

from collections.abc import Collection
from functools import cache, lru_cache
from random import Random

import numpy as np

from paperfleet.bots.tactics.beliefs import allow_for_hiding, by_cell, tie_breaks
from paperfleet.bots.tactics.worth import Purpose, Valuation, Worth
from paperfleet.game.grid import Cell, Grid
from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Floats, Ints
from paperfleet.solver.evidence import UNCALLED
from paperfleet.solver.placements import Placements

_CERTAIN = 1 - 1e-9
# The bonus for a cell on the lattice that the shortest ship not yet found can't slip through.
_CHECKERBOARD_BONUS = 0.35
_WIDER_LATTICE_BONUS = 0.15
# A miss beside a wounded ship also hunts for the others, which repays this much of its cost.
_HUNT_REFUND = 1.4
_CHEAPEST_MISS = 0.12
_MOST_PLACES_TO_SEARCH = 12


class ShotValuation(Valuation):
    """While hunting, a cell is worth what it may find. At other times, its chance of a hit."""

    def __init__(self, analysis: Analysis, rng: Random) -> None:
        self._grid, self._chances = analysis.table.rules.grid, analysis.cells
        shot, self.purpose, self._values = _choose(analysis, rng)
        self.salvo = [Cell(*divmod(shot, self._grid.cols))]

    def worth(self, shots: Collection[Cell]) -> Worth:
        (cell,) = map(self._grid.index, shots)
        hits = float(self._chances[cell])
        return Worth(hits, finding=float(self._values[cell]) - hits)


def _choose(analysis: Analysis, rng: Random) -> tuple[int, Purpose, Floats]:
    """The shot, what it is for, and each cell's worth."""
    table, chances = analysis.table, analysis.cells
    uncalled = analysis.evidence.groups[:-1] == UNCALLED
    jitter = tie_breaks(table, rng)
    likeliest = int(np.where(uncalled, chances * jitter, -1).argmax())
    struck = analysis.ship_cells @ ~uncalled
    found = struck > _CERTAIN
    unsure_which_ship_was_hit = (struck[~found] > 1 - _CERTAIN).any()
    if chances[likeliest] > _CERTAIN or unsure_which_ship_was_hit or not analysis.exact:
        return likeliest, "damage", chances
    shares = allow_for_hiding(table, analysis.shares)
    hunting = _hunting_values(table, shares, np.flatnonzero(~found), uncalled * jitter)
    wounded = np.flatnonzero(found & (analysis.ship_cells @ uncalled > 0))
    if not len(wounded):
        return int(hunting.argmax()), "hunt", hunting * chances[likeliest]
    places = (np.flatnonzero(shares[table.spans[s]]) + table.spans[s].start for s in wounded)
    rows = min(places, key=len)
    miss_costs = np.maximum(1 - _HUNT_REFUND * hunting, _CHEAPEST_MISS) * jitter
    shot = _pin_down(table.cells[rows], shares[rows], np.append(miss_costs * uncalled, 0))
    return (likeliest, "damage", chances) if shot is None else (shot, "pin_down", chances)


def _hunting_values(table: Placements, shares: Floats, ships: Ints, open_cells: Floats) -> Floats:
    """Each cell's worth, from 0 to 1, in finding `ships`. Short ones, found last, count most."""
    if not len(ships):
        return np.zeros(len(open_cells))
    lengths = np.array(table.lengths)[ships]
    urgency = np.zeros(len(table.lengths))
    urgency[ships] = 1 / lengths**2
    values = by_cell(table, shares * urgency[table.ship]) * open_cells
    step = int(lengths.min())
    options = lattices(table.rules.grid, step)
    cheapest = options[(options @ np.sqrt(values)).argmin()]
    values *= 1 + cheapest * (_CHECKERBOARD_BONUS if step == 2 else _WIDER_LATTICE_BONUS)
    return values / float(values.max())


@lru_cache(maxsize=64)
def lattices(grid: Grid, step: int) -> Floats:
    """Every set of diagonals, `step` apart, as a row of ones and zeros."""
    rows, cols = np.divmod(np.arange(len(grid)), grid.cols)
    slants = (rows + cols, rows - cols)
    return np.array([slant % step == shift for slant in slants for shift in range(step)], float)


def _pin_down(lines: Ints, shares: Floats, miss_costs: Floats) -> int | None:
    """The first shot of the cheapest way to tell which of `lines` a wounded ship is on.

    It searches every order of shots. A set of lines is an integer, with a bit for each.
    """
    if len(lines) > _MOST_PLACES_TO_SEARCH:
        return None
    through: dict[int, int] = {}
    for bit, line in enumerate(lines.tolist()):
        for cell in line:
            through[cell] = through.get(cell, 0) | 1 << bit
    costs = miss_costs.tolist()
    shots = [(cell, hit, costs[cell]) for cell, hit in through.items() if costs[cell]]
    chance = [0.0]
    for share in shares.tolist():
        chance += [total + share for total in chance]

    @cache
    def best(left: int) -> tuple[float, int | None]:
        plans = (
            (chance[missed] * cost + best(missed)[0] + best(left & hit)[0], cell)
            for cell, hit, cost in shots
            if left & hit and (missed := left & ~hit)
        )
        return min(plans, default=(0.0, None))

    return best(len(chance) - 1)[1]
