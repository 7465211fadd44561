"""A short way in for the one request that matters under load: a salvo.

It calls the same function as the documented route. Going round FastAPI's router and its
dependency solver saves about a third of the cost of a round.
"""

import re

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from paperfleet.errors import PaperfleetError
from paperfleet.web.access import player_access
from paperfleet.web.api.bodies import Salvo
from paperfleet.web.api.playing import fire_salvo
from paperfleet.web.errors import error_response
from paperfleet.web.routing import MAX_BODY_BYTES, read_body, read_json

_ROUNDS = re.compile("/api/games/([^/]+)/rounds")


class SalvoShortcut:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        match = scope.get("method") == "POST" and _ROUNDS.fullmatch(scope["path"])
        if not match:
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            content = await read_body(request, MAX_BODY_BYTES)
            access = await player_access(request, match[1])
            response = await fire_salvo(_read_salvo(content), access)
        except (PaperfleetError, RequestValidationError) as error:
            response = await error_response(request, error)
        await response(scope, receive, send)


def _read_salvo(content: bytes) -> Salvo:
    try:
        return Salvo.model_validate(read_json(content) if content else None)
    except ValidationError as error:
        faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None
