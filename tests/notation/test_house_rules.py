import unicodedata
from dataclasses import replace

import pytest

from paperfleet.game.grid import Grid
from paperfleet.game.rules import CLASSIC, PAPER, Ship
from paperfleet.notation.house_rules import MAX_RULES_BYTES, read_rules
from tests.support.records import changed, refusal

RULES = """\
base = "paper"
grid = "10x14"
shots = 3
diagonals = false
touching = false
reports = "count"

[[ships]]
name = "frégate"
length = 3
shots = 2

[[ships]]
name = "rowing boat"
length = 1
"""


def test_every_setting():
    assert read_rules(RULES) == replace(
        PAPER,
        grid=Grid(10, 14),
        ships=(Ship("frégate", 3, 2), Ship("rowing boat", 1, 1)),
        shots=3,
        diagonals=False,
        touching=False,
        reports="count",
    )


def test_what_is_left_out_comes_from_the_base():
    assert read_rules('base = "classic"\ngrid = 8') == replace(CLASSIC, grid=Grid(8, 8))


@pytest.mark.parametrize(
    "typed",
    [
        RULES.replace("\n", "\r\n").encode("utf-16"),
        RULES.replace("\n", "\r").encode("utf-8-sig"),
        RULES.encode("cp1252"),
        unicodedata.normalize("NFD", RULES),
        changed(RULES, 'grid = "10x14"', "Grid\u00a0= “10 × 14”"),
        changed(RULES, "shots = 3", 'shots = "3"').replace("length = 3", 'Length = "3"'),
        RULES.replace("false", '"No"'),
    ],
)
def test_ways_of_typing_and_saving(typed):
    assert read_rules(typed) == read_rules(RULES)


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ('"10x14"', "10x14", "unreadable", 2, "not valid TOML"),
        ('"10x14"', '"30x30"', "too_large", 2, "2 to 26"),
        ('"10x14"', '"2x2"', "bad_rules", None, "doesn't fit"),
        ('"paper"', '"chess"', "unreadable", 1, "chess"),
        ("shots = 3", "shots = true", "bad_rules", 3, "Set shots"),
        ("shots = 3", "shots = 0", "bad_rules", None, "1 to 20 shots"),
        ("diagonals", "diagonal", "bad_rules", 4, 'no setting called "diagonal"'),
        ('"count"', '"loud"', "bad_rules", 6, "Set reports"),
        ("length = 1", "length = 1.5", "bad_rules", 8, "Set ships"),
        ("length = 1", "length = 1\ngrid = 9", "bad_rules", 8, "above the first ship"),
        ("rowing boat", "FRÉGATE", "bad_rules", None, "Two ships"),
        ("length = 1\n", "length =", "unreadable", 15, "not valid TOML"),
    ],
)
def test_refusals(old, new, code, line, words):
    error = refusal(read_rules, changed(RULES, old, new))
    assert (error.code, error.line) == (code, line)
    assert words in error.message


def test_limits():
    assert refusal(read_rules, "# nothing\n").code == "unreadable"
    assert refusal(read_rules, RULES + "#" * MAX_RULES_BYTES).code == "too_large"
    assert refusal(read_rules, "ships = " + "[" * 9000).code == "too_large"
    assert refusal(read_rules, "shots = " + "9" * 9000).code == "unreadable"
    assert refusal(read_rules, '[[ships]]\nname = "tug"\nlength = 1\n' * 17).code == "too_large"
