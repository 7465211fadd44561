from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import make_fleet, random_fleet
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.rules import CLASSIC, PAPER, SALVO, Ship
from paperfleet.notation.cells import read_shots

SMALL = replace(PAPER, grid=Grid(3, 4), ships=(Ship("cruiser", 3, 2), Ship("sub", 2)))


def game_of(rules=SMALL, **drawings):
    """Each fleet is drawn row by row, a ship's cells marked with its first letter."""

    def cells(drawing, ship):
        rows = enumerate(drawing.split())
        return [Cell(r, c) for r, row in rows for c, mark in enumerate(row) if mark == ship[0]]

    fleets = {
        player: make_fleet(rules, {ship.name: cells(drawing, ship.name) for ship in rules.ships})
        for player, drawing in drawings.items()
    }
    return Game.start(rules, list(drawings), fleets)


def after(game, *salvos):
    for salvo in salvos:
        game = game.fire(game.public.turn, read_shots(salvo))
    return game


def test_a_salvo_strikes_everyone_the_shooter_too():
    view = after(game_of(Red="ccc. .... ss..", Blue="c..s .c.s ..c."), "A1 B2").public
    assert view.damage("Red") == {"cruiser": [1], "sub": []}
    assert view.damage("Blue") == {"cruiser": [1, 1], "sub": []}


def test_a_damaged_ship_fires_until_it_sinks():
    game = game_of(Red="ccc. .... ss..", Blue="c..s .c.s ..c.")
    assert after(game, "A1 B2").public.allowance == 3
    assert after(game, "A1 B2 C3").public.allowance == 1


def test_a_player_who_is_out_is_skipped_and_reports_no_more():
    game = game_of(Red="...c ...c ss.c", Blue="ccc. ss.. ....", Green="...c ..sc ..sc")
    view = after(game, "A1 A2 A3", "B1", "B2", "C1").public
    assert (view.standing, view.turn) == (("Red", "Green"), "Green")
    assert list(view.rounds[-1].reports) == ["Red", "Green"]


def test_one_salvo_that_sinks_everyone_left_is_their_tie():
    game = game_of(Red="ccc. ss.. ....", Blue="ccc. .ss. ....")
    assert after(game, "A1 A2 B2", "A3 B1 B3").public.winners == ("Red", "Blue")


def test_those_left_on_the_same_cells_tie_at_once():
    view = after(game_of(Red="ccc. ss.. ....", Blue="ccc. .... ss.."), "B1 B2 C1", "C2").public
    assert (view.winners, view.turn, view.allowance) == (("Red", "Blue"), None, None)


def test_a_resignation_can_leave_a_tie():
    game = game_of(Red="ccc. ss.. ....", Blue="ccc. ss.. ....", Green="...c ...c ss.c")
    assert game.resign("Green").public.winners == ("Red", "Blue")


def test_the_allowance_never_exceeds_the_uncalled_cells():
    rules = replace(SMALL, shots=10)
    game = game_of(rules, Red="ccc. .... ss..", Blue="c..s .c.s ..c.")
    assert after(game, "A1 A2 A3 B1 B2 B3 C3 C4").public.allowance == 4


def test_in_classic_each_player_has_their_own_called_cells():
    rules = replace(CLASSIC, grid=SMALL.grid, ships=SMALL.ships)
    game = after(game_of(rules, Red="ccc. .... ss..", Blue="ss.. .... ccc."), "A1", "A1")
    assert game.public.damage("Red") == {"cruiser": [2], "sub": []}
    with pytest.raises(PaperfleetError, match="A1 was already called in round 1"):
        after(game, "A1")


RULE_SETS = [
    PAPER,
    CLASSIC,
    SALVO,
    SMALL,
    replace(PAPER, grid=Grid(7, 9), touching=False, reports="count"),
    replace(SALVO, grid=Grid(5, 8), diagonals=True, reports="cell"),
]


@given(st.sampled_from(RULE_SETS), st.integers(2, 12), st.integers())
def test_any_game_ends_with_true_reports_and_true_winners(rules, seats, seed):
    rng = Random(seed)
    fleets = {f"P{n}": random_fleet(rules, rng) for n in range(min(seats, rules.max_players))}
    start = game = Game.start(rules, list(fleets), fleets)
    unhit = {name: {cell for line in f.values() for cell in line} for name, f in fleets.items()}
    while not (view := game.public).finished:
        if rng.random() < 0.01:
            game = game.resign(rng.choice(view.standing))
            continue
        shots = rng.sample(view.uncalled(), rng.randint(1, view.allowance))
        game = game.fire(view.turn, shots)
        for name, report in game.public.rounds[-1].reports.items():
            assert report.count == len(unhit[name].intersection(shots))
            unhit[name].difference_update(shots)
            assert (name in game.public.standing) == bool(unhit[name])
    assert len({frozenset(unhit[name]) for name in view.winners}) == 1
    for move in view.moves:
        start = start.apply(move)
    assert start == game


@given(st.sampled_from(RULE_SETS), st.integers())
def test_a_view_holds_one_fleet_at_most(rules, seed):
    rng = Random(seed)
    mine = random_fleet(rules, rng)
    one, other = (
        Game.start(rules, ["Red", "Blue"], {"Red": mine, "Blue": random_fleet(rules, rng)})
        for _ in range(2)
    )
    assert one.view("Red") == other.view("Red")
    assert (one.view("Red").fleet, one.view(None).fleet) == (mine, None)
