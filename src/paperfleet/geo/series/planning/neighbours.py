"""Which of other owners' waypoints have a container, and so keep a new cache away."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paperfleet.geo.cache import Cache, one_line
from paperfleet.geo.position import Position

_NO_CONTAINER = re.compile(
    r"virtual|earth|webcam|event|cito|trash|locationless|lab cache|adventure|celebration|party"
    r"|parking|trailhead|reference|question|original coord|benchmark|waymark"
)
_POSTED_MAY_BE_FALSE = re.compile(r"unknown|mystery|puzzle|quiz|wherigo")


@dataclass(frozen=True, slots=True)
class Neighbour:
    name: str
    position: Position
    certain: bool = True  # a puzzle's posted position may have no container


def neighbours_in(waypoints: Sequence[Cache]) -> Iterator[Neighbour]:
    # c:geo adds this waypoint to a cache whose position is corrected. Its code ends as the cache's.
    solved = {one.code[2:] for one in waypoints if "original coord" in one.kind.lower()}
    for waypoint in waypoints:
        kind, name = waypoint.kind.lower(), one_line(waypoint.label)
        if waypoint.status == "archived" or _NO_CONTAINER.search(kind):
            continue
        posted_is_real = not _POSTED_MAY_BE_FALSE.search(kind)
        is_solved = not waypoint.posted and waypoint.code[2:] in solved
        if waypoint.posted:
            yield Neighbour(name, waypoint.position)
        yield Neighbour(name, waypoint.posted or waypoint.position, posted_is_real or is_solved)
