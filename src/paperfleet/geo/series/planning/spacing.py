"""Finding spots along trails that keep their distance from each other and from other caches."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

from paperfleet.geo.nearby import Nearby, Trail, between, length_of
from paperfleet.geo.position import Position

_STEP = 1.0  # metres; a listing's position is no finer
_SLACKS = (100, 40, 0)  # the most metres added at random to a step, so that no spot can be foretold
_REORDERINGS = 6


def find_spots(
    trails: Sequence[Trail], others: Iterable[Position], apart: float, wanted: int, rng: Random
) -> list[Position]:
    """Spots all along the trails. While there are fewer than `wanted`, they are packed closer,
    and then the trails are tried in other orders."""
    avoided, best = Nearby(apart, others), list[Position]()
    for slack in (*_SLACKS, *[0] * _REORDERINGS):
        best = max(best, _walk(trails, avoided, apart, slack, rng), key=len)
        if len(best) >= wanted:
            break
        if not slack:
            trails = [trail[:: rng.choice((1, -1))] for trail in rng.sample(trails, len(trails))]
    return best


def _walk(
    trails: Sequence[Trail], avoided: Nearby, apart: float, slack: float, rng: Random
) -> list[Position]:
    """Take each spot that is free. One that is 50 m too close rules out the next 50 m too."""
    taken, spots = Nearby(apart), []
    for trail in trails:
        along = 0.0
        for start, end in pairwise(trail):
            length = length_of([(start, end)])
            while along <= length:
                spot = between(start, end, along / (length or 1)).rounded()
                lacking = apart - min(taken.distance(spot), avoided.distance(spot))
                if not lacking:
                    taken.add(spot)
                    spots.append(spot)
                    lacking = apart - _STEP + rng.uniform(0, slack)
                along += max(lacking, _STEP)
            along -= length
    return spots
