"""The batched rules are a second statement, so every game is played again in `env`."""

import zlib
from collections import Counter
from random import Random

import numpy as np
import pytest

from paperfleet import PaperfleetError
from paperfleet.notation.house_rules import rules_from_json
from paperfleet.notation.reader import read_record

pytest.importorskip("pettingzoo")

from paperfleet.study.environment import env, vector_env


def ships(*lengths, shots=1):
    return [
        {"name": f"ship {number}", "length": length, "shots": shots}
        for number, length in enumerate(lengths, 1)
    ]


def house_rules(rng):
    """Small grids, where ties, sinkings at one blow and running out of cells are common."""
    while True:
        rules = {
            "base": rng.choice(["paper", "paper", "classic", "salvo"]),
            "grid": f"{rng.randint(2, 5)}x{rng.randint(2, 5)}",
            "ships": [
                ship | {"shots": rng.randint(1, 4)}
                for ship in ships(*(rng.randint(1, 3) for _ in range(rng.randint(1, 3))))
            ],
            "diagonals": rng.random() < 0.5,
            "touching": rng.random() < 0.7,
            "reports": rng.choice(["ship", "count", "cell"]),
        } | rng.choice([{}, {}, {"shots": rng.randint(1, 6)}])
        try:
            rules_from_json(rules)
        except PaperfleetError:
            continue
        return rules, rng.choice([2, 2, 3, 4, 12]) if rules["base"] == "paper" else 2


def as_bytes(seen):
    return tuple((seen[key].dtype, seen[key].shape, seen[key].tobytes()) for key in sorted(seen))


def row(seen, number):
    return {key: rows[number] for key, rows in seen.items()}


def choose(seen):
    """A legal action that depends on every byte seen. One in five ends a salvo, if it may."""
    rng = Random(zlib.crc32(seen["observation"].tobytes() + seen["action_mask"].tobytes()))
    legal = np.flatnonzero(seen["action_mask"]).tolist() or [-1]
    return legal[-1] if rng.random() < 0.2 else rng.choice(legal)


def choose_all(seen):
    return [choose(row(seen, number)) for number in range(len(seen["action_mask"]))]


def episodes(games, seed, count):
    """Yields a record, and what the learner was given at each step, for `count` games a row."""
    seen, _ = games.reset(seed=seed)
    steps = [[(as_bytes(row(seen, n)), 0, False)] for n in range(games.num_envs)]
    finished = np.zeros(games.num_envs)
    while finished.min() < count:
        seen, rewards, ended, cut, infos = games.step(choose_all(seen))
        assert not cut.any()
        assert not infos
        for n in range(games.num_envs):
            steps[n].append((as_bytes(row(seen, n)), rewards[n], ended[n]))
            if ended[n]:
                if finished[n] < count:
                    yield games.unwrapped.record(n), steps[n]
                steps[n] = []
        finished += ended


def replay(game, record, steps, shown=None, placed=()):
    """Others do as recorded, or, given what a policy was `shown`, choose again as it did."""
    played = read_record(record).game
    grid = played.public.rules.grid
    game.reset(options={"fleets": {a: f for a, f in played.fleets.items() if a not in placed}})
    salvo = []
    for expected in steps:
        while (agent := game.agent_selection) != "player_0":
            if game.terminations[agent]:
                game.step(None)
            elif shown is not None:
                seen = game.observe(agent)
                assert as_bytes(seen) in shown
                game.step(choose(seen))
            else:
                if not salvo:
                    view = game.unwrapped.view(agent)
                    salvo = [grid.index(c) for c in played.public.rounds[len(view.rounds)].shots]
                    salvo += [len(grid)] * (len(salvo) < view.allowance)
                game.step(salvo.pop(0))
        seen, reward, ended, _, _ = game.last()
        assert (as_bytes(seen), reward, ended) == expected
        if not ended:
            game.step(choose(seen))
    assert ended
    assert game.render() == record
    return played.public


def compare(rules, players, seed, opponent="random", num_envs=3, count=2, **options):
    """Returns the engine's last view of each game."""
    shown, placed = None, ["player_0"] if options.get("place_ships") else []
    if opponent == "policy":
        shown, placed = set(), placed and [f"player_{seat}" for seat in range(players)]

        def opponent(seen):
            shown.update(as_bytes(row(seen, n)) for n in range(len(seen["action_mask"])))
            return choose_all(seen)

    games = vector_env(rules, players, num_envs, opponent, copy=False, **options)
    game = env(rules, players, "ansi", **options)
    return [replay(game, *episode, shown, placed) for episode in episodes(games, seed, count)]


@pytest.mark.parametrize(
    ("rules", "players"), [("classic", 2), ("salvo", 2), ("paper", 2), ("paper", 4)]
)
def test_the_standard_games_agree(rules, players):
    assert len(compare(rules, players, seed=1, num_envs=2)) == 4


def ending(view):
    if not view.finished:
        return "out while others play on"
    if len(view.winners) == 1:
        return "won" if view.winners == ("player_0",) else "lost"
    return "tied by overlapping" if view.standing else "tied by one salvo"


@pytest.mark.parametrize("opponent", ["random", "policy"])
@pytest.mark.slow
def test_house_rules_agree_in_every_kind_of_ending(opponent):
    endings = Counter()
    for seed in range(40):
        rules, players = house_rules(Random(seed))
        endings.update(map(ending, compare(rules, players, seed, opponent, hit_reward=0.1)))
    assert len(endings) == 5, endings


def test_a_bots_games_agree():
    for seed in range(8):
        assert compare(*house_rules(Random(seed)), seed, "cadet")


@pytest.mark.parametrize("opponent", ["random", "policy"])
def test_games_in_which_agents_place_their_ships_agree(opponent):
    rules = {"grid": "5x6", "ships": ships(3, 1, 2, shots=2), "touching": False}
    assert compare(rules, 3, 1, opponent, place_ships=True)


def test_the_largest_salvo_on_the_largest_grid_agrees():
    rules = {"grid": "26x26", "ships": ships(*[9] * 16, shots=20)}
    (view,) = compare(rules, 2, 1, num_envs=1, count=1)
    assert max(len(played.shots) for played in view.rounds) == 320
