"""The hunter's page, and the routes behind it."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.archives import MAX_CACHE_FILE_BYTES
from paperfleet.geo.hunt import actions
from paperfleet.geo.hunt.bodies import Copy, NewHunt, OutingFromCopy, OutingOptions, Sync
from paperfleet.geo.hunt.following import start_following
from paperfleet.geo.hunt.hunts import Hunts, load_with_news
from paperfleet.geo.hunt.log import MAX_LOG_BYTES
from paperfleet.i18n import N_, _
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import SITE_ONLY, Routes
from paperfleet.routing.limits import Limit

NEW_HUNTS = Limit("hunts", 300, 3600, N_("Too many hunts were started from your network."))
HUNT_WORK = Limit("hunt work", 1200, 60, N_("Too many changes to hunts came from your network."))
HUNT_FILES = Limit("hunt files", 300, 3600, N_("Too many files came from your network."))

_MAX_COPY_BYTES = 4 * MAX_LOG_BYTES


class HasHunts(Protocol):
    @property
    def hunts(self) -> Hunts: ...


@dataclass(frozen=True, slots=True)
class Team:
    call: Call[HasHunts]
    hunts: Hunts
    token: str


async def _team(call: Call[HasHunts], of_any_edition: bool = False) -> Team:
    if not (token := call.token):
        raise PaperfleetError(
            "no_token", _("Only a hunt's team can do that. Open the hunt's link.")
        )
    hunts = call.services.hunts
    if hunts.knows_every_token or not of_any_edition:
        async with call.limiter.guarding_guesses(call.address, has_token=True):
            await hunts.check(token)
    return Team(call, hunts, token)


routes = Routes()
# One page for every hunt: its token is in the fragment, which a browser never sends.
routes.page("/hunt", "hunt.html", offline="kept")
_new = routes.group("/ui/hunts", limit=NEW_HUNTS, max_body=MAX_LOG_BYTES, status=201)
_teams = routes.group("/ui/hunts", caller=_team, max_body=MAX_LOG_BYTES)
_uploads = _teams.group(limit=HUNT_FILES, max_body=MAX_CACHE_FILE_BYTES)
# For a server's hunt while there is no signal.
_copies = routes.group("/ui/hunts/copy", max_body=_MAX_COPY_BYTES, editions=SITE_ONLY)


@_new.post("")
async def start(call: Call[HasHunts], body: NewHunt) -> Json:
    if body.series:
        async with call.limiter.guarding_guesses(call.address, has_token=False):
            public_id, series, checker = await call.services.hunts.series(body.series)
        hunt = start_following(series, public_id, checker)
    else:
        hunt = await call.workers.run_in_thread(actions.start, body)
    return {"token": await call.services.hunts.start(hunt)}


@_new.post("/from-log")
async def start_from_log(call: Call[HasHunts], body: bytes) -> Json:
    hunt = await call.workers.run(actions.start_from_log, body)
    return {"token": await call.services.hunts.start(hunt)}


@_new.post("/from-copy", max_body=_MAX_COPY_BYTES)
async def start_from_copy(call: Call[HasHunts], body: Copy) -> Json:
    hunt = await call.workers.run(actions.start_from_copy, body)
    return {"token": await call.services.hunts.start(hunt)}


@_teams.post("/sync")
async def sync(team: Team, body: Sync) -> Json | None:
    """Take the phone's edits, and give it the hunt as it now stands; or 204 if it has that."""
    hunt = await load_with_news(team.hunts, team.token)
    if not body.edits and body.version == hunt.version:
        return None
    await team.call.spend(HUNT_WORK)
    if body.edits:
        hunt = await team.hunts.change(team.token, partial(actions.take_edits, edits=body.edits))
    return await team.call.workers.run(actions.view, hunt)


@_teams.post("/outing", limit=HUNT_WORK)
async def outing(team: Team, body: OutingOptions) -> Json:
    hunt = await load_with_news(team.hunts, team.token)
    return await team.call.workers.run(actions.outing, hunt, body)


@_teams.delete("")
async def delete(team: Team) -> None:
    await team.hunts.delete(team.token)


@_uploads.put("/caches")
async def set_caches(team: Team, body: bytes) -> Json:
    before = (await team.hunts.load(team.token)).setup
    setup, finds = await team.call.workers.run(actions.import_caches, before, body)
    await team.hunts.change(team.token, lambda hunt: hunt.changed(setup=setup))
    return finds


@_uploads.post("/finds")
async def finds_in_file(team: Team, body: bytes) -> Json:
    setup = (await team.hunts.load(team.token)).setup
    return await team.call.workers.run(actions.import_finds, setup, body)


@_uploads.post("/trails", caller=partial(_team, of_any_edition=True))
async def trails_in_file(team: Team, body: bytes) -> Json:
    """Nothing is stored: a hunter's trails stay on their phone."""
    return await team.call.workers.run(actions.import_trails, body)


@_copies.post("/view")
async def view_of_copy(_call: Call[object], body: Copy) -> Json:
    return actions.view(actions.start_from_copy(body))


@_copies.post("/outing")
async def outing_from_copy(_call: Call[object], body: OutingFromCopy) -> Json:
    return actions.outing(actions.start_from_copy(body.hunt), body.options)
