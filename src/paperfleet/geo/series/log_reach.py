"""How far back the logs of a download go."""

from collections.abc import Mapping

from paperfleet.game.grid import Cell
from paperfleet.geo.cache import Cache, written_day
from paperfleet.geo.series.model import place_title
from paperfleet.i18n import _


def log_reach(found: Mapping[Cell | str, Cache]) -> list[str]:
    """In sentences. A cache whose logs include its publication has none that are missing."""
    oldest = {
        place: min(days)
        for place, cache in found.items()
        if (days := [log.date for log in cache.logs if log.date])
        and all(log.meaning != "published" for log in cache.logs)
    }
    if not oldest:
        whole = any(log.meaning == "published" for cache in found.values() for log in cache.logs)
        return [_("The logs go back to when the caches were published.")] * whole
    place = max(oldest, key=oldest.__getitem__)
    first, last = written_day(min(oldest.values())), written_day(oldest[place])
    return [
        _("The logs go back to {date}.", date=first)
        if first == last
        else _(
            "The logs go back as far as {date}, but those of {cache} only to {later}.",
            date=first,
            cache=place_title(place),
            later=last,
        ),
        _("Earlier ones can't be seen: a Pocket Query holds only each cache's last five."),
    ]
