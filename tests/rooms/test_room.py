"""A room's games, people and standings."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from sqlalchemy import text

from paperfleet.rooms import play
from paperfleet.server.store.copying import move
from paperfleet.server.store.location import Location
from tests.support.programs import wait_for
from tests.support.table import Party, ok, refusal

RELEASED = Path(__file__).parents[1] / "fixtures/database-0004.sql"


def won_by(party, winner, host="Red"):
    """Start the game if need be, and have the others resign."""
    view = party.view()
    names = [player["name"] for player in view["players"]]
    if view["status"] == "lobby":
        for name in names:
            ok(party.call("PUT", "/fleet", name, ships="random"))
        ok(party.call("POST", "/start", host))
    for name in set(names) - {winner}:
        ok(party.call("POST", "/resign", name))
    return party


def games_of(party):
    return ok(party.call("GET", "/room"))["games"]


def table_of(players):
    return [tuple(player.values()) for player in players]


def test_standings_follow_people_through_sitting_out_new_names_and_paper(make_client, database_url):
    first = won_by(Party.gather(make_client(database_url), ["Red", "Blue", "Green"]), "Blue")
    assert first.view()["by_resignation"]
    second = first.rematch("Red")
    ok(second.call("POST", "/seats/3/sit-out", "Green"))
    ok(second.call("PATCH", "/seats/2", "Blue", name="Navy"))
    second.tokens["Navy"] = second.tokens["Blue"]
    second.tokens["Gold"] = ok(second.call("POST", "/players", name="Gold"))["token"]
    assert refusal(second.call("POST", "/players", name="green")) == (409, "name_taken")
    assert refusal(second.call("PUT", "/fleet", "Green", ships="random")) == (409, "sitting_out")
    third = won_by(second, "Navy").rematch("Green")
    assert "you" not in third.view("Green")
    assert ok(third.call("POST", "/seats/3/sit-in", "Green"))["you"]["name"] == "Green"

    tie = {"players": ["red", "Gran", "Navy"], "date": "2019-12-25"}
    ok(third.call("PUT", "/results/xmas", "Red", winners=["Navy"], **tie))
    ok(third.call("PUT", "/results/xmas", "Red", winners=["Gran", "RED"], **tie))
    standings = ok(first.call("GET", "/standings"))
    assert standings == ok(third.call("GET", "/standings"))
    assert table_of(standings["players"]) == [
        ("Navy", 3, 2, 0),
        ("Gran", 1, 0, 1),
        ("Red", 3, 0, 1),
        ("Gold", 1, 0, 0),
        ("Green", 1, 0, 0),
    ]
    assert [len(year["players"]) for year in standings["years"]] == [4, 3]
    assert standings["years"][1]["year"] == 2019
    pairs = standings["head_to_head"]
    assert {"players": ["Navy", "Red"], "games": 3, "wins": [2, 0], "ties": 0} in pairs
    assert {"players": ["Gran", "Red"], "games": 1, "wins": [0, 0], "ties": 1} in pairs
    assert [game["id"] for game in standings["games"]] == [second.code, first.code, "xmas"]

    ok(third.call("DELETE", "/results/xmas", "Red"))
    ok(first.call("DELETE", "", "Red"))
    assert [game["id"] for game in ok(third.call("GET", "/standings"))["games"]] == [second.code]


def test_a_result_on_paper_is_checked(edition):
    party = Party.gather(edition)
    for changes, code in [
        ({"players": ["Red"]}, "bad_result"),
        ({"players": ["Red", "RED"]}, "name_taken"),
        ({"winners": []}, "bad_result"),
        ({"winners": ["Gran"]}, "unknown_player"),
        ({"date": "25/12/2019"}, "bad_result"),
        ({"date": "2999-01-01"}, "bad_result"),
    ]:
        body = {"players": ["Red", "Blue"], "winners": ["Red"]} | changes
        assert refusal(party.call("PUT", "/results/one", "Red", **body))[1] == code
    assert ok(party.call("GET", "/standings"))["games"] == []


def test_any_code_leads_to_the_present_game_until_the_last_is_deleted(make_client, tmp_path):
    first = won_by(Party.gather(make_client(tmp_path / "games.db"), ["Red", "Rosalind"]), "Red")
    second = won_by(first.rematch("Red"), "Red")
    third = second.rematch("Red")
    ok(third.call("PUT", "/results/one", "Red", players=["Red", "Rosalind"], winners=["Red"]))
    ok(second.call("DELETE", "", "Red"))
    assert first.view()["rematch"] == first.rematch("Red").code == third.code
    ok(first.call("DELETE", "", "Red"))
    assert refusal(first.call("GET")) == (404, "unknown_game")
    assert ok(first.call("GET", "/room")) == {"room": first.code, "games": [third.code]}
    ok(third.call("DELETE", "", "Red"))
    assert refusal(first.call("GET", "/room")) == (404, "unknown_game")
    assert not any(b"Rosalind" in file.read_bytes() for file in tmp_path.glob("games.db*"))


def test_a_deleted_lobby_leaves_its_links_host_and_newcomers_to_the_next(edition):
    first = won_by(Party.gather(edition), "Red")
    doomed = first.rematch("Blue")
    doomed.tokens["Gold"] = ok(doomed.call("POST", "/players", name="Gold"))["token"]
    doomed.tokens["Blue"] = ok(doomed.call("POST", "/seats/2/link", "Red"))["token"]
    ok(doomed.call("POST", "/seats/2/host", "Red"))
    ok(doomed.call("DELETE", "", "Blue"))
    assert first.view()["rematch"] is None
    told = "# Before round 1: Blue was given a new link in a game that has since been deleted.\n"
    assert first.call("GET", "/record").text.endswith(f"\n\n{told}")
    again = first.rematch("Gold")
    assert games_of(doomed) == [first.code, again.code]
    assert again.view("Blue")["you"]["host"]


def test_those_who_left_a_deleted_lobby_stay_gone_and_those_who_came_back_keep_their_name(edition):
    first = won_by(Party.gather(edition, ["Red", "Blue", "Green"]), "Red")
    doomed = first.rematch("Red")
    for seat in 2, 3:
        ok(doomed.call("DELETE", f"/seats/{seat}", "Red"))
    doomed.tokens["Blue"] = ok(doomed.call("POST", "/players", name="Blue"))["token"]
    ok(doomed.call("DELETE", "", "Red"))
    view = first.rematch("Blue").view("Blue")
    assert ([p["name"] for p in view["players"]], view["sitting_out"]) == (["Red", "Blue"], [])


def test_a_new_link_replaces_the_old_in_every_game_whichever_it_is_made_in(edition):
    first = won_by(Party.gather(edition), "Red")
    second = first.rematch("Red")
    for made_in in first, second:
        old = dict(first.tokens)
        first.tokens["Blue"] = ok(made_in.call("POST", "/seats/2/link", "Red"))["token"]
        for game in first, second:
            assert game.view("Blue")["you"]["name"] == "Blue"
            assert refusal(Party(edition, game.code, old).call("GET", "", "Blue"))[0] == 401
    assert [notice["kind"] for notice in second.view()["notices"]] == ["new_link"] * 2


def test_a_host_who_passed_the_role_on_has_no_say_in_earlier_games(edition):
    first = won_by(Party.gather(edition), "Red")
    second = first.rematch("Red")
    ok(second.call("POST", "/seats/2/host", "Red"))
    assert refusal(first.call("DELETE", "", "Red")) == (403, "forbidden")
    ok(second.call("DELETE", "/seats/1", "Blue"))
    assert refusal(first.call("DELETE", "", "Red")) == (401, "bad_token")
    ok(first.call("DELETE", "", "Blue"))


def test_a_refused_link_ends_no_other(edition, monkeypatch):
    monkeypatch.setattr(play, "MAX_LINKS_AND_FLEETS", 1)
    first = won_by(Party.gather(edition), "Red")
    second = first.rematch("Red")
    first.tokens["Blue"] = ok(second.call("POST", "/seats/2/link", "Red"))["token"]
    assert refusal(first.call("POST", "/seats/2/link", "Red")) == (413, "too_large")
    assert first.view("Blue")["you"] and second.view("Blue")["you"]


def test_two_servers_open_one_rematch(make_client, postgres):
    database = postgres.new_database()
    here = won_by(Party.gather(make_client(database)), "Red")
    there = Party(make_client(database), here.code, here.tokens)
    with ThreadPoolExecutor() as pool:
        codes = set(pool.map(lambda side: side.rematch("Red").code, [here, there] * 2))
    assert games_of(here) == [here.code, *codes]


def test_a_deletion_does_not_deadlock_with_another_servers_change_to_two_games(
    make_client, postgres
):
    client = make_client(postgres.new_database())
    first = won_by(Party.gather(client), "Red")
    low, high = sorted([first, first.rematch("Red")], key=lambda party: party.code)
    lock = text("SELECT 1 FROM games WHERE code = :code FOR UPDATE NOWAIT")
    waiting = text("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
    with ThreadPoolExecutor() as pool:
        with client.app.state.services.database.engine.begin() as other_server:
            other_server.execute(lock, {"code": low.code})
            deletion = pool.submit(low.call, "DELETE", "", "Red")
            wait_for(lambda: other_server.execute(waiting).first())
            other_server.execute(lock, {"code": high.code})
        ok(deletion.result())


def test_a_chain_of_rematches_from_database_0004_is_a_room(make_client, database_url, tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "old.db")) as old, old:
        old.executescript(RELEASED.read_text(encoding="utf-8"))
        games = {
            code: json.loads(text) for code, text in old.execute("SELECT code, setup FROM games")
        }
        first = next(code for code, setup in games.items() if setup["rematch"])
        second = games[first]["rematch"]
    if database_url.startswith("postgresql"):
        move(Location.parse(file), Location.parse(database_url))
        file = database_url
    client = make_client(file, workers=False)
    party = Party(client, second, {})
    assert (games_of(party), party.view()["room"]) == ([first, second], first)
    [game] = ok(party.call("GET", "/standings"))["games"]
    assert (game["id"], game["winners"]) == (first, Party(client, first, {}).view()["winners"])
    for code in games.keys() - {first, second}:
        assert games_of(Party(client, code, {})) == [code]


def test_leaving_from_an_earlier_game_never_resigns_the_present_one(edition):
    first = won_by(Party.gather(edition), "Blue")
    second = first.rematch("Red")
    for name in ("Red", "Blue"):
        ok(second.call("PUT", "/fleet", name, ships="random"))
    before = ok(second.call("POST", "/start", "Red"))
    assert refusal(first.call("POST", "/leave", "Red")) == (409, "already_started")
    assert second.view("Red") == before
    assert ok(second.call("POST", "/leave", "Red"))["winners"] == ["Blue"]
