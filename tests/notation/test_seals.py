import hashlib
from itertools import combinations

import pytest

from paperfleet.game.rules import PAPER
from paperfleet.notation.cells import read_fleet
from paperfleet.notation.reader import read_record
from paperfleet.notation.seals import new_key, read_key, read_seal, seal_of
from paperfleet.notation.verdicts import describe_seals, seals_to_json
from paperfleet.notation.writer import write_sealed_record
from tests.support.records import BLUE_FLEET, RED_FLEET, changed, refusal

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
KEY = "2GEWJ-MDQ2A-N667P-4M3TM"
SEAL = seal_of(read_fleet(PAPER, BLUE_FLEET), KEY)
LETTERS = f"""\
Game: paper
Players: Red, Blue
Seal Blue: {SEAL}
Round 1, Red: B2, G7
Blue: One hit on my battleship
"""
REVEALED = f"{LETTERS}Fleet Blue: {BLUE_FLEET}\nKey Blue: {KEY}\n"


def test_a_seal_is_the_start_of_the_documented_hash():
    message = f"paperfleet seal 1\n{KEY}\n" + "".join(
        f"{ship}\n" for ship in sorted(BLUE_FLEET.split(", "))
    )
    bits = "".join(f"{DIGITS.index(digit):05b}" for digit in SEAL.replace("-", ""))
    assert f"{int(bits[:160], 2):040x}" == hashlib.sha256(message.encode()).hexdigest()[:40]
    assert int(bits, 2) % 32749 == 1


def test_the_order_of_ships_and_ends_does_not_matter():
    backwards = "sub H12-H11, destroyer K7-I5, cruiser A12-A9, battleship F2-B2"
    assert seal_of(read_fleet(PAPER, backwards), KEY.lower()) == SEAL


def test_each_key_is_new_and_hides_the_fleet():
    fleet = read_fleet(PAPER, BLUE_FLEET)
    assert len({seal_of(fleet, new_key()) for _ in range(50)}) == 50


def test_spacing_case_and_look_alikes_are_forgiven():
    typed = SEAL.lower().replace("-", " ").replace("0", "O").replace("1", "l")
    assert read_seal(f"“{typed}”.") == SEAL


@pytest.mark.parametrize(("read", "code"), [(read_seal, SEAL), (read_key, KEY)])
def test_every_slip_of_the_pen_is_caught(read, code):
    code = code.replace("-", "")
    places = range(len(code))
    slips = {code[:i] + new + code[i + 1 :] for i in places for new in (*DIGITS, "", code[i] * 2)}
    slips |= {
        code[:i] + code[j] + code[i + 1 : j] + code[i] + code[j + 1 :]
        for i, j in combinations(places, 2)
    }
    assert {refusal(read, slip).code for slip in slips - {code}} == {"miscopied"}


@pytest.mark.parametrize(
    ("record", "state", "words"),
    [
        (LETTERS, "sealed", "still sealed"),
        (f"{LETTERS}Fleet Blue: {BLUE_FLEET}", "no_key", "Add their key"),
        (REVEALED, "verified", "every report of theirs is true"),
    ],
)
def test_how_far_a_seal_is_opened(record, state, words):
    read = read_record(record)
    assert seals_to_json(read) == {"seals": {"Blue": {"state": state, "unreported": []}}}
    red, blue = describe_seals(read)
    assert "Red has no seal" in red
    assert words in blue


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("sub H11-H12", "sub G11-G12", "broken_seal", 6),
        (KEY, "WRWP8-9XV5V-7P871-2FMR7", "broken_seal", 6),
        (KEY, KEY.replace("2GE", "2EG"), "miscopied", 7),
        (SEAL, SEAL[:-1], "miscopied", 3),
        (SEAL, KEY, "miscopied", 3),
        (f"Seal Blue: {SEAL}", "", "unreadable", 7),
        (f"Seal Blue: {SEAL}", f"Seal Blue: {SEAL}\nSeal Red: {SEAL}", "broken_seal", 4),
        ("One hit on my battleship", "No damage", "wrong_report", 5),
    ],
)
def test_cheating_and_miscopying_are_told_apart(old, new, code, line):
    error = refusal(read_record, changed(REVEALED, old, new))
    assert (error.code, error.line) == (code, line)


def test_damage_that_was_never_reported_is_not_passed_as_true():
    read = read_record(changed(REVEALED, "Blue: One hit on my battleship\n", ""))
    assert seals_to_json(read)["seals"]["Blue"]["unreported"] == [1]
    assert "no report of the damage that it took in round 1" in describe_seals(read)[1]


def test_a_seal_above_the_header_is_not_lost_as_a_title():
    record = f"Seal Blue: {SEAL}\n" + changed(REVEALED, f"Seal Blue: {SEAL}\n", "")
    assert read_record(record).reveals.state_of("Blue") == "verified"


def test_play_after_a_tie_that_the_seals_hid_does_not_count():
    twin = changed(BLUE_FLEET, "B2-F2", "C2-G2")
    record = f"{REVEALED}Fleet Red: {twin}\nRound 2: G2\nRound 3: A1\n"
    read = read_record(record)
    assert (read.game.public.winners, read.ignored_from) == (("Red", "Blue"), 10)
    assert "tied before line 10" in describe_seals(read)[-1]


def test_seals_and_keys_are_written_back():
    read = read_record(f"{REVEALED}Fleet Red: {RED_FLEET}")
    assert read_record(write_sealed_record(read.game.public, read.reveals)).reveals == read.reveals
