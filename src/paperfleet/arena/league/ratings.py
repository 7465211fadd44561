"""Bradley–Terry ratings on the Elo scale, with 95% intervals."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import log
from statistics import NormalDist

import choix
import numpy as np
from numpy.typing import NDArray

from paperfleet.arena.scores import Estimate

MEAN_RATING = 1500
POINTS_PER_LOGIT = 400 / log(10)
_Z = NormalDist().inv_cdf(0.975)
# Each entrant is taken to have also tied this many games with an average one. That keeps the
# rating of one that wins or loses everything finite.
_IMAGINED_GAMES = 0.5

_Matrix = NDArray[np.float64]
Finish = tuple[Sequence[int], Sequence[int]]  # a game's entrants, and their places


def rate(entrants: int, finishes: Iterable[Finish]) -> list[Estimate]:
    wins = np.full((entrants + 1, entrants + 1), _IMAGINED_GAMES / 2)
    wins[:-1, :-1] = _weighted_wins(entrants, finishes)
    wins[-1, -1] = 0
    strengths = choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-6)
    margins = _Z * POINTS_PER_LOGIT * _standard_errors(wins, strengths)
    ratings = MEAN_RATING + POINTS_PER_LOGIT * (strengths[:-1] - strengths[:-1].mean())
    return [
        Estimate(rating, rating - margin, rating + margin)
        for rating, margin in zip(ratings.tolist(), margins.tolist(), strict=True)
    ]


def _weighted_wins(entrants: int, finishes: Iterable[Finish]) -> _Matrix:
    """A table counts as a duel between each pair at it, and a shared place as half a win each.

    Those duels are not independent. Among k equals, a place varies (k + 1) / 3 times as much as
    a sum of independent duels would, so each is weighted down by that much.
    """
    halves: dict[int, _Matrix] = {}  # whole numbers, so the order of games can't matter
    for table, places in finishes:
        if len(table) not in halves:
            halves[len(table)] = np.zeros((entrants, entrants))
        for (a, place_a), (b, place_b) in permutations(zip(table, places, strict=True), 2):
            halves[len(table)][a, b] += (place_a < place_b) + (place_a <= place_b)
    weighted = (halves[seats] / 2 * 3 / (seats + 1) for seats in sorted(halves))
    return sum(weighted, np.zeros((entrants, entrants)))


def _standard_errors(wins: _Matrix, strengths: _Matrix) -> _Matrix:
    """Of each real entrant's distance from their mean, by the fit's Fisher information."""
    chance = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
    shared = (wins + wins.T) * chance * chance.T
    covariance = np.linalg.inv((np.diag(shared.sum(axis=1)) - shared)[:-1, :-1])
    variances = covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean()
    return np.asarray(np.sqrt(variances), np.float64)
