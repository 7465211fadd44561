"""Infers where an opponent's ships are from the cells that they don't fire at.

On a shared grid, a good shooter who passes over a likely cell probably has a ship there. A
careless one passes over likely cells all the time, so the same evidence also tells how thorough
the shooter is, and the two are inferred together.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from paperfleet.bots.tactics.beliefs import by_cell, by_ship
from paperfleet.game.view import Round, View
from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Floats
from paperfleet.solver.evidence import UNCALLED, Evidence, from_reports
from paperfleet.solver.placements import Placements
from paperfleet.solver.sifting import sift

# The kinds of shooter: how often each fires at a cell that is likelier than those they chose.
_THOROUGHNESS = np.array([[0.07], [0.5], [0.9]])
_CLEARLY_LIKELIER = 1.03
# Below 1, so that a cell likelier than even a few of a salvo's shots counts as mostly passed over.
_PASS_CURVE = 0.3
_STRONGEST_SIGN = 9.0  # as a log of odds
_SWEEPS = 3
_MOST_ROWS_TO_SIFT = 300_000  # bounds the work: in a long game, only the last rounds are read


@dataclass(slots=True)
class Habits:
    """How one player has fired."""

    shots: int = 0
    passes: Floats | float = 0.0  # by cell: the rounds in which they passed it over


def plain_shares(table: Placements, evidence: Evidence) -> Floats:
    """By row: what anyone can tell of a fleet, taking each ship on its own."""
    weights = sift(table, evidence).astype(np.float64)
    shares: Floats = weights / np.maximum(by_ship(table, weights), 1)[table.ship]
    return shares


def plain_odds(table: Placements, view: View, player: str, before_round: int) -> Floats:
    """By cell: the same, as it was at the time."""
    reports = [pair for pair in view.evidence(player) if pair[0].number < before_round]
    evidence = from_reports(view.rules, reports)
    uncalled = evidence.groups[:-1] == UNCALLED
    odds: Floats = by_cell(table, plain_shares(table, evidence)) * uncalled
    return odds


def infer_fleets(view: View, targets: Mapping[str, Analysis]) -> dict[str, Floats]:
    """By target and row: the placements' shares, allowing for where that player doesn't fire."""
    first = next(iter(targets.values()))
    uncalled = (first.evidence.groups[:-1] == UNCALLED).astype(np.float64)
    habits = shooting_habits(first.table, view) if view.rules.shared_grid else {}
    return {
        player: infer_fleet(first.table, analysis.shares, habits[player], uncalled)
        if player in habits
        else analysis.shares
        for player, analysis in targets.items()
    }


def shooting_habits(table: Placements, view: View) -> dict[str, Habits]:
    habits: dict[str, Habits] = defaultdict(Habits)
    opponents, rows_sifted = view.opponents, 0
    for played in reversed(view.rounds):
        if played.player not in opponents:
            continue
        rows_sifted += len(table.ship) * (len(played.reports) - 1)
        if rows_sifted > _MOST_ROWS_TO_SIFT:
            break
        habits[played.player].shots += len(played.shots)
        habits[played.player].passes += _passed_over(table, view, played)
    return habits


def _passed_over(table: Placements, view: View, played: Round) -> Floats:
    targets = (player for player in played.reports if player != played.player)
    odds = np.sum([plain_odds(table, view, player, played.number) for player in targets], axis=0)
    shots = [view.rules.grid.index(cell) for cell in played.shots]
    passes: Floats = (odds[:, None] > odds[shots] * _CLEARLY_LIKELIER).mean(axis=1) ** _PASS_CURVE
    passes[shots] = 0
    return passes


def infer_fleet(table: Placements, shares: Floats, habits: Habits, uncalled: Floats) -> Floats:
    """The placements' shares once the habits are allowed for, averaged over kinds of shooter."""
    surprise = -np.log1p(-_THOROUGHNESS) * habits.passes  # unless a ship of theirs is there
    odds = np.exp(np.minimum(surprise * uncalled, _STRONGEST_SIGN))
    by_kind, fits = zip(*(_reweigh(table, shares, row) for row in odds), strict=True)
    fit = np.array(fits) + habits.shots * np.log(_THOROUGHNESS[:, 0]) - surprise.sum(axis=1)
    kinds = np.exp(fit - fit.max())
    return np.asarray(np.average(by_kind, axis=0, weights=kinds), np.float64)


def _reweigh(table: Placements, shares: Floats, odds: Floats) -> tuple[Floats, float]:
    """Reweigh a fleet, where a layout gains `odds[cell]` for each cell that it covers.

    This is belief propagation, so that once one ship explains a cell the others are not drawn to
    it. It also gives the log of the mean gain (Bethe's estimate).
    """
    rows = [np.flatnonzero(shares[span]) + span.start for span in table.spans]
    result, fits = np.zeros(len(shares)), np.zeros(len(rows))
    pull = np.ones((len(rows), len(odds) + 1))  # by ship and cell, with a column for padding
    absent = np.ones((len(rows), len(odds)))  # the chance of that, but for the cell's own pull
    for _ in range(_SWEEPS):
        for ship, places in enumerate(rows):
            if not len(places):
                continue
            absent[ship] = 1
            unexplained = absent.prod(axis=0)
            pull[ship, :-1] = odds / (unexplained + odds * (1 - unexplained))
            weights = shares[places] * pull[ship, table.cells[places]].prod(axis=1)
            fits[ship] = np.log(total := weights.sum())
            result[places] = weights / total
            covered = np.minimum(by_cell(table, result[places], places), 1)
            absent[ship] = (1 - covered) / (1 - covered + covered / pull[ship, :-1])
    empty = absent.prod(axis=0)
    at_cells = np.log(empty + odds * (1 - empty)).sum()
    counted_twice = np.log(absent + (1 - absent) * pull[:, :-1]).sum()
    return result, float(fits.sum() + at_cells - counted_twice)
