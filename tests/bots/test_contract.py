"""What every built-in bot promises: legal moves that follow from the seed and the view."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from paperfleet import PaperfleetError, load_bot, read_notes
from paperfleet.bots import BUILT_IN_BOTS
from paperfleet.game.engine import Game
from paperfleet.game.fleet import make_fleet
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.notation.writer import write_record
from tests.support.positions import house_rules, random_game
from tests.support.records import NOTES, refusal

every_bot = pytest.mark.parametrize("name", BUILT_IN_BOTS)


@st.composite
def small_rules(draw):
    try:
        return house_rules(
            f"{draw(st.integers(2, 6))}x{draw(st.integers(2, 6))}",
            draw(st.lists(st.integers(1, 3), min_size=1, max_size=3)),
            base=draw(st.sampled_from(["paper", "classic"])),
            shots=draw(st.sampled_from([None, 1, 3, 20])),
            diagonals=draw(st.booleans()),
            touching=draw(st.booleans()),
            reports=draw(st.sampled_from(["ship", "count", "cell"])),
        )
    except PaperfleetError:
        reject()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=100)
@given(small_rules(), st.permutations(BUILT_IN_BOTS), st.integers(0, 999))
@pytest.mark.slow
def test_whole_games_are_legal_under_any_house_rules(rules, names, seed):
    bots = {name: load_bot(name, seed + i) for i, name in enumerate(names[: rules.max_players])}
    fleets = {name: bot.place(rules) for name, bot in bots.items()}
    assert all(make_fleet(rules, fleet) == fleet for fleet in fleets.values())
    game = Game.start(rules, list(bots), fleets)
    while turn := game.public.turn:
        game = game.fire(turn, bots[turn].fire(game.view(turn)))
    assert game.public.winners


@every_bot
def test_a_fleet_that_fills_the_grid_is_placed(name):
    rules = house_rules("5x5", [5, 5, 5, 5, 3, 2])
    fleet = load_bot(name, 1).place(rules)
    assert make_fleet(rules, fleet) == fleet


@every_bot
@pytest.mark.parametrize("rules", [PAPER, CLASSIC, SALVO], ids=lambda rules: rules.base)
def test_a_new_bot_reading_the_notes_makes_the_same_move(name, rules):
    veteran = load_bot(name, 5)
    for rounds in 0, 2, 6:
        view = random_game(rules, 1, rounds).view("Red")
        assert veteran.fire(view) == load_bot(name, 5).fire(read_notes(write_record(view), "Red"))


@every_bot
def test_the_seed_varies_the_play(name):
    view = random_game(CLASSIC, 1, 0).view("Red")
    assert len({load_bot(name, seed).fire(view)[0] for seed in range(12)}) > 1
    assert load_bot(name).place(PAPER) != load_bot(name).place(PAPER)


def run_python(script, **env):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, input=NOTES, text=True, env=os.environ | env)


def test_moves_do_not_depend_on_hash_randomisation():
    script = f"""
import sys, paperfleet
view = paperfleet.read_notes(sys.stdin.read(), "Red")
for name in {BUILT_IN_BOTS}:
    bot = paperfleet.load_bot(name, 3)
    print(bot.place(view.rules), bot.fire(view))
"""
    assert run_python(script, PYTHONHASHSEED="1") == run_python(script, PYTHONHASHSEED="2")


def test_placing_loads_neither_numpy_nor_the_engine():
    script = f"""
import sys, paperfleet.bots, paperfleet.game.rules
for name in {BUILT_IN_BOTS}:
    paperfleet.bots.load_bot(name).place(paperfleet.game.rules.PAPER)
print(*sys.modules)
"""
    assert {"numpy", "numba", "paperfleet.game.engine"}.isdisjoint(run_python(script).split())


@every_bot
def test_a_bot_plans_out_of_turn_and_for_a_spectator(name):
    for me, shots in ("Red", 6), ("Green", 7), (None, 7):
        assert len(load_bot(name, 1).fire(read_notes(NOTES, me))) == shots


@every_bot
def test_a_bot_that_cannot_fire_says_why(name):
    fire = load_bot(name, 1).fire
    assert refusal(fire, read_notes(NOTES, "Blue")).code == "already_out"
    assert refusal(fire, read_notes(NOTES + "Green resigns", "Red")).code == "game_over"


@pytest.mark.parametrize("name", ["", "commodore", "examples/mybot.py:MyBot", "os:system"])
def test_only_built_in_names_load(name):
    error = refusal(load_bot, name)
    assert error.code == "unknown_bot"
    assert "cadet, captain, admiral or fleet-admiral" in error.message
