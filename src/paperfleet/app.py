"""The server: every declared route, over a database and worker processes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from starlette.applications import Starlette
from starlette.types import ASGIApp

from paperfleet.alerts.service import AlertService
from paperfleet.geo.hunt.hosting import ServerHunts
from paperfleet.mail.service import MailService
from paperfleet.mail.settings import load_settings
from paperfleet.rooms.routes import responses
from paperfleet.rooms.services import RoomServices
from paperfleet.routing.catalogue import pages_of, routes_of
from paperfleet.server.dispatch import Dispatch
from paperfleet.server.errors import error_response
from paperfleet.server.headers import SafeHeaders
from paperfleet.server.language import RequestLanguage
from paperfleet.site.routes import HostedEdition

_PUBLIC = ("/api/", "/health")  # what OpenAPI describes


class ServerServices(RoomServices):
    """The stores that the routes ask an edition for."""

    @property
    def hunts(self) -> ServerHunts:
        return ServerHunts(self.database)


def create_app(services: ServerServices) -> "App":
    app = App(lifespan=_running, exception_handlers={Exception: error_response})
    app.state.services = services
    app.router.default = _dispatch()
    return app


class App(Starlette):
    def build_middleware_stack(self) -> ASGIApp:
        return SafeHeaders(RequestLanguage(super().build_middleware_stack()))

    @staticmethod
    @cache
    def openapi() -> dict[str, Any]:
        from paperfleet.server.openapi import describe

        return describe((r for r in routes_of("server") if r.path.startswith(_PUBLIC)), responses)


@cache
def _dispatch() -> Dispatch:
    return Dispatch(routes_of("server"), pages_of("server"))


@asynccontextmanager
async def _running(app: Starlette) -> AsyncIterator[None]:
    services = app.state.services
    # Their hooks go in first, as an overdue bot fires as soon as the services run.
    app.state.alerts = AlertService(services)
    app.state.mail = MailService(services, load_settings())
    async with services.running():
        await app.state.alerts.start()
        async with app.state.mail.running():
            edition = app.state.edition = await asyncio.to_thread(HostedEdition)
            app.state.page_contexts = {page.path: edition.context for page in edition.pages}
            yield
