"""The starters in JavaScript and Java, in the sandbox where there is one."""

from pathlib import Path

import pytest

from paperfleet.arena.league.checking import try_out
from paperfleet.arena.processes.sandbox import why_no_sandbox
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from tests.support.league import faults_of, player_of
from tests.support.programs import require

EXAMPLES = Path(__file__).parents[2] / "examples"
RUNTIMES = {"mybot.js": ("node", "nodejs"), "MyBot.java": ("javac", "default-jdk-headless")}


def starter(name):
    program, package = RUNTIMES[name]
    require(program, f"apt install {package}")
    return EXAMPLES / name


@pytest.mark.parametrize("name", RUNTIMES)
def test_a_starter_plays_every_game_and_repeats_itself(not_quick, name):
    with player_of(starter(name), sandbox=not why_no_sandbox()) as player:
        for rules, seats in (PAPER, 4), (CLASSIC, 2), (SALVO, 2):
            first, again = (list(try_out("ada", player, rules, seats, 2)) for _ in range(2))
            assert [played.faults for played in first] == [(), ()]
            assert first == again


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"),
    [
        ("mybot.js", "message.fleet", "message.flet", "crashed at line 15: TypeError: Cannot"),
        (
            "MyBot.java",
            "Random random",
            "Randm random",
            "compile: MyBot.java:7: error: cannot find",
        ),
    ],
)
def test_a_slip_is_reported_with_its_line(tmp_path, name, right, wrong, words):
    (tmp_path / name).write_text(starter(name).read_text().replace(right, wrong))
    (fault,) = faults_of(tmp_path / name)
    assert words in fault


def test_a_script_may_be_a_module_saved_by_notepad(tmp_path):
    source = starter("mybot.js").read_text().replace('require("node:readline")', "readline")
    source = f'import readline from "node:readline";\n{source}'
    (tmp_path / "ada.js").write_text(source, encoding="utf-16", newline="\r\n")
    assert faults_of(tmp_path / "ada.js") == []
