"""Shared hunts over HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt import routes, state
from paperfleet.geo.hunt.edits import Edit, entries_after
from paperfleet.geo.hunt.log import MAX_ENTRIES
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.position import travel
from paperfleet.geo.series.series_file import write_series
from paperfleet.geo.series.upkeep import move, retire
from paperfleet.routing.limits import WRONG_GUESSES
from tests.support.hunts import Team, edit, field_notes, host, sample_series, series_gpx, trail_gpx

FIXTURES = Path(__file__).parents[2] / "fixtures"


def kinds(view):
    return sorted((entry["cell"], entry["kind"]) for entry in view["entries"])


@pytest.fixture
def team(server):
    return Team(server.http, title="Lakeside")


def test_cards_become_a_position_and_a_poll_with_no_news_is_empty(team):
    first = edit("hit", "A1", "Patrol Boat", "N 40 12.345  # wet\0", note="<b>")
    view = team.sync(first, edit("hit", "A2", "patrol boat", "W 111 39.450")).json()
    assert view["targets"]["patrol boat"]["position"]["text"] == "N 40° 12.345 W 111° 39.450"
    assert (view["entries"][0]["card"], view["entries"][0]["note"]) == ("N 40 12.345", "wet <b>")
    assert team.sync(version=view["version"]).status_code == 204
    assert team.sync(first).json() == view


def test_offline_edits_lose_nothing_in_any_order(make_client, database_url):
    client = make_client(database=database_url, workers=False)
    shared = edit("miss", "A1"), edit("miss", "B2")
    ann = [edit("hit", "A1", "submarine", "A=1", [shared[0]]), edit(replaces=[shared[1]])]
    bob = [
        edit("hit", "A1", "destroyer", "A=2", [shared[0]]),
        edit("missing", "B2", replaces=[shared[1]]),
    ]
    for order in permutations([shared, ann, bob]):
        team = Team(client)
        for edits in *order, ann:
            view = team.sync(*edits).json()
        assert kinds(view) == [("A1", "hit"), ("A1", "hit"), ("B2", "missing")]
        assert [problem["places"] for problem in view["problems"]] == [["A1"]]
    settled = team.sync(edit("hit", "A1", "destroyer", "A=2", [ann[0], bob[0]])).json()
    assert (kinds(settled), settled["problems"]) == ([("A1", "hit"), ("B2", "missing")], [])


def test_a_team_that_syncs_at_one_moment_loses_nothing(make_client, database_url):
    team = Team(make_client(database=database_url, workers=False))
    edits = [edit("miss", f"A{col}") for col in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        assert {answer.status_code for answer in pool.map(team.sync, edits * 2)} == {200}
    view = team.sync().json()
    assert (len(view["entries"]), view["version"]) == (8, 9)


def test_what_cannot_be_right_is_kept_and_named(team):
    edits = edit("hit", "A1", "submarine", "digit 3 is 7"), edit("hit", "C3", "submarine")
    view = team.sync(*edits).json()
    assert view["entries"][0]["card"] == "digit 3 is 7"
    assert [problem["places"] for problem in view["problems"]] == [["A1"], ["A1", "C3"]]
    assert view["odds"] is None


@pytest.mark.parametrize(
    "bad",
    [
        edit("miss", "K1"),
        edit("miss"),
        edit("hit", "A2", "raft"),
        edit("miss", "A2", card="A=1"),
        edit("sank"),
        edit("hit", "A2", "submarine", "1" * 1000),
    ],
)
def test_a_bad_edit_changes_nothing(team, bad):
    assert team.sync(edit("miss", "A1"), bad).status_code in (400, 413)
    assert team.sync().json()["entries"] == []


def test_caches_finds_and_an_outing(team):
    assert team.call("POST", "/finds", content=field_notes("GC9000")).status_code == 400
    loaded = team.call("PUT", "/caches", content=series_gpx(found=["GC9001"])).json()
    assert [find["cell"] for find in loaded["finds"]] == ["A2"]
    finds = team.call("POST", "/finds", content=field_notes("GC9000", "GC8FFF", "GC1")).json()
    assert ([find["kind"] for find in finds["finds"]], finds["others"]) == (["found", "won"], 1)
    assert team.call("PUT", "/caches", content=b"<gpx>").status_code == 400
    assert len(team.sync().json()["caches"]) == 100
    outing = team.call("POST", "/outing", json={"start": "E5", "finish": "E5", "count": 4}).json()
    assert len(outing["stops"]) == outing["gpx"].count("<rtept") == 4
    assert outing["map"].count("data-cell") == 4


def test_a_position_far_from_the_series_is_doubted(team):
    team.call("PUT", "/caches", content=series_gpx())
    near = edit("hit", "A1", "destroyer", "N 40 12.345 W 111 39.450")
    (note,) = team.sync(near, edit("hit", "J1", "submarine", "N 40 12.345 E 111 39.450")).json()[
        "notes"
    ]
    assert "submarine's position is 10," in note


def test_a_hunt_can_start_from_a_log(server):
    log = (FIXTURES / "hunt-log-1.txt").read_bytes()
    token = server.http.post("/ui/hunts/from-log", content=log).json()["token"]
    view = Team(server.http, token).sync().json()
    assert (view["title"], len(view["entries"])) == ("Lakeside Battleship", 11)
    refusal = server.http.post("/ui/hunts/from-log", content=b"A1: miss\nZ9: miss").json()
    assert (refusal["error"]["code"], refusal["error"]["line"]) == ("off_grid", 2)


def test_a_hosted_series_gives_its_public_facts_and_no_others(server):
    series = sample_series()
    hosted = host(server.http, series)
    address = f"/ui/series/hosted/{hosted['id']}"
    owner = {"Authorization": f"Bearer {hosted['token']}"}
    team = Team(server.http, series=hosted["id"])
    answer = team.sync()
    assert (len(answer.json()["caches"]), answer.json()["entries"]) == (100, [])
    assert not any(card.text in answer.text for card in series.cards)
    assert not any(str(mystery.secret) in answer.text for mystery in series.mysteries.values())
    assert server.http.get(address, headers={"Authorization": f"Bearer {team.token}"}).is_error
    assert Team(server.http, hosted["token"]).sync().status_code == 404

    card = series.cards[0]
    change = {"version": 1, "series": write_series(retire(series, card.cell).series)}
    assert server.http.patch(address, json=change, headers=owner).is_success
    assert [entry["card"] for entry in team.sync().json()["entries"]] == [card.text]
    assert server.http.delete(address, headers=owner).is_success
    assert len(team.sync().json()["caches"]) == 100
    assert server.http.post("/ui/hunts", json={"series": hosted["id"]}).status_code == 404


def test_a_poll_hears_of_a_move_and_only_of_its_ship_and_edition(server):
    series = sample_series("sums")
    hosted = host(server.http, series)
    address = f"/ui/series/hosted/{hosted['id']}"
    owner = {"Authorization": f"Bearer {hosted['token']}"}
    team = Team(server.http, series=hosted["id"].lower())
    cards = series.cards_for("destroyer")
    before = team.sync(*(edit("hit", str(c.cell), c.ship, c.text) for c in cards)).json()
    assert before["targets"]["destroyer"]["position"]
    there = travel(series.mysteries["destroyer"].secret, 90, 220)
    change = move(series, "destroyer", there, None, Random(1))
    server.http.patch(
        address, json={"version": 1, "series": write_series(change.series)}, headers=owner
    )
    after = team.sync(version=before["version"]).json()
    assert (after["editions"], after["targets"]["destroyer"]["position"]) == (
        {"destroyer": 2},
        None,
    )
    assert "destroyer's position has moved" in after["notes"][0]
    assert (after["entries"], after["caches"]) == (before["entries"], before["caches"])
    assert team.sync(version=after["version"]).status_code == 204
    server.http.delete(address, headers=owner)
    assert "no longer hosted" in team.sync(version=after["version"]).json()["notes"][1]


def test_a_hunt_from_the_longest_log_can_still_be_edited(make_client):
    client = make_client(workers=False)
    log = "".join(f"A1: miss # visit {number}\n" for number in range(MAX_ENTRIES))
    team = Team(client, client.post("/ui/hunts/from-log", content=log).json()["token"])
    entries = team.sync(edit("miss", "B1")).json()["entries"]
    view = team.sync(edit("hit", "A1", replaces=entries[:-1])).json()
    assert kinds(view) == [("A1", "hit"), ("B1", "miss")]


def test_an_outing_draws_trails_and_spares_the_listings_that_it_knows_only_in_part(server, team):
    team.call("PUT", "/caches", content=series_gpx())
    trails = team.call("POST", "/trails", content=trail_gpx()).json()["trails"]
    assert team.call("POST", "/trails", content=series_gpx()).status_code == 400
    outing = team.call("POST", "/outing", json={"start": "E5", "trails": trails}).json()
    assert outing["map"].count('class="trail"') == 1
    assert all(cache.code.startswith("GC9") for cache in read_caches(outing["gpx"].encode()))

    copy = {key: team.sync().json()[key] for key in ("title", "grid", "ships", "has_final")}
    copy["caches"] = [{"cell": "A1", "code": "GC9000", "name": "A1", "lat": 40.2, "lon": -111.6}]
    again = Team(server.http, server.http.post("/ui/hunts/from-copy", json=copy).json()["token"])
    gpx = again.call("POST", "/outing", json={"start": "A1"}).json()["gpx"]
    assert [cache.code for cache in read_caches(gpx.encode())] == ["PFGC9000"]
    finds = again.call("POST", "/finds", content=field_notes("PFGC9000")).json()["finds"]
    assert [find["cell"] for find in finds] == ["A1"]


TEAM_ROUTES = [
    ("POST", "/sync", {"json": {}}),
    ("POST", "/outing", {"json": {"start": "A1"}}),
    ("PUT", "/caches", {"content": b"x"}),
    ("POST", "/finds", {"content": b"x"}),
    ("POST", "/trails", {"content": b"x"}),
    ("DELETE", "", {}),
]


@pytest.mark.parametrize(("method", "path", "body"), TEAM_ROUTES)
def test_only_the_team_gets_in(server, team, method, path, body):
    player = server.http.post("/api/games", json={"rules": "paper", "name": "Red"}).json()["token"]
    assert server.http.request(method, f"/ui/hunts{path}", **body).status_code == 401
    for token in "0" * 32, player, team.token[:-1]:
        assert Team(server.http, token).call(method, path, **body).status_code == 404
    assert team.sync(version=1).status_code == 204
    assert team.token not in server.log


def test_deleting_a_hunt_leaves_no_trace_and_spares_others(make_client, tmp_path):
    client = make_client(database=tmp_path / "hunts.db", workers=False)
    ours, theirs = Team(client), Team(client)
    ours.sync(edit("miss", "A1", note="under the oak"))
    assert theirs.sync().json()["entries"] == []
    assert ours.call("DELETE", "").status_code == 204
    assert (ours.sync().status_code, theirs.sync().status_code) == (404, 200)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("hunts.db*"))
    assert b"under the oak" not in stored
    assert theirs.token.encode() not in stored


def test_limits(make_client, monkeypatch):
    monkeypatch.setattr(state, "MAX_EDITS", 2)
    for limit in routes.NEW_HUNTS, WRONG_GUESSES:
        monkeypatch.setattr(limit, "most", 1)
    client = make_client(rate_limits=True, workers=False)
    team, stranger = Team(client), Team(client, "wrong")
    assert client.post("/ui/hunts", json={}).status_code == 429
    assert [stranger.sync().status_code for _ in range(2)] == [404, 429]
    assert team.sync(*(edit("miss", f"A{col}") for col in (1, 2, 3))).status_code == 413
    assert team.sync().json()["entries"] == []


def test_the_stored_format_opens_and_a_newer_one_is_refused():
    stored = json.loads((FIXTURES / "hunt-stored-1.json").read_text(encoding="utf-8"))
    setup = Setup.from_json(stored["setup"])
    edits = [Edit.from_json(key, data) for key, data in stored["edits"].items()]
    assert (setup.title, str(setup.rules.grid), setup.caches[0].code) == ("Park", "4x4", "GC9000")
    assert [entry.card for entry in entries_after(edits).values()] == ["N 40 1_.__3"]
    with pytest.raises(PaperfleetError, match="newer"):
        Setup.from_json(stored["setup"] | {"format": 2})
