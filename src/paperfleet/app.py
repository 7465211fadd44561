"""The application: every route, over one set of services."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from sqlalchemy import select
from starlette.types import ASGIApp

from paperfleet.coach import routes as coach
from paperfleet.companion import routes as companion
from paperfleet.geo.hunt import routes as hunts
from paperfleet.geo.series import routes as series
from paperfleet.mail import routes as mail
from paperfleet.puzzles import routes as puzzles
from paperfleet.rooms import routes as rooms
from paperfleet.rooms.services import RoomServices
from paperfleet.server import assets, links, pages
from paperfleet.server.errors import handle_errors
from paperfleet.server.headers import SafeHeaders
from paperfleet.server.language import RequestLanguage
from paperfleet.server.routing import ServicesDep, make_router
from paperfleet.site import routes as site

_health = make_router(public=True)


@_health.get("/health")
async def health(services: ServicesDep) -> dict[str, str]:
    """200 while the server can reach its database."""
    await services.database.read(lambda connection: connection.scalar(select(1)))
    return {"status": "ok"}


def create_app(services: RoomServices) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        async with services.running():
            yield

    app = _App(
        title="paperfleet",
        summary="Play Paper Battleship, Classic and Salvo over HTTP.",
        version=version("paperfleet"),
        lifespan=lifespan,
        responses=rooms.ERRORS,
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # both viewers load their code from a CDN
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # paths hold room codes
    )
    app.state.services = services
    handle_errors(app)
    app.add_middleware(rooms.Shortcut)
    for part in (rooms, links, assets, pages, coach, puzzles, series, hunts, mail, companion, site):
        app.include_router(part.router)
    app.include_router(_health)
    return app


class _App(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        return SafeHeaders(RequestLanguage(super().build_middleware_stack()))

    def openapi(self) -> dict[str, Any]:
        """Tokens are described here, as a dependency for them would slow every request."""
        document = super().openapi()
        about = "A seat's token. Without one, the caller is a spectator."
        token = {"type": "http", "scheme": "bearer", "description": about}
        document["components"]["securitySchemes"] = {"token": token}
        document["security"] = [{"token": []}, {}]
        return document
