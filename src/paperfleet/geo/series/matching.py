"""Telling which caches in a download are the series' own."""

from collections.abc import Sequence

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.cache import Cache
from paperfleet.geo.position import distance
from paperfleet.geo.series.model import FARTHEST_POSTED, Series
from paperfleet.geo.series.mysteries import set_aside_listings
from paperfleet.geo.series.public import publish
from paperfleet.i18n import _


def match_download(series: Series, downloaded: Sequence[Cache]) -> dict[Cell | str, Cache]:
    """By cell or mystery. A code counts first, then a position, then a name if it is nearby.

    A Pocket Query has other owners' caches too, and "Canal Walk B5" is not our B5.
    """
    public = publish(series)
    ours: dict[Cell | str, Cache] = {cache.cell or "": cache for cache in public.caches}
    ours.update(public.mysteries.items())
    by_code = {cache.code: cache for cache in downloaded}
    by_spot = {(cache.posted or cache.position).ticks: cache for cache in downloaded}
    found = {
        place: theirs
        for place, cache in ours.items()
        if (theirs := by_code.get(cache.code) or by_spot.get(cache.position.ticks))
    }
    taken = {cache.code for cache in found.values()}
    owners = {cache.owner for cache in found.values()}
    names = {cache.name for cache in ours.values()}
    rest = [
        cache
        for cache in downloaded
        if cache.code not in taken and (not owners or cache.owner in owners or cache.name in names)
    ]
    cells, listed = set_aside_listings(rest, list(series.mysteries))
    for place, cache in [*listed.items(), *((cache.cell or "", cache) for cache in cells)]:
        if place in ours and distance(ours[place].position, cache.position) <= FARTHEST_POSTED:
            found.setdefault(place, cache)
    if not found:
        raise PaperfleetError("bad_series", _("The file holds no caches of this series."))
    return {place: found[place] for place in ours if place in found}
