"""Small seeded matches that catch a collapse. benchmarks/bots measures the real figures."""

import pytest

from paperfleet.arena.entrants import read_entrants
from paperfleet.arena.match import Match, play_games
from paperfleet.arena.scores import standings
from paperfleet.game.rules import CLASSIC, PAPER, SALVO


def score(rules, bots, games, fleets):
    match = Match(rules, read_entrants(bots), games, fleets=fleets)
    first = standings(match, play_games(match, range(1, games + 1)))[0]
    assert not first.faults
    return first.score


@pytest.mark.parametrize(
    ("rules", "bots", "games"),
    [(PAPER, ["admiral", "captain"], 50), (SALVO, ["captain", "cadet"], 10)],
)
@pytest.mark.slow
def test_each_bot_beats_the_one_below_by_aim_alone(rules, bots, games):
    assert score(rules, bots, games, "random").low > 0.55


@pytest.mark.slow
def test_fleet_admiral_beats_admiral_in_paper_by_aim_alone():
    assert score(PAPER, ["fleet-admiral", "admiral"], 40, "random").mean > 0.5


@pytest.mark.parametrize(("fleets", "most"), [("random", 47), ("edges", 50), ("touching", 47)])
def test_admiral_sinks_a_classic_fleet_quickly(fleets, most):
    assert score(CLASSIC, ["admiral"], 25, fleets).mean < most


def test_cadet_is_slow_but_better_than_blind_chance():
    assert 58 < score(CLASSIC, ["cadet"], 25, "random").mean < 85  # chance takes 95
