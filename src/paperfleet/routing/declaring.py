"""How a feature declares its routes and pages. The server and the site are both built from them."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from paperfleet.routing.calls import Call
from paperfleet.routing.json_bodies import MAX_BODY_BYTES
from paperfleet.routing.limits import Limit

Edition = Literal["server", "site"]
SERVER_ONLY: tuple[Edition, ...] = ("server",)
SITE_ONLY: tuple[Edition, ...] = ("site",)
_BOTH: tuple[Edition, ...] = ("server", "site")

# It finds who is calling, or refuses them. It may run twice, and before the body has come.
Caller = Callable[[Any], Awaitable[Any]]
Handler = Callable[..., Awaitable[Any]]
AnyHandler = TypeVar("AnyHandler", bound=Handler)
AnyBody = TypeVar("AnyBody")


@dataclass(eq=False)
class Route:
    """The handler is given what `caller` found, or else the call, and then its arguments by name.

    `body` is the body, as its annotation says. Any other is a blank of the path, or in the query.
    It returns data for JSON, bytes that are JSON already, a Download, or None for a 204.
    """

    method: str
    path: str
    handler: Handler
    caller: Caller | None = None
    limit: Limit | None = None  # counted by the caller's address
    max_body: int = MAX_BODY_BYTES
    status: int = 200
    gives: str = ""  # for OpenAPI: the name of the answer's model, or its media type
    editions: tuple[Edition, ...] = _BOTH

    @cached_property
    def arguments(self) -> list[Parameter]:
        return list(signature(self.handler).parameters.values())[1:]

    @cached_property
    def takes_json(self) -> bool:
        return any(each.name == "body" and each.annotation is not bytes for each in self.arguments)


class Options(TypedDict, total=False):
    caller: Caller | None
    limit: Limit | None
    max_body: int
    status: int
    gives: str
    editions: tuple[Edition, ...]


@dataclass(eq=False)
class Page:
    """`offline` is for a server's pages: a "kept" one works with no signal, and starts the
    download for that. A "spare" one is stored with those, but starts nothing."""

    path: str
    template: str
    context: Mapping[str, object] = field(default_factory=dict)
    offline: Literal["kept", "spare"] | None = None
    editions: tuple[Edition, ...] = _BOTH


class Routes:
    """One list. Its prefix and options hold for each route in it."""

    def __init__(self, prefix: str = "", **options: Unpack[Options]) -> None:
        self.routes: list[Route] = []
        self.pages: list[Page] = []
        self._prefix = prefix
        self._options = options

    def group(self, prefix: str = "", **options: Unpack[Options]) -> "Routes":
        """A way to add to the same list, with a longer prefix or other options."""
        group = Routes(self._prefix + prefix, **self._options | options)
        group.routes, group.pages = self.routes, self.pages
        return group

    def page(
        self,
        path: str,
        template: str,
        offline: Literal["kept", "spare"] | None = None,
        **context: object,
    ) -> None:
        editions = self._options.get("editions", _BOTH)
        self.pages.append(Page(self._prefix + path, template, context, offline, editions))

    def action(
        self,
        path: str,
        action: Callable[[AnyBody], object],
        kind: type[AnyBody],
        runs: Literal["thread", "worker"],
        **options: Unpack[Options],
    ) -> None:
        """A POST that keeps nothing: its body is the action's one argument."""

        async def handler(call: Call[object], body: AnyBody) -> object:
            run = call.workers.run if runs == "worker" else call.workers.run_in_thread
            return await run(action, body)

        handler.__annotations__["body"], handler.__name__ = kind, self._prefix + path
        self.post(path, **options)(handler)

    def get(self, path: str, **options: Unpack[Options]) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("GET", path, options)

    def post(self, path: str, **options: Unpack[Options]) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("POST", path, options)

    def put(self, path: str, **options: Unpack[Options]) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("PUT", path, options)

    def patch(self, path: str, **options: Unpack[Options]) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("PATCH", path, options)

    def delete(self, path: str, **options: Unpack[Options]) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("DELETE", path, options)

    def _route(
        self, method: str, path: str, options: Options
    ) -> Callable[[AnyHandler], AnyHandler]:
        def add(handler: AnyHandler) -> AnyHandler:
            chosen = self._options | options
            self.routes.append(Route(method, self._prefix + path, handler, **chosen))
            return handler

        return add
