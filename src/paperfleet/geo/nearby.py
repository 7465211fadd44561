"""Quick measures for many positions: the nearest of them, and points along trails."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from geographiclib.geodesic import Geodesic

from paperfleet.geo.position import Position

Point = tuple[float, float, float]
Trail = tuple[Position, ...]


def point_of(position: Position) -> Point:
    """Metres from the Earth's centre. Over a few km, a straight line between two of these is as
    long as the way over the ellipsoid, and far quicker to measure."""
    lat, lon = map(math.radians, position)
    squash = Geodesic.WGS84.f * (2 - Geodesic.WGS84.f)
    radius = Geodesic.WGS84.a / math.sqrt(1 - squash * math.sin(lat) ** 2)
    across = radius * math.cos(lat)
    return across * math.cos(lon), across * math.sin(lon), radius * (1 - squash) * math.sin(lat)


class Nearby:
    """Positions, indexed for finding the nearest one within `reach` metres."""

    def __init__(self, reach: float, positions: Iterable[Position] = ()) -> None:
        self._reach = reach
        self._cubes: dict[tuple[int, ...], list[Point]] = defaultdict(list)
        for position in positions:
            self.add(position)

    def add(self, position: Position) -> None:
        point = point_of(position)
        self._cubes[tuple(int(axis // (2 * self._reach)) for axis in point)].append(point)

    def distance(self, position: Position) -> float:
        """To the nearest, or `reach` if none is nearer."""
        point = point_of(position)
        lows = (int((axis - self._reach) // (2 * self._reach)) for axis in point)
        cubes = product(*((low, low + 1) for low in lows))
        near = (math.dist(point, other) for cube in cubes for other in self._cubes.get(cube, ()))
        return min(min(near, default=self._reach), self._reach)


def length_of(trails: Iterable[Trail]) -> float:
    return sum(math.dist(*leg) for trail in trails for leg in pairwise(map(point_of, trail)))


def points_along(trails: Iterable[Trail], step: float) -> Iterator[Position]:
    for start, end in (leg for trail in trails for leg in pairwise(trail)):
        count = int(length_of([(start, end)]) // step) + 1
        yield from (between(start, end, index / count) for index in range(count + 1))


def between(start: Position, end: Position, share: float) -> Position:
    east = (end.lon - start.lon + 180) % 360 - 180
    lon = (start.lon + east * share + 180) % 360 - 180
    return Position(start.lat + (end.lat - start.lat) * share, lon)
