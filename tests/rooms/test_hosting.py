import time

import pytest

from paperfleet.rooms import automatic_turns
from tests.support.programs import wait_for
from tests.support.table import Party, ok, refusal

A_MOMENT = 1e-6  # in days


def notices(party):
    return [notice["kind"] for notice in party.view()["notices"]]


def test_a_new_link_takes_the_seat_and_the_old_one_stops(edition):
    party = Party.start(edition)
    fleet = party.view("Blue")["you"]["fleet"]
    token = ok(party.call("POST", "/seats/2/link", "Red"))["token"]
    assert refusal(party.call("GET", "", "Blue")) == (401, "bad_token")
    party.tokens["Blue"] = token
    assert party.view("Blue")["you"]["fleet"] == fleet
    assert notices(party) == ["new_link"]


def test_a_bot_plays_on_for_a_host_who_leaves_and_can_give_the_seat_back(edition):
    party = Party.start(edition)
    assert "you" not in ok(party.call("POST", "/seats/1/bot", "Red", bot="cadet"))
    assert refusal(party.call("GET", "", "Red")) == (401, "bad_token")
    del party.tokens["Red"]
    assert party.wait_for_a_person()["rounds"][0]["player"] == "Red"
    assert notices(party) == ["handed_to_bot", "host"]
    assert refusal(party.call("POST", "/seats/2/bot", "Blue")) == (409, "last_person")
    party.tokens["Red"] = ok(party.call("POST", "/seats/1/link", "Blue"))["token"]
    assert party.view("Red")["players"][0]["bot"] is None


def test_hints_among_people_are_off_until_the_host_tells_the_table(edition):
    assert Party.start(edition, ["Red"], bots=["cadet"]).view()["hints_allowed"]
    party = Party.start(edition)
    assert not party.view()["hints_allowed"]
    assert ok(party.call("PATCH", "", "Red", hints=True))["hints_allowed"]
    assert notices(party) == ["hints"]


def test_a_slow_game_says_when_the_turn_is_late_and_each_turn_has_its_own_clock(edition):
    party = Party.start(edition, days_per_turn=3)
    first = party.view()["due_at"]
    assert abs(first - time.time() - 3 * 86_400) < 600
    assert ok(party.call("PATCH", "", "Red", hints=True))["due_at"] == first
    assert party.play_round()["due_at"] > first
    assert refusal(party.call("PATCH", "", "Red", days_per_turn=None, deadline=True))[0] == 400


@pytest.mark.slow
def test_only_a_deadline_gives_a_late_seat_to_a_bot(make_client, database_url, monkeypatch):
    monkeypatch.setattr(automatic_turns, "DEADLINE_GRACE_AT_START", 0)
    monkeypatch.setattr(automatic_turns, "_BOT_FOR_LATE_PLAYERS", "cadet")
    client = make_client(database_url)
    patient = Party.start(client, days_per_turn=A_MOMENT)
    strict = Party.start(client, days_per_turn=A_MOMENT, deadline=True)
    wait_for(lambda: strict.view()["rounds"])
    assert [player["bot"] for player in strict.view()["players"]] == ["cadet", None]
    assert "Red missed the deadline" in str(strict.view()["notices"])
    assert [player["bot"] for player in patient.view()["players"]] == [None, None]


def test_a_deleted_game_leaves_nothing_in_the_files(make_client, tmp_path):
    def stored():
        return b"".join(file.read_bytes() for file in tmp_path.glob("games.db*"))

    party = Party.start(make_client(tmp_path / "games.db"), ["Rosalind", "Blue"])
    party.play_round()
    assert b"Rosalind" in stored()
    assert party.tokens["Blue"].encode() not in stored()
    ok(party.call("DELETE", "", "Rosalind"))
    assert refusal(party.call("GET", "", "Blue")) == (404, "unknown_game")
    assert b"Rosalind" not in stored()
