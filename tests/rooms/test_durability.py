"""Every acknowledged round is kept, once, whatever happens to the server or its disk."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import httpx2
import psutil
import pytest

from tests.support.programs import wait_for
from tests.support.table import Party, first_salvo, ok, refusal

NAMES = ["Red", "Blue", "Green", "Gold"]


def test_sigkill_in_the_middle_of_concurrent_play(start_server, database_url):
    server = start_server(database=database_url)
    parties = [Party.start(server.http, NAMES, seed=n, grid="26x26") for n in range(8)]
    acknowledged = {party.code: [] for party in parties}
    enough = Event()

    def keep_playing(party, view):
        while not enough.is_set() and view["turn"]:
            salvo = first_salvo(view)[:1]
            try:
                view = ok(party.fire(view["turn"], salvo[0], view["next_round"]))
                acknowledged[party.code].append(salvo)
            except httpx2.TransportError:  # it may have landed or not: send the same again
                enough.wait(0.05)

    def total():
        return sum(map(len, acknowledged.values()))

    rng = Random(1)
    with ThreadPoolExecutor(len(parties)) as pool:
        playing = [pool.submit(keep_playing, party, party.view()) for party in parties]
        try:
            for _ in range(8):
                goal = total() + rng.randint(10, 50)
                wait_for(lambda goal=goal: total() >= goal or any(job.done() for job in playing))
                server.kill()
                server.start()
        finally:
            enough.set()
    for party, job in zip(parties, playing, strict=True):
        job.result()
        stored, sent = [r["shots"] for r in party.view()["rounds"]], acknowledged[party.code]
        assert sent in (stored, stored[:-1])
    assert total() >= 80


def test_a_restart_resumes_a_bots_turn(start_server, database_url):
    server = start_server(database=database_url)
    party = Party.start(server.http, ["Red"], bots=["cadet"], bot_pause=1)
    ok(party.fire("Red", "A1"))
    server.kill()
    server.start()
    assert [played["player"] for played in party.wait_for_a_person()["rounds"]] == ["Red", "Cadet"]


def assert_waits_out(party, outage, recovery):
    before = party.view()
    outage()
    response = party.fire("Red", "L12", round=1)
    assert refusal(response) == (503, "unavailable")
    assert response.headers["Retry-After"]
    recovery()
    assert party.view() == before
    with party.events() as events:
        next(events)
        ok(party.fire("Red", "L11", round=1))
        assert next(events)["shots"] == ["L11"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
def test_a_full_disk_is_a_503_and_then_forgotten(start_server):
    server = start_server()
    process = psutil.Process(server.process.pid)

    def allow(size):
        process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    wal = server.folder / "paperfleet.db-wal"
    assert_waits_out(
        Party.start(server.http),
        outage=lambda: allow(wal.stat().st_size + 5000),  # room for part of a round
        recovery=lambda: allow(psutil.RLIM_INFINITY),
    )


def test_a_lost_connection_is_a_503_and_then_forgotten(start_server, postgres):
    database = postgres.new_database()
    server, other = start_server(database=database), start_server(database=database)
    party = Party.start(server.http)

    def recovery():
        health = server.http.get("/health")
        postgres.start()
        assert refusal(health) == (503, "unavailable")

    with Party(other.http, party.code, party.tokens).events() as elsewhere:
        next(elsewhere)
        assert_waits_out(party, postgres.stop, recovery)
        assert next(elsewhere)["shots"] == ["L11"]
    assert "Traceback" not in server.log + other.log
