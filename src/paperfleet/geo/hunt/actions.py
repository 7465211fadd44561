"""A hunter's use cases, over a `HuntState` that the caller stores.

The server imports this module, so whatever loads NumPy is imported only where it is used.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell, Grid
from paperfleet.geo.cache import Cache, notes_on, one_line
from paperfleet.geo.files.gpx import write_caches
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.files.trails import simplified, survey_trails
from paperfleet.geo.hunt.bodies import MAX_MAP_POINTS, Copy, NewHunt, OutingOptions, SentEdit
from paperfleet.geo.hunt.edits import Edit, checked_entry, edits_for, entry_to_json
from paperfleet.geo.hunt.entries import Entry, Hunt
from paperfleet.geo.hunt.entry_reader import read_ships
from paperfleet.geo.hunt.finds import (
    Finds,
    by_cell,
    finds_among,
    read_finds,
    series_in,
    with_stand_in_code,
)
from paperfleet.geo.hunt.log import read_log
from paperfleet.geo.hunt.setup import Setup, rules_from
from paperfleet.geo.hunt.state import HuntState
from paperfleet.geo.hunt.status import Problem, Status, assess
from paperfleet.geo.position import Position
from paperfleet.geo.series.model import FINAL, rules_for
from paperfleet.i18n import _
from paperfleet.routing.answers import Json

if TYPE_CHECKING:
    from paperfleet.geo.hunt.odds import Odds


def _title(typed: str) -> str:
    return one_line(typed) or _("Battleship hunt")


def start(body: NewHunt) -> HuntState:
    """A hunt with no entries. For a body that names a hosted series, use `start_following`."""
    rules = replace(
        rules_for(Grid.parse(body.grid), read_ships(body.ships)), touching=body.touching
    )
    return HuntState(Setup(_title(body.title), rules, body.has_final))


def start_from_log(data: bytes) -> HuntState:
    hunt = read_log(data)
    title = _title(hunt.title)
    setup = Setup(title, hunt.rules, hunt.has_final, editions=hunt.editions)
    return HuntState(setup).edited(edits_for(hunt.entries))


def start_from_copy(copy: Copy) -> HuntState:
    """A hunt like the one that a phone has, caches and all."""
    rules = rules_from(copy.model_dump(include={"grid", "ships", "touching", "diagonals"}))
    caches = tuple(
        Cache(
            one_line(sent.code),
            one_line(sent.name),
            Position(sent.lat, sent.lon),
            rules.grid.check(Cell.parse(sent.cell)) if sent.cell else None,
            status=sent.status,
        )
        for sent in copy.caches
    )
    targets = (*(ship.name for ship in rules.ships), FINAL)
    editions = {name: copy.editions[name] for name in targets if name in copy.editions}
    title = _title(copy.title)
    setup = Setup(
        title, rules, copy.has_final, caches, copy.series, editions, series_gone=copy.series_gone
    )
    return take_edits(HuntState(setup), copy.edits)


def take_edits(hunt: HuntState, edits: Iterable[SentEdit]) -> HuntState:
    """With the edits that a page sent, checked against the hunt's grid and fleet."""
    return hunt.edited(
        Edit(
            sent.id,
            checked_entry(hunt.setup.rules, sent.entry.model_dump()) if sent.entry else None,
            tuple(sent.replaces),
        )
        for sent in edits
    )


def view(hunt: HuntState) -> Json:
    """All that the page shows."""
    from paperfleet.geo.hunt.view import view_of

    return view_of(hunt.setup, hunt.entries) | {"version": hunt.version}


def import_caches(setup: Setup, data: bytes) -> tuple[Setup, Json]:
    """The setup with the series' caches from a file, and those that the file marks as found."""
    series = series_in(setup.rules, read_caches(data))
    finds = finds_among(series, setup.rules, series)
    answer = _finds_to_json(finds)
    if notes := notes_on(series):
        answer["notes"] = notes
    return replace(setup, caches=tuple(series), from_file=True), answer


def import_finds(setup: Setup, data: bytes) -> Json:
    """The finds in a file. The page makes edits of those that the hunt lacks."""
    return _finds_to_json(read_finds(data, setup.rules, setup.caches))


def import_trails(data: bytes) -> Json:
    """A hunter's trails, with few enough points for the page to keep, and send with a plan."""
    survey = survey_trails(data)
    trails, metres = survey.trails, 4
    if 2 * len(trails) > MAX_MAP_POINTS:
        raise _too_many_trails()
    trails = [simplified(trail, metres) for trail in trails]
    while sum(map(len, trails)) > MAX_MAP_POINTS:
        if (metres := metres * 2) > 100:
            raise _too_many_trails()
        trails = [simplified(trail, metres) for trail in trails]
    return {
        "trails": [[[round(lat, 5), round(lon, 5)] for lat, lon in one] for one in trails],
        "notes": list(survey.left_out.values()),
    }


def _too_many_trails() -> PaperfleetError:
    return PaperfleetError(
        "too_large", _("That is too many trails for one map. Keep only those near the series.")
    )


def _finds_to_json(finds: Finds) -> Json:
    return {"finds": [entry_to_json(entry) for entry in finds.entries], "others": finds.others}


def outing(hunt: HuntState, body: OutingOptions) -> Json:
    """A plan with its map and its GPX, so that the phone has them all on the trail."""
    from paperfleet.geo.hunt.outing import plan_outing, read_end
    from paperfleet.geo.hunt.outing_map import draw_outing
    from paperfleet.geo.hunt.report import outing_to_json

    if sum(map(len, body.trails)) > MAX_MAP_POINTS:
        raise _too_many_trails()
    setup = hunt.setup
    status, odds = status_and_odds(setup.hunt(hunt.entries.values()))
    caches = by_cell(setup.rules, setup.caches)
    places = {cell: cache.position for cell, cache in caches.items()}
    first, last = (
        read_end(body.start, places),
        read_end(body.finish, places) if body.finish else None,
    )
    ends = first.position, last.position if last else None
    notes = {note: end for end in (first, last) if end for note in end.notes}
    again = None if body.again is None else [Cell.parse(cell) for cell in body.again]
    closed = closed_among(caches)
    plan = plan_outing(status, odds, places, *ends, body.count, body.favour, closed, again)
    stops = [caches[stop.cell] for stop in plan.stops]
    if not setup.from_file:
        stops = [with_stand_in_code(cache) for cache in stops]
    trails = [[Position(lat, lon) for lat, lon in trail] for trail in body.trails]
    answer = outing_to_json(plan, caches)
    answer["warnings"] += [
        {
            "code": "unused_words",
            "message": note,
            "position": str(end.position),
            "words": end.unused,
        }
        for note, end in notes.items()
    ]
    return answer | {
        "map": draw_outing(plan, places, trails),
        "gpx": write_caches(setup.title, stops, route=True).decode(),
    }


def closed_among(caches: Mapping[Cell, Cache]) -> set[Cell]:
    return {cell for cell, cache in caches.items() if not cache.in_play}


def status_and_odds(hunt: Hunt) -> "tuple[Status, Odds]":
    """Raises if no fleet fits the entries."""
    from paperfleet.geo.hunt.odds import odds_for

    status = assess(hunt)
    odds = odds_for(status)
    if isinstance(odds, Problem):
        raise odds.as_error()
    return status, odds


def read_consistent_log(data: bytes) -> Hunt:
    """Raises if entries disagree or a card can't be read, naming the first five problems."""
    hunt = read_log(data)
    if problems := assess(hunt).problems:
        error = problems[0].as_error()
        error.message += "".join(f"\n{problem.as_error()}" for problem in problems[1:5])
        raise error
    return hunt


def new_finds(hunt: Hunt, finds: Finds) -> list[Entry]:
    """The finds that a hunt lacks, or has down as missing."""
    known = {entry.place for entry in hunt.entries if entry.kind != "missing"}
    return [entry for entry in finds.entries if entry.place not in known]


def with_finds(hunt: Hunt, caches: Iterable[Cache]) -> Hunt:
    """A cache that the file marks as found is not worth a visit, though the log lacks it."""
    found = (Entry("found", cache.cell) for cache in caches if cache.found)
    return replace(hunt, entries=(*hunt.entries, *found))
