import pickle
from collections import Counter
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

from paperfleet import Cell, load_bot
from paperfleet.game.rules import CLASSIC
from paperfleet.notation.reader import read_record
from tests.support.records import refusal

pettingzoo = pytest.importorskip("pettingzoo")

import gymnasium  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402
from gymnasium.wrappers.vector import RecordEpisodeStatistics  # noqa: E402

from paperfleet.study.environment import env, gym_env, vector_env  # noqa: E402

ID = "paperfleet/Battleship-v0"
TINY = {"grid": "3x4", "ships": [{"name": "sub", "length": 2, "shots": 3}]}
DUEL = TINY | {"base": "classic"}


def played(games, number=0):
    return read_record(games.unwrapped.record(number)).game


def first_legal(seen):
    return seen["action_mask"].argmax(axis=-1)


def sub_of(game, agent):
    return "-".join(map(str, game.fleets[agent]["sub"]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"place_ships": True, "opponent": "cadet"}])
def test_the_registered_game_passes_gymnasiums_check(options):
    check_env(gymnasium.make(ID, rules="salvo", **options).unwrapped)


def test_pictures_are_refused_as_stable_baselines_expects():
    with pytest.raises(TypeError, match='"ansi", "human" or None'):
        gym_env(render_mode="rgb_array")


def test_pettingzoo_makes_the_registered_game():
    if not hasattr(pettingzoo, "make"):
        pytest.skip("PettingZoo has a registry from 1.27.")
    assert len(pettingzoo.make("aec", ID, players=3).possible_agents) == 3


@pytest.mark.filterwarnings("error")
def test_gymnasiums_statistics_count_the_registered_games_steps_and_rewards():
    games = RecordEpisodeStatistics(gymnasium.make_vec(ID, 4, rules=DUEL, hit_reward=0.25))
    seen, _ = games.reset(seed=1)
    episodes = 0
    for _ in range(40):
        assert seen in games.observation_space
        seen, _, ended, _, infos = games.step(first_legal(seen))
        for number in np.flatnonzero(ended):
            view = played(games, number).public
            hits = sum(report.count for _, report in view.evidence("player_1"))
            result = 1 if view.winners == ("player_0",) else -1
            assert infos["episode"]["r"][number] == result + hits / 4
            assert infos["episode"]["l"][number] == len(view.evidence("player_1"))
            episodes += 1
    assert episodes > 10


def test_a_seed_repeats_the_games_whatever_came_before():
    def records(games, seed):
        seen, _ = games.reset(seed=seed)
        for _ in range(20):
            seen, *_ = games.step(first_legal(seen))
        return [games.record(number) for number in range(4)]

    games = vector_env(TINY, 3, 4)
    first = records(games, 1)
    assert records(games, 2) != first == records(games, 1)
    assert len(set(first)) == 4


@pytest.mark.parametrize("copy", [True, False])
def test_arrays_are_reused_only_if_asked(copy):
    games = vector_env(num_envs=2, copy=copy)
    before, _ = games.reset(seed=1)
    after, *_ = games.step([0, 0])
    for key, array in after.items():
        assert np.shares_memory(array, before[key]) != copy
        assert array.flags.c_contiguous


@pytest.mark.parametrize("clone", [deepcopy, lambda games: pickle.loads(pickle.dumps(games))])
@pytest.mark.parametrize("opponent", ["random", "cadet", first_legal])
@pytest.mark.parametrize("place_ships", [False, True])
def test_a_copy_plays_on_as_the_original_does(clone, opponent, place_ships):
    def play(games, seen):
        for _ in range(20):
            seen, rewards, *_ = games.step(first_legal(seen))
            yield [array.tolist() for array in (*seen.values(), rewards)], games.record(1)

    games = vector_env(TINY, 3, 2, opponent, place_ships=place_ships)
    games.reset(seed=1)
    seen, *_ = games.step([5, 6])
    assert list(play(clone(games), seen)) == list(play(games, seen))


def test_no_observation_depends_on_a_ship_that_has_not_been_hit():
    def observations(hidden):
        shown = []

        def opponent(seen):
            shown.append(seen["observation"].tolist())
            return first_legal(seen)

        games = vector_env(TINY, 3, 1, opponent)
        fleets = {"player_0": "sub C1-C2", "player_1": "sub C2-C3", "player_2": "sub C3-C4"}
        games.reset(seed=1, options={"fleets": fleets | hidden})
        for action in 0, 12:
            seen, *_ = games.step([action])
        return {"player_0": seen["observation"].tolist(), "player_1": shown[:3]}

    usual = observations({})
    for agent in "player_0", "player_1", "player_2":
        other = observations({agent: "sub B4-C4"})
        assert [viewer for viewer in usual if other[viewer] != usual[viewer]] == (
            [agent] if agent in usual else []
        )


def test_the_random_opponent_calls_every_open_cell_equally_often():
    games = vector_env(TINY | {"shots": 2}, 2, 1000)
    games.reset(seed=1, options={"fleets": {"player_0": "sub C1-C2", "player_1": "sub C3-C4"}})
    games.step(np.full(1000, 5))
    seen, *_ = games.step(np.full(1000, 0))
    calls = (seen["observation"][..., 3] == 2).sum(axis=0).ravel()
    assert calls[[0, 5]].tolist() == [0, 0]
    assert abs(np.delete(calls, [0, 5]) - 200).max() < 50


def test_a_bot_places_and_fires_as_itself(monkeypatch):
    bot = load_bot("admiral", 7)
    monkeypatch.setattr("paperfleet.arena.batch.opponents.load_bot", lambda name, seed: bot)
    game = gym_env("classic", opponent="admiral")
    game.reset(seed=1)
    for action in range(3):
        game.step(action)
    whole = read_record(game.record()).game
    assert whole.fleets["player_1"] == bot.place(CLASSIC)
    again = type(whole).start(CLASSIC, whole.public.players, whole.fleets)
    for move in whole.public.rounds[:-1]:
        again = again.apply(move)
    assert list(whole.public.rounds[-1].shots) == bot.fire(again.view("player_1"))


def test_an_illegal_action_marks_a_random_cell_and_is_reported():
    games = vector_env("paper", 2, 3)
    games.reset(seed=1)
    seen, _, _, _, infos = games.step([144, 0, 0])
    assert infos["illegal_action"].tolist() == [True, False, False]
    seen, _, _, _, infos = games.step([144, 0, 1])
    assert infos["illegal_action"].tolist() == [False, True, False]
    assert seen["observation"][..., 1].sum(axis=(1, 2)).tolist() == [0, 2, 2]
    assert len(played(games).public.rounds[0].shots) == 1


@pytest.mark.parametrize("place_ships", [False, True])
@pytest.mark.parametrize("action", [0, 12])
@pytest.mark.filterwarnings("ignore:The opponent chose outside")
def test_players_that_ignore_the_mask_still_finish_legal_games(action, place_ships):
    def stubborn(seen):
        return np.full(len(seen["action_mask"]), action)

    game = gym_env(TINY, 3, stubborn, place_ships=place_ships, render_mode="ansi")
    game.reset(seed=1)
    steps = []
    while not (steps and steps[-1][2]):
        steps.append(game.step(action))
    assert len(steps) < 30
    assert {"illegal_action": True} in [info for *_, info in steps]
    assert read_record(game.render()).game.public.rounds
    assert refusal(game.step, 0).code == "game_over"


def test_an_opponent_is_warned_of_only_when_it_ignores_the_mask(recwarn):
    games = vector_env("classic", 2, 2, lambda seen: [0, first_legal(seen)[1]])
    games.reset(seed=1)
    games.step([0, 0])
    assert not recwarn
    with pytest.warns(UserWarning, match="The opponent chose outside"):
        games.step([1, 1])


def test_the_mask_for_maskable_ppo_is_the_observations():
    game = gym_env("classic")
    assert "reset()" in refusal(game.action_masks).message
    game.reset(seed=1)
    seen, *_ = game.step(np.int64(3))
    assert np.flatnonzero(~game.action_masks()).tolist() == [3, 100]
    assert (game.action_masks() == seen["action_mask"]).all()


def test_a_learner_places_a_ship_by_its_ends():
    game = gym_env(TINY, place_ships=True)
    game.reset(seed=1)
    seen, *_ = game.step(4)
    assert np.flatnonzero(seen["action_mask"]).tolist() == [0, 1, 5, 8, 9]
    assert seen["observation"][1, 0, :3].tolist() == [0, 1, 0]
    assert "player_0" not in read_record(game.record()).game.fleets
    seen, *_ = game.step(1)
    assert seen["observation"][1, 0, :3].tolist() == [1, 0, 3]
    assert sub_of(read_record(game.record()).game, "player_0") == "A2-B1"


def test_a_learner_that_leaves_no_room_is_dealt_a_fleet():
    rules = {"grid": "2x3", "ships": [{"name": "sub", "length": 2}, {"name": "tug", "length": 3}]}
    game = gym_env(rules, place_ships=True)
    game.reset(seed=1)
    game.step(1)
    seen, *_ = game.step(4)
    assert Counter(seen["observation"][..., 0].ravel().tolist()) == {0: 1, 1: 2, 2: 3}
    assert seen["observation"][0, 0, 2] == 2


def test_chosen_fleets_last_until_the_next_reset():
    games = vector_env(DUEL, 2, 2, "cadet", place_ships=True)
    mine = {"player_0": {"sub": [Cell(2, 0), Cell(2, 1)]}}
    fleets = [mine | {"player_1": "sub A1-A2"}, mine | {"player_1": {"sub": "A2-A3"}}]
    seen, _ = games.reset(seed=1, options={"fleets": fleets})
    for _ in range(10):
        seen, *_ = games.step(first_legal(seen))
        assert [sub_of(played(games, n), "player_1") for n in (0, 1)] == ["A1-A2", "A2-A3"]
        assert sub_of(played(games), "player_0") == "C1-C2"
    games.reset()
    assert "player_0" not in played(games).fleets


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"fleets": {"player_1": "sub A1-A3"}}, "player_1's fleet: The sub at A1-A3"),
        ({"fleets": {"player_1": 5}}, "player_1's fleet: 5 is not a fleet"),
        ({"fleets": {"player_2": "sub A1-A2"}}, "not 'player_2'"),
        ({"fleets": "sub A1-A2"}, "by agent"),
        ({"fleets": [{}]}, "each of the 2 games"),
        ({"fleets": [{}, {"player_0": "sub"}]}, "Game 1: player_0's fleet"),
        ({"fleet": {}}, "not 'fleet'"),
    ],
)
def test_bad_options_are_refused_and_change_nothing(options, says):
    games = vector_env(TINY, 2, 2)
    games.reset(seed=1)
    before = games.record(1)
    assert says in refusal(lambda: games.reset(options=options)).message
    assert games.record(1) == before


@pytest.mark.parametrize(
    ("actions", "says"),
    [([0, 13], "row 1 has 13"), ([-1, 0], "row 0 has -1"), ([0], "(1,)"), ([0.5, 1], "float64")],
)
def test_what_is_no_action_is_refused_and_changes_nothing(actions, says):
    games = vector_env(TINY, 2, 2)
    games.reset(seed=1)
    assert says in refusal(games.step, actions).message
    seen, *_ = games.step([3, 3])
    assert seen["observation"][..., 1].sum() == 2


@pytest.mark.parametrize("action", [13, -1, 3.0, [1, 2], "A1", None])
def test_one_games_bad_action_is_refused_by_its_value(action):
    game = gym_env(TINY)
    game.reset(seed=1)
    assert refusal(game.step, action).message.endswith(f"0 to 12, not {action!r}.")
    assert game.step(np.array([3]))[0]["observation"][..., 1].sum() == 1


@pytest.mark.parametrize(
    ("answer", "says"),
    [(None, "not None"), (([0, 0], None), "not ([0, 0], None)"), ([0, 13], "row 1 has 13")],
)
def test_a_bad_answer_is_blamed_on_the_opponent(answer, says):
    games = vector_env(DUEL, 2, 2, lambda seen: answer)
    games.reset(seed=1)
    message = refusal(games.step, [0, 0]).message
    assert message.startswith("The opponent's actions")
    assert says in message


@pytest.mark.parametrize("make", [gym_env, vector_env])
@pytest.mark.parametrize("seed", [[1, 2], 1.5, -1])
def test_a_bad_seed_is_refused_by_its_value(make, seed):
    assert f"not {seed}" in refusal(lambda: make(TINY).reset(seed=seed)).message


@pytest.mark.parametrize("spelling", [str, Path])
def test_rules_may_be_a_file(tmp_path, spelling):
    (file := tmp_path / "house.toml").write_text('base = "salvo"\ngrid = "8x9"')
    assert gym_env(spelling(file)).action_space.n == 73
    assert env(spelling(file)).action_space("player_0").n == 73


def test_a_step_needs_a_reset_at_first_and_after_a_policy_fails():
    games = vector_env(DUEL, 2, 2, lambda seen: [0])
    assert "reset()" in refusal(games.step, [0, 0]).message
    games.reset(seed=1)
    assert "shape (2,)" in refusal(games.step, [0, 0]).message
    assert "reset()" in refusal(games.step, [1, 1]).message


@pytest.mark.parametrize(
    "settings",
    [
        {"rules": "classic", "players": 3},
        {"rules": None},
        {"players": 2.5},
        {"num_envs": 0},
        {"opponent": "nelson"},
        {"opponent": load_bot("cadet")},
        {"hit_reward": "1"},
    ],
)
def test_bad_settings_are_refused_by_their_value(settings):
    *_, value = settings.values()
    assert str(value)[:12] in refusal(lambda: vector_env(**settings)).message
