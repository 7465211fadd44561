"""People who come and go: hand-overs, elections, new names and second tables."""

import pytest

from tests.rooms.test_room import won_by
from tests.support.table import Party, ok, refusal

FOUR = ["Red", "Blue", "Green", "Gold"]
RESULT = {"players": ["Red", "Gran"], "winners": ["Red"]}


@pytest.fixture
def client(clock, make_client):
    """Bots never fire here."""
    client = make_client(workers=False)
    client.app.state.services.turns._start = lambda code: None
    return client


def names(people):
    return [person["name"] for person in people]


def finished_by_a_bot(http):
    party = Party.start(http, ["Red", "Blue", "Green"])
    view = ok(party.call("POST", "/seats/3/bot", "Red", bot="cadet"))
    assert "left the table" not in view["notices"][-1]["text"]
    for name in "Blue", "Red":
        ok(party.call("POST", "/resign", name))
    return party


def test_a_hand_over_lasts_one_game_and_its_player_sits_out_until_given_a_link(edition):
    first = finished_by_a_bot(edition)
    second = first.rematch("Blue")
    view = second.view()
    assert (names(view["players"]), names(view["sitting_out"])) == (["Red", "Blue"], ["Green"])
    assert refusal(second.call("GET", "", "Green")) == (401, "bad_token")
    assert refusal(second.call("POST", "/seats/3/sit-in", "Red")) == (409, "no_link")

    second.tokens["Green"] = ok(second.call("POST", "/seats/3/link", "Red"))["token"]
    assert second.view("Green")["players"][2]["finished_by"] is None
    assert [p["finished_by"] for p in first.view("Green")["players"]] == [None, None, "cadet"]
    assert ok(second.call("GET", "/standings"))["games"][0]["finished_by"] == {"Green": "cadet"}


def test_a_game_that_a_bot_played_stays_the_bots_when_its_seat_goes_to_a_person(edition):
    first = Party.start(edition, ["Red"], bots=["cadet"])
    ok(first.call("POST", "/resign", "Red"))
    ok(first.rematch("Red").call("POST", "/seats/2/link", "Red"))
    assert first.view()["players"][1]["finished_by"] == "cadet"
    assert ok(first.call("GET", "/standings"))["games"][0]["finished_by"] == {"Cadet": "cadet"}


def test_a_hand_over_does_not_block_a_name(edition):
    second = finished_by_a_bot(edition).rematch("Blue")
    ok(second.call("POST", "/players", name="green"))
    assert (second.view()["players"][2]["seat"], second.view()["sitting_out"]) == (4, [])


def test_a_pencil_seat_is_taken_back_from_its_bot_or_returns_in_the_rematch(edition):
    party = Party.gather(edition)
    ok(party.call("POST", "/pencil-players", "Red", name="Gran"))
    for path, who in ("/seats/3/fleet", "Red"), ("/fleet", "Red"), ("/fleet", "Blue"):
        ok(party.call("PUT", path, who, ships="random"))
    ok(party.call("POST", "/start", "Red"))
    ok(party.call("POST", "/seats/3/bot", "Red"))
    assert refusal(party.call("DELETE", "/seats/2/bot", "Red"))[1] == "not_pencil"
    gran = ok(party.call("DELETE", "/seats/3/bot", "Red"))["players"][2]
    assert (gran["bot"], gran["finished_by"], gran["pencil"]) == (None, None, True)
    ok(party.call("POST", "/seats/3/bot", "Red"))
    for name in "Blue", "Red":
        ok(party.call("POST", "/resign", name))
    gran = party.rematch("Red").view()["players"][2]
    assert (gran["name"], gran["bot"], gran["pencil"]) == ("Gran", None, True)


def test_a_new_name_for_someone_else_leaves_past_results_alone(edition):
    second = won_by(Party.gather(edition), "Red").rematch("Red")
    view = ok(second.call("PATCH", "/seats/1", "Red", name="Pink", same_person=False))
    assert view["you"] == {"name": "Pink", "seat": 3, "host": True, "fleet": None}
    assert ok(second.call("GET", "/standings"))["games"][0]["winners"] == ["Red"]


def test_a_host_who_sits_out_can_see_to_the_mail(client):
    party = Party.gather(client)
    ok(party.call("POST", "/seats/1/sit-out", "Red"))
    assert ok(client.get(f"/ui/games/{party.code}/mail", headers=party.headers("Red")))


def without_the_host(client, clock):
    """Red has missed the second game, which Pink joined. The third is in its lobby."""
    first = won_by(Party.gather(client, FOUR), "Blue")
    ok(first.call("PUT", "/results/old", "Red", **RESULT))
    second = first.rematch("Blue")
    second.tokens["Pink"] = ok(second.call("POST", "/players", name="Pink"))["token"]
    clock.wait(121)
    for path in "/stand-in", "/seats/1/sit-out":
        ok(second.call("POST", path, "Blue"))
    for name in "Blue", "Green", "Gold", "Pink":
        ok(second.call("PUT", "/fleet", name, ships="random"))
    ok(second.call("POST", "/start", "Blue"))
    assert refusal(second.call("POST", "/seats/2/vote", "Blue")) == (409, "not_absent")
    for name in "Blue", "Green", "Gold":
        ok(second.call("POST", "/resign", name))
    return first, second.rematch("Blue")


def test_a_majority_of_those_who_played_with_the_host_elect_one_of_themselves(client, clock):
    _first, party = without_the_host(client, clock)
    assert party.view()["election"]
    assert refusal(party.call("POST", "/seats/2/vote", "Pink")) == (403, "forbidden")
    assert refusal(party.call("POST", "/seats/5/vote", "Blue")) == (403, "forbidden")
    for seat, voter in (2, "Blue"), (2, "Blue"), (3, "Green"):
        assert not ok(party.call("POST", f"/seats/{seat}/vote", voter))["former_host"]
    ballot = ok(party.call("GET", "/election"))
    assert (ballot["needed"], [each["votes_for"] for each in ballot["voters"]]) == (2, [2, 3, None])

    view = ok(party.call("POST", "/seats/3/vote", "Blue"))
    assert view["notices"][-1]["text"] == "Green was elected as the host, until Red is back."
    assert (view["former_host"], view["stand_in"], view["election"]) == ("Red", None, False)
    ok(party.call("POST", "/seats/3/vote", "Gold"))
    ok(party.call("PATCH", "", "Green", grid="14x14"))
    ok(party.call("POST", "/seats/4/link", "Green"))


def test_an_elected_host_erases_nothing_and_the_old_token_takes_the_role_back(client, clock):
    first, party = without_the_host(client, clock)
    for voter in "Blue", "Green":
        ok(party.call("POST", "/seats/2/vote", voter))
    ok(party.call("POST", "/seats/3/host", "Blue"))  # which passes on no more than Blue had
    for game, method, path, body in [
        (first, "DELETE", "", {}),
        (party, "DELETE", "/results/old", {}),
        (party, "PUT", "/results/old", RESULT | {"winners": ["Gran"]}),
        (party, "POST", "/seats/1/link", {}),
        (party, "DELETE", "/seats/1", {}),
    ]:
        assert refusal(game.call(method, path, "Green", **body)) == (403, "forbidden")
    ok(party.call("PUT", "/results/new", "Green", **RESULT))
    ok(party.call("DELETE", "/results/new", "Green"))
    for path in "/seats/1/sit-in", "/seats/1/bot":
        ok(party.call("POST", path, "Green"))

    assert first.view("Red")["member"]["host"]
    view = party.view()
    assert view["notices"][-1]["text"] == "Red is back, and is the host again."
    assert (view["former_host"], view["players"][-1]["bot"]) == (None, None)
    ok(first.call("DELETE", "", "Red"))


def test_a_game_that_the_host_sat_in_but_missed_gives_nobody_a_vote(client, clock):
    party = won_by(Party.gather(client), "Red").rematch("Red")
    for name in "Green", "Gold":
        party.tokens[name] = ok(party.call("POST", "/players", name=name))["token"]
    for name in FOUR:
        ok(party.call("PUT", "/fleet", name, ships="random"))
    clock.wait(121)
    for path in "/stand-in", "/start":
        ok(party.call("POST", path, "Green"))
    for name in FOUR[1:]:
        ok(party.call("POST", "/resign", name))
    ballot = ok(party.call("GET", "/election"))
    assert (ballot["open"], names(ballot["voters"])) == (True, ["Blue"])
    assert refusal(party.call("POST", "/seats/3/vote", "Green")) == (403, "forbidden")


def test_a_host_who_looks_in_ends_the_vote(client, clock):
    _first, party = without_the_host(client, clock)
    ok(party.call("POST", "/seats/2/vote", "Green"))
    ok(party.call("POST", "/leave", "Blue"))  # so nobody stands in
    assert not party.view("Red")["election"]
    assert refusal(party.call("POST", "/seats/2/vote", "Gold")) == (409, "not_absent")


def test_those_who_find_the_table_full_meet_at_a_second(client):
    party = Party.gather(client, ["Red"], rules="classic", hints=True)
    assert refusal(party.call("POST", "/second-table", name="Green")) == (409, "not_full")
    ok(party.call("POST", "/players", name="Blue"))
    seats = [ok(party.call("POST", "/second-table", name=name)) for name in ("Al", "Bo", "Cy")]
    view = Party(client, seats[0]["code"], seats[1]).view("token")
    assert (names(view["players"]), view["options"]["hints"]) == (["Al", "Bo"], True)
    assert party.view()["second_table"] == seats[2]["code"] != view["code"]
