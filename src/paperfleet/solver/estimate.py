"""A seeded estimate, for what is too large to count.

A population of fleets starts with each ship placed on its own. Faults (collisions, and hits in
the wrong number) are then penalised ever more heavily until none is left. The product of the
shares that survive each step estimates the count (sequential Monte Carlo).
"""

from typing import NamedTuple

import numpy as np

from paperfleet.solver.arrays import Floats, Ints, Tally
from paperfleet.solver.evidence import Evidence
from paperfleet.solver.jit import compiled
from paperfleet.solver.placements import Placements, draw_freely

_MOVES_A_SWEEP = 160_000
_MAX_COOLING_SWEEPS = 200
_SAMPLING_SWEEPS = 60
_FORBIDDEN = 1e6  # the penalty at which a fault is never accepted


class Estimate(NamedTuple):
    tally: Tally  # if no layout was found: a total of 0, and the parts of the nearest misses
    fleets: Ints


def estimate(
    table: Placements, evidence: Evidence, weights: Floats, effort: float, seed: int = 0
) -> Estimate:
    population = _Population(table, evidence, weights, effort, seed)
    total = float(np.prod([weights[span].sum() for span in table.spans]))
    penalty = 0.0
    faults = population.sweep(penalty)
    for _ in range(_MAX_COOLING_SWEEPS // 2):
        if np.mean(faults == 0) > 0.3:
            break
        step = _cooling_step(faults)
        total *= population.resample(np.exp(-step * faults))
        penalty += step
        population.sweep(penalty)
        faults = population.sweep(penalty)
    if faults.min() > 0:
        return Estimate(Tally(0, population.census()), population.fleets)
    total *= population.resample((faults == 0) * 1.0)
    shares = np.zeros(len(weights))
    for _ in range(_SAMPLING_SWEEPS):
        population.sweep(_FORBIDDEN)
        shares += population.census() / _SAMPLING_SWEEPS
    return Estimate(Tally(total, shares * total), population.fleets)


def _cooling_step(faults: Ints) -> float:
    """The largest rise in the penalty that leaves most of the population with a say."""
    step = 1.0
    while True:
        survival = np.exp(-step * (faults - faults.min()))
        if survival.mean() ** 2 > 0.8 * np.mean(survival**2):
            return step
        step *= 0.7


class _Population:
    def __init__(
        self, table: Placements, evidence: Evidence, weights: Floats, effort: float, seed: int
    ) -> None:
        self.table, self.evidence, self.weights = table, evidence, weights
        self.random = np.random.default_rng(seed)
        self.rows = np.flatnonzero(weights)
        self.bounds = np.searchsorted(self.rows, table.bounds)
        # Few of a ship's placements take the same hits, so it needs more tries to find one.
        self.tries = 32 if evidence.pooled.any() else 8
        cost = max(len(table.lengths), sum(table.lengths) / 4) * self.tries
        size = max(64, int(_MOVES_A_SWEEP * effort / cost))
        self.fleets = draw_freely(table, weights, size, self.random)

    def sweep(self, penalty: float) -> Ints:
        """Let every ship of every fleet try to move. Returns each fleet's faults."""
        table, shape = self.table, (*self.fleets.shape, self.tries)
        picks = self.random.random(shape) * np.diff(self.bounds)[:, None]
        proposals = self.rows[picks.astype(np.int64) + self.bounds[:-1, None]]
        luck = self.random.standard_exponential(shape)
        groups = np.where(self.evidence.pooled[self.evidence.groups] > 0, self.evidence.groups, 0)
        board = (table.cells, table.halo, np.array(table.lengths), np.maximum(groups, 0))
        merits = np.log(np.maximum(self.weights, 1e-300))
        return _sweep(self.fleets, proposals, luck, merits, penalty, self.evidence.pooled, *board)

    def resample(self, survival: Floats) -> float:
        """Breed from the fleets in proportion to `survival`, and return its mean."""
        ladder = np.cumsum(survival)
        rungs = (np.arange(len(ladder)) + self.random.random()) * ladder[-1] / len(ladder)
        parents = np.searchsorted(ladder, rungs, side="right")
        self.fleets = self.fleets[np.minimum(parents, np.flatnonzero(survival)[-1])]
        return float(survival.mean())

    def census(self) -> Floats:
        counts = np.bincount(self.fleets.ravel(), minlength=len(self.weights))
        return counts / np.float64(len(self.fleets))


@compiled
def _sweep(
    fleets: Ints,
    proposals: Ints,
    luck: Floats,
    merits: Floats,
    penalty: float,
    pooled: Ints,
    cells: Ints,
    halo: Ints,
    lengths: Ints,
    groups: Ints,
) -> Ints:
    faults = np.zeros(len(fleets), np.int64)
    shade = np.zeros(len(halo), np.int64)  # by cell: the ships' cells that deny it
    owed = np.zeros(len(pooled), np.int64)  # by group: the hits that no ship has taken

    def mark(row: int, length: int, sign: int) -> None:
        for step in range(length):
            owed[groups[cells[row, step]]] -= sign
            for near in range(halo.shape[1]):
                shade[halo[cells[row, step], near]] += sign

    def added_faults(row: int, length: int) -> int:
        added = hits = 0
        for step in range(length):
            cell = cells[row, step]
            added += shade[cell]
            if groups[cell]:
                added += -1 if owed[groups[cell]] > 0 else 1
                owed[groups[cell]] -= 1
                hits += 1
        for step in range(length if hits else 0):
            owed[groups[cells[row, step]]] += 1
        return added

    for fleet in range(len(fleets)):
        for group in range(len(pooled)):
            owed[group] = pooled[group]
            faults[fleet] += pooled[group]
        for ship, length in enumerate(lengths):
            mark(fleets[fleet, ship], length, 1)
        for ship, length in enumerate(lengths):
            row = fleets[fleet, ship]
            mark(row, length, -1)
            cost = added_faults(row, length)
            for attempt in range(proposals.shape[2]):
                other = proposals[fleet, ship, attempt]
                other_cost = added_faults(other, length)
                loss = penalty * (other_cost - cost) + merits[row] - merits[other]
                if loss <= luck[fleet, ship, attempt]:
                    row, cost = other, other_cost
            fleets[fleet, ship] = row
            mark(row, length, 1)
        for ship, length in enumerate(lengths):
            mark(fleets[fleet, ship], length, -1)
            faults[fleet] += added_faults(fleets[fleet, ship], length)
    return faults
