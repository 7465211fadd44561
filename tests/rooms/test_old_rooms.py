"""Stored rooms of each format. In the first, every game had its own copy of the host and tokens."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from paperfleet.server.store.copying import move
from paperfleet.server.store.location import Location
from tests.rooms.test_room import won_by
from tests.server.store.test_samples import cut_to
from tests.support.table import Party, ok

FIXTURES = Path(__file__).parents[1] / "fixtures"
# Gold's seat went to a bot in the second game. In the third, Green got a new link, and Red made
# Blue the host and was removed.
COPIES = json.loads((FIXTURES / "room-of-copies-1.json").read_text())


@pytest.fixture(params=["site", "sqlite", "postgresql"])
def opened(request, tmp_path):
    if request.param == "site":
        local = request.getfixturevalue("local")
        local.store |= COPIES["site"]["entries"]
        return local.http, COPIES["site"]
    with closing(sqlite3.connect(database := tmp_path / "old.db")) as connection:
        connection.executescript("\n".join(COPIES["server"]["sql"]))
    if request.param == "postgresql":
        file, database = database, request.getfixturevalue("postgres").new_database()
        move(Location.parse(file), Location.parse(database))
    return request.getfixturevalue("make_client")(database, workers=False), COPIES["server"]


def test_the_present_games_host_and_tokens_become_the_rooms(opened):
    http, known = opened
    first, second, third = (Party(http, code, dict(known["tokens"])) for code in known["games"])

    def check(games):
        for game in games:
            assert [game.view(name)["member"]["host"] for name in ("Blue", "Green")] == [
                True,
                False,
            ]
            for token in known["revoked"]:
                assert (
                    Party(http, game.code, {"old": token}).call("GET", "", "old").status_code == 401
                )

    check([first, second, third])
    assert first.view()["remarks"][0]["text"] == "Good luck"
    results = ok(first.call("GET", "/standings"))["games"]
    assert [(game["winners"], game["finished_by"]) for game in results] == [
        (["Gold"], {"Gold": "cadet"}),
        (["Cadet"], {}),
        (["Gran"], {}),
    ]
    assert getattr(http, "store", None) == known.get("entries")  # reading stores nothing

    ok(third.call("DELETE", "", "Blue"))
    check([first, second])
    stored = "".join(getattr(http, "store", {}).get(f"game:{g.code}", "") for g in (first, second))
    assert "token_hash" not in stored
    again = second.rematch("Green")
    assert [each["name"] for each in again.view()["sitting_out"]] == ["Gold"]
    assert won_by(again, "Green", host="Blue").view()["winners"] == ["Green"]


def test_a_room_in_the_engines_format_2_opens(local):
    sample = json.loads((FIXTURES / "room-engine-2.json").read_text())
    local.store |= sample["entries"]
    for call in sample["calls"]:
        answer = local.get(call["path"], token=call["token"]).json()
        assert cut_to(answer, call["answer"]) == call["answer"]
