import re
from pathlib import Path

import pytest

from paperfleet.game.rules import PAPER
from tests.support.positions import random_game

DOCS = Path(__file__).parents[2] / "docs"
PAGES = "".join((DOCS / page).read_text("utf-8") for page in ("bots.md", "environments.md"))
BLOCKS = re.findall(r"```python\n(.*?)```", PAGES, re.DOTALL)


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


def test_the_examples_of_many_games_play_them():
    pytest.importorskip("pettingzoo")
    assert "Round 20" in run("record(0)")["games"].record(0)
    assert run("opponent=policy")["seen"]["observation"][:, 0, 0, 1].all()


def test_the_wrapper_for_rllib_forgives_an_empty_salvo():
    pytest.importorskip("pettingzoo")
    from paperfleet.study.environment import env

    game = run("class Forgiving")["Forgiving"](env("classic"))
    game.reset(seed=1)
    game.step(100)
    assert game.agent_selection == "player_1"
