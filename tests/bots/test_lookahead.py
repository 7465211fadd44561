"""Fleet-admiral's salvo: its forecast of the reports, and what it does with that."""

from collections import Counter
from dataclasses import replace
from math import log
from random import Random
from statistics import fmean

import numpy as np
import pytest

from paperfleet import load_bot, solve
from paperfleet.bots.seat import Seat
from paperfleet.bots.tactics import lookahead
from paperfleet.bots.tactics.beliefs import analyse_opponents
from paperfleet.bots.tactics.forecast import Forecast
from paperfleet.bots.tactics.valuation import value_position
from paperfleet.game.rules import PAPER, SALVO
from tests.support.positions import house_rules, random_game

THREE = ("Red", "Blue", "Green")


def chosen(view, seed=1):
    """With the plain odds as beliefs, so that a change of prior changes nothing here."""
    return lookahead.choose_salvo(Seat.of(view), analyse_opponents(view), Random(seed))


@pytest.mark.parametrize("seed", range(4))
def test_the_forecast_agrees_with_counting_the_hits_on_every_placement(seed):
    rules = house_rules("5x4", [4, 2, 1], base="paper", diagonals=True)
    view = random_game(rules, seed, seed % 3, THREE).view("Red")
    targets = list(analyse_opponents(view).values())
    table, fleets = targets[0].table, [target.shares for target in targets]
    forecast, salvo = Forecast(table, fleets), set()
    for shot in Random(seed).sample(view.uncalled(), 5):
        counted = np.zeros((6, 5, 21))
        for fleet, shares in enumerate(fleets):
            for row, share in enumerate(shares):
                for column, more in enumerate([*({cell} for cell in rules.grid), set()]):
                    hits = len((salvo | more).intersection(table.line(row)))
                    counted[3 * fleet + table.ship[row], hits, column] += share
        columns = [*(rules.grid.index(cell) for cell in view.uncalled() if cell not in salvo), -1]
        assert forecast.reports()[..., columns] == pytest.approx(counted[..., columns], abs=1e-8)
        salvo.add(shot)
        forecast.add(rules.grid.index(shot))


def test_a_ships_entropy_is_the_log_of_its_equally_likely_places():
    (target,) = analyse_opponents(random_game(house_rules("4x4", [3]), 0, 0).view("Red")).values()
    assert Forecast(target.table, [target.shares]).entropy == pytest.approx([log(16)])


def expected_information(view, salvo):
    """The entropy of each ship's report, summed over Blue's ships."""
    analysis, reports = analyse_opponents(view)["Blue"], Counter()
    for row in analysis.shares.nonzero()[0]:
        hits = len(set(salvo).intersection(analysis.table.line(row)))
        reports[analysis.table.ship[row], hits] += analysis.shares[row]
    return -sum(chance * log(chance) for chance in reports.values())


def test_a_salvo_reveals_more_of_the_opponent_than_admirals():
    views = [random_game(SALVO, seed, 4).view("Red") for seed in range(10)]
    ours, admirals = (
        fmean(expected_information(view, fire(view)) for view in views)
        for fire in (chosen, load_bot("admiral", 1).fire)
    )
    assert ours > 1.1 * admirals


def test_a_salvo_reveals_less_of_the_shooter_for_minding_it(monkeypatch):
    def log_of_own_layouts():
        games = [random_game(PAPER, seed, 4) for seed in range(10)]
        after = [game.fire("Red", chosen(game.view("Red"))) for game in games]
        return fmean(log(solve(game.public, "Red").layouts) for game in after)

    minding = log_of_own_layouts()
    monkeypatch.setattr(lookahead, "_DUEL", replace(lookahead._DUEL, secrecy=0))
    assert minding > log_of_own_layouts() + 0.1


def test_the_hunt_for_a_ship_of_two_favours_one_colour():
    game = random_game(house_rules("10x10", [2], shots=5), 3, 0)
    colours = Counter()
    while not game.view("Red").damage("Blue")["ship 1"]:
        salvo = chosen(game.view("Red"))
        colours.update(sum(cell) % 2 for cell in salvo)
        game = game.fire("Red", salvo)
        game = game.fire("Blue", Seat.of(game.view("Blue")).safe_cells[:1])
    assert colours.total() >= 20
    assert max(colours.values()) > 0.9 * colours.total()


@pytest.mark.parametrize(("base", "players"), [("salvo", THREE[:2]), ("paper", THREE)])
@pytest.mark.slow
def test_a_certain_win_is_always_taken(base, players):
    rules, chances = house_rules("5x5", [3, 2], base=base, shots=5), 0
    for seed in range(40):
        game = random_game(rules, seed, 0, players)
        while turn := game.public.turn:
            view = game.view(turn)
            odds = [solve(view, player).cells for player in view.opponents]
            possible = {cell for cell in view.uncalled() if any(o[str(cell)] for o in odds)}
            survives = not rules.shared_grid or not possible.issuperset(game.unhit[turn])
            game = game.fire(turn, chosen(view))
            if len(possible) <= view.allowance and survives:
                chances += 1
                assert game.public.winners == (turn,)
    assert chances


@pytest.mark.parametrize(
    "rules",
    [
        replace(SALVO, reports="count"),
        replace(SALVO, reports="cell"),
        house_rules("26x26", [26, 1, *[2] * 6], shots=20),
    ],
    ids=["count", "cell", "huge"],
)
def test_it_chooses_as_admiral_where_it_cannot_forecast(rules):
    view = random_game(rules, 1, 0).view("Red")
    assert chosen(view) == value_position(Seat.of(view), analyse_opponents(view), Random(1)).salvo
