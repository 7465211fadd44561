"""What all routes share: bounded bodies, the server's parts, and who is calling."""

import ipaddress
from collections.abc import Callable, Coroutine, Hashable, Iterator
from functools import lru_cache
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from starlette.types import Lifespan

from paperfleet.errors import PaperfleetError
from paperfleet.routing.answers import Download
from paperfleet.routing.tokens import read_code
from paperfleet.server.callers import Caller, serving
from paperfleet.server.request_bodies import MAX_BODY_BYTES, declared_size, read_body, read_json
from paperfleet.server.services import Services

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

_JSON_TYPE = (b"content-type", b"application/json")


def make_router(
    prefix: str = "",
    max_body: int = MAX_BODY_BYTES,
    public: bool = False,
    lifespan: Lifespan[Any] | None = None,
) -> APIRouter:
    """Only `public` routes are in OpenAPI."""

    class BoundedRoute(APIRoute):
        def get_route_handler(self) -> Handler:
            handle = super().get_route_handler()
            check_token = _token_check(self) if max_body > MAX_BODY_BYTES else None

            async def handle_bounded(request: Request) -> Response:
                address = address_of(request)
                with (
                    serving(Caller(address, _share_of(request), request.receive)),
                    services_of(request).bodies.holding(address) as hold,
                ):
                    if request.method not in ("GET", "HEAD"):
                        if check_token and _may_be_large(request):
                            await check_token(request)
                        content = await read_body(request, max_body, hold)
                        request = _with_content(request, content, self.body_field is not None)
                    return await handle(request)

            return handle_bounded

    return APIRouter(
        prefix=prefix, route_class=BoundedRoute, include_in_schema=public, lifespan=lifespan
    )


def _share_of(request: Request) -> Hashable:
    """A game has a share of the workers, and so has a hunt or a series, by its token."""
    if code := request.path_params.get("code"):
        return "game", read_code(code)
    return request.headers.get("authorization") or address_of(request)


def _may_be_large(request: Request) -> bool:
    return "transfer-encoding" in request.headers or (declared_size(request) or 0) > MAX_BODY_BYTES


def _token_check(route: APIRoute) -> Handler | None:
    """Runs only those of a route's dependencies that take its `Token`. They need no body."""

    def takers(dependant: Dependant) -> Iterator[Callable[..., Any]]:
        for inner in dependant.dependencies:
            if inner.call and any(its.call is _token for its in inner.dependencies):
                yield inner.call
            else:
                yield from takers(inner)

    async def nothing() -> None:
        pass

    checks = [Depends(call) for call in takers(route.dependant)]
    return (
        APIRoute(route.path, nothing, dependencies=checks).get_route_handler() if checks else None
    )


class _ReadRequest(Request):
    content: bytes
    document: Any

    async def body(self) -> bytes:
        return self.content

    async def json(self) -> Any:
        return self.document if hasattr(self, "document") else read_json(self.content)


def _with_content(request: Request, content: bytes, is_json: bool) -> Request:
    if is_json:  # whatever the header says: curl -d calls everything a form
        headers = [header for header in request.scope["headers"] if header[0] != _JSON_TYPE[0]]
        request.scope["headers"] = [*headers, _JSON_TYPE]
    whole = _ReadRequest(request.scope, request.receive)
    whole.content = content
    if is_json and content:
        whole.document = read_json(content)
    return whole


def services_of(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


def address_of(request: Request) -> str:
    return _network(request.client.host) if request.client else "unknown"


@lru_cache(maxsize=1024)
def _network(host: str) -> str:
    """One IPv6 customer has a whole /64, so that counts as one address."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def token_of(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if not header:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise PaperfleetError("bad_token", "Send the token as: Authorization: Bearer TOKEN")
    return token.strip() or None


# FastAPI would send a plain function to a thread.
async def _services(request: Request) -> Services:
    return services_of(request)


async def _address(request: Request) -> str:
    return address_of(request)


async def _token(request: Request) -> str | None:
    return token_of(request)


ServicesDep = Annotated[Services, Depends(_services)]
Address = Annotated[str, Depends(_address)]
Token = Annotated[str | None, Depends(_token)]


def send_file(download: Download) -> Response:
    name = download.filename
    encoded = quote(name, safe="")
    parameter = f'filename="{name}"' if encoded == name else f"filename*=UTF-8''{encoded}"
    headers = {"Content-Disposition": f"attachment; {parameter}"}
    return Response(download.content, media_type=download.media_type, headers=headers)
