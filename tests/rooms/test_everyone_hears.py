"""What is said or entered in one of a room's games reaches the screens that show the others."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from paperfleet.rooms import room_store, standings
from paperfleet.rooms.standings import Entrant, Result
from tests.rooms.test_room import won_by
from tests.support.table import Party, ok

RESULT = {"players": ["Red", "Gran"], "winners": ["Red"]}


def said(party):
    return [remark["text"] for remark in party.view()["remarks"]]


def test_an_ending_and_the_next_lobby_hear_each_other(edition):
    first = won_by(Party.gather(edition), "Red")
    second = first.rematch("Red")
    ok(first.call("POST", "/remarks", "Blue", text="Well played"))
    ok(second.call("POST", "/remarks", "Red", text="Come on over"))
    assert said(first) == said(second) == ["Well played", "Come on over"]
    ok(won_by(second, "Red").call("POST", "/remarks", "Red", text="Again!"))
    assert "Again!" not in said(first)


def test_watchers_of_an_earlier_game_hear_of_results_and_lose_a_replaced_link(
    start_server, database_url
):
    here = start_server(database=database_url)
    there = start_server(database=database_url) if "://" in database_url else here
    first = won_by(Party.gather(here.http), "Red")
    second = Party(there.http, first.rematch("Red").code, first.tokens)
    with first.events("Blue") as events:
        assert next(events)["results_version"] == 0
        ok(second.call("PUT", "/results/one", "Red", **RESULT))
        assert next(events)["results_version"] == 1
        ok(second.call("POST", "/seats/2/link", "Red"))
        assert not list(events)


def test_one_result_sent_to_two_servers_at_once_is_entered_once(make_client, postgres):
    database = postgres.new_database()
    here = Party.gather(make_client(database))
    there = Party(make_client(database), here.code, here.tokens)
    with ThreadPoolExecutor(4) as pool:
        for result in range(5):
            path = f"/results/{result}"
            sent = [
                pool.submit(side.call, "PUT", path, "Red", **RESULT) for side in [here, there] * 2
            ]
            assert {len(ok(each.result())["games"]) for each in sent} == {result + 1}


def test_standings_open_on_a_full_disk(make_client, database_url, monkeypatch):
    client = make_client(database_url, rate_limits=True)
    party = won_by(Party.gather(client), "Red")

    def fail(_connection):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(client.app.state.services.database, "wrap_write", lambda work: fail)
    assert ok(party.call("GET", "/standings"))["games"][0]["winners"] == ["Red"]


def test_long_standings_are_worked_out_in_a_worker_and_compare_only_the_regulars(make_client):
    client = make_client(workers=False)
    party, services, jobs = Party.gather(client), client.app.state.services, []
    with services.database.engine.begin() as connection:
        for game in range(100):
            names = ["Red", *(f"Guest {game} {seat}" for seat in range(11))]
            entrants = tuple(Entrant(name, None, name == "Red") for name in names)
            text = standings.encode_result(Result(str(game), "2020-01-01", entrants, True))
            room_store.write_paper_result(connection, party.code, str(game), text, game)

    async def run(function, *arguments):
        jobs.append(function)
        return function(*json.loads(json.dumps(arguments)))

    services.workers.tools.run = run
    shown = ok(party.call("GET", "/standings"))
    assert jobs == [standings.standings_json]
    assert (len(shown["games"]), len(shown["players"])) == (100, 1101)
    assert len({name for pair in shown["head_to_head"] for name in pair["players"]}) == 40
