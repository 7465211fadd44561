"""The odds of every placement of every ship, as arrays. Bots and the coach start here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from paperfleet.errors import ImpossibleReportsError, PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.titles import ship_title
from paperfleet.game.view import View
from paperfleet.i18n import _
from paperfleet.solver import compiler
from paperfleet.solver.arrays import Flags, Floats
from paperfleet.solver.counting import count_exactly
from paperfleet.solver.evidence import Evidence, from_facts, from_reports
from paperfleet.solver.placements import Placements, placements_of
from paperfleet.solver.sifting import sift


@dataclass(slots=True, eq=False)
class Analysis:
    table: Placements
    evidence: Evidence
    allowed: Flags  # by row: False if the evidence plainly rules it out
    total: int | float  # of the layouts; 0 only for an estimate that gives no count
    exact: bool
    shares: Floats  # by row: the share of the layouts that use it
    ship_cells: Floats  # by ship and cell: the chance that the ship covers the cell
    cells: Floats  # by cell: the chance that any ship does

    @property
    def layouts(self) -> int:
        return round(self.total)


def analyse(view: View, player: str, effort: float = 1) -> Analysis:
    """What `player`'s reports say of their fleet.

    `effort` scales the work allowed for an exact count, and for the estimate that replaces one.
    """
    evidence = from_reports(view.rules, view.evidence(player))
    if analysis := _analyse(placements_of(view.rules), evidence, effort):
        return analysis
    raise _first_contradiction(view, player, effort)


def analyse_facts(
    rules: Rules, missed: Collection[Cell], hits: Mapping[Cell, str | None]
) -> Analysis:
    """The same, from misses and hits. A hit has its ship's name, or None if that is not known."""
    if analysis := _analyse(placements_of(rules), from_facts(rules, missed, hits), 1):
        return analysis
    raise PaperfleetError("impossible_reports", _("No fleet fits those hits and misses."))


def _analyse(table: Placements, evidence: Evidence, effort: float) -> Analysis | None:
    allowed = sift(table, evidence)
    tally = count_exactly(table, evidence, allowed, effort)
    exact = tally is not None
    if tally is None:
        from paperfleet.solver.estimate import estimate

        tally = estimate(table, evidence, allowed, effort)
    elif not tally.total:
        return None
    odds = _sum_by_cell(table, tally.parts, float(tally.total or 1))
    return Analysis(table, evidence, allowed, tally.total, exact, *odds)


def _sum_by_cell(table: Placements, parts: Floats, total: float) -> tuple[Floats, Floats, Floats]:
    """The odds by row, by ship and cell, and by cell. Dividing last gives a certain cell just 1."""
    ships, size = len(table.spans), len(table.names)
    if compiler.loops:
        by_ship, by_cell = np.zeros((ships, size)), np.zeros(size)
        compiler.loops.sum_by_cell(parts, total, table.ship, table.cells, by_ship, by_cell)
        return parts, by_ship, by_cell
    rows = np.flatnonzero(parts)
    places = table.ship_cells.T[rows]
    sums = np.bincount(places.ravel(), parts[rows].repeat(places.shape[1]), ships * (size + 1))
    covered = sums.reshape(ships, -1)[:, :size]
    return parts / total, np.minimum(covered / total, 1), np.minimum(covered.sum(axis=0) / total, 1)


def _first_contradiction(view: View, player: str, effort: float) -> ImpossibleReportsError:
    """Reports only ever rule layouts out, so the first round that leaves none can be bisected."""
    table, reports = placements_of(view.rules), view.evidence(player)
    possible, impossible = 0, len(reports)

    def sifted(rounds: int) -> tuple[Evidence, Flags]:
        evidence = from_reports(view.rules, reports[:rounds])
        return evidence, sift(table, evidence)

    while impossible - possible > 1:
        middle = (possible + impossible) // 2
        tally = count_exactly(table, *sifted(middle), effort)
        if tally is not None and not tally.total:
            impossible = middle
        else:
            possible = middle
    evidence, allowed = sifted(impossible)
    ships = zip(view.rules.ships, table.spans, strict=True)
    if unplaceable := [ship.name for ship, span in ships if not allowed[span].any()]:
        reason = _("There is nowhere that the {ship} could lie.", ship=ship_title(unplaceable[0]))
    elif evidence.pooled.any():
        reason = _("The ships can't lie so as to take just those hits.")
    elif view.rules.touching:
        reason = _("The ships would have to overlap.")
    else:
        reason = _("The ships would have to touch.")
    return ImpossibleReportsError(
        player, reports[impossible - 1][0].number if reports else 0, reason
    )
