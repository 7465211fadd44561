"""Making a puzzle from a seed: deal a fleet and some hits, then call misses until it is pinned.

A seed must give the same puzzle on every device and in every release. So the only randomness is
`Random.random`, the one method that Python keeps stable, and nothing depends on a set's order.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.lines import Line, lines_of
from paperfleet.game.rules import PAPER, Rules
from paperfleet.i18n import _
from paperfleet.puzzles.puzzle import Level, Puzzle

T = TypeVar("T")

MAX_SEED_DIGITS = 100

FEWEST_SHOTS = 3


@dataclass(frozen=True)
class _Plan:
    rules: Rules
    rounds: int
    most_shots: int
    fewest_unhit: int  # cells of the whole fleet, so that there is something to find


def _rules(side: int, ships: slice) -> Rules:
    return replace(PAPER, grid=Grid(side, side), ships=PAPER.ships[ships])


_PLANS: dict[Level, _Plan] = {
    "easy": _Plan(_rules(6, slice(1, 3)), rounds=4, most_shots=4, fewest_unhit=3),
    "medium": _Plan(_rules(8, slice(0, 3)), rounds=5, most_shots=5, fewest_unhit=5),
    "hard": _Plan(_rules(10, slice(0, 4)), rounds=8, most_shots=7, fewest_unhit=6),
}


def check_seed(seed: int) -> None:
    if abs(seed) >= 10**MAX_SEED_DIGITS:
        message = _("A puzzle's seed has up to {most} digits.", most=MAX_SEED_DIGITS)
        raise PaperfleetError("too_large", message)


def make_puzzle(level: Level, seed: int) -> Puzzle:
    """Its steps are worded as it is made."""
    check_seed(seed)
    plan, random = _PLANS[level], Random(f"{level} {seed}")
    while True:
        fleet = _deal(plan.rules, random)
        rounds = _call_shots(plan, fleet, random, level == "hard")
        if rounds and (puzzle := Puzzle.of(plan.rules, fleet, rounds)).level == level:
            return puzzle


def _shuffled(items: Sequence[T], random: Random) -> list[T]:
    return sorted(items, key=lambda _item: random.random())


def _pick(items: Sequence[T], random: Random) -> T:
    return items[int(random.random() * len(items))]


def _deal(rules: Rules, random: Random) -> Fleet:
    while True:
        fleet = {
            ship.name: _pick(lines_of(rules.grid, ship.length, rules.diagonals), random)
            for ship in rules.ships
        }
        if max(Counter(cell for line in fleet.values() for cell in line).values()) == 1:
            return fleet


def _call_shots(
    plan: _Plan, fleet: Fleet, random: Random, keep_clashes: bool
) -> list[list[Cell]] | None:
    """Each round's cells, or None if the rounds fill up before the fleet is pinned."""
    rounds: list[list[Cell]] = [[] for _round in range(plan.rounds)]
    for line in fleet.values():
        for cell in _shuffled(line, random)[: _pick(range(1, len(line)), random)]:
            _pick(rounds, random).append(cell)
    ships = {cell for line in fleet.values() for cell in line}
    unhit = len(ships) - sum(map(len, rounds))
    if unhit < plan.fewest_unhit or any(len(shots) >= plan.most_shots for shots in rounds):
        return None
    water = [cell for cell in _shuffled(list(plan.rules.grid), random) if cell not in ships]
    for shots in rounds:  # a round of hits alone would give its cells away
        shots += [water.pop() for _shot in range(max(1, FEWEST_SHOTS - len(shots)))]
    # A place across another ship can stay possible: ruling it out is what makes a puzzle hard.
    rivals = {}
    for true in fleet.values():
        others = ships.difference(true) if keep_clashes else set()
        lines = lines_of(plan.rules.grid, len(true), plan.rules.diagonals)
        rivals[true] = [line for line in lines if line != true and others.isdisjoint(line)]
    while fitting := _sift(rivals, rounds):
        crossings = Counter(cell for line in fitting for cell in line)
        cell = max(water, key=lambda cell: crossings.get(cell, 0))
        roomy = [shots for shots in rounds if len(shots) < plan.most_shots]
        if not crossings[cell] or not roomy:
            return None
        water.remove(cell)
        _pick(roomy, random).append(cell)
    return rounds


def _sift(rivals: dict[Line, list[Line]], rounds: Sequence[Sequence[Cell]]) -> list[Line]:
    """The wrong places that would have given the same reports as the true ones.

    A place that crosses a round which missed its ship can never fit again, and leaves `rivals`.
    """
    fitting = []
    round_of = {cell: number for number, shots in enumerate(rounds) for cell in shots}

    def damage(line: Line) -> list[int]:
        return sorted([round_of[cell] for cell in line if cell in round_of])

    for true, lines in rivals.items():
        wanted = damage(true)
        missed = {cell for cell, number in round_of.items() if number not in wanted}
        lines[:] = filter(missed.isdisjoint, lines)
        fitting += [line for line in lines if damage(line) == wanted]
    return fitting
