"""The public account of a series' changes. It never says which cells hold a ship's cards."""

from collections.abc import Iterable

from paperfleet.geo.cache import written_day
from paperfleet.geo.editions import Edition
from paperfleet.geo.series.model import Event, the_mystery
from paperfleet.i18n import N_, translate

_SENTENCES = {
    "moved": N_("{date}: {cell} moved. Its card is the same."),
    "retired": N_("{date}: {cell} was retired, and what it held was published."),
    "restored": N_("{date}: {cell} is back in play."),
    "mystery moved": N_("{date}: {mystery} moved. Its cards are now at edition {edition}."),
    "new cards": N_(
        "{date}: the cards for {mystery} are now at edition {edition}. It has not moved."
    ),
    "posted": N_("{date}: {mystery} has new posted coordinates."),
}
_EDITIONS = N_(
    'A new card ends in a mark like "{mark}", which says how many of its set '
    "carry that edition. The others stay valid. If you hold none of the "
    "latest edition, or too few, your position is out of date: visit that "
    "set's caches again."
)


def change_lines(events: Iterable[Event]) -> list[str]:
    """Newest first. Last comes how to read an edition, if there is one."""
    events = list(events)
    lines = [
        translate(
            _SENTENCES[one.kind],
            date=written_day(one.date),
            cell=one.place,
            mystery=the_mystery(str(one.place)),
            edition=one.edition,
        )
        for one in reversed(events)
    ]
    return list(dict.fromkeys(lines)) + [translate(_EDITIONS, mark=Edition(((2, 3),)))] * any(
        one.edition > 1 for one in events
    )
