"""The script that makes fleet-admiral's table must simulate the bot as it really is."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SAME_GAMES = """
from types import SimpleNamespace

import numpy as np
from benchmarks.bots.tricks import real_cost, stand_in
from paperfleet import load_bot
from paperfleet.bots.hiding import expected_hiding, habits_under
from paperfleet.bots.tactics.seeking import Seeker
from paperfleet.game.rules import CLASSIC
from scripts.self_play.simulator import Simulator

simulator, spots, hider, aim = stand_in(Simulator(CLASSIC), "fleet-admiral")
own = habits_under(CLASSIC).own
for seed in range(40):
    bot = load_bot("fleet-admiral", seed)
    luck = bot.rng()
    same_luck = SimpleNamespace(random=lambda shape: np.array([[luck.random() for _ in range(5)]]))
    (dealt,) = simulator.deal(simulator.weights(spots, own), own, 1, same_luck)
    assert simulator.fleet(dealt) == bot.place(CLASSIC), seed
for seed in range(GAMES):
    fleet = load_bot("fleet-admiral", seed).place(CLASSIC)
    noise = Seeker(expected_hiding(CLASSIC), aim, seed).noise(simulator.table)
    beliefs = simulator.weights(spots, hider), hider, aim
    (shots,) = simulator.play_with([simulator.rows(fleet)], *beliefs, *noise, np.zeros((1, 2), int))
    print(int(shots), real_cost(CLASSIC, lambda seed: load_bot("fleet-admiral", seed), fleet, seed))
"""


@pytest.mark.slow
def test_the_simulator_places_as_the_bot_does_and_needs_the_same_shots():
    printed = subprocess.check_output(
        [sys.executable, "-c", SAME_GAMES.replace("GAMES", "8")],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},  # quicker than compiling
        text=True,
    )
    simulated, real = zip(*map(str.split, printed.splitlines()), strict=True)
    assert len(real) == 8
    assert simulated == real
