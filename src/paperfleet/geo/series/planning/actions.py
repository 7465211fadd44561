"""The planning page's use cases. The browser keeps the draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.files.trails import survey_trails
from paperfleet.geo.series.bodies import TrailUpload, Upload
from paperfleet.geo.series.planning.draft import draft_gpx, read_draft, write_draft
from paperfleet.geo.series.planning.propose import propose
from paperfleet.i18n import _
from paperfleet.routing.answers import Download


def plan(body: TrailUpload) -> dict[str, object]:
    with _naming(_("Your trails")):
        survey = survey_trails(body.content())
    with _naming(_("The other caches")):
        waypoints = read_caches(body.avoid.content(), children=True) if body.avoid else []
    draft, advice = propose(survey, waypoints, body.count, SystemRandom(), body.final)
    return {"draft": write_draft(draft), "warnings": [one.message for one in advice]}


@contextmanager
def _naming(which: str) -> Iterator[None]:
    try:
        yield
    except PaperfleetError as error:
        error.file = which
        raise


def open_draft(body: Upload) -> dict[str, object]:
    return {"draft": write_draft(read_draft(body.content())), "warnings": []}


def make_gpx(body: Upload) -> Download:
    return Download(draft_gpx(read_draft(body.content())), "spots.gpx", "application/gpx+xml")
