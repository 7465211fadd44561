"""Telling a way that was walked from the faults of its recording: wild fixes and jumps."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from paperfleet.geo.files.trail_formats import Fix
from paperfleet.geo.position import offset

SHORTEST_JUMP = 100  # metres

_AROUND = 10  # legs on each side, which say what is usual there
_ENOUGH_LEGS = 8  # a line with fewer was drawn by hand, and may have legs of any length
_SHORTEST_SPIKE = 50  # metres
_STRAY_SPAN = 100  # metres: a cluster of fixes no wider than this, beyond a jump, is no trail


def metres(one: Fix, other: Fix) -> float:
    return math.hypot(*offset(one.position, other.position))


def without_spikes(fixes: Sequence[Fix]) -> list[Fix]:
    """A spike is one fix far from both its neighbours, which are near each other."""
    legs = [metres(*leg) for leg in pairwise(fixes)]

    def is_spike(index: int) -> bool:
        if len(legs) < _ENOUGH_LEGS or not 0 < index < len(legs):
            return False
        out = min(legs[index - 1], legs[index])
        return (
            out > _SHORTEST_SPIKE
            and out > 2 * metres(fixes[index - 1], fixes[index + 1])
            and out > 4 * _usual(legs, index)
        )

    return [fix for index, fix in enumerate(fixes) if not is_spike(index)]


def split_at_jumps(fixes: Sequence[Fix]) -> Iterator[Sequence[Fix]]:
    legs = [metres(*leg) for leg in pairwise(fixes)]
    speeds = [_speed(length, *leg) for length, leg in zip(legs, pairwise(fixes), strict=True)]
    start = 0
    for index, length in enumerate(legs):
        if length > SHORTEST_JUMP and length > _longest_leg(legs, speeds, index):
            yield fixes[start : index + 1]
            start = index + 1
    yield fixes[start:]


def is_stray(piece: Sequence[Fix]) -> bool:
    return all(metres(piece[0], fix) <= _STRAY_SPAN for fix in piece)


def _longest_leg(legs: Sequence[float], speeds: Sequence[float], index: int) -> float:
    """A mapped trail has long straights. So a leg is doubted sooner if its pace is odd too."""
    usual, pace = _usual(legs, index), _usual(speeds, index, least=0)
    if len(legs) < _ENOUGH_LEGS:
        return max(5000, 50 * usual)
    if speeds[index] and not pace / 3 < speeds[index] < pace * 3:
        return max(SHORTEST_JUMP, 3 * usual)
    return max(400, 12 * usual)


def _speed(length: float, start: Fix, end: Fix) -> float:
    """0 if it is not known, or if the receiver stood still."""
    if start.seconds is None or end.seconds is None or start.seconds == end.seconds or length < 1:
        return 0
    return length / abs(end.seconds - start.seconds)


def _usual(values: Sequence[float], index: int, least: float = 1) -> float:
    near = values[max(index - _AROUND, 0) : index + _AROUND + 1]
    telling = [value for value in near if value > least]
    # Among fixes of a receiver that stands still, the one long leg must not pass for usual.
    return median_low(telling if len(telling) > 2 else near)
