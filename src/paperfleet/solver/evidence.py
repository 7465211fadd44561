"""What is known of one fleet."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import Report, Round
from paperfleet.solver.arrays import Ints

WATER = -1
UNCALLED = 0
UNTOLD = -1
AFLOAT = 0


class Evidence(NamedTuple):
    """The called cells that may hold a ship, in groups numbered from 1 as they were called."""

    groups: Ints  # by cell: its group, or WATER, or UNCALLED
    hits: Ints  # by group and ship: the hits, or UNTOLD
    pooled: Ints  # by group: the hits on ships that are UNTOLD
    sunk: Ints  # by ship: the group that sank it, or AFLOAT, or UNTOLD

    def pooled_groups(self) -> Ints:
        """By cell: its group if the hits there name no ship, or else 0."""
        groups = np.maximum(self.groups, 0)
        return np.where(self.pooled[groups] > 0, groups, 0)


class _Builder:
    def __init__(self, rules: Rules) -> None:
        self.cols = rules.grid.cols
        self.ships = [ship.name for ship in rules.ships]
        self.groups = np.zeros(len(rules.grid) + 1, np.intp)  # all UNCALLED
        self.hits = [0] * len(self.ships)
        self.pooled = [0]

    def add(self, cells: Collection[Cell], count: int, hits: Mapping[str, int]) -> None:
        group = len(self.pooled) if count else WATER
        for row, col in cells:
            self.groups[row * self.cols + col] = group
        if count:
            self.hits += [hits.get(ship, 0) if hits else UNTOLD for ship in self.ships]
            self.pooled.append(0 if hits else count)

    def build(self, sunk: Mapping[str, int], otherwise: int) -> Evidence:
        return Evidence(
            self.groups,
            np.array(self.hits, np.intp).reshape(len(self.pooled), -1),
            np.array(self.pooled, np.intp),
            np.array([sunk.get(ship, otherwise) for ship in self.ships], np.intp),
        )


def from_reports(rules: Rules, reports: Sequence[tuple[Round, Report]]) -> Evidence:
    builder = _Builder(rules)
    sunk: dict[str, int] = {}
    for played, report in reports:
        if report.cells:
            builder.add(played.shots, 0, {})
            for cell, ship in report.cells.items():
                builder.add([cell], 1, {ship: 1})
        else:
            builder.add(played.shots, report.count, report.hits)
        for ship in report.sunk:
            sunk[ship] = len(builder.pooled) - 1
    # Where reports name the ship, its hits already say when it sank.
    return builder.build(sunk, AFLOAT) if rules.reports == "count" else builder.build({}, UNTOLD)


def from_facts(rules: Rules, missed: Collection[Cell], hits: Mapping[Cell, str | None]) -> Evidence:
    builder = _Builder(rules)
    builder.add([rules.grid.check(cell) for cell in missed], 0, {})
    for cell, ship in hits.items():
        builder.add([rules.grid.check(cell)], 1, {rules.ship(ship).name: 1} if ship else {})
    return builder.build({}, UNTOLD)
