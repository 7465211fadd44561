"""The placements that the evidence leaves for each ship."""

from typing import cast

import numpy as np

from paperfleet.solver import compiler
from paperfleet.solver.arrays import Flags, repeats
from paperfleet.solver.evidence import AFLOAT, UNCALLED, UNTOLD, Evidence
from paperfleet.solver.placements import Placements

_RULED_OUT = -1000  # outweighs all the hits on any ship


def sift(table: Placements, evidence: Evidence) -> Flags:
    """By row: whether the placement agrees with what is known of its ship."""
    if compiler.loops:
        return cast(Flags, compiler.loops.sift(*evidence, table.bounds, table.cells))
    groups, hits, pooled, sunk = evidence
    most = np.maximum(hits, pooled[:, None])  # by group and ship
    # What a cell adds to a ship's named hits, by ship and group. WATER indexes the last column.
    scores = np.full((len(sunk), len(pooled) + 1), _RULED_OUT, np.int16)
    scores[:, :-1] = np.where(most > 0, pooled[:, None] == 0, _RULED_OUT).T
    scores[:, UNCALLED] = 0
    named = scores[:, groups].take(table.ship_cells).sum(axis=0, dtype=np.int16)
    allowed: Flags = named == np.maximum(hits, 0).sum(axis=0)[table.ship]
    # Those totals settle it, unless a ship could take too many of one salvo's hits, or sink.
    if np.count_nonzero(groups > 0) < len(pooled) and (sunk == UNTOLD).all():
        return allowed
    rows = np.flatnonzero(allowed)
    ships, taken = table.ship[rows], groups.take(table.cells[rows].T)
    called = taken != UNCALLED
    too_many = (called & (repeats(taken) >= most[taken, ships])).any(axis=0)
    all_hit = called.sum(axis=0) == np.array(table.lengths)[ships]
    fate = np.where(all_hit, taken.max(axis=0), AFLOAT)
    allowed[rows] = ~too_many & ((sunk[ships] == UNTOLD) | (sunk[ships] == fate))
    return allowed


def settle(table: Placements, allowed: Flags) -> list[int]:
    """Strike out what collides with a ship that has one place left. Returns each ship's places."""
    if compiler.loops:
        found = compiler.loops.settle(allowed, table.bounds, table.cells, table.halo)
        return cast("list[int]", found.tolist())
    settled: set[int] = set()
    while True:
        places: list[int] = np.add.reduceat(allowed, table.bounds[:-1], dtype=np.intp).tolist()
        ship = next((s for s, count in enumerate(places) if count == 1 and s not in settled), None)
        if ship is None:
            return places
        settled.add(ship)
        span = table.spans[ship]
        row = span.start + allowed[span].argmax()
        taken = np.zeros(len(table.halo), np.bool_)
        taken[table.halo[table.cells[row]]] = True
        taken[-1] = False
        rows = np.flatnonzero(allowed)
        allowed[rows] = ~taken.take(table.cells[rows].T).any(axis=0)
        allowed[row] = True
