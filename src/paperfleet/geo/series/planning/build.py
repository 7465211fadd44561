"""Building a series from a draft."""

import math
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.cache import Cache
from paperfleet.geo.nearby import Nearby
from paperfleet.geo.position import offset, write_distance
from paperfleet.geo.series.advice import Advice, only_planned
from paperfleet.geo.series.build import Plan, build_series
from paperfleet.geo.series.cells import short_listing
from paperfleet.geo.series.model import LEAST_APART, Series, Stage, spot_name
from paperfleet.geo.series.planning.draft import Draft, Spot
from paperfleet.i18n import _


def spots_for(draft: Draft, plan: Plan) -> tuple[list[Spot], list[Spot], list[Advice]]:
    """The cells' spots and the mysteries'. Of too many, those that are hidden come first."""
    cells, targets = len(plan.rules.grid), len(plan.targets)
    if len(draft.caches) < cells or len(draft.mysteries) < targets:
        raise PaperfleetError(
            "missing_cell",
            _(
                "This game needs {cells} spots for caches and {mysteries} for mysteries, "
                "and the draft has {cache_spots} and {mystery_spots}. Add spots, or "
                "choose a smaller game.",
                cells=cells,
                mysteries=targets,
                cache_spots=len(draft.caches),
                mystery_spots=len(draft.mysteries),
            ),
        )
    caches = sorted(draft.caches, key=lambda spot: not spot.hidden)
    mysteries = sorted(
        draft.mysteries, key=lambda spot: (spot.number == draft.final, not spot.hidden)
    )
    if plan.has_final and draft.final:
        mysteries.insert(targets - 1, mysteries.pop())
    spare = [spot.title for spot in (*caches[cells:], *mysteries[targets:])]
    left_out = Advice(
        "left_out", _("This game has no use for {spots}.", spots=short_listing(spare))
    )
    caches, mysteries = caches[:cells], mysteries[:targets]
    planned = only_planned(sum(not spot.hidden for spot in (*caches, *mysteries)))
    return caches, mysteries, planned + [left_out] * bool(spare)


def build_draft(draft: Draft, plan: Plan) -> tuple[Series, list[Advice]]:
    caches, mysteries, on_spots = spots_for(draft, plan)
    secrets = {
        target: Cache("", target, spot.position)
        for target, spot in zip(plan.targets, mysteries, strict=True)
    }
    series, advice = build_series(
        [Cache("", spot_name(s.number), s.position) for s in caches], secrets, plan
    )
    spot_of: dict[Cell | str, Spot] = dict(zip(plan.targets, mysteries, strict=True))
    by_name = {spot_name(spot.number): spot for spot in caches}
    spot_of.update({cell: by_name[cache.name] for cell, cache in series.caches.items()}.items())
    stages: dict[Cell | str, Stage] = {at: "hidden" for at, spot in spot_of.items() if spot.hidden}
    crowded = _near_others(draft, [*caches, *mysteries])
    numbers = {place: spot.number for place, spot in spot_of.items()}
    return replace(series, stages=stages, spots=numbers), on_spots + crowded + advice


def _near_others(draft: Draft, spots: list[Spot]) -> list[Advice]:
    others = [other for other in draft.others if other.certain]
    nearby, advice = Nearby(LEAST_APART, (other.position for other in others)), []
    for spot in spots:
        if (apart := nearby.distance(spot.position)) < LEAST_APART:
            other = min(
                others, key=lambda other: math.hypot(*offset(spot.position, other.position))
            )
            message = _(
                "{spot} is {distance} from {other}. Caches must be at least {least} m apart.",
                spot=spot.title,
                distance=write_distance(apart),
                other=other.name,
                least=LEAST_APART,
            )
            advice.append(Advice("too_close", message))
    return advice
