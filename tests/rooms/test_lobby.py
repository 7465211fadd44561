from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.table import Party, ok, refusal


def names(view):
    return [player["name"] for player in view["players"]]


def test_a_room_code_is_short_and_reads_however_it_is_typed(edition):
    code = Party.gather(edition).code
    assert len(code) == 6
    assert not set(code) & set("0O1IL")
    assert ok(edition.get(f"/api/games/{code[:3].lower()} - {code[3:]}"))["code"] == code


def test_the_host_adds_bots_and_orders_and_removes_seats(edition):
    party = Party.gather(edition, ["Red", "Blue", "Captain"], bots=["cadet"])
    view = ok(party.call("POST", "/bots", "Red", bot="captain"))
    assert names(view) == ["Red", "Cadet", "Blue", "Captain", "Captain 2"]
    ok(party.call("DELETE", "/seats/4", "Red"))
    assert refusal(party.call("GET", "", "Captain")) == (401, "bad_token")
    assert refusal(party.call("PUT", "/seats", "Red", order=[1, 2, 3, 4])) == (409, "stale_seats")
    ok(party.call("PUT", "/seats", "Red", order=[3, 5, 1, 2]))
    ok(party.call("PATCH", "/seats/3", "Blue", name="Sky"))
    for who in ("Red", "Blue"):
        ok(party.call("PUT", "/fleet", who, ships="random"))
    view = ok(party.call("POST", "/start", "Red"))
    assert (names(view), view["turn"]) == (["Sky", "Captain 2", "Red", "Cadet"], "Sky")
    assert ok(party.call("POST", "/start", "Red")) == view


def test_the_start_waits_for_a_second_player_and_every_fleet(edition):
    alone = Party.gather(edition, ["Red"])
    assert refusal(alone.call("POST", "/start", "Red")) == (409, "too_few_players")
    party = Party.gather(edition)
    ok(party.call("PUT", "/fleet", "Red", ships="random"))
    assert "Blue" in party.call("POST", "/start", "Red").json()["error"]["message"]
    assert refusal(party.fire("Red", "A1")) == (409, "not_started")


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/players", {"name": "Late"}),
        ("POST", "/bots", {"bot": "cadet"}),
        ("PUT", "/fleet", {"ships": "random"}),
        ("PUT", "/seats", {"order": [2, 1]}),
        ("PATCH", "/seats/1", {"name": "Other"}),
        ("DELETE", "/seats/2", {}),
        ("PATCH", "", {"grid": "13x13"}),
    ],
)
def test_the_start_fixes_seats_fleets_and_rules(edition, method, path, body):
    party = Party.start(edition)
    assert refusal(party.call(method, path, "Red", **body)) == (409, "already_started")


def test_a_table_refuses_a_taken_name_and_one_seat_too_many(edition):
    party = Party.gather(edition, ["Red"], rules="classic")
    assert refusal(party.call("POST", "/players", name=" RED ")) == (409, "name_taken")
    ok(party.call("POST", "/players", name="Blue"))
    assert refusal(party.call("POST", "/players", name="Green")) == (409, "table_full")


def test_new_rules_keep_only_the_fleets_that_still_fit(edition):
    party = Party.gather(edition, ["Red", "Blue", "Green"])
    ships = {"battleship": "A1-A5", "cruiser": "B1-B4", "destroyer": "C1-C3", "sub": "D1-D2"}
    ok(party.call("PUT", "/fleet", "Red", ships=ships))
    ok(party.call("PUT", "/fleet", "Blue", ships=ships | {"sub": "L11-L12"}))
    view = ok(party.call("PATCH", "", "Red", grid="8x8"))
    assert [player["placed"] for player in view["players"]] == [True, False, False]
    assert refusal(party.call("PATCH", "", "Red", rules="classic")) == (409, "table_full")
    assert refusal(party.call("PATCH", "", "Red", grid="3x3", hints=True)) == (400, "bad_rules")
    assert party.view("Red") == view


def test_house_rules_come_from_a_file(edition):
    rules = ok(edition.post("/api/rules", json={"toml": 'base = "salvo"\ndiagonals = true'}))
    assert Party.gather(edition, rules=rules).view()["rules"] == rules
    assert (rules["base"], rules["diagonals"]) == ("salvo", True)
    error = edition.post("/api/rules", json={"toml": 'base = "salvo"\ngird = 9'}).json()["error"]
    assert (error["code"], error["line"]) == ("bad_rules", 2)


def test_twelve_who_join_and_place_at_the_same_moment_all_count(make_client, database_url):
    first = make_client(database_url)
    second = first if database_url.endswith(".db") else make_client(database_url)
    party = Party.gather(first, ["P0"])

    def join_and_place(number):
        here, name = Party((first, second)[number % 2], party.code, party.tokens), f"P{number}"
        if number:
            party.tokens[name] = ok(here.call("POST", "/players", name=name))["token"]
        return name, ok(here.call("PUT", "/fleet", name, ships="random"))["you"]["fleet"]

    with ThreadPoolExecutor(12) as pool:
        fleets = dict(pool.map(join_and_place, range(12)))
    ok(party.call("POST", "/start", "P0"))
    assert party.play_out()["fleets"] == fleets


def test_a_link_for_other_devices_uses_the_network_address(make_client):
    def link(client, host):
        return ok(client.post("/ui/link", json={"path": "/g/X"}, headers={"Host": host}))

    assert link(make_client(), "localhost:8000")["local_only"]
    lan = make_client(url="http://192.168.1.9:8000")
    assert link(lan, "127.0.0.1:8000")["url"] == "http://192.168.1.9:8000/g/X"
    assert link(lan, "laptop.local:8000")["url"] == "http://laptop.local:8000/g/X"
    named = link(make_client(url="https://games.example", url_is_given=True), "other.example")
    assert (named["url"], named["local_only"]) == ("https://games.example/g/X", False)
