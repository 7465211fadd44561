import asyncio

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.game.rules import PAPER
from paperfleet.rooms import streams
from paperfleet.rooms.table import Table
from tests.support.table import Party, ok


def test_the_events_alone_keep_a_view_up_to_date(server):
    party = Party.start(server.http, ["Red", "Blue", "Green"])
    with party.events("Blue") as events:
        view = next(events)
        assert view.pop("event") == "view"
        while view["status"] == "playing":
            assert view == party.view("Blue")
            played = party.play_round()["rounds"][-1]
            event = next(events)
            assert (event.pop("event"), event["round"]) == ("round", len(view["rounds"]) + 1)
            view["rounds"].append({key: event.pop(key) for key in played})
            view |= event
        assert next(events) == {"event": "view", **party.view("Blue")}


def test_the_lobby_is_live(server):
    party = Party.gather(server.http, ["Red"])
    with party.events() as events:
        assert next(events)["status"] == "lobby"
        ok(party.call("POST", "/players", name="Blue"))
        assert next(events)["players"][1]["name"] == "Blue"


def test_a_stream_ends_with_its_link_or_its_game(server):
    party = Party.start(server.http)
    with party.events("Blue") as blues, party.events() as spectators:
        next(blues), next(spectators)
        ok(party.call("POST", "/seats/2/link", "Red"))
        assert list(blues) == []
        assert next(spectators)["notices"][0]["kind"] == "new_link"
        ok(party.call("DELETE", "", "Red"))
        assert list(spectators) == []


def in_a_loop(test):
    asyncio.run(test(streams.Streams(limit_addresses=True), Table("CODE", PAPER)))


def test_an_idle_stream_has_a_heartbeat(monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)

    async def test(hub, table):
        stream = hub.open(table, None, "here")
        assert (await stream.take()).startswith(b"data:")
        assert (await stream.take()).startswith(b":")

    in_a_loop(test)


def test_a_watcher_who_stops_reading_is_dropped():
    async def test(hub, table):
        stream = hub.open(table, None, "here")
        for version in range(1, 2000):
            hub.publish(Table("CODE", PAPER, version=version))
        assert await stream.take() == b""
        hub.release(stream)
        assert (len(hub), hub.watched()) == (0, [])

    in_a_loop(test)


def test_streams_are_limited_by_address_and_in_all(monkeypatch):
    monkeypatch.setattr(streams, "MAX_STREAMS", streams.MAX_STREAMS_PER_ADDRESS + 1)

    async def test(hub, table):
        opened = [hub.open(table, None, "here") for _ in range(streams.MAX_STREAMS_PER_ADDRESS)]
        with pytest.raises(PaperfleetError, match="from your network"):
            hub.open(table, None, "here")
        hub.open(table, None, "there")
        with pytest.raises(PaperfleetError, match="another watcher"):
            hub.open(table, None, "there")
        hub.release(opened[0])
        hub.open(table, None, "here")

    in_a_loop(test)


def test_a_page_that_polls_gets_the_view_only_if_it_has_another_version(client):
    party = Party.start(client)
    view = party.view("Blue")
    for step, status in (-1, 200), (0, 204), (1, 200):  # ahead, if a backup has been restored
        for who in "Blue", None:
            answer = party.call("GET", f"?in-view=1&has={view['version'] + step}", who)
            assert answer.status_code == status
