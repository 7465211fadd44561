"""Fleet-admiral's beliefs, and its move with one shot a turn."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np

from paperfleet.bots.habits import Aim
from paperfleet.bots.hiding import Hiding
from paperfleet.bots.tactics.beliefs import by_cell, by_ship
from paperfleet.bots.tactics.single_shot import ShotValuation, lattices
from paperfleet.game.grid import Cell
from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Flags, Floats, Ints
from paperfleet.solver.evidence import UNCALLED
from paperfleet.solver.placements import Placements

_CERTAIN = 1 - 1e-9
CHEAPEST_MISS = 0.05
LATTICE_JITTER = 1e-4  # lets the seed choose among lattices that cost the same


@dataclass(frozen=True, slots=True)
class Seeker:
    """Expects one way of hiding, but for a whim of the seed's that lasts the whole game."""

    expected: Hiding
    aim: Aim
    seed: int

    def believe(self, analysis: Analysis) -> Analysis:
        """The analysis with its `shares` reweighed. Its odds by cell stay the plain ones."""
        return replace(analysis, shares=self._reweigh(analysis, analysis.shares))

    def shot(self, analysis: Analysis, rng: Random) -> Cell:
        """Pin down any wounded ship, by shots that also hunt well for the others."""
        table = analysis.table
        uncalled = analysis.evidence.groups[:-1] == UNCALLED
        struck = analysis.ship_cells @ ~uncalled
        is_hit = struck > _CERTAIN
        if not analysis.exact or (struck[~is_hit] > 1 - _CERTAIN).any():
            return ShotValuation(analysis, rng).salvo[0]  # it isn't known which ship was hit
        # Self-play took each ship on its own, so the table already allows for their crowding.
        shares = self._reweigh(analysis, analysis.shares > 0)
        heat = np.array([by_cell(table, shares * (table.ship == s)) for s in range(len(is_hit))])
        wounded = (heat[is_hit] * uncalled).max(axis=0, initial=0)
        values = self._hunting_values(table, heat, np.flatnonzero(~is_hit))
        if wounded.max() > _CERTAIN:
            values = (wounded > _CERTAIN) * 1.0
        elif wounded.any():
            values = wounded / np.maximum(1 - self.aim.refund * values, CHEAPEST_MISS)
        return Cell(*divmod(int(values.argmax()), table.rules.grid.cols))

    def noise(self, table: Placements) -> tuple[Floats, Floats]:
        """A factor for each row, and one for each cell."""
        rows, cells = len(table.ship), len(table.names)
        draws = Random(f"{self.seed}/noise").randbytes(2 * (rows + cells))
        whims = np.frombuffer(draws, "<u2") / 2**15 - 1
        return np.exp(self.aim.place_noise * whims[:rows]), np.exp(
            self.aim.cell_noise * whims[rows:]
        )

    def _reweigh(self, analysis: Analysis, shares: Floats | Flags) -> Floats:
        table, found = analysis.table, []
        if self.expected.minds_neighbours:
            found = np.flatnonzero(analysis.shares > _CERTAIN).tolist()
        weights = shares * _prior(self.expected, table, tuple(found)) * self.noise(table)[0]
        reweighed: Floats = weights / np.maximum(by_ship(table, weights), 1e-300)[table.ship]
        return reweighed

    def _hunting_values(self, table: Placements, heat: Floats, ships: Ints) -> Floats:
        """Each cell's worth, from 0 to 1, in finding `ships`, which come with no hit."""
        grid, aim = table.rules.grid, self.aim
        if not len(ships):
            return np.zeros(len(grid))
        lengths = np.array(table.lengths, float)[ships]
        shortest = heat[ships[lengths == lengths.min()][-1]]
        padded = np.zeros((grid.rows + 2, grid.cols + 2))
        padded[1:-1, 1:-1] = shortest.reshape(grid.rows, grid.cols) / shortest.max()
        diagonal = (padded[:-2, :-2] + padded[:-2, 2:] + padded[2:, :-2] + padded[2:, 2:]) / 4
        values = lengths**-aim.urgency @ heat[ships] * (1 - aim.frontier * diagonal.ravel())
        options, noise = lattices(grid, int(lengths.min())), self.noise(table)[1]
        if lengths.min() == 2:  # a checkerboard is the same on either slant
            options = options[:2]
        costs = options @ np.sqrt(values) * (1 + LATTICE_JITTER * np.resize(noise, len(options)))
        values *= noise * (1 + aim.lattice * options[costs.argmin()])
        scaled: Floats = values / values.max()
        return scaled


@lru_cache(maxsize=32)
def _prior(expected: Hiding, table: Placements, found: tuple[int, ...]) -> Floats:
    """By row: its weight, given the rows of the ships whose places are known."""
    placed = [table.line(row) for row in found]
    by_length = {length: expected.weights(length, placed) for length in set(table.lengths)}
    return np.concatenate([by_length[length] for length in table.lengths])
