from concurrent.futures import ThreadPoolExecutor

import pytest

from paperfleet.notation.reader import read_record
from paperfleet.notation.summary import game_to_json
from paperfleet.rooms.routes import responses
from tests.support.table import Party, ok, refusal

FLEETS = {
    "Red": {"battleship": "A1-A5", "cruiser": "C4-F7", "destroyer": "J1-J3", "sub": "K9-L10"},
    "Blue": {"battleship": "B2-F2", "cruiser": "A9-A12", "destroyer": "I5-K7", "sub": "H11-H12"},
    "Green": {"battleship": "G3-G7", "cruiser": "E9-E12", "destroyer": "A6-C8", "sub": "K1-K2"},
}
SALVO = "C3 C8 G5 H1 L12 E10 E11"


@pytest.fixture
def party(edition):
    return Party.start(edition, list(FLEETS), FLEETS)


def test_a_round_names_ships_and_passes_the_turn(party):
    view = ok(party.fire("Red", SALVO))
    assert view["rounds"] == [
        {
            "round": 1,
            "player": "Red",
            "shots": SALVO.split(),
            "hits": {"Green": {"battleship": 1, "cruiser": 2, "destroyer": 1}},
            "sunk": {},
        }
    ]
    assert (view["status"], view["turn"], view["allowance"]) == ("playing", "Blue", 7)
    assert view["you"]["fleet"] == FLEETS["Red"]


def test_a_retry_changes_nothing_however_late(party):
    first = ok(party.fire("Red", SALVO, round=1))
    assert ok(party.fire("Red", SALVO.lower(), round=1)) == first
    ok(party.fire("Blue", "A1"))
    assert ok(party.fire("Red", SALVO, round=1)) == party.view("Red")
    assert len(party.view()["rounds"]) == 2


def test_a_double_tap_fires_once(party):
    with ThreadPoolExecutor(8) as pool:
        answered = list(pool.map(lambda _: ok(party.fire("Red", SALVO, round=1)), range(8)))
    assert [len(view["rounds"]) for view in answered] == [1] * 8


@pytest.mark.parametrize(
    ("who", "shots", "number", "expected"),
    [
        ("Red", "A1", 1, (409, "stale_round")),
        ("Blue", SALVO, 1, (409, "stale_round")),
        ("Blue", "A1", 3, (409, "stale_round")),
        ("Blue", "A1", -1, (409, "stale_round")),
        ("Green", "A1", 2, (409, "not_your_turn")),
        ("Blue", "A1 C3", 2, (409, "already_called")),
        ("Blue", "A1 a1", 2, (409, "already_called")),
        ("Blue", "A1 M1", 2, (400, "off_grid")),
        ("Blue", "A1 A0", 2, (400, "off_grid")),
        ("Blue", "A1 banana", 2, (400, "unreadable")),
        ("Blue", "", 2, (400, "no_shots")),
        ("Blue", "A1 A2 A3 A4 A5 A6 A7 A8", 2, (400, "too_many_shots")),
    ],
)
def test_a_refused_salvo_costs_no_turn(party, who, shots, number, expected):
    ok(party.fire("Red", SALVO))
    before = party.view()
    assert refusal(party.fire(who, shots, number)) == expected
    assert party.view() == before


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "paper"},
        {"rules": "classic"},
        {"rules": "salvo"},
        {"rules": {"grid": "6x9", "reports": "count", "shots": 3}},
        {"rules": {"base": "salvo", "reports": "cell", "touching": False}},
    ],
    ids=str,
)
def test_a_whole_game_matches_its_record_and_the_documented_shape(edition, settings):
    party = Party.start(edition, **settings)
    view = party.play_out()
    assert responses.View(**view).model_dump(exclude_unset=True) == view
    replayed = read_record(party.call("GET", "/record").text).game
    assert game_to_json(replayed.public).items() <= view.items()
    assert replayed.fleets.keys() == view["fleets"].keys() == {"Red", "Blue"}
    assert refusal(party.fire("Red", "J10")) == (409, "game_over")


def test_the_record_during_play_holds_only_the_callers_fleet(party):
    ok(party.fire("Red", SALVO))
    assert list(read_record(party.call("GET", "/record", "Blue").text).game.fleets) == ["Blue"]
    assert not read_record(party.call("GET", "/record").text).game.fleets


def test_one_who_resigns_watches_on_and_sees_no_fleet_until_the_end(party):
    view = ok(party.call("POST", "/resign", "Red"))
    assert (view["turn"], view["players"][0]["state"]) == ("Blue", "resigned")
    assert "fleets" not in view
    assert ok(party.call("POST", "/resign", "Red")) == view
    view = ok(party.call("POST", "/resign", "Green"))
    assert (view["winners"], view["fleets"]) == (["Blue"], FLEETS)


@pytest.mark.parametrize("rules", ["paper", "classic"])
def test_bots_play_to_the_end(edition, rules):
    party = Party.start(edition, ["Red"], rules=rules, bots=["cadet"])
    view = party.play_out()
    assert view["winners"]
    assert {played["player"] for played in view["rounds"]} == {"Red", "Cadet"}


def test_a_rematch_keeps_seats_and_links_and_is_made_once(party):
    assert refusal(party.call("POST", "/rematch", "Blue")) == (409, "not_finished")
    party.play_out()
    code = ok(party.call("POST", "/rematch", "Blue"))["code"]
    assert ok(party.call("POST", "/rematch", "Green"))["code"] == party.view()["rematch"] == code
    again = Party(party.http, code, party.tokens)
    view = again.view("Green")
    assert (view["status"], view["you"]["fleet"]) == ("lobby", None)
    assert [player["name"] for player in view["players"]] == list(FLEETS)
    ok(again.call("DELETE", "", "Red"))
    assert ok(party.call("POST", "/rematch", "Blue"))["code"] != code


def test_nothing_that_others_get_depends_on_an_unseen_ship(server):
    def all_that_is_seen(green):
        party = Party.start(server.http, list(FLEETS), FLEETS | {"Green": green})
        with party.events("Blue") as blues, party.events() as spectators:
            seen = [next(blues), next(spectators), ok(party.fire("Red", SALVO))]
            seen += [next(blues), next(spectators), party.fire("Blue", "C3").json()]
            seen += [ok(party.call("POST", "/resign", "Green")) and next(blues)]
        for who in ("Red", "Blue", None):
            seen += [party.view(who), party.call("GET", "/record", who).text]
        return str(seen).replace(party.code, "")

    # The same ships are hit as often, but in other cells.
    moved = {"battleship": "H1-H5", "cruiser": "E8-E11", "destroyer": "J12-L12", "sub": "A1-B1"}
    assert all_that_is_seen(FLEETS["Green"]) == all_that_is_seen(moved)
