"""Giving each cache its cell."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell, Grid
from paperfleet.geo.cache import Cache
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt

_MOST_NAMED = 12


@dataclass(frozen=True, slots=True)
class AssignedCells:
    caches: dict[Cell, Cache]
    by_chance: list[Cell]  # the cells that no name gave
    left_out: list[Cache]


def assign_cells(caches: Sequence[Cache], grid: Grid, rng: Random) -> AssignedCells:
    """Cells come from names. The rest are shuffled, so the ground says nothing about the grid."""
    claims: dict[Cell, list[Cache]] = defaultdict(list)
    spare = []
    # Among caches that are mostly named otherwise, "M25 bridge" is a road.
    mostly_named = 2 * sum(cache.cell is not None for cache in caches) > len(caches)
    for cache in caches:
        if cache.cell and (cache.cell in grid or mostly_named):
            claims[cache.cell].append(cache)
        else:
            spare.append(cache)
    free = [cell for cell in grid if cell not in claims]
    _check(grid, claims, free, spare)
    dealt = dict(zip(rng.sample(free, len(free)), spare, strict=False))
    by_cell = {cell: replace(dealt.get(cell) or claims[cell][0], cell=cell) for cell in grid}
    return AssignedCells(by_cell, free, spare[len(free) :])


def _check(
    grid: Grid, claims: dict[Cell, list[Cache]], free: list[Cell], spare: list[Cache]
) -> None:
    doubled = [
        _(
            "{cell} is doubled: {caches}.",
            cell=cell,
            caches=short_listing([excerpt(cache.label, 60) for cache in caches]),
        )
        for cell, caches in sorted(claims.items())
        if len(caches) > 1
    ]
    faults = doubled[:_MOST_NAMED]
    if off_grid := sorted(cell for cell in claims if cell not in grid):
        faults.append(
            ngettext(
                "{cells} is off the {grid} grid.",
                "{cells} are off the {grid} grid.",
                len(off_grid),
                cells=short_listing(off_grid),
                grid=grid,
            )
        )
    count = len(spare) + sum(map(len, claims.values()))
    wrong_count = len(spare) < len(free) or 0 < len(free) < len(spare)
    if not (faults or wrong_count):
        return
    if free and len(free) < len(grid):
        faults.append(_("No cache is named for {cells}.", cells=short_listing(free)))
    if count != len(grid):
        faults.append(
            ngettext(
                "A {grid} grid needs {needed} caches, and the file has {spelled} cache.",
                "A {grid} grid needs {needed} caches, and the file has {spelled} caches.",
                count,
                grid=grid,
                needed=len(grid),
            )
        )
    code = "doubled_cell" if doubled else "missing_cell" if count < len(grid) else "bad_series"
    raise PaperfleetError("off_grid" if off_grid and not doubled else code, " ".join(faults))


def short_listing(items: Sequence[object]) -> str:
    """A list, cut short if it is long."""
    if len(items) <= _MOST_NAMED:
        return listing(items)
    # Translators: The last item of a list, as in "A1, A2 and 5 more".
    more = ngettext("{count} more", "{count} more", len(items) - _MOST_NAMED)
    return listing([*items[:_MOST_NAMED], more])
