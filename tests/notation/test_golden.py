"""Short games whose results are worked out from the rules, and a stored record."""

from pathlib import Path

from paperfleet.game.grid import Cell
from paperfleet.notation.reader import read_notes, read_record
from paperfleet.notation.writer import write_record
from tests.support.records import NOTES, refusal, replayed

TINY = """\
Game: paper
Grid: 3x4
Ships: tug (2 cells, 2 shots), raft (1 cell, 1 shot)
Players: Ann, Bo
Fleet Ann: tug A1-B2, raft C4
Fleet Bo: tug A1-A2, raft C4
"""
CLASSIC = "Game: classic\nPlayers: Ann, Bo\n"


def state(record):
    result = replayed(record)
    return result["status"], result["turn"], result["allowance"], result["winners"]


def test_notes_give_the_documented_json():
    assert replayed(NOTES) == {
        "status": "playing",
        "turn": "Green",
        "allowance": 7,
        "winners": [],
        "rounds": [
            {
                "round": 1,
                "player": "Red",
                "shots": ["C3", "C8", "G5", "H1", "L12", "E10", "E11"],
                "hits": {"Green": {"battleship": 1, "cruiser": 2, "destroyer": 1}},
                "sunk": {},
            },
            {
                "round": 2,
                "player": "Blue",
                "shots": ["K9", "L10"],
                "hits": {"Red": {"sub": 2}},
                "sunk": {"Red": ["sub"]},
            },
        ],
    }


def test_a_sunk_ship_takes_its_shots_with_it():
    assert state(TINY + "Round 1: A1, A2") == ("playing", "Bo", 1, [])


def test_the_last_player_afloat_wins():
    assert state(TINY + "Round 1: A1, A2\nRound 2: C4") == ("finished", None, None, ["Ann"])


def test_a_salvo_that_sinks_everyone_is_a_tie():
    game = TINY + "Round 1: A1, C4\nRound 2: A2, B2"
    assert state(game) == ("finished", None, None, ["Ann", "Bo"])


def test_the_same_last_cells_are_a_tie_at_once():
    assert state(TINY + "Round 1: A2, B2") == ("finished", None, None, ["Ann", "Bo"])


def test_notes_say_tie_as_they_cannot_show_it():
    notes = write_record(read_notes(TINY + "Round 1: A2, B2", "Ann"))
    assert notes.endswith("\nTie\n")
    assert state(notes) == ("finished", None, None, ["Ann", "Bo"])


def test_in_classic_each_player_has_their_own_called_cells():
    game = (
        CLASSIC
        + "Round 1: C3\nBo: Hit on my patrol boat\nRound 2: C3\nRound 3: C4\nBo: sunk patrol boat"
    )
    assert [(r["hits"], r["sunk"]) for r in replayed(game)["rounds"]] == [
        ({"Bo": {"patrol boat": 1}}, {}),
        ({}, {}),
        ({"Bo": {"patrol boat": 1}}, {"Bo": ["patrol boat"]}),
    ]


def test_the_one_player_fired_at_need_not_be_named():
    game = CLASSIC + "Round 1: C3\nmiss\nRound 2: C3\nHit on my carrier # lucky"
    assert [r["hits"] for r in replayed(game)["rounds"]] == [{}, {"Ann": {"aircraft carrier": 1}}]


def test_a_report_left_out_is_worked_out_from_a_fleet_or_else_is_no_damage():
    played = replayed(NOTES + "Round 3: A1, A2")["rounds"][2]
    assert played["hits"] == {"Red": {"battleship": 2}}


def test_notes_hold_their_readers_fleet_and_no_other():
    view = read_notes(NOTES, me="red")
    assert (view.me, view.fleet["sub"]) == ("Red", (Cell(10, 8), Cell(11, 9)))
    assert "Fleet Blue" not in write_record(view)
    assert read_notes(NOTES).fleet is None
    assert refusal(read_notes, NOTES, "Mauve").code == "unknown_player"


def test_reading_can_stop_before_a_round():
    assert len(read_record(NOTES, before_round=2).game.public.rounds) == 1


def test_a_record_from_the_first_release_still_opens():
    record = read_record((Path(__file__).parents[1] / "fixtures/record-1.txt").read_bytes())
    view = record.game.public
    assert (view.players, view.winners) == (("Łucja", 'Bo "Fleet", Jr.', "Cy"), ("Łucja",))
    assert (str(view.rules.grid), view.rules.touching, view.rules.shots) == ("5x6", False, 3)
    assert view.damage("Cy") == {"frigate": [1, 1, 3], "rowing boat": [3]}
    assert [record.reveals.state_of(name) for name in record.reveals.seals] == ["verified"]
