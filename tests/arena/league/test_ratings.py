from math import isfinite
from random import Random

import numpy as np
import pytest

from paperfleet.arena.league.ratings import MEAN_RATING, POINTS_PER_LOGIT, rate
from paperfleet.arena.league.schedule import schedule


@pytest.mark.parametrize(
    ("entrants", "seats", "meetings", "budget"),
    [(8, 2, 10, None), (9, 4, 12, None), (40, 2, 2, 600)],
)
def test_intervals_cover_known_strengths_about_95_times_in_100(entrants, seats, meetings, budget):
    rng, covered = np.random.default_rng(1), []
    tables = np.array(schedule(entrants, seats, meetings, budget, 1))
    while len(covered) < 800:
        strengths = rng.normal(size=entrants)
        shown = strengths[tables] + rng.gumbel(size=tables.shape)  # Plackett-Luce
        places = (-shown).argsort().argsort()
        estimates = rate(entrants, zip(tables.tolist(), places.tolist(), strict=True))
        truths = MEAN_RATING + POINTS_PER_LOGIT * (strengths - strengths.mean())
        covered += [e.low < truth < e.high for e, truth in zip(estimates, truths, strict=True)]
    assert 0.925 < np.mean(covered) < 0.98


def test_the_order_of_games_changes_nothing():
    rng = Random(1)
    games = [(table, rng.choices([1, 2, 3], k=4)) for table in schedule(7, 4, 6, None, 1)]
    assert rate(7, games) == rate(7, rng.sample(games, len(games)))


@pytest.mark.parametrize(("entrants", "meetings"), [(2, 1), (2, 5000), (40, 10)])
def test_perfect_records_get_finite_ratings_in_their_order(entrants, meetings):
    estimates = rate(entrants, [(t, t) for t in schedule(entrants, 2, meetings, None, 1)])
    assert all(isfinite(e.high - e.low) and e.low < e.mean < e.high for e in estimates)
    assert estimates == sorted(estimates, key=lambda estimate: -estimate.mean)


def test_the_scale_is_elos_and_a_tie_is_half_a_win():
    ahead, behind = rate(2, [((0, 1), (1, 2))] * 9000 + [((0, 1), (1, 1))] * 2000)
    assert (ahead.mean, behind.mean) == pytest.approx((1700, 1300), abs=0.1)
