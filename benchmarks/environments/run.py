"""The environments' steps for each second of CPU time, beside OpenSpiel's. Needs open_spiel."""

import sys
import tracemalloc
from functools import partial
from random import Random
from statistics import median
from time import process_time

import numpy as np
import pyspiel

from paperfleet.study.environment import env, gym_env, vector_env

PASSES, SECONDS = 5, 0.3
OPEN_SPIEL = {
    "board_width": 10,
    "board_height": 10,
    "ship_sizes": "[5;4;3;3;2]",
    "ship_values": "[1;1;1;1;1]",
    "num_shots": 100,
    "allow_repeated_shots": False,
}


def open_spiel():
    """Each loop yields how many steps it has just made, and the time that choosing them took."""
    game, rng = pyspiel.load_game("battleship", OPEN_SPIEL), Random(1)
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.information_state_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
        yield state.move_number(), 0


def turn_based():
    game, rng = env("classic"), Random(1)
    game.reset(seed=1)
    while True:
        seen, _, ended, _, _ = game.last()
        game.reset() if ended else game.step(rng.choice(seen["action_mask"].nonzero()[0]))
        yield not ended, 0


def single():
    game, rng = gym_env("classic"), Random(1)
    game.reset(seed=1)
    while True:
        if game.step(rng.choice(game.action_masks().nonzero()[0]))[2]:
            game.reset()
        yield 1, 0


def random_policy():
    """Takes the legal action of highest priority. The priorities are drawn ahead, to be cheap."""
    rng = np.random.default_rng(1)
    priorities = rng.integers(1, 2**15, 2**21, dtype=np.int16)

    def policy(seen):
        masks = seen["action_mask"]
        start = rng.integers(len(priorities) - masks.size)
        weights = masks * priorities[start : start + masks.size].reshape(masks.shape)
        return weights[:, :-1].argmax(axis=1)  # never a short salvo

    return policy


def many(rules, num_envs=1024, copy=False, **settings):
    games, policy = vector_env(rules, num_envs=num_envs, copy=copy, **settings), random_policy()
    seen, _ = games.reset(seed=1)
    ended = np.zeros(num_envs, bool)
    while True:
        start = process_time()
        actions, restarts = policy(seen), int(ended.sum())
        choosing = process_time() - start
        seen, _, ended, _, _ = games.step(actions)
        yield num_envs - restarts, choosing


LOOPS = {
    "OpenSpiel": open_spiel,
    "Classic": partial(many, "classic"),
    "Salvo": partial(many, "salvo"),
    "Paper": partial(many, "paper"),
    "Paper, 4 players": partial(many, "paper", players=4),
    "Classic, `copy=True`": partial(many, "classic", copy=True),
    "Classic, 64 games": partial(many, "classic", 64),
    "Classic, 8,192 games": partial(many, "classic", 8192),
    "Classic, placing ships": partial(many, "classic", place_ships=True),
    "Classic, against a random policy": partial(many, "classic", opponent=random_policy()),
    "Classic, 16 games against cadet": partial(many, "classic", 16, opponent="cadet"),
    "Classic, `gym_env`": single,
    "Classic, `env`": turn_based,
}


def rates(loop):
    """Steps a second: in the environment alone, and with choosing the actions."""
    start, steps, choosing = process_time(), 0, 0
    while (seconds := process_time() - start) < SECONDS:
        more, spent = next(loop)
        steps, choosing = steps + more, choosing + spent
    return steps / (seconds - choosing), steps / seconds


def kilobytes_a_game(rules):
    def allocated(num_envs):
        tracemalloc.start()
        games = vector_env(rules, num_envs=num_envs, copy=False)
        games.reset(seed=1)
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    return (allocated(20_000) - allocated(10_000)) / 10_000 / 1000


def main():
    sys.modules["numba"] = None  # so that no figure can depend on it
    loops = {name: make() for name, make in LOOPS.items()}
    for name, loop in loops.items():
        for _ in range(1 if name == "OpenSpiel" else 300):  # until the games are out of step
            next(loop)
    passes = [{name: rates(loop) for name, loop in loops.items()} for _ in range(PASSES)]
    baseline = median(each["OpenSpiel"][0] for each in passes)
    print("| | Steps a second | Ratio | With choosing | Ratio |\n| --- | --: | --: | --: | --: |")
    for name in loops:
        figures = [median(each[name][column] for each in passes) for column in (0, 1)]
        cells = [f"{float(f'{rate:.3g}'):,.0f} | {rate / baseline:.3g}×" for rate in figures]
        print(f"| {name} | {' | '.join(cells)} |")
    for rules in "classic", "paper":
        print(f"A game of {rules} takes {kilobytes_a_game(rules):.1f} kB.")


if __name__ == "__main__":
    main()
