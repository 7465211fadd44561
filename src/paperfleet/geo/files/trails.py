"""Reading trails: the ways in a file that someone can walk, and nothing else."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from paperfleet.geo.files.archives import naming_member, unpack
from paperfleet.geo.files.trail_faults import (
    SHORTEST_JUMP,
    is_stray,
    metres,
    split_at_jumps,
    without_spikes,
)
from paperfleet.geo.files.trail_formats import SUFFIXES, Line, Lines, no_trails
from paperfleet.geo.nearby import Nearby, Trail, length_of, point_of, points_along
from paperfleet.geo.position import Position, offset, write_distance
from paperfleet.i18n import _, ngettext

MAX_TRAIL_KM = 2_000

_PIECE = 200  # points simplified at once, which bounds the time on a jagged track
_LONGEST_STRAIGHT = 5_000  # metres
_ON_TRACK = 60, 250  # metres from a track: for a route's shortest legs, and for its longest


@dataclass(slots=True)
class Survey:
    """A file's trails, and what was left out of them."""

    trails: list[Trail] = field(default_factory=list)
    jumps: list[float] = field(default_factory=list)  # metres
    wild_fixes: int = 0
    repeated: float = 0  # metres of route
    straight: float = 0  # the longest leg that was kept, in a trail that has several

    @property
    def left_out(self) -> dict[str, str]:
        """Sentences, by their codes."""
        notes = {}
        if self.jumps:
            notes["trail_jump"] = ngettext(
                "The trails jump {distance} in one place, as after a pause. That is left out.",
                "The trails jump in {count} places, by up to {distance}, as after a pause. "
                "Those are left out.",
                len(self.jumps),
                distance=write_distance(max(self.jumps)),
            )
        if self.wild_fixes:
            notes["wild_fix"] = ngettext(
                "{count} point lies far off its trail, and is left out.",
                "{count} points lie far off their trails, and are left out.",
                self.wild_fixes,
            )
        if self.repeated:
            notes["repeated_route"] = _(
                "{distance} of route only repeats a track, and is left out.",
                distance=write_distance(self.repeated),
            )
        return notes

    @property
    def notes(self) -> dict[str, str]:
        """All that someone who plans spots on them should know."""
        notes = self.left_out
        if self.straight > _LONGEST_STRAIGHT:
            notes["long_leg"] = _(
                "A trail has so few points that it runs dead straight for {distance}. "
                "Check that the spots there lie on a path.",
                distance=write_distance(self.straight),
            )
        return notes


def survey_trails(data: bytes) -> Survey:
    """Each route, and each segment of a track. Waypoints are not trails."""
    found, survey = Lines(), Survey()
    for name, content in unpack(data, SUFFIXES):
        with naming_member(name):
            found.read(content)
    tracks, routes = (
        [
            trail
            for line in found.lines
            if line.is_route == wanted
            for trail in _walked(line, survey)
        ]
        for wanted in (False, True)
    )
    if tracks and routes and length_of(tracks) <= MAX_TRAIL_KM * 1000:
        beside = _index(tracks)
        routes = [part for route in routes for part in _apart_from(beside, route, survey)]
    survey.trails = [*routes, *tracks]
    if not survey.trails:
        raise no_trails(" ".join([_("The file holds no trails."), *survey.notes.values()]))
    legs = (leg for trail in survey.trails if len(trail) > 2 for leg in pairwise(trail))
    survey.straight = max((math.hypot(*offset(*leg)) for leg in legs), default=0)
    return survey


def _walked(line: Line, survey: Survey) -> list[Trail]:
    if len(line.fixes) < 2:
        return []
    pieces = list(split_at_jumps(without_spikes(line.fixes)))
    kept = [piece for piece in pieces if len(pieces) == 1 or not is_stray(piece)]
    survey.wild_fixes += len(line.fixes) - sum(map(len, kept))
    gaps = (metres(before[-1], after[0]) for before, after in pairwise(kept))
    survey.jumps += [gap for gap in gaps if gap > SHORTEST_JUMP]
    return [tuple(fix.position for fix in piece) for piece in kept]


def _index(tracks: Sequence[Trail]) -> Nearby:
    """One point in each 40 m, however often a way was walked."""
    thinned = {tuple(axis // 40 for axis in point_of(at)): at for at in points_along(tracks, 40)}
    return Nearby(_ON_TRACK[1], thinned.values())


def _apart_from(tracks: Nearby, route: Trail, survey: Survey) -> Iterator[Trail]:
    """A leg from one point of a track to another cuts the corners that the track goes round."""
    away = {position: tracks.distance(position) for position in route}

    def repeats(leg: tuple[Position, Position]) -> bool:
        near = min(max(length_of([leg]) / 4, _ON_TRACK[0]), _ON_TRACK[1])
        return all(away[end] < near for end in leg)

    for is_repeat, run in groupby(pairwise(route), repeats):
        legs = list(run)
        if is_repeat:
            survey.repeated += length_of(legs)
        else:
            yield (legs[0][0], *(end for _start, end in legs))


def simplified(trail: Trail, within: float = 3) -> Trail:
    """The trail with fewer points, and nowhere more than `within` metres from where it was."""
    pieces = (trail[start : start + _PIECE + 1] for start in range(0, len(trail) - 1, _PIECE))
    return (trail[0], *(point for piece in pieces for point in _needed(piece, within)))


def _needed(piece: Trail, within: float) -> Iterator[Position]:
    """Douglas and Peucker's method. The first point is left out."""
    flat = [complex(*offset(piece[0], point)) for point in piece]
    spans = [(0, len(piece) - 1)]
    while spans:
        first, last = spans.pop()
        gaps = ((_gap(flat[n], flat[first], flat[last]), n) for n in range(first + 1, last))
        gap, farthest = max(gaps, default=(0, 0))
        if gap > within:
            spans += [(farthest, last), (first, farthest)]
        else:
            yield piece[last]


def _gap(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(point - start - (end - start) * min(max(along, 0), 1))
