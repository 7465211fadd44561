"""Who meets whom, and in which seats. Entrants are numbers here, and a table is in seat order."""

from itertools import combinations
from math import ceil
from random import Random

import numpy as np

from paperfleet.arena.match import MAX_GAMES
from paperfleet.errors import PaperfleetError

Table = tuple[int, ...]

# Games are ordered so that a few entrants play many in a row, and their processes can be kept.
_TILE = 6
_REACH = 20


def check_schedule(entrants: int, seats: int, meetings: int, budget: int | None) -> None:
    if entrants < seats:
        raise PaperfleetError(
            "too_few_players",
            f"A league with {seats} at a table needs at least {seats} entrants, not {entrants}. "
            "Built-in bots can fill it, like cadet.",
        )
    full = _full_size(entrants, seats, meetings)
    games = min(full, budget or full)
    if games > MAX_GAMES:
        raise PaperfleetError(
            "too_large",
            f"That is {games:,} games, and a league has at most {MAX_GAMES:,}. "
            "Lower --games, or give a --budget.",
        )
    if games < (fewest := min(full, entrants)):
        raise PaperfleetError(
            "usage", f"To compare {entrants} entrants, give a budget of at least {fewest:,} games."
        )


def schedule(
    entrants: int, seats: int, meetings: int, budget: int | None, seed: int
) -> list[Table]:
    """Each pair meets about `meetings` times, unless that would pass the `budget` of games."""
    full = _full_size(entrants, seats, meetings)
    if budget is None or budget >= full:
        if seats == 2:
            return _round_robin(entrants, meetings)
        return _laps(entrants, _patterns(entrants, seats, full // entrants, entrants), seed)
    laps = budget // entrants
    if seats > 2:
        return _laps(entrants, _patterns(entrants, seats, laps, max(_REACH, laps * seats)), seed)
    patterns = _patterns(entrants, 2, ceil(laps / 2), max(_REACH, laps))
    both_ways = [each for pattern in patterns for each in (pattern, pattern[::-1])]
    return _laps(entrants, both_ways[:laps], seed)


def _full_size(entrants: int, seats: int, meetings: int) -> int:
    if seats == 2:
        return meetings * entrants * (entrants - 1) // 2
    return entrants * ceil(meetings * (entrants - 1) / (seats * (seats - 1)))


def _round_robin(entrants: int, meetings: int) -> list[Table]:
    pairs = sorted(combinations(range(entrants), 2), key=lambda p: (p[0] // _TILE, p[1] // _TILE))
    return [(a, b) if (a + b + game) % 2 else (b, a) for a, b in pairs for game in range(meetings)]


def _laps(entrants: int, patterns: list[Table], seed: int) -> list[Table]:
    """Stand the entrants in a ring, and move each pattern once around it.

    In one such lap every entrant has every seat once.
    """
    ring = Random(seed).sample(range(entrants), entrants)
    return [
        tuple(ring[(start + offset) % entrants] for offset in pattern)
        for start in range(entrants)
        for pattern in patterns
    ]


def _patterns(entrants: int, seats: int, count: int, reach: int) -> list[Table]:
    """Places on the ring, within `reach`, chosen so that each distance is used about as often."""
    rng, places = Random(0), np.arange(min(reach, entrants))
    met = np.zeros(entrants)  # how often a pair at each distance meets
    patterns: list[Table] = []
    for _ in range(count):
        pattern = [0]
        while len(pattern) < seats:
            cost = sum(met[(places - taken) % entrants] for taken in pattern) + np.zeros(
                len(places)
            )
            cost[pattern] = np.inf
            best = np.flatnonzero(cost == cost.min()).tolist()
            place = rng.choice(best) if patterns else best[0]  # neighbours first join the ring up
            for taken in pattern:
                met[(place - taken) % entrants] += 1
                met[(taken - place) % entrants] += 1
            pattern.append(place)
        rng.shuffle(pattern)
        patterns.append(tuple(pattern))
    return patterns
