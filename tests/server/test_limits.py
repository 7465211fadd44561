import asyncio
import socket
from itertools import cycle

import psutil
import pytest
import uvicorn
from uvicorn.server import ServerState

from paperfleet.rooms.limits import NEW_GAMES
from paperfleet.routing import limits
from paperfleet.server import connections
from paperfleet.server.store import rate_counts
from tests.support.table import Party, ok, refusal


@pytest.mark.slow
def test_300_wrong_codes_a_minute_across_servers_while_players_play_on(
    make_client, database_url, monkeypatch
):
    now = [1e9]
    for module in limits, rate_counts:
        monkeypatch.setattr(module, "time", type("Clock", (), {"time": lambda: now[0]}))
    first = make_client(database_url, rate_limits=True)
    second = first if database_url.endswith(".db") else make_client(database_url, rate_limits=True)
    party = Party.start(first)
    guesses = cycle(
        [
            lambda: first.get("/api/games/AAAAAA"),
            lambda: second.get("/api/games/not a code/events"),
            lambda: first.post("/api/games/AAAAAA/rounds"),
            lambda: second.post("/api/games/AAAAAA/players", json={}),
            lambda: first.get(f"/api/games/{party.code}", headers={"Authorization": "Bearer no"}),
        ]
    )
    assert {next(guesses)().status_code for _ in range(300)} == {401, 404}
    now[0] += 45
    for response in [*(next(guesses)() for _ in range(5)), party.call("GET")]:
        assert refusal(response) == (429, "rate_limited")
        assert response.headers["Retry-After"] == "15"
    ok(party.fire("Red", "A1", round=1))
    now[0] += 16
    assert refusal(first.get("/api/games/AAAAAA")) == (404, "unknown_game")


@pytest.mark.slow
def test_new_games_are_limited(make_client):
    client = make_client(rate_limits=True)
    for _ in range(NEW_GAMES.most):
        client.post("/api/games", json={"name": ""})
    assert refusal(client.post("/api/games", json={"name": "Red"})) == (429, "rate_limited")


@pytest.mark.parametrize(
    ("flags", "believed"), [([], False), (["--trust-proxy", "127.0.0.1"], True)]
)
def test_a_forwarded_address_is_believed_only_from_a_named_proxy(start_server, flags, believed):
    server = start_server(*flags, rate_limits=True)

    def guess(address):
        forwarded = {"X-Forwarded-For": f"198.51.100.9, {address}"}
        return server.http.get("/api/games/AAAAAA", headers=forwarded).status_code

    assert {guess(f"2001:db8::{n:x}") for n in range(300)} == {404}
    assert guess("2001:db8::ffff") == 429
    assert guess("203.0.113.5") == (404 if believed else 429)


def test_endless_bodies_and_headers_are_refused_in_bounded_memory(start_server):
    server = start_server()
    party, process = Party.start(server.http), psutil.Process(server.process.pid)
    before = process.memory_info().rss

    for path in ("/api/games", f"/api/games/{party.code}/rounds"):
        chunks = (b" " * 1_000_000 for _ in range(150))
        assert refusal(server.http.post(path, content=chunks)) == (413, "too_large")
    with socket.create_connection(("127.0.0.1", server.port)) as client, pytest.raises(OSError):
        client.sendall(b"GET /health HTTP/1.1\r\nX-Long: " + b"x" * 150_000_000)

    assert process.memory_info().rss - before < 30_000_000
    ok(party.fire("Red", "A1"))


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost:",
        b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf",
        b"GET /never-read HTTP/1.1\r\n\r\n",
    ],
)
def test_a_client_that_stalls_is_dropped(monkeypatch, sent):
    monkeypatch.setattr(connections, "STALL_SECONDS", 0.05)

    async def app(scope, receive, send):
        if scope["path"] == "/never-read":
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": b"x" * 30_000_000, "more_body": True})
        while (await receive())["type"] != "http.disconnect":
            pass

    async def stall():
        dropped = asyncio.Event()

        class Watched(connections.BoundedProtocol):
            def connection_lost(self, exc):
                super().connection_lost(exc)
                dropped.set()

        config, loop = uvicorn.Config(app, log_config=None), asyncio.get_running_loop()
        ours, theirs = socket.socketpair()
        with theirs:
            theirs.sendall(sent)
            await loop.connect_accepted_socket(lambda: Watched(config, ServerState(), {}), ours)
            return await asyncio.wait_for(dropped.wait(), 30)

    assert asyncio.run(stall())
