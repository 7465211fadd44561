"""Hunts with no server, kept in the browser; and a server's hunts while there is no signal."""

import json

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt import actions
from paperfleet.geo.hunt.bodies import Copy, NewHunt, OutingFromCopy, OutingOptions, Sync
from paperfleet.geo.hunt.edits import Edit
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.state import HuntState, unknown_hunt
from paperfleet.routing.answers import Json
from paperfleet.routing.local_routes import Request, Routes
from paperfleet.routing.tokens import new_token

FORMAT = 1

routes = Routes()
routes.page("/hunt", "hunt.html", kept_by_server=True)
routes.action("/ui/hunts/trails", actions.import_trails)


@routes.post("/ui/hunts")
def start(request: Request) -> Json:
    body = request.body(NewHunt)
    if body.series:
        raise PaperfleetError("needs_server", "Only the server that hosts a series can follow it.")
    return _create(request, actions.start(body))


@routes.post("/ui/hunts/from-log")
def start_from_log(request: Request) -> Json:
    return _create(request, actions.start_from_log(request.content))


@routes.post("/ui/hunts/from-copy")
def start_from_copy(request: Request) -> Json:
    return _create(request, actions.start_from_copy(request.body(Copy)))


@routes.post("/ui/hunts/sync")
def sync(request: Request) -> Json | None:
    body, before = request.body(Sync), _load(request)
    if not body.edits and body.version == before.version:
        return None
    if (hunt := actions.take_edits(before, body.edits)) is not before:
        _save(request, request.token, hunt)
    return actions.view(hunt)


@routes.post("/ui/hunts/outing")
def outing(request: Request) -> Json:
    return actions.outing(_load(request), request.body(OutingOptions))


@routes.put("/ui/hunts/caches")
def set_caches(request: Request) -> Json:
    hunt = _load(request)
    setup, finds = actions.import_caches(hunt.setup, request.content)
    _save(request, request.token, hunt.changed(setup=setup))
    return finds


@routes.post("/ui/hunts/finds")
def finds_in_file(request: Request) -> Json:
    return actions.import_finds(_load(request).setup, request.content)


@routes.delete("/ui/hunts")
def delete(request: Request) -> None:
    request.store.pop(f"hunt:{request.token}", None)


@routes.post("/ui/hunts/copy/view")
def view_of_copy(request: Request) -> Json:
    return actions.view(actions.start_from_copy(request.body(Copy)))


@routes.post("/ui/hunts/copy/outing")
def outing_from_copy(request: Request) -> Json:
    body = request.body(OutingFromCopy)
    return actions.outing(actions.start_from_copy(body.hunt), body.options)


def _create(request: Request, hunt: HuntState) -> Json:
    token = new_token()
    _save(request, token, hunt)
    return {"token": token}


def _load(request: Request) -> HuntState:
    if not (text := request.store.get(f"hunt:{request.token}")):
        raise unknown_hunt()
    data = json.loads(text)
    if data["version"] > FORMAT:
        raise PaperfleetError(
            "newer_format", "This hunt is from a newer paperfleet. Upgrade this one."
        )
    edits = {key: Edit.from_json(key, edit) for key, edit in data["edits"].items()}
    return HuntState(Setup.from_json(data["setup"]), edits, data["changes"])


def _save(request: Request, token: str | None, hunt: HuntState) -> None:
    edits = {key: edit.as_json() for key, edit in hunt.edits.items()}
    data = {"version": FORMAT, "changes": hunt.version, "setup": hunt.setup.as_json()}
    request.store[f"hunt:{token}"] = json.dumps(data | {"edits": edits})
