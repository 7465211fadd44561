"""The server and the site check a request alike. The rooms' own tests also run against both."""

import json

import pytest

from paperfleet.rooms import commits
from tests.support.hunts import trail_gpx
from tests.support.pseudo import TAG, assert_all_marked
from tests.support.table import Party, ok, refusal

BAD_SALVOS = {
    b'{"round": true, "shots": ["A1"]}': '"round": input should be a valid integer.',
    b'{"round": 1, "shots": [5]}': '"shots.0": input should be a valid string.',
    b'{"round": 1, "shots": ["A1"], "shot": 1}': '"shot" is not a key of this request.',
    b'{"round": 1}': 'The request needs "shots".',
    b'{"round": 1' + b"0" * 30 + b', "shots": []}': '"round": input should be a valid integer.',
    b'{"round": NaN, "shots": []}': "out of range",
    b'{"round": 1e999, "shots": []}': "out of range",
    b'{"round": 1, "shots": ["\\ud800"]}': "out of range",
    b'{"round": 1': "not valid JSON",
    b"[]": "Send a JSON object",
    b"": "Send a JSON object",
    b"[" * 60_000: "nested",
    b" " * 64_001: "64,000 bytes",
}


def test_a_bad_salvo_is_told_what_is_wrong_and_fires_nothing(edition):
    party = Party.start(edition)
    for body, words in BAD_SALVOS.items():
        url = f"/api/games/{party.code}/rounds"
        response = edition.post(url, content=body, headers=party.headers("Red"))
        assert refusal(response) in [(400, "unreadable"), (413, "too_large")], body[:50]
        assert words in response.json()["error"]["message"], body[:50]
    assert party.view()["rounds"] == []


def test_making_something_answers_201_and_deleting_204(edition):
    party = Party.gather(edition)
    made = [
        edition.post("/api/games", json={"name": "Red"}),
        party.call("POST", "/players", name="Green"),
        party.call("POST", "/bots", "Red", bot="cadet"),
        party.call("POST", "/remarks", "Red", text="Hello"),
        edition.post("/ui/hunts", json={}),
    ]
    assert {response.status_code for response in made} == {201}
    assert party.call("DELETE", "", "Red").status_code == 204


def test_a_code_is_found_with_a_dash_or_a_space_and_in_any_case(edition):
    code = Party.gather(edition).code
    for typed in f"{code[:3]}-{code[3:]}", f"{code[:3]} {code[3:]}".lower():
        assert ok(edition.get(f"/api/games/{typed}"))["code"] == code
        assert ok(edition.get(f"/api/games/{typed}/room"))["games"] == [code]


def test_a_hunt_is_not_deleted_without_its_token(edition):
    team = {"Authorization": f"Bearer {ok(edition.post('/ui/hunts', json={}))['token']}"}
    assert refusal(edition.delete("/ui/hunts")) == (401, "no_token")
    stranger = {"Authorization": "Bearer another"}
    assert refusal(edition.delete("/ui/hunts", headers=stranger)) == (404, "unknown_hunt")
    assert edition.delete("/ui/hunts", headers=team).status_code == 204
    assert refusal(edition.delete("/ui/hunts", headers=team)) == (404, "unknown_hunt")


def test_the_engine_reads_trails_for_a_servers_hunt_while_there_is_no_signal(local):
    assert local.post("/ui/hunts/trails", trail_gpx(), "a server's token").json()["trails"]


def test_a_path_its_method_and_its_query_are_checked(edition):
    party = Party.start(edition)
    assert refusal(party.call("PUT", "/rounds", "Red")) == (405, "wrong_method")
    for seat in "two", "9" * 5_000, "²":
        assert refusal(party.call("DELETE", f"/seats/{seat}", "Red")) == (400, "unreadable")
    assert refusal(party.call("DELETE", "/results/a.b", "Red")) == (400, "unreadable")
    assert refusal(edition.get(f"/ui/games/{party.code}/sheet?paper=a3")) == (400, "unreadable")
    assert refusal(edition.post("/ui/records/review/0")) == (400, "unreadable")
    assert 'needs "paper"' in edition.post("/ui/companion/pdf").json()["error"]["message"]


def test_a_turns_clock_starts_again_with_a_new_pace_but_not_with_a_new_link(edition, monkeypatch):
    now = [1e9]
    monkeypatch.setattr(commits, "time", type("Clock", (), {"time": lambda: now[0]}))
    party = Party.start(edition, days_per_turn=1)
    now[0] += 100
    party.tokens["Red"] = ok(party.call("POST", "/seats/1/link", "Red"))["token"]
    assert party.view()["due_at"] == 1e9 + 86_400
    assert ok(party.call("PATCH", "", "Red", days_per_turn=2))["due_at"] == now[0] + 2 * 86_400


def test_results_on_paper_are_entered_corrected_and_go_with_their_room(edition):
    party, players = Party.gather(edition), ["Red", "Blue"]
    for result, winner in ("a", "Red"), ("b", "Red"), ("a", "Blue"):
        ok(party.call("PUT", f"/results/{result}", "Red", players=players, winners=[winner]))
    [left] = ok(party.call("DELETE", "/results/b", "Red"))["games"]
    assert (left["id"], left["winners"]) == ("a", ["Blue"])
    ok(party.call("DELETE", "", "Red"))
    assert not getattr(edition, "store", None)


@pytest.mark.usefixtures("pseudo_known")
def test_a_refusal_is_in_the_language_that_the_page_asks_for(edition):
    too_slow = json.dumps({"name": "Red", "days_per_turn": 999})
    for path, body in ("/api/games/AAAAAA/start", ""), ("/api/games", too_slow), ("/api/games", ""):
        response = edition.post(path, content=body, headers={"Accept-Language": TAG})
        assert_all_marked(response.json()["error"]["message"], "JSON")
