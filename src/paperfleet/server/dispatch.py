"""Serves the declared routes and pages over HTTP."""

import ipaddress
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any
from urllib.parse import quote

from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from paperfleet.errors import PaperfleetError
from paperfleet.routing.answering import answer
from paperfleet.routing.answers import Download
from paperfleet.routing.calls import AnyServices_co, Call
from paperfleet.routing.declaring import Page, Route
from paperfleet.routing.json_bodies import MAX_BODY_BYTES
from paperfleet.routing.paths import Paths
from paperfleet.routing.refusals import wrong_method
from paperfleet.routing.tokens import read_code
from paperfleet.server.callers import Caller, serving
from paperfleet.server.errors import error_response, not_found
from paperfleet.server.request_bodies import declared_size, read_body
from paperfleet.server.services import Services
from paperfleet.server.templating import render

_JSON: TypeAdapter[Any] = TypeAdapter(Any)


@dataclass(eq=False, repr=False)
class HttpCall(Call[AnyServices_co]):
    """What a route that only a server has may ask for. It may also return a Response."""

    request: Request


class Dispatch:
    """An ASGI application. It has no state, so one serves every application in a process."""

    def __init__(self, routes: Iterable[Route], pages: Iterable[Page]) -> None:
        shown = (Route("GET", page.path, partial(_show, page)) for page in pages)
        self._paths = Paths((route.method, route.path, route) for route in (*routes, *shown))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            if found := self._paths.find(scope["method"], scope["path"]):
                response = await _serve(request, *found)
            else:
                response = await self._no_route(request, scope["path"])
        except PaperfleetError as error:
            response = await error_response(request, error)
        await response(scope, receive, send)

    async def _no_route(self, request: Request, path: str) -> Response:
        if methods := self._paths.methods_at(path):
            response = await error_response(request, wrong_method())
            response.headers["Allow"] = ", ".join(methods)
            return response
        if path.endswith("/") and self._paths.methods_at(path.rstrip("/")):
            return RedirectResponse(request.url.replace(path=path.rstrip("/")))
        raise not_found()


async def _show(page: Page, call: HttpCall[Services]) -> Response:
    return render(call.request, page.template, 200, **page.context)


async def _serve(request: Request, route: Route, blanks: dict[str, str]) -> Response:
    services: Services = request.app.state.services
    call = HttpCall(
        route.method,
        blanks,
        request.scope["query_string"].decode("latin-1"),
        request.headers.get("authorization", ""),
        _network(client[0]) if (client := request.scope.get("client")) else "unknown",
        services.limiter,
        services.workers.tools,
        services,
        request,
    )
    with (
        serving(Caller(call.address, _share_of(call), request.receive)),
        services.bodies.holding(call.address) as hold,
    ):
        content = b""
        if route.method != "GET":
            if route.caller and route.max_body > MAX_BODY_BYTES and _may_be_large(request):
                await route.caller(call)  # a stranger is refused before their upload is held
            content = await read_body(request, route.max_body, hold)
        return _response(await answer(route, call, content), route.status)


def _share_of(call: Call[Services]) -> Hashable:
    """A game has a share of the workers, and so has a hunt or a series, by its token."""
    if code := call.blanks.get("code"):
        return "game", read_code(code)
    return call.authorization or call.address


def _may_be_large(request: Request) -> bool:
    return "transfer-encoding" in request.headers or (declared_size(request) or 0) > MAX_BODY_BYTES


@lru_cache(maxsize=1024)
def _network(host: str) -> str:
    """One IPv6 customer has a whole /64, so that counts as one address."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _response(result: object, status: int) -> Response:
    match result:
        case None:
            return Response(status_code=204)
        case Response():
            return result
        case Download():
            return _attachment(result)
    content = result if isinstance(result, bytes) else _JSON.dump_json(result)
    return Response(content, status, media_type="application/json")


def _attachment(download: Download) -> Response:
    name = download.filename
    encoded = quote(name, safe="")
    parameter = f'filename="{name}"' if encoded == name else f"filename*=UTF-8''{encoded}"
    headers = {"Content-Disposition": f"attachment; {parameter}"}
    return Response(download.content, media_type=download.media_type, headers=headers)
