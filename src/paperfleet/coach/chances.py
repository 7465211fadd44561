"""A position as hints and reviews see it: the plain odds, and admiral's valuation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paperfleet.bots.admiral import Admiral
from paperfleet.bots.seat import Seat
from paperfleet.bots.tactics.valuation import value_position
from paperfleet.bots.tactics.worth import Valuation
from paperfleet.game.grid import Cell
from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Floats


@dataclass(frozen=True)
class Chances:
    seat: Seat
    targets: Mapping[str, Analysis]
    hits: Mapping[Cell, float]  # to be expected of a shot at each cell, on all targets together

    @staticmethod
    def of(seat: Seat, targets: Mapping[str, Analysis]) -> "Chances":
        hits = np.sum([analysis.cells for analysis in targets.values()], axis=0)
        return Chances(seat, targets, dict(zip(seat.view.rules.grid, hits.tolist(), strict=True)))

    @property
    def exact(self) -> bool:
        return all(analysis.exact for analysis in self.targets.values())

    @cached_property
    def valuation(self) -> Valuation:
        """With a fixed seed, so that it follows from the view alone."""
        return value_position(self.seat, self.targets, Admiral(0).rng(self.seat.view))

    @cached_property
    def any_hit(self) -> Floats:
        """By cell, the chance of hitting anybody. One fleet says nothing of another."""
        first, *others = (analysis.cells for analysis in self.targets.values())
        for cells in others:
            first = first + (1 - first) * cells
        return first

    def of_any_hit(self, cell: Cell) -> float:
        return float(self.any_hit[self.seat.view.rules.grid.index(cell)])

    def sure_hits(self, cells: Iterable[Cell]) -> list[Cell]:
        """None if the odds are estimates."""
        return [cell for cell in cells if self.exact and self.of_any_hit(cell) == 1]

    def expected(self, shots: Iterable[Cell]) -> float:
        return sum(sorted(self.hits[cell] for cell in shots))

    def likeliest(self, cells: Iterable[Cell]) -> list[Cell]:
        """The salvo from among `cells` with the most hits to be expected, best cell first."""
        ranked = sorted((cell for cell in cells if self.hits[cell]), key=lambda c: -self.hits[c])
        return ranked[: self.seat.allowance]
