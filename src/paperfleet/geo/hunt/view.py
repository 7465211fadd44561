"""A hunt as JSON for its page, which keeps it for when there is no signal."""

from collections.abc import Mapping
from typing import Any

from paperfleet.geo.cache import Cache
from paperfleet.geo.editions import edition_of
from paperfleet.geo.hunt.edits import entry_to_json
from paperfleet.geo.hunt.entries import Entry
from paperfleet.geo.hunt.following import PUBLISHED
from paperfleet.geo.hunt.log import write_header
from paperfleet.geo.hunt.odds import Odds, odds_for
from paperfleet.geo.hunt.report import distance_warnings, warnings
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.status import Problem, Target, assess
from paperfleet.geo.position import Position
from paperfleet.i18n import N_, translate

_NOTED = ("card_missing", "old_cards")
_SERIES_GONE = N_(
    "This series is no longer hosted here, so the hunt won't hear of a cache that moves. "
    "Read its listings before you set out."
)


def view_of(setup: Setup, entries: Mapping[str, Entry]) -> dict[str, Any]:
    status = assess(setup.hunt(entries.values()))
    result = odds_for(status)
    odds = result if isinstance(result, Odds) else None
    problems = [*status.problems, *([result] if isinstance(result, Problem) else [])]
    return setup.as_json() | {
        "header": write_header(status.hunt),
        "caches": {str(c.cell): _cache(c) for c in setup.caches if c.cell},
        "mysteries": [_cache(cache) for cache in setup.caches if not cache.cell],
        "entries": [
            {
                "id": key,
                **entry_to_json(entry),
                "edition": edition_of(entry.card),
                "published": entry.note == PUBLISHED,
            }
            for key, entry in entries.items()
        ],
        "targets": {name: _target(ship) for name, ship in status.ships.items()},
        "final": _target(status.final),
        "odds": {str(c): round(p, 6) for c, p in odds.chances.items()} if odds else None,
        "exact": odds.exact if odds else True,
        "problems": [
            {"message": p.message, "places": list(dict.fromkeys(e.place for e in p.entries))}
            for p in problems
        ],
        "notes": [
            *(text for code, text in warnings(status, odds) if code in _NOTED),
            *distance_warnings(status, setup.caches),
            *([translate(_SERIES_GONE)] if setup.series_gone and not status.won else []),
        ],
    }


def _cache(cache: Cache) -> dict[str, object]:
    return {
        "code": cache.code,
        "name": cache.name,
        "position": _position(cache.position),
        "status": cache.status,
    }


def _target(target: Target) -> dict[str, object]:
    return {
        "position": _position(target.position) if target.position else None,
        "progress": target.assembly.progress,
        "lacking": target.assembly.lacking,
        "wanted": target.assembly.wanted,
        "choices": [_position(choice) for choice in target.assembly.choices],
    }


def _position(position: Position) -> dict[str, object]:
    return {**position.as_json(), "text": str(position)}
