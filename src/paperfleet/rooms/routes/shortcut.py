"""Middleware that skips the router for what every player sends: join, place, watch and fire.

It calls the same functions as the documented routes. Going round FastAPI's router and its
dependency solver saves about a third of the cost of a round. A test holds the two ways equal.
"""

import re
from typing import TypeVar

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from paperfleet.errors import PaperfleetError
from paperfleet.rooms.access import find_access, player_access
from paperfleet.rooms.bodies import Named, Placement, Salvo
from paperfleet.rooms.routes.playing import fire_salvo, place_fleet, watch_game
from paperfleet.rooms.routes.seats import join_game
from paperfleet.routing.bodies import Body
from paperfleet.server.errors import error_response
from paperfleet.server.request_bodies import MAX_BODY_BYTES, read_body, read_json
from paperfleet.server.routing import address_of, services_of

B = TypeVar("B", bound=Body)


async def _join(request: Request, code: str) -> Response:
    document, access = await _read_document(request), await find_access(request, code)
    seat = await join_game(_as_body(Named, document), access)
    return Response(seat.model_dump_json(), 201, media_type="application/json")


async def _place(request: Request, code: str) -> Response:
    document, access = await _read_document(request), await player_access(request, code)
    return await place_fleet(_as_body(Placement, document), access)


async def _fire(request: Request, code: str) -> Response:
    document, access = await _read_document(request), await player_access(request, code)
    return await fire_salvo(_as_body(Salvo, document), access)


async def _watch(request: Request, code: str) -> Response:
    return await watch_game(request, await find_access(request, code))


_PATH = re.compile("/api/games/([^/]+)/([a-z]+)")
_ROUTES = {
    ("POST", "players"): _join,
    ("PUT", "fleet"): _place,
    ("GET", "events"): _watch,
    ("POST", "rounds"): _fire,
}


class Shortcut:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        match = _PATH.fullmatch(scope["path"]) if scope["type"] == "http" else None
        if not match or not (handle := _ROUTES.get((scope["method"], match[2]))):
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            response = await handle(request, match[1])
        except (PaperfleetError, RequestValidationError) as error:
            response = await error_response(request, error)
        await response(scope, receive, send)


async def _read_document(request: Request) -> object:
    with services_of(request).bodies.holding(address_of(request)) as hold:
        content = await read_body(request, MAX_BODY_BYTES, hold)
    return read_json(content) if content else None


def _as_body(model: type[B], document: object) -> B:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None
