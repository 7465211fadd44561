from dataclasses import replace

import numpy as np
import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.solver import solve
from paperfleet.solver.analysis import analyse
from paperfleet.solver.estimate import estimate
from paperfleet.solver.layouts import list_layouts
from paperfleet.solver.odds import odds_from
from tests.support.positions import house_rules, random_game


@pytest.mark.parametrize(
    ("rules", "rounds", "weighted"),
    [
        (replace(CLASSIC, touching=False), 12, False),
        (replace(SALVO, reports="count"), 8, False),
        (PAPER, 4, True),
    ],
)
def test_an_estimate_is_close_to_the_exact_answer(rules, rounds, weighted):
    view = random_game(rules, 3, rounds).public
    exact = analyse(view, "Blue")
    if weighted:
        exact = analyse(view, "Blue", np.random.default_rng(0).uniform(0.2, 2, len(exact.shares)))
    assert exact.exact
    total, parts = estimate(exact.table, exact.evidence, exact.weights, effort=0.3)
    assert total == pytest.approx(exact.weight, rel=0.15)
    assert np.abs(parts / total - exact.shares).max() < 0.04


def test_too_many_ships_get_an_estimate_that_says_so():
    rules = house_rules("26x26", [5] * 16, diagonals=True, shots=20)
    odds = solve(random_game(rules, 1, rounds=4).public, "Blue")
    assert not odds.exact
    assert odds.layouts > 2**64
    assert len(str(odds.layouts).rstrip("0")) <= 3
    assert sum(odds.cells.values()) == pytest.approx(80)


def test_an_estimate_is_the_same_every_time():
    rules = house_rules("10x10", [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], touching=False)
    view = random_game(rules, 1, rounds=2).public
    one, other = (analyse(view, "Blue", effort=0.05) for _ in range(2))
    assert not one.exact
    assert (one.weight, one.shares.tolist()) == (other.weight, other.shares.tolist())
    assert list_layouts(one) is None


def test_an_estimate_that_finds_no_layout_is_not_passed_off_as_one():
    analysis = analyse(random_game(house_rules("2x4", [4, 2]), 0, rounds=0).public, "Blue")
    clashing = analysis.table.cells[:, 0] < 4  # both ships start in the top row
    weights = analysis.weights * clashing
    total, parts = estimate(analysis.table, analysis.evidence, weights, effort=0.01)
    assert total == 0
    assert parts.sum() == pytest.approx(2)
    with pytest.raises(PaperfleetError, match="too tangled to sample"):
        odds_from(replace(analysis, weight=total, exact=False), "Blue")
