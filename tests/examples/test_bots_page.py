import re
from pathlib import Path

import pytest

from paperfleet.game.rules import PAPER
from tests.support.positions import random_game

PAGE = Path(__file__).parents[2] / "docs" / "bots.md"
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


def run(containing):
    (block,) = (block for block in BLOCKS if containing in block)
    exec(block, names := {})
    return names


def test_the_first_example_fires_a_new_cell():
    names = run("load_bot")
    assert names["salvo"][0] in names["view"].uncalled()


def test_the_smallest_bot_fires_legally():
    game = random_game(PAPER, 0, 2)
    salvo = run("class MyBot")["MyBot"](1).fire(game.view("Red"))
    assert len(game.fire("Red", salvo).public.rounds) == 3


def test_the_environments_loop_ends_the_game():
    pytest.importorskip("pettingzoo")
    assert run("agent_iter")["game"].unwrapped.view("player_0").finished
