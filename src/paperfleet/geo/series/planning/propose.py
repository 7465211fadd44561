"""Proposing the spots of a series along the owner's trails."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import MAX_SIDE
from paperfleet.game.rules import CLASSIC
from paperfleet.geo.cache import Cache
from paperfleet.geo.files.trails import MAX_TRAIL_KM, Survey, simplified
from paperfleet.geo.nearby import Nearby, Trail, length_of, point_of, points_along
from paperfleet.geo.position import Position, distance, write_distance
from paperfleet.geo.series.advice import STRAY, Advice
from paperfleet.geo.series.model import GPS_MARGIN, LEAST_APART
from paperfleet.geo.series.planning.draft import Draft, Spot, make_draft
from paperfleet.geo.series.planning.neighbours import Neighbour, neighbours_in
from paperfleet.geo.series.planning.spacing import find_spots
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import number

SMALLEST_SIDE = 4

_APART = LEAST_APART + GPS_MARGIN
_SPREAD = 1.3  # free spots for each that is used, so that a gap on the map doesn't mean a mystery
_FEW_GAPS = 2 * (len(CLASSIC.ships) + 1)
_KEPT_WITHIN = 600  # metres from a trail: the neighbours that a moved spot might come near


def propose(
    survey: Survey, waypoints: Sequence[Cache], count: int, rng: Random, has_final: bool = True
) -> tuple[Draft, list[Advice]]:
    """A draft of `count` caches and the mysteries, clear of other owners' `waypoints`."""
    if not 1 <= count <= MAX_SIDE**2:
        raise PaperfleetError("bad_series", _("A series has 1 to {most} caches.", most=MAX_SIDE**2))
    trails = [simplified(trail, 2) for trail in survey.trails]
    if (km := length_of(trails) / 1000) > MAX_TRAIL_KM:
        raise PaperfleetError(
            "too_large",
            _(
                "These trails are {kilometres} km long. The limit is {most} km.",
                kilometres=number(km),
                most=number(MAX_TRAIL_KM),
            ),
        )
    near_trails = Nearby(_KEPT_WITHIN, points_along(trails, _KEPT_WITHIN / 2))
    others = [
        one for one in neighbours_in(waypoints) if near_trails.distance(one.position) < _KEPT_WITHIN
    ]
    mysteries = len(CLASSIC.ships) + has_final
    wanted = count + mysteries
    free, advice = _free_spots(trails, others, wanted, rng)
    if len(free) < wanted:
        sentences = [*_no_room(len(free), count, mysteries), *survey.notes.values()]
        raise PaperfleetError("no_room", " ".join(sentences))
    advice[:0] = (Advice(code, message) for code, message in survey.notes.items())
    if len(free) < wanted + _FEW_GAPS:
        message = _(
            "The trails are nearly full, so a gap between two caches points to a "
            "mystery. Move the mysteries off the trails, or add more trail."
        )
        advice.append(Advice("full_trails", message))
    chosen = _choose(free, wanted, rng)
    secret = set(rng.sample(chosen, mysteries))
    # The mysteries are numbered last, so that no number is missing among the containers.
    ordered = enumerate(sorted(chosen, key=secret.__contains__), 1)
    spots = [
        Spot(number=number, mystery=at in secret, lat=at.lat, lon=at.lon) for number, at in ordered
    ]
    return make_draft(spots, trails, others, has_final), [*advice, *_far_apart(spots)]


def _far_apart(spots: Sequence[Spot]) -> list[Advice]:
    """A receiver that was left on may have recorded a scrap of trail at home."""
    one, other = max(pairwise(spots), key=lambda two: distance(two[0].position, two[1].position))
    if (metres := distance(one.position, other.position)) <= STRAY:
        return []
    message = _(
        "Spots {one} and {other} are {distance} apart. Check that all your trails belong to "
        "this series, and move or remove the spots on any that doesn't.",
        one=one.number,
        other=other.number,
        distance=write_distance(metres),
    )
    return [Advice("far_away", message)]


def _free_spots(
    trails: Sequence[Trail], others: Sequence[Neighbour], wanted: int, rng: Random
) -> tuple[list[Position], list[Advice]]:
    """Puzzles' posted positions are avoided too, for as long as there is room."""
    free = find_spots(trails, (one.position for one in others), _APART, _with_gaps(wanted), rng)
    certain = [one.position for one in others if one.certain]
    if len(free) >= wanted or len(certain) == len(others):
        return free, []
    message = _(
        "To fit, some spots lie near the posted positions of other owners' "
        "puzzles. Check that those have no container there: for a puzzle that you "
        "have solved, a download may give the real position without saying so."
    )
    more = find_spots(trails, certain, _APART, _with_gaps(wanted), rng)
    return max(free, more, key=len), [Advice("near_puzzle", message)]


def _with_gaps(wanted: int) -> int:
    return max(round(wanted * _SPREAD), wanted + _FEW_GAPS)


def _choose(free: list[Position], wanted: int, rng: Random) -> list[Position]:
    """From where the free spots lie closest together, in the trails' order."""
    points = [point_of(spot) for spot in free]
    size = min(len(free), _with_gaps(wanted))

    def around(centre: int) -> list[tuple[float, int]]:
        return sorted((math.dist(points[centre], at), n) for n, at in enumerate(points))[:size]

    areas = map(around, range(0, len(free), len(free) // 30 + 1))
    tightest = min(areas, key=lambda area: area[-1][0])
    return [free[index] for index in sorted(rng.sample([n for _metres, n in tightest], wanted))]


def _no_room(fit: int, count: int, mysteries: int) -> list[str]:
    cause = ngettext(
        "Only {fit} of the {wanted} spots fit on these trails, {apart} m apart: "
        "you asked for {count} cache, and the mysteries take {mysteries}.",
        "Only {fit} of the {wanted} spots fit on these trails, {apart} m apart: "
        "you asked for {count} caches, and the mysteries take {mysteries}.",
        count,
        fit=fit,
        wanted=count + mysteries,
        apart=_APART,
        mysteries=mysteries,
    )
    side = math.isqrt(max(fit - mysteries, 0))
    if side < SMALLEST_SIDE:
        return [cause, _("That is too few for a game. Add more trail.")]
    remedy = _(
        "A game of {side}x{side}, with {caches} caches, would fit. Or add more trail.",
        side=side,
        caches=side**2,
    )
    return [cause, remedy]
