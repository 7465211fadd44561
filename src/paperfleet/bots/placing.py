"""Placing a fleet where it is hard to find."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import accumulate
from random import Random

from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.lines import Line, lines_of, room_for
from paperfleet.game.rules import Rules

_DRAWS = 1000


def weighted_fleet(rules: Rules, rng: Random, weight: Callable[[Line], float]) -> Fleet:
    """Draw a layout in proportion to the product of its ships' weights, unless it is too crowded."""
    lines = {s.length: lines_of(rules.grid, s.length, rules.diagonals) for s in rules.ships}
    ladders = {length: list(accumulate(map(weight, lines[length]))) for length in lines}
    for _ in range(_DRAWS):
        fleet: dict[str, Line] = {}
        taken: set[Cell] = set()
        for ship in rules.ships:
            (line,) = rng.choices(lines[ship.length], cum_weights=ladders[ship.length])
            if not taken.isdisjoint(line):
                break
            fleet[ship.name] = line
            taken |= room_for(line, rules.touching)
        else:
            return fleet
    return random_fleet(rules, rng)


def seclusion(rules: Rules, line: Line) -> float:
    """How far a line is from the cells that are likeliest on an empty grid. An average cell is 1."""
    odds = _opening_odds(rules)
    return len(line) / sum(odds[cell] for cell in line)


@lru_cache(maxsize=32)
def _opening_odds(rules: Rules) -> Mapping[Cell, float]:
    odds: dict[Cell, float] = defaultdict(float)
    average = sum(ship.length for ship in rules.ships) / len(rules.grid)
    for ship in rules.ships:
        lines = lines_of(rules.grid, ship.length, rules.diagonals)
        for line in lines:
            for cell in line:
                odds[cell] += 1 / len(lines) / average
    return odds
