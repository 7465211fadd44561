"""A hunt as JSON for its page, which keeps it for when there is no signal."""

from collections.abc import Mapping
from typing import Any

from paperfleet.game.titles import ship_title
from paperfleet.geo.cache import Cache
from paperfleet.geo.editions import edition_of
from paperfleet.geo.hunt.edits import entry_to_json
from paperfleet.geo.hunt.entries import Entry
from paperfleet.geo.hunt.following import PUBLISHED
from paperfleet.geo.hunt.log import write_header
from paperfleet.geo.hunt.odds import Odds, odds_for
from paperfleet.geo.hunt.report import distance_warnings, unused_words, warnings
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.status import Problem, Status, Target, assess
from paperfleet.geo.position import Position
from paperfleet.i18n import N_, translate
from paperfleet.wording.recognising import in_every_language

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
        "targets": {name: _target(status, ship) for name, ship in status.ships.items()},
        "final": _target(status, status.final),
        "titles": {name: in_every_language(ship_title, name) for name in status.ships},
        "to_read_again": [str(cell) for cell in status.to_read_again],
        "odds": {str(c): round(p, 6) for c, p in odds.chances.items()} if odds else None,
        "exact": odds.exact if odds else True,
        "problems": [_problem(problem, entries) for problem in problems],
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


def _problem(problem: Problem, entries: Mapping[str, Entry]) -> dict[str, object]:
    places = list(dict.fromkeys(entry.place for entry in problem.entries))
    told: dict[str, object] = {"message": problem.message, "places": places}
    if problem.bare is not None:
        key = next(key for key, entry in entries.items() if entry is problem.entries[0])
        told["bare"] = {"id": key, "card": problem.bare}
    return told


def _target(status: Status, target: Target) -> dict[str, object]:
    return {
        "former": _position(target.former) if target.former else None,
        "visit_again": target.found and status.needs_a_visit(target),
        "position": _position(target.position) if target.position else None,
        "progress": target.assembly.progress,
        "lacking": target.assembly.lacking,
        "unused": unused_words(target),
        "wanted": target.assembly.wanted,
        "choices": [_position(choice) for choice in target.assembly.choices],
    }


def _position(position: Position) -> dict[str, object]:
    return {**position.as_json(), "text": str(position)}
