"""The declared routes, those that OpenAPI leaves out included."""

from paperfleet.rooms.routes import responses
from paperfleet.routing.catalogue import pages_of, routes_of
from paperfleet.server import openapi


def route_names(edition):
    """The site's pages are files, so only a server has routes for them."""
    names = {f"{route.method} {route.path.replace(':path', '')}" for route in routes_of(edition)}
    return names | {f"GET {page.path}" for page in pages_of(edition) if edition == "server"}


def describe(prefix):
    """The OpenAPI document of the server's routes under `prefix`."""
    return openapi.describe(
        [r for r in routes_of("server") if r.path.startswith(prefix)], responses
    )
