import numpy as np
import pytest

from paperfleet import load_bot
from paperfleet.game.rules import PAPER
from paperfleet.notation.reader import read_record
from tests.support.positions import random_game
from tests.support.records import refusal

conformance = pytest.importorskip("pettingzoo.test")

from paperfleet.study.environment import env, observe  # noqa: E402

TINY = {"grid": "3x4", "ships": [{"name": "sub", "length": 2, "shots": 3}]}
SETTINGS = [
    ("paper", 2),
    ("paper", 4),
    ("classic", 2),
    ("salvo", 2),
    (TINY | {"reports": "count"}, 5),
    (TINY | {"reports": "cell"}, 3),
]


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against dictionary observations
@pytest.mark.parametrize(("rules", "players"), SETTINGS)
def test_it_passes_pettingzoos_own_tests(rules, players):
    conformance.api_test(env(rules, players), num_cycles=300)
    conformance.seed_test(lambda: env(rules, players), num_cycles=50)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_them_with_its_options_too():
    def make():
        return env(TINY, 3, place_ships=True, hit_reward=0.5)

    conformance.api_test(make(), num_cycles=300)
    conformance.seed_test(make, num_cycles=50)


def play_out(game, seed):
    """Cadets play every seat. Returns the total of each agent's rewards."""
    game.reset(seed=seed)
    totals, salvo = dict.fromkeys(game.agents, 0), []
    for agent in game.agent_iter():
        _, reward, ended, _, _ = game.last()
        totals[agent] += reward
        if ended:
            game.step(None)
            continue
        view = game.unwrapped.view(agent)
        if not salvo:
            salvo = [view.rules.grid.index(cell) for cell in load_bot("cadet", seed).fire(view)]
            salvo += [len(view.rules.grid)] * (len(salvo) < view.allowance)
        game.step(salvo.pop(0))
    return totals


def test_a_win_a_tie_and_a_loss_pay_one_nothing_and_minus_one():
    game, sizes = env(TINY, 4, render_mode="ansi"), set()
    for seed in range(60):
        totals = play_out(game, seed)
        winners = read_record(game.render()).game.public.winners
        prize = 1 if len(winners) == 1 else 0
        assert totals == {agent: prize if agent in winners else -1 for agent in totals}
        sizes.add(len(winners))
    assert sizes >= {1, 2}


def test_the_mask_and_the_planes_follow_a_salvo():
    game = env()
    game.reset(seed=1)
    row, col = game.unwrapped.view("player_1").fleet["cruiser"][0]
    action = 12 * row + col
    assert game.observe("player_0")["action_mask"].tolist() == [1] * 144 + [0]
    game.step(action)
    mine, theirs = game.observe("player_0"), game.observe("player_1")
    assert np.flatnonzero(mine["action_mask"] == 0).tolist() == [action]
    assert mine["observation"][row, col, 1:3].tolist() == [1, 6]
    assert not theirs["action_mask"].any()
    assert not theirs["observation"][..., 1:].any()
    game.step(144)
    assert game.agent_selection == "player_1"
    assert game.observe("player_0")["observation"][row, col, 13:19].tolist() == [1, 1, 0, 1, 0, 0]
    assert game.observe("player_1")["observation"][row, col, :9].tolist() == [
        2,
        0,
        7,
        1,
        1,
        0,
        1,
        0,
        0,
    ]


def test_an_observation_shows_no_other_fleet():
    game = env(players=3)
    game.reset(seed=1)
    planes = game.observe("player_1")["observation"]
    own = {cell for line in game.unwrapped.view("player_1").fleet.values() for cell in line}
    assert set(map(tuple, np.argwhere(planes.any(axis=2)).tolist())) == own


def test_an_illegal_action_is_refused_and_changes_nothing():
    game = env()
    game.reset(seed=1)
    assert refusal(game.step, 144).code == "no_shots"
    game.step(0)
    before = game.observe("player_0")["observation"]
    assert refusal(game.step, 0).code == "already_called"
    assert refusal(game.step, 145).code == "off_grid"
    assert (game.observe("player_0")["observation"] == before).all()


def test_impossible_settings_are_refused():
    assert refusal(env, "classic", 3).code == "too_large"
    assert refusal(env, "chess").code == "unreadable"


def test_a_chosen_fleet_is_used_and_the_others_are_dealt_as_ever():
    game = env(TINY)
    game.reset(seed=1)
    dealt = game.unwrapped.view("player_0").fleet
    game.reset(seed=1, options={"fleets": {"player_1": {"sub": "C4-B3"}}})
    assert game.unwrapped.view("player_1").fleet == {"sub": ((1, 2), (2, 3))}
    assert game.unwrapped.view("player_0").fleet == dealt
    with pytest.warns(UserWarning, match="'fleet' is ignored"):
        game.reset(options={"fleet": {}})


def test_agents_place_in_turn_and_see_only_their_own_ships():
    game = env(TINY, 3, place_ships=True)
    game.reset(seed=1, options={"fleets": {"player_1": "sub C1-C2"}})
    game.step(0)
    assert refusal(game.step, 2).code == "bad_placement"
    game.step(1)
    assert game.agent_selection == "player_2"
    seen = [game.observe(agent) for agent in game.agents]
    assert [np.flatnonzero(s["observation"].any(axis=2)).tolist() for s in seen] == [
        [0, 1],
        [8, 9],
        [],
    ]
    assert [s["action_mask"].sum() for s in seen] == [0, 0, 12]


def test_only_hits_on_others_are_rewarded():
    game = env(TINY, 3, hit_reward=0.25)
    fleets = {"player_0": "sub A1-B1", "player_1": "sub A1-A2", "player_2": "sub A1-B2"}
    game.reset(options={"fleets": fleets})
    game.step(0)
    game.step(12)
    assert game.rewards == {"player_0": 0.5, "player_1": 0, "player_2": 0}
    game.step(11)
    assert not any(game.rewards.values())


def test_a_spectators_view_is_no_observation():
    assert refusal(observe, random_game(PAPER, 0, 2).public).code == "usage"
