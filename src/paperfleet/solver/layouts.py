"""Whole layouts, as rows of the table of placements: all of them, or a sample."""

import numpy as np
from numpy.typing import NDArray

from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Bits, Ints, bit_sets
from paperfleet.solver.cases import split
from paperfleet.solver.placements import Placements, draw_freely

_MAX_PAIRS = 2_000_000  # part-built layouts times a ship's places, at any one step
_MAX_DRAWS = 200_000


def list_layouts(analysis: Analysis, limit: int = 10_000) -> Ints | None:
    """Every layout, one row of the table for each ship. None if there are too many to list."""
    table, shares = analysis.table, analysis.shares
    counted = analysis.weights.max() == 1 == analysis.weights[shares > 0].min()
    if not analysis.exact or (counted and analysis.layouts > limit):
        return None
    if not (cases := split(table, analysis.evidence, shares, 1)):
        return None
    options = [np.flatnonzero(shares[span]) + span.start for span in table.spans]
    order = sorted(range(len(options)), key=lambda ship: len(options[ship]))
    case, layouts = np.arange(len(cases.chosen)), np.zeros((len(cases.chosen), 0), np.int64)
    denied = np.zeros((len(case), len(table.names) // 64 + 1), np.uint64)
    for ship in order:
        rows = options[ship]
        if len(case) * len(rows) > _MAX_PAIRS:
            return None
        covers, denies = _footprints(table, rows)
        fits = cases.chosen[case, ship, None] == cases.kinds[rows]
        for word in range(denied.shape[1]):
            fits &= denied[:, word, None] & covers[:, word] == 0
        parent, pick = np.nonzero(fits)
        if len(parent) > (limit if ship == order[-1] else 20 * limit):
            return None
        layouts = np.column_stack([layouts[parent], rows[pick]])
        case, denied = case[parent], denied[parent] | denies[pick]
    return layouts[:, np.argsort(order)]


def sample_layouts(analysis: Analysis, count: int, seed: int) -> Ints:
    """Layouts drawn by weight. Where valid ones are too rare to draw or list, only roughly so."""
    table, random = analysis.table, np.random.default_rng(seed)
    weights = analysis.weights * (analysis.shares > 0) if analysis.exact else analysis.weights
    odds = analysis.weight / np.prod([weights[span].sum() for span in table.spans])
    if odds * _MAX_DRAWS > count:
        found = np.zeros((0, len(table.spans)), np.int64)
        for _ in range(100):
            batch = min(int(1.2 * (count - len(found)) / odds) + 16, 10_000)
            fleets = draw_freely(table, weights, batch, random)
            found = np.concatenate([found, fleets[_valid(analysis, fleets)]])
            if len(found) >= count:
                return found[:count]
    if (listed := list_layouts(analysis, 50_000)) is not None:
        chances = weights[listed].prod(axis=1)
        return listed[random.choice(len(listed), count, p=chances / chances.sum())]
    from paperfleet.solver.estimate import estimate

    fleets = estimate(table, analysis.evidence, weights, 0.2, seed).fleets
    return fleets[random.integers(len(fleets), size=count)]


def _footprints(table: Placements, rows: Ints) -> tuple[Bits, Bits]:
    """For each row, as bits: the cells that it covers, and those that it denies to others."""
    cells, padding = table.cells[rows], len(table.names)
    cells = np.where(cells == padding, cells[:, :1], cells)
    places = np.arange(len(rows))[:, None]
    covers = bit_sets(places, cells, len(rows), padding + 1)
    if table.rules.touching:
        return covers, covers
    return covers, bit_sets(places[..., None], table.halo[cells], len(rows), padding + 1)


def _valid(analysis: Analysis, fleets: Ints) -> NDArray[np.bool_]:
    table, (groups, _, pooled, _) = analysis.table, analysis.evidence
    each = np.arange(len(fleets))[:, None]
    denied = np.zeros((len(fleets), len(table.halo)), np.bool_)
    valid = np.ones(len(fleets), np.bool_)
    lines = [table.cells[rows, :size] for rows, size in zip(fleets.T, table.lengths, strict=True)]
    for cells in lines:
        valid &= ~denied[each, cells].any(axis=1)
        denied[each[..., None], table.halo[cells]] = True
    if pooled.any():
        taken = groups[np.concatenate(lines, axis=1)]
        for group in np.flatnonzero(pooled):
            valid &= (taken == group).sum(axis=1) == pooled[group]
    return valid
