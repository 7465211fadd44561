"""The routes behind the sheets, the seal page and the companion."""

import json
from dataclasses import replace
from random import Random

import pytest

from paperfleet.game.rules import PAPER, SALVO
from paperfleet.notation.writer import write_record
from tests.support.pdf import pages_of, text_of
from tests.support.positions import random_game
from tests.support.records import BLUE_FLEET, NOTES, RED_FLEET, changed, replayed
from tests.support.table import Party, ok, refusal

START = f"Game: paper\nPlayers: Red, Blue\nFleet Red: {RED_FLEET}\n"


@pytest.fixture
def http(server):
    return server.http


def imported(http, record, me="Red"):
    return ok(http.post("/ui/companion/import", content=record.encode("utf-16"))) | {"me": me}


def ask(http, topic, notebook, **more):
    return http.post(f"/ui/companion/{topic}", json=notebook | more)


def test_blank_sheets(http):
    order = {"rules": {"base": "salvo", "grid": "8x9"}, "players": "Al, Bo", "paper": "a4"}
    assert len(pages_of(http.post("/ui/sheets", json=order).content)) == 2
    assert refusal(http.post("/ui/sheets", json=order | {"players": "3"})) == (413, "too_large")
    assert refusal(http.post("/ui/sheets", json=order | {"paper": "a0"})) == (400, "unreadable")


def test_a_games_sheet_shows_ships_only_to_their_owner(http):
    party = Party.start(http)
    ok(party.fire("Red", "C3"))
    path = f"/ui/games/{party.code}/sheet"
    ends = party.view("Red")["you"]["fleet"]["battleship"]
    assert f"battleship {ends}" in text_of(http.get(path, headers=party.headers("Red")).content)
    public = text_of(http.get(path).content)
    assert "Round 1, Red: C3" in public and "Your fleet" not in public
    assert refusal(http.get(f"/ui/games/{Party.gather(http).code}/sheet")) == (409, "not_started")


def test_a_network_gets_only_so_many_pdfs(make_client):
    client = make_client(rate_limits=True)
    statuses = [client.post("/ui/sheets", json={}).status_code for _ in range(31)]
    assert statuses == [400] * 30 + [429]


@pytest.mark.parametrize("rules", [PAPER, *(replace(SALVO, reports=r) for r in ("count", "cell"))])
def test_notes_survive_import_and_export(http, rules):
    notes = write_record(random_game(rules, seed=4).view("Red"))
    assert ask(http, "record", imported(http, notes)).text == notes


def test_the_sheet_and_what_to_report(http):
    notebook = imported(http, NOTES)
    sheet = ok(ask(http, "sheet", notebook))
    assert replayed(NOTES).items() <= sheet.items()
    assert [(p["state"], p["shots"]) for p in sheet["players"]] == [
        ("in", 6),
        ("resigned", 0),
        ("in", 7),
    ]
    assert ok(ask(http, "salvo", notebook, shots=["A1", "B1"]))["hits"] == {
        "Red": {"battleship": 1}
    }
    assert refusal(ask(http, "salvo", notebook, shots=["C3"])) == (409, "already_called")
    assert refusal(ask(http, "salvo", notebook, shots=["A1"], fleets={})) == (409, "not_ready")


def test_a_correction_that_breaks_a_later_round_loses_nothing(http):
    notebook = imported(http, NOTES)
    notebook["moves"][1]["shots"].append("C3")
    sheet = ok(ask(http, "sheet", notebook))
    assert (sheet["played"], sheet["fault"]["code"]) == (1, "already_called")
    record = ask(http, "record", notebook).text
    assert "\nRound 2, Blue, three shots: K9, L10, C3\n" in record
    assert ask(http, "record", imported(http, record)).text == record
    assert record.endswith("\nBlue resigns\n")


def test_an_old_lie_is_found_when_a_later_report_rules_it_out(http):
    rounds = """\
        Round 1: A2, B1, B2
        Round 2: G7
        Round 3: A1
        Blue: One hit on my sub
        Round 4: H7
    """
    [doubt] = ok(ask(http, "doubts", imported(http, START + rounds)))
    assert (doubt["player"], doubt["since"], doubt["suspects"]) == ("Blue", 3, [1, 3])
    assert ok(ask(http, "doubts", imported(http, START + changed(rounds, "B1, ", "")))) == []


def test_a_report_that_counting_rules_out_is_a_doubt_too(http):
    notebook = imported(http, START + "Round 1: G1, G2\nBlue: Two hits on my sub\nRound 2: H8")
    notebook["moves"][1]["hits"] = {"Blue": {"sub": 1}}
    [doubt] = ok(ask(http, "doubts", notebook))
    assert (doubt["since"], doubt["suspects"]) == (2, [1, 2])
    assert "already sunk" in doubt["message"]


def test_a_hint_uses_no_fleet_but_the_players_own(http):
    notebook = imported(http, START + "Round 1: G7\nRound 2: B2\nBlue: One hit on my battleship")
    hint = ok(ask(http, "hint", notebook))
    assert len(hint["salvo"]) == 7 and hint["heat"]["C2"] > hint["heat"]["K11"]
    revealed = ok(ask(http, "reveals", notebook, lines=f"Fleet Blue: {BLUE_FLEET}"))
    assert revealed["fleets"].keys() == {"Red", "Blue"}
    assert ok(ask(http, "hint", notebook | revealed)) == hint


def test_a_revealed_fleet_is_checked_against_silence_too(http):
    notebook = imported(http, START + "Round 1: B2")
    fleet = dict(ship.split() for ship in BLUE_FLEET.split(", "))
    sealed = ok(http.post("/ui/seal", json={"rules": "paper", "name": "Blue", "fleet": fleet}))
    lines = f"{sealed['send']}\n{sealed['keep']}"
    sheet = ok(ask(http, "sheet", notebook | ok(ask(http, "reveals", notebook, lines=lines))))
    assert [(each["player"], each["round"]) for each in sheet["false_reports"]] == [("Blue", 1)]
    assert ask(http, "reveals", notebook, lines=f"{lines}\nLove, Blue").json()["error"]["line"] == 4


def test_the_companion_prints_with_or_without_ships(http):
    notebook = imported(http, NOTES)
    for ships in True, False:
        pdf = ask(http, "pdf?paper=a4", notebook, ships=ships).content
        assert (RED_FLEET in text_of(pdf)) == ships


def test_a_mangled_notebook_gets_an_answer_or_one_of_our_errors(http):
    random, statuses = Random(1), set()
    strays = [
        None,
        -1,
        0,
        600,
        "",
        "Blue",
        "Z26",
        "sub",
        [],
        ["A1", "A1"],
        {},
        {"Blue": {"sub": 9}},
    ]
    sound = json.dumps(imported(http, NOTES))
    for _ in range(200):
        holder = notebook = json.loads(sound)
        while True:
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (
                isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.85
            ):
                break
            holder = holder[key]
        holder[key] = random.choice(strays)
        answer = ask(http, random.choice(["sheet", "record"]), notebook)
        statuses.add(200 if answer.is_success else refusal(answer)[0])
    assert {200, 400} <= statuses <= {200, 400, 409, 413}
