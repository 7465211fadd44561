"""Doing ahead of time what the first solves would otherwise wait for."""

from math import inf

from paperfleet.game.grid import Cell
from paperfleet.game.rules import CLASSIC, PAPER
from paperfleet.solver.analysis import analyse_facts
from paperfleet.solver.jit import expect_work


def warm_up() -> None:
    """Compile the kernels, or load them from the cache, and write the standard games' formulas."""
    expect_work(inf)
    for rules in PAPER, CLASSIC:
        smallest = rules.ships[-1]
        analyse_facts(rules, [], {})
        analyse_facts(rules, [], {Cell(0, col): smallest.name for col in range(smallest.length)})
