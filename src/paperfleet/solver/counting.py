"""Chooses how to count exactly, within a budget.

Work is reckoned in steps of about a nanosecond and never timed, so the choice is repeatable. It
may depend on whether Numba is installed, but never on whether it is loaded or cached.
"""

from functools import cached_property, lru_cache, partial
from math import prod

import numpy as np

from paperfleet.solver import compiler
from paperfleet.solver.arrays import Flags, Floats, Ints, Tally
from paperfleet.solver.batches import Batches
from paperfleet.solver.cases import Cases, split
from paperfleet.solver.evidence import Evidence
from paperfleet.solver.formula import capacity, tape_for
from paperfleet.solver.placements import Placements
from paperfleet.solver.sifting import settle
from paperfleet.solver.singles import count_around, unhit_singles

BUDGET = 2_000_000_000
_STEPS_A_CALL = 40_000
_NUMPY_SLOWDOWN = 10
_QUICK = 1 / 40  # the share of the budget below which no quicker way is looked for
_MOST_PLACES_TO_SEARCH = 8192  # the search's table has this many bits each way: 8 MB
_INTEGERS, _FLOATS = np.zeros(0, np.int32), np.zeros(0)


def count_exactly(
    table: Placements, evidence: Evidence, allowed: Flags, effort: float
) -> Tally | None:
    """None if the count is beyond `effort` times the budget. Strikes out some of `allowed`."""
    if singles := unhit_singles(table, evidence, allowed):
        count = partial(count_exactly, effort=effort)
        return count_around(singles, table, evidence, allowed, count)
    places, most = settle(table, allowed), _capacity(table, effort)
    free = len(places) - places.count(1)
    if 0 in places or (free <= most and not any(evidence.pooled.tolist())):
        return _by_formula(table, allowed, places, most)
    cases = split(table, evidence, allowed, effort)
    return cases and _by_cases(table, allowed, cases, most, BUDGET * effort)


@lru_cache(maxsize=64)
def _capacity(table: Placements, effort: float) -> int:
    return capacity(table.lengths, table.directions, effort) if table.rules.touching else 1


def _by_cases(
    table: Placements, allowed: Flags, cases: Cases, most: int, budget: float
) -> Tally | None:
    """Give each case to the formula or to the search, whichever is sure to take less work."""
    sizes = np.bincount(cases.kinds[cases.kinds >= 0]).astype(np.float64)
    places = np.sort(sizes[cases.chosen], axis=1)
    work = places[:, :-most].prod(axis=1) * _steps_a_formula(table, most)
    if work.sum() <= budget * _QUICK or len(table.lengths) == 1:
        return _each_by_formula(table, allowed, cases, most)
    if np.count_nonzero(allowed) <= _MOST_PLACES_TO_SEARCH:
        last_two = places[:, -2:].sum(axis=1) * (4 + places[:, -1] / 64)
        use_formula = work < places[:, :-2].prod(axis=1) * last_two
        use_formula &= work[use_formula].sum() <= budget
    elif work.sum() <= budget:
        use_formula = np.ones(len(work), np.bool_)
    else:
        return None
    if not compiler.load():
        affordable = work.sum() * _NUMPY_SLOWDOWN <= budget
        return _each_by_formula(table, allowed, cases, most) if affordable else None
    searched: Tally | None = Tally(0, np.zeros(len(allowed)))
    if not use_formula.all():
        rest, left = (
            Cases(cases.kinds, cases.chosen[~use_formula]),
            budget - work[use_formula].sum(),
        )
        searched = compiler.loops.count_by_search(table, allowed, rest, left)
    easy = Cases(cases.kinds, cases.chosen[use_formula])
    return searched and searched.plus(_each_by_formula(table, allowed, easy, most))


def _steps_a_formula(table: Placements, most: int) -> int:
    longest = tuple(sorted(table.lengths, reverse=True)[:most])
    tape = tape_for(longest, table.directions, table.rules.grid.cols)
    return _STEPS_A_CALL + 10 * len(table.ship) + len(tape.terms) * len(table.names) * 3 // 4


def _each_by_formula(table: Placements, allowed: Flags, cases: Cases, most: int) -> Tally:
    tally = Tally(0, np.zeros(len(allowed)))
    for kinds in cases.chosen:
        fitting = allowed & (cases.kinds == kinds[table.ship])
        tally = tally.plus(_by_formula(table, fitting, settle(table, fitting), most))
    return tally


def _by_formula(table: Placements, allowed: Flags, places: list[int], most: int) -> Tally:
    """While more than `most` ships are free to move, try each place of the one that has fewest."""
    parts = np.zeros(len(allowed))
    if 0 in places:
        return Tally(0, parts)
    free = tuple([ship for ship, count in enumerate(places) if count > 1])
    if len(free) > most:
        span = table.spans[min(free, key=places.__getitem__)]
        tally = Tally(0, parts)
        for row in np.flatnonzero(allowed[span]) + span.start:
            pinned = allowed.copy()
            pinned[span], pinned[row] = False, True
            tally = tally.plus(_by_formula(table, pinned, settle(table, pinned), most))
        return tally
    # No placement is in more layouts than there are ways to place the other ships.
    in_integers = prod(places) // min(places) < 2**31
    total = _formula(table, free).run(allowed, parts, in_integers) if free else 1
    if len(free) < len(places):
        for span, count in zip(table.spans, places, strict=True):
            if count == 1:
                parts[span.start + allowed[span].argmax()] = total
    return Tally(int(total), parts)


class _Formula:
    """The formula for some of a table's ships."""

    def __init__(self, table: Placements, free: tuple[int, ...]) -> None:
        ships = sorted(free, key=lambda ship: -table.lengths[ship])
        lengths = tuple(table.lengths[ship] for ship in ships)
        self.tape = tape_for(lengths, table.directions, table.rules.grid.cols)
        self.ships: Ints = np.array(ships, np.intp)
        self.table = table

    @cached_property
    def batches(self) -> Batches:
        return Batches(self.tape, self.ships, self.table)

    def run(self, allowed: Flags, parts: Floats, in_integers: bool) -> float:
        if not compiler.loops:
            compiler.note_numpy_run()
            return self.batches.run(allowed, parts, in_integers)
        table, kind = self.table, _INTEGERS if in_integers else _FLOATS
        total: float = compiler.loops.run_tape(
            *self.tape, self.ships, table.bounds, table.anchors, allowed, parts, kind
        )
        return total


_formula = lru_cache(maxsize=64)(_Formula)
