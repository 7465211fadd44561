import asyncio
import json
import select
import socket
from contextlib import ExitStack

import pytest
import uvicorn
from hypothesis import given
from hypothesis import strategies as st
from uvicorn.server import ServerState

from paperfleet.errors import PaperfleetError
from paperfleet.routing.json_bodies import read_json
from paperfleet.server import connections, request_bodies
from paperfleet.server.request_bodies import HeldBodies
from tests.support.programs import wait_for
from tests.support.table import Party, ok, refusal


def begin_upload(server, line, size, headers=""):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    client.sendall(f"{line} HTTP/1.1\r\nHost: x\r\n{headers}{size}\r\n\r\n".encode())
    return client


@pytest.mark.parametrize(
    "line", ["PUT /ui/hunts/caches", "POST /ui/hunts/sync", "PATCH /ui/series/hosted/AAAAAAAAAA"]
)
@pytest.mark.parametrize("size", ["Content-Length: 900000", "Transfer-Encoding: chunked"])
def test_a_token_is_checked_before_a_large_body_is_read(server, line, size):
    for headers, status in ("", b"401"), ("Authorization: Bearer wrong\r\n", b"404"):
        with begin_upload(server, line, size, headers) as client:
            assert client.recv(12) == b"HTTP/1.1 " + status


def test_a_large_body_with_its_token_is_read(server):
    token = ok(server.http.post("/ui/hunts", json={}))["token"]
    headers, body = {"Authorization": f"Bearer {token}"}, b'{"version": 1}' + b" " * 100_000
    ok(server.http.post("/ui/hunts/sync", headers=headers, content=body))


def test_unfinished_uploads_fill_only_their_allowance_and_games_go_on(server):
    def upload():
        body = b'{"file": "", "game": 1}' + b" " * 7_000_000
        return refusal(server.http.post("/ui/series/caches", content=body))

    def stall():
        client = begin_upload(server, "POST /ui/series/caches", "Content-Length: 13000001")
        stack.enter_context(client).sendall(b" " * 13_000_000)
        return client

    def is_full():
        """An upload that overtakes the end of a stalled one gets that one refused instead."""
        for refused in select.select(stalled, [], [], 0)[0]:
            stalled[stalled.index(refused)] = stall()
        return upload() == (503, "busy")

    with ExitStack() as stack:
        stalled = [stall(), stall()]
        wait_for(is_full)
        ok(Party.start(server.http).fire("Red", "A1"))
    wait_for(lambda: upload() == (400, "unreadable"))


def test_one_address_leaves_room_for_another_but_not_for_all():
    bodies, most = HeldBodies(), request_bodies.MAX_HELD_BYTES_OF_AN_ADDRESS
    with bodies.holding("a") as first, bodies.holding("b") as second, bodies.holding("c") as third:
        first(most)
        with pytest.raises(PaperfleetError, match="other uploads"):
            first(1)
        second(most)
        with pytest.raises(PaperfleetError, match="other uploads"):
            third(1)
    assert bodies.total == 0


@pytest.mark.parametrize("value", ["[]", "{}", "0", '""', r'"\\"', r'"\""'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_flood_of_values_is_refused_unparsed(value, encoding):
    with pytest.raises(PaperfleetError, match="at most 50,000 values"):
        read_json(("[" + f"{value}," * 150_000).encode(encoding))


@given(st.lists(st.text('[{,"\\a', max_size=6), min_size=1, max_size=4))
def test_marks_inside_text_are_not_values(texts):
    document = [*texts, "[," * 60_000, *texts]
    assert read_json(json.dumps(document).encode()) == document


@pytest.mark.parametrize(("piece", "most_seconds"), [(1, 3600), (200, 0.3)])
def test_a_body_that_trickles_or_never_ends_is_dropped(monkeypatch, piece, most_seconds):
    monkeypatch.setattr(connections, "STALL_SECONDS", 0.1)
    monkeypatch.setattr(connections, "MIN_BODY_PROGRESS_BYTES", 100)
    monkeypatch.setattr(connections, "MAX_BODY_SECONDS", most_seconds)

    async def app(scope, receive, send):
        while (await receive())["type"] != "http.disconnect":
            pass

    async def upload():
        config, loop = uvicorn.Config(app, log_config=None), asyncio.get_running_loop()
        ours, theirs = socket.socketpair()
        protocol = connections.BoundedProtocol(config, ServerState(), {})
        await loop.connect_accepted_socket(lambda: protocol, ours)
        with theirs:
            theirs.sendall(b"POST / HTTP/1.1\r\nContent-Length: 999999\r\n\r\n")
            for _ in range(500):
                theirs.sendall(b"x" * piece)
                await asyncio.sleep(0.01)

    with pytest.raises(OSError):
        asyncio.run(upload())
