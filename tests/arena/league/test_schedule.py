from collections import Counter
from itertools import combinations

import pytest

from paperfleet.arena.entrants import Entrant, Program
from paperfleet.arena.league.games import plan_games
from paperfleet.arena.league.schedule import check_schedule, schedule
from paperfleet.arena.players import Limits
from paperfleet.game.rules import PAPER
from tests.support.records import refusal


def meetings_of(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize("meetings", [1, 4, 5])
def test_duels_are_a_round_robin_with_turns_at_going_first(meetings):
    tables = Counter(schedule(15, 2, meetings, None, 1))
    for a, b in combinations(range(15), 2):
        assert sorted([tables[a, b], tables[b, a]]) == [meetings // 2, (meetings + 1) // 2]
    firsts = Counter(table[0] for table in tables.elements())
    assert max(firsts.values()) - min(firsts.values()) <= 1


@pytest.mark.parametrize(("entrants", "seats"), [(4, 4), (5, 3), (8, 4), (30, 4), (13, 12)])
def test_tables_give_everyone_each_seat_and_each_rival_alike(entrants, seats):
    tables = schedule(entrants, seats, 10, None, 1)
    assert all(len(set(table)) == seats for table in tables)
    seatings = Counter(seating for table in tables for seating in enumerate(table))
    assert (len(seatings), len(set(seatings.values()))) == (entrants * seats, 1)
    met = meetings_of(tables)
    assert len(met) == entrants * (entrants - 1) // 2
    assert max(met.values()) - min(met.values()) <= 3
    assert sum(met.values()) >= 10 * len(met)


@pytest.mark.parametrize(("seats", "budget"), [(2, 300), (2, 3100), (4, 300), (4, 2000)])
def test_a_budget_is_shared_equally_and_joins_everyone_up(seats, budget):
    tables = schedule(300, seats, 10, budget, 1)
    assert budget - 300 < len(tables) <= budget
    assert len(set(Counter(entrant for table in tables for entrant in table).values())) == 1
    joined = {0}
    while more := {each for table in tables if joined & set(table) for each in table} - joined:
        joined |= more
    assert len(joined) == 300


@pytest.mark.parametrize(
    ("league", "code"),
    [
        ((3, 4, 1, None), "too_few_players"),
        ((1000, 2, 10, None), "too_large"),
        ((30, 2, 2, 29), "usage"),
    ],
)
def test_a_league_that_cannot_be_played_is_refused(league, code):
    assert refusal(check_schedule, *league).code == code


def seeds_by_game(contents, seed=1):
    entrants = [Entrant(name, Program(name, content)) for name, content in contents.items()]
    games = plan_games(seed, PAPER, Limits(5), entrants, schedule(len(entrants), 2, 4, None, 1))
    uses = [(seat, purpose) for seat in (0, 1) for purpose in ("bot", "fleet")]
    return [
        ({e.name for e in game.entrants}, {game.seed_for(*use) for use in uses}) for game in games
    ]


def test_no_seed_is_used_twice_and_a_changed_bot_gets_new_ones_in_just_its_games():
    contents = {"a": b"same", "b": b"same", "c": b"old"}
    before = seeds_by_game(contents)
    used = set().union(*(seeds for _, seeds in before))
    assert len(used) == 4 * len(before)
    changed = seeds_by_game(contents | {"c": b"new"})
    for (names, old), (_, new) in zip(before, changed, strict=True):
        assert used.isdisjoint(new) if "c" in names else new == old
    assert all(used.isdisjoint(seeds) for _, seeds in seeds_by_game(contents, seed=2))
