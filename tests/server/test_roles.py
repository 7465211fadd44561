"""Every route of both editions, against every kind of caller.

Each feature lists its routes in a `roles.py` in its test folder, with any of these names:

- `GUARDED`: for each route, the roles that may call it, and a body that it would accept.
- `OPEN`: the routes that anyone may call.
- `RANDOM`: those open routes that need no body and respond differently each time.
- `set_up(world)`: makes what the routes act on, and adds to the world's places, tokens and secrets.
  It is left out for the site if the file says `SERVER_ONLY = True`.
"""

import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from paperfleet.routing.tokens import new_token
from paperfleet.server.headers import CONTENT_SECURITY_POLICY
from tests.support.routes import route_names

ROOT = Path(__file__).parents[2]
FEATURES = [
    import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
    for file in sorted(ROOT.glob("tests/**/roles.py"))
]
GUARDED = {route: who for part in FEATURES for route, who in getattr(part, "GUARDED", {}).items()}
OPEN = {route for part in FEATURES for route in getattr(part, "OPEN", ())}
RANDOM = {route for part in FEATURES for route in getattr(part, "RANDOM", ())}


class World:
    """Something for every route to act on, with a token for everyone who has one."""

    def __init__(self, client):
        self.client, self.is_server = client, hasattr(client, "app")
        self.places = {}  # a value for each blank in a path
        self.tokens = {"stranger": new_token(), "spectator": None}  # by role
        self.secrets = []  # what no open route may show, besides the tokens
        self._made = {}
        for part in FEATURES:
            if hasattr(part, "set_up") and (self.is_server or not hasattr(part, "SERVER_ONLY")):
                self.once(part.set_up)

    def once(self, set_up):
        """What a feature's `set_up` gave, for another that builds on it."""
        if set_up not in self._made:
            self._made[set_up] = set_up(self)
        return self._made[set_up]

    def send(self, route, token, body=None, **places):
        method, path = route.format(**self.places | places).split()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        sent = {"json": body} if isinstance(body, dict) else {"content": body}
        response = self.client.request(method, path, headers=headers, **sent)
        if self.is_server:
            assert response.headers["content-security-policy"] == CONTENT_SECURITY_POLICY
            assert response.headers["referrer-policy"] == "no-referrer"
            assert response.headers["x-content-type-options"] == "nosniff"
        return response

    def stored(self):
        if not self.is_server:
            return dict(self.client.store)
        file = self.client.app.state.services.database.location.file
        with closing(sqlite3.connect(file)) as connection:
            return list(connection.iterdump())


@pytest.fixture
def client(edition):
    if hasattr(edition, "app"):
        edition.app.state.services.streams.end_all()  # one who may watch gets a 503, and no wait
    return edition


def only_of(client, routes):
    its_own = route_names("server" if hasattr(client, "app") else "site")
    return [route for route in routes if route in its_own]


def test_every_route_is_listed_in_a_roles_file():
    assert GUARDED.keys() | OPEN == route_names("server") | route_names("site")


@pytest.mark.slow
def test_everyone_else_is_refused_and_changes_nothing(client):
    world = World(client)
    before = world.stored()
    for route in only_of(client, GUARDED):
        allowed, body = GUARDED[route]
        if route == "POST /ui/hunts/trails" and not world.is_server:
            allowed = world.tokens.keys() - {"spectator"}  # the token may be a server's
        for role in world.tokens.keys() - allowed:
            response = world.send(route, world.tokens[role], body)
            assert response.status_code in (401, 403, 404), (route, role)
            assert response.json().keys() == {"error"}
        if "{code}" in route and route != "PUT /ui/games/{code}":  # which makes the game
            assert world.send(route, world.tokens["host"], body, code="ZZZZZ").status_code == 404
    assert world.stored() == before


@pytest.mark.slow
def test_those_who_may_are_let_in(client):
    for route in only_of(client, GUARDED):
        allowed, body = GUARDED[route]
        world = World(client)
        for place, role in enumerate(sorted(allowed)):
            world = World(client) if place and route.startswith("DELETE") else world
            response = world.send(route, world.tokens[role], body)
            too_soon = 503 if route.endswith("/events") else 409
            assert response.is_success or response.status_code == too_soon, (
                route,
                role,
                response.text,
            )


@pytest.mark.slow
def test_open_routes_treat_everyone_alike_and_show_no_secret(client):
    world = World(client)
    secrets = [*world.secrets, *filter(None, world.tokens.values())]
    for route in only_of(client, OPEN):
        responses = [world.send(route, token) for token in world.tokens.values()]
        needs_a_body = route.startswith(("POST", "PUT")) and route not in RANDOM
        assert {response.status_code for response in responses} == {400 if needs_a_body else 200}, (
            route
        )
        assert route in RANDOM or len({response.content for response in responses}) == 1, route
        assert not any(secret.encode() in responses[0].content for secret in secrets), route
