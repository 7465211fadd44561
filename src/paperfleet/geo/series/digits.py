"""Cards with blanks, "N 40 1_.__3 W 111 3_._4_", and what a hunter can guess without one.

A posted position gives the leading digits away, and the last digit spans under 20 m. That leaves
six digits that matter: whole minutes, tenths and hundredths, of latitude and of longitude. They
are shared out so that the weakest card is as strong as it can be.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from paperfleet.geo.position import (
    TICKS_PER_DEGREE,
    Position,
    digits_of,
    distance,
    metres_per_degree,
    offset,
)
from paperfleet.geo.series.model import FARTHEST_POSTED

# A place is an index into the 15 digits of "N 40 12.345 W 111 39.450".
Places = frozenset[int]
_SHAPE = "{} __ __.___ {} ___ __.___"
_LAT, _LON = range(7), range(7, 15)
_MATTER = (3, 4, 5, 11, 12, 13)
_WHOLE_MINUTES = (3, 11)
_LAST = (6, 14)
_SPOT = 10  # positions that differ only in the last digit are one spot to search

MAX_DIGIT_CARDS = len(_MATTER)


@dataclass(frozen=True, slots=True)
class Guesswork:
    """What is left to search for a hunter who lacks one card."""

    spots: int
    apart: float  # metres from the right spot to the nearest wrong one
    reach: float  # and to the farthest

    @property
    def strength(self) -> tuple[float, float]:
        """First that the spots lie beyond a short stroll, then how long they take to try."""
        return min(self.reach, 500), self.spots * min(self.apart, 200)

    @property
    def weak(self) -> bool:
        return self.reach < 40


class _Ground:
    """The spots around a posted position, as digits and as metres from it."""

    def __init__(self, secret: Position, posted: Position) -> None:
        centre = posted if distance(secret, posted) <= FARTHEST_POSTED else secret
        self.digits = _digits(secret)
        self._fits: dict[str, list[float]] = {}
        self.east, self.north = offset(centre, secret)
        per_lat, per_lon = metres_per_degree(centre.lat)
        self.rows = _along(secret.ticks[0], self.north, per_lat, 2)
        self.columns = _along(secret.ticks[1], self.east, per_lon, 3)

    def given_away(self) -> Places:
        """The leading digits that are the same all over the circle."""
        return frozenset(
            axis[place]
            for axis, spots in ((_LAT, self.rows), (_LON, self.columns))
            for place in range(len(axis) - 4)
            if len({digits[place] for digits, _ in spots}) == 1
        )

    def without(self, hidden: Places) -> Guesswork:
        rows, columns = self._fit(self.rows, _LAT, hidden), self._fit(self.columns, _LON, hidden)
        wrong = [
            gap
            for north in rows
            for east in columns
            if math.hypot(east, north) <= FARTHEST_POSTED
            and (gap := math.hypot(east - self.east, north - self.north))
        ]
        return Guesswork(len(wrong) + 1, min(wrong, default=0), max(wrong, default=0))

    def _fit(self, spots: list[tuple[str, float]], axis: range, hidden: Places) -> list[float]:
        known = "".join("." if place in hidden else self.digits[place] for place in axis)
        if known not in self._fits:
            fits = re.compile(known).match
            self._fits[known] = [metres for digits, metres in spots if fits(digits)]
        return self._fits[known]


_ground = lru_cache(maxsize=16)(_Ground)


def _along(ticks: int, metres: float, per_degree: float, width: int) -> list[tuple[str, float]]:
    """Each spot along one axis that is in the circle, and in the hemisphere that the cards name."""
    step = per_degree * _SPOT / TICKS_PER_DEGREE
    first, last = (int((edge - metres) / step) for edge in (-FARTHEST_POSTED, FARTHEST_POSTED))
    return [
        (digits_of(spot, width), metres + count * step)
        for count in range(min(first, 0), max(last, 0) + 1)
        if ((spot := ticks + count * _SPOT) < 0) == (ticks < 0)
        and abs(spot) <= 180 * TICKS_PER_DEGREE
    ]


def _digits(position: Position) -> str:
    return digits_of(position.ticks[0], 2) + digits_of(position.ticks[1], 3)


def _with_leading(places: Sequence[int], given_away: Places) -> Places:
    """Near a whole degree, the degrees would betray the minutes, so they go on the same card."""
    leading = (range(axis[0], axis[-4]) for axis in (_LAT, _LON) if axis[-4] in places)
    return frozenset(places).union(*leading) - given_away


def whole_minutes_matter(secret: Position, posted: Position) -> bool:
    """At the circle's rim only one whole minute may fit, which would waste a card."""
    ground = _ground(secret, posted)
    lone = (_with_leading([place], ground.given_away()) for place in _WHOLE_MINUTES)
    return all(ground.without(hidden).spots > 1 for hidden in lone)


def deal_digits(secret: Position, posted: Position, count: int, rng: Random) -> list[str]:
    if count == 1:
        return [write_card(secret, frozenset(range(15)))]
    ground = _ground(secret, posted)
    shared = ground.given_away()
    ways = [
        [_with_leading(group, shared) for group in groups]
        for groups in _groupings(_MATTER, count, math.ceil(len(_MATTER) / count))
    ]
    strength = {hand: ground.without(hand).strength for hand in {h for way in ways for h in way}}
    hands = max(ways, key=lambda way: sorted(strength[hand] for hand in way))
    rng.shuffle(hands)
    for place in _LAST:
        hands[hands.index(min(hands, key=len))] |= {place}
    return [write_card(secret, hand | shared) for hand in hands]


def _groupings(items: Sequence[int], count: int, largest: int) -> Iterator[list[list[int]]]:
    """Every way to part the items into `count` groups."""
    if not items:
        yield from [[]] if count == 0 else []
        return
    first, *rest = items
    for groups in _groupings(rest, count - 1, largest) if count else ():
        yield [[first], *groups]
    for groups in _groupings(rest, count, largest):
        for index, group in enumerate(groups):
            if len(group) < largest:
                yield [*groups[:index], [first, *group], *groups[index + 1 :]]


def write_card(secret: Position, shown: Places) -> str:
    north, east = secret.ticks
    marks = (digit if place in shown else "_" for place, digit in enumerate(_digits(secret)))
    shape = _SHAPE.format("NS"[north < 0], "EW"[east < 0])
    return "".join(next(marks) if char == "_" else char for char in shape)


def shown_on(text: str) -> Places:
    marks = [char for char in text if char == "_" or char.isdigit()]
    return frozenset(place for place, char in enumerate(marks) if char != "_")


def guesswork(secret: Position, posted: Position, held: Sequence[str]) -> Guesswork:
    """What these cards, which are not all of the set, leave to search."""
    hidden = frozenset(range(15)).difference(*map(shown_on, held))
    if hidden.issuperset(_MATTER):
        return knowing_nothing(secret, posted)
    return _ground(secret, posted).without(hidden)


def knowing_nothing(secret: Position, posted: Position) -> Guesswork:
    steps = [metres * _SPOT / TICKS_PER_DEGREE for metres in metres_per_degree(secret.lat)]
    spots = round(math.pi * FARTHEST_POSTED**2 / math.prod(steps))
    return Guesswork(spots, min(steps), FARTHEST_POSTED + distance(secret, posted))
