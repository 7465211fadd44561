"""A series owner's use cases. Each takes a request body, and keeps nothing.

The server imports this module, so whatever loads ReportLab is imported only where it is used.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace
from random import SystemRandom

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell, Grid
from paperfleet.geo.cache import Cache, notes_on
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.entry_reader import read_ships
from paperfleet.geo.position import Position, distance, write_distance
from paperfleet.geo.position_reader import read_position, read_typed
from paperfleet.geo.series import bodies, checklist, copies, upkeep
from paperfleet.geo.series.advice import Advice, advise, advise_on_cells
from paperfleet.geo.series.build import Plan, build_series, lay_out, usual_split
from paperfleet.geo.series.details import Details
from paperfleet.geo.series.health import check_health
from paperfleet.geo.series.history import change_lines
from paperfleet.geo.series.language import language_to_print, with_language
from paperfleet.geo.series.listings import listings
from paperfleet.geo.series.model import Card, Links, Series, rules_for, the_mystery
from paperfleet.geo.series.mysteries import read_secrets
from paperfleet.geo.series.planning.build import build_draft, spots_for
from paperfleet.geo.series.planning.draft import is_draft, read_draft
from paperfleet.geo.series.public import PublicSeries, publish
from paperfleet.geo.series.reports import FINAL_CAUTION, shortfalls
from paperfleet.geo.series.sample import build_sample
from paperfleet.geo.series.series_file import read_series, write_series
from paperfleet.geo.series.spoilers import find_spoilers
from paperfleet.i18n import _, call_in_language, current_language, in_language, translate
from paperfleet.notation.cells import fleet_from_json
from paperfleet.routing.answers import Download, Json
from paperfleet.routing.languages import read_language

_PUBLIC_FILES = {
    "caches.gpx": "application/gpx+xml",
    "tracking-sheet-letter.pdf": "application/pdf",
    "tracking-sheet-a4.pdf": "application/pdf",
}


def describe_game(body: bodies.GameOptions) -> Json:
    plan = _plan(body)
    return {
        "grid": str(plan.rules.grid),
        "ships": [{"name": ship.name, "length": ship.length} for ship in plan.rules.ships],
        "targets": plan.targets,
    }


def _plan(game: bodies.GameOptions) -> Plan:
    return Plan(
        rules=rules_for(Grid.parse(game.grid), read_ships(game.ships)), has_final=game.final
    )


def check_position(body: bodies.TypedPosition) -> Json:
    reading = read_typed(body.text)
    answer = {"position": str(reading.position), **reading.position.as_json()}
    return answer | {"notes": reading.notes} if reading.unused else answer


def check_caches(body: bodies.GameUpload) -> Json:
    plan = _plan(body.game)
    if is_draft(file := body.content()):
        spots, _mysteries, advice = spots_for(read_draft(file), plan)
        warnings = [one.message for one in advice]
        return {
            "count": len(spots),
            "dealt": len(spots),
            "listed": [],
            "warnings": warnings,
            "draft": True,
        }
    caches = read_caches(file)
    cells, listed = lay_out(caches, plan)
    return {
        "count": len(cells.caches),
        "dealt": len(cells.by_chance),
        "listed": list(listed),
        "warnings": [advice.message for advice in advise_on_cells(cells)] + notes_on(caches),
    }


def secrets_in(body: bodies.GameUpload) -> Json:
    plan = _plan(body.game)
    secrets = read_secrets(read_caches(body.content(), children=True), plan.targets)
    return {
        target: {
            "secret": str(one.position),
            "posted": str(one.posted or ""),
            "code": one.code,
            "notes": list(one.notes),
            "details": asdict(Details.of(one)),
        }
        for target, one in secrets.items()
    }


def build(body: bodies.BuildOptions) -> Json:
    rules = _plan(body.game).rules
    fleet = None if body.fleet is None else fleet_from_json(rules, body.fleet)
    planned = is_draft(file := body.content())
    split = body.split or usual_split(planned)
    plan = Plan(
        body.title,
        body.owner,
        rules,
        body.game.final,
        split,
        fleet,
        language=read_language(body.language),
    )
    if planned:
        return _described(*build_draft(read_draft(file), plan))
    secrets = {target: _secret(target, body.secrets.get(target)) for target in plan.targets}
    return _described(*build_series(read_caches(file), secrets, plan))


def _secret(target: str, typed: bodies.TypedMystery | None) -> Cache:
    if not typed or not typed.secret.strip():
        raise PaperfleetError(
            "bad_series", _("Say where {mystery} is hidden.", mystery=the_mystery(target))
        )
    try:
        secret, posted = read_position(typed.secret), _if_given(typed.posted)
        return typed.details.details.on(Cache(typed.code, target, secret, posted=posted))
    except PaperfleetError as error:
        raise PaperfleetError(
            error.code,
            _("For {mystery}: {problem}", mystery=the_mystery(target), problem=error.message),
        ) from None


def _if_given(position: str) -> Position | None:
    return read_position(position) if position.strip() else None


def sample() -> Json:
    return _described(*build_sample(language=current_language()))


def describe(body: bodies.WithSeries) -> Json:
    series = read_series(body.series)
    return _described(series, advise(series))


def verified_text(document: str) -> str:
    """Verify a series.json, and write it for a server to keep: without the owner's link."""
    return write_series(replace(read_series(document), links=None))


def compare(body: bodies.TwoCopies) -> Json:
    one, other = (read_series(text, verified=True) for text in (body.series, body.other))
    return {"relation": copies.compare(one, other)}


def listing(body: bodies.ListingChoice) -> Json:
    series = read_series(body.series, verified=True)
    key = str(series.place(body.cache))
    every = call_in_language(language_to_print(series), listings, publish(series), body.link)
    found = next(one for one in every if one.key == key)
    return {"parts": found.parts | {_("Description"): found.text}}


def set_details(body: bodies.NewDetails) -> Json:
    series = read_series(body.series)
    series = checklist.set_details(series, series.place(body.cache), body.details.details)
    return _described(series, advise(series))


def set_stages(body: bodies.NewStages) -> Json:
    series = read_series(body.series)
    series = checklist.set_stages(series, {series.place(n): s for n, s in body.stages.items()})
    return _described(series, advise(series))


def set_language(body: bodies.NewLanguage) -> Json:
    series = with_language(read_series(body.series), body.language)
    return _described(series, advise(series))


def health(body: bodies.SeriesUpload) -> Json:
    file = body.content()
    return check_health(read_series(body.series), read_caches(file)).as_json()


def move(body: bodies.CacheMove) -> Json:
    series = read_series(body.series)
    place, where = series.place(body.cache), read_typed(body.position)
    posted = read_typed(body.posted) if body.posted.strip() else None
    step = upkeep.hide if body.hidden else upkeep.move
    change = step(
        series, place, where.position, posted.position if posted else None, SystemRandom()
    )
    notes = where.notes + (posted.notes if posted else [])
    return _changed(replace(change, steps=[*notes, *change.steps]))


def retire(body: bodies.Retirement) -> Json:
    return _changed(upkeep.retire(read_series(body.series), Cell.parse(body.cell), body.retired))


def refresh(body: bodies.SeriesUpload) -> Json:
    file = body.content()
    return _changed(upkeep.refresh(read_series(body.series), read_caches(file)))


def _changed(change: upkeep.Change) -> Json:
    after = _described(change.series, change.warnings)
    return {"steps": change.steps, "to_print": change.to_print, "after": after}


def spoilers(body: bodies.SeriesUpload) -> Json:
    file = body.content()
    found, read, notes = find_spoilers(read_series(body.series), read_caches(file))
    return {"logs": read, "spoilers": [spoiler.as_json() for spoiler in found], "notes": notes}


def make_file(body: bodies.FileChoice) -> Download:
    """One file of the owner's folder; or, zipped, "public/" or all of it for ""."""
    from paperfleet.geo.series.outputs import all_files, zipped

    series = with_language(read_series(body.series), body.language)
    if body.private_link:
        series = replace(series, links=Links(body.private_link, body.link))
    files, path = all_files(series, body.paper, body.link), body.path
    if path in ("", "public/"):
        content = zipped({name: make for name, make in files.items() if name.startswith(path)})
    elif path in files:
        content = files[path]()
    else:
        raise PaperfleetError("not_found", _("A series has no such file."))
    return Download(content, path.rpartition("/")[2] or "series.zip", "application/octet-stream")


def public_file_type(filename: str) -> str:
    """The media type of a file that anyone may fetch. Raises for any other name."""
    if filename not in _PUBLIC_FILES:
        raise PaperfleetError("not_found", _("A series has no such public file."))
    return _PUBLIC_FILES[filename]


def make_public_file(series: PublicSeries, filename: str, language: str = "") -> Download:
    from paperfleet.geo.series.outputs import public_files

    media_type = public_file_type(filename)
    with in_language(read_language(language)):
        return Download(public_files(series)[f"public/{filename}"](), filename, media_type)


def reprint(body: bodies.CardChoice) -> Download:
    from paperfleet.geo.series.outputs import reprint_pdf

    series = with_language(read_series(body.series), body.language)
    pdf = reprint_pdf(series, body.paper, series.card_places(body.caches))
    return Download(pdf, "reprint.pdf", "application/pdf")


def _described(series: Series, advice: Sequence[Advice]) -> Json:
    """All that the owner's page shows."""
    places: dict[str, Json] = {
        one.key: {"name": one.cache.name, "listing": f"public/listings/{one.filename}"}
        for one in listings(publish(series))
    }
    every: list[Cell | str] = [*series.caches, *series.mysteries]
    for place in every:
        details = asdict(series.details_of(place))
        places[str(place)] |= {
            "stage": series.stage_of(place),
            "details": details,
            "spot": series.spots.get(place),
            **series.position_of(place).as_json(),
        }
    for cell, cache in series.caches.items():
        places[str(cell)] |= {
            "label": series.label_of(cell),
            "position": str(cache.position),
            "card": _card(series.card_in(cell)),
            "retired": cell in series.retired,
        }
    for shortfall in shortfalls(series):
        mystery = series.mysteries[shortfall.target]
        places[shortfall.target] |= {
            "position": str(mystery.secret),
            "card": _card(series.card_in(shortfall.target)),
            "label": series.label_of(shortfall.target),
            "posted": str(mystery.posted),
            "away": write_distance(distance(mystery.secret, mystery.posted)),
            "short": str(shortfall),
            "one_short": shortfall.sentence,
        }
    return {
        "series": write_series(replace(series, links=None)),
        "private_link": series.links.private if series.links else "",
        "progress": checklist.progress(series),
        "changes": change_lines(series.events),
        "title": series.title,
        "mark": series.mark,
        "grid": str(series.rules.grid),
        "split": series.split,
        "paper": series.usual_paper,
        "language": series.language,
        "fleet": {ship: f"{line[0]}-{line[-1]}" for ship, line in series.fleet.items()},
        "mysteries": list(series.mysteries),
        "places": places,
        "warnings": [one.message for one in advice],
        "reminders": [one.message for one in advice if one.code == "only_planned"],
        "caution": translate(FINAL_CAUTION) if series.has_final else "",
    }


def _card(card: Card | None) -> dict[str, str] | None:
    return card.as_json() if card else None
