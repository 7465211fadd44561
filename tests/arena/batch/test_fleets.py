"""Dealing and placing, against every layout that the engine accepts."""

from collections import Counter
from contextlib import suppress
from itertools import product

import numpy as np
import pytest

from paperfleet import PaperfleetError
from paperfleet.arena.batch.fleets import Dealer, fleet_from_row, fleet_to_row
from paperfleet.arena.batch.placing import Placing
from paperfleet.game.fleet import make_fleet
from paperfleet.game.lines import lines_of
from paperfleet.notation.house_rules import rules_from_json


def small(grid, lengths, **settings):
    ships = [{"name": f"ship {n}", "length": length} for n, length in enumerate(lengths)]
    return rules_from_json({"grid": grid, "ships": ships, **settings})


SMALL = [
    small("3x3", [3, 2]),
    small("2x4", [2, 1, 2], diagonals=False),
    small("3x4", [2, 1], touching=False),
]


def every_layout(rules):
    layouts = set()
    for lines in product(*(lines_of(rules.grid, ship.length, True) for ship in rules.ships)):
        with suppress(PaperfleetError):
            fleet = make_fleet(rules, dict(zip((s.name for s in rules.ships), lines, strict=True)))
            layouts.add(fleet_to_row(rules, fleet).tobytes())
    return layouts


@pytest.mark.parametrize("rules", SMALL)
def test_every_layout_is_dealt_equally_often(rules):
    layouts = every_layout(rules)
    dealt = Counter(map(bytes, Dealer(rules, np.random.default_rng(1)).deal(200 * len(layouts))))
    assert dealt.keys() == layouts
    chi_square = sum((count - 200) ** 2 / 200 for count in dealt.values())
    assert chi_square < len(layouts) + 4 * (2 * len(layouts)) ** 0.5


def test_a_fleet_that_fills_the_grid_is_dealt():
    rules = small("6x6", [6] * 4 + [3] * 4)
    for row in Dealer(rules, np.random.default_rng(1)).deal(2):
        assert make_fleet(rules, fleet_from_row(rules, row))


@pytest.mark.parametrize("rules", SMALL)
def test_the_masks_lead_to_every_legal_layout_and_no_other(rules):
    reached, paths = set(), np.zeros((1, 0), int)
    while len(paths):
        rows, fleets = np.arange(len(paths)), np.zeros((len(paths), len(rules.grid)), np.int8)
        placing = Placing(rules, 2, fleets)
        placing.begin(rows)
        for cells in paths.T:
            stuck = placing.choose(rows, cells)
        if paths.size:
            reached |= {bytes(fleets[r]) for r in rows[~placing.is_placing] if r not in stuck}
        path, cell = np.nonzero(placing.masks)
        paths = np.column_stack([paths[path], cell])
    assert reached == every_layout(rules)
