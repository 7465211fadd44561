"""Where fleet-admiral hides, what it expects of others, and how its seed varies its hunt."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from paperfleet import load_bot, read_notes
from paperfleet.bots.habits import Aim, spot_of
from paperfleet.bots.hiding import expected_hiding, habits_under
from paperfleet.bots.tactics.seeking import Seeker
from paperfleet.game.engine import Game
from paperfleet.game.fleet import make_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.lines import line_between, lines_of
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.solver.analysis import analyse
from tests.support.positions import house_rules, random_game

every_game = pytest.mark.parametrize("rules", [PAPER, CLASSIC, SALVO], ids=lambda r: r.base)
CELLS = {str(cell): cell for cell in PAPER.grid}


def line(text):
    return line_between(*(CELLS[end] for end in text.split("-")))


def shots_to_sink(name, seed, ships):
    names = (ship.name for ship in CLASSIC.ships)
    fleet = make_fleet(CLASSIC, dict(zip(names, map(line, ships.split()), strict=True)))
    game, bot, shots = Game.start(CLASSIC, ["Bot", "Red"], {"Red": fleet}), load_bot(name, seed), []
    for reply in CLASSIC.grid:
        shots += bot.fire(game.view("Bot"))
        game = game.fire("Bot", shots[-1:])
        if game.public.finished:
            break
        game = game.fire("Red", [reply])
    return shots


@pytest.mark.parametrize(
    ("ends", "spot"),
    [
        ("A1-A3", (0, 0, 0)),
        ("B3-B5", (0, 1, 2)),
        ("J12-L12", (0, 0, 0)),
        ("F5-F7", (0, 3, 3)),
        ("A2-C4", (1, 0, 1)),
        ("A3-C1", (2, 0, 0)),
    ],
)
def test_a_spot_is_the_gaps_to_the_edges(ends, spot):
    assert spot_of(PAPER.grid, line(ends)) == spot


def test_mirror_images_share_a_spot():
    for cells in lines_of(PAPER.grid, 3, diagonals=True):
        flipped = tuple(sorted(Cell(11 - row, col) for row, col in cells))
        turned = tuple(sorted(Cell(col, row) for row, col in cells))
        assert len({spot_of(PAPER.grid, each) for each in (cells, flipped, turned)}) == 1


@every_game
def test_the_table_has_every_spot_of_its_game(rules):
    for ship in rules.ships:
        lines = lines_of(rules.grid, ship.length, rules.diagonals)
        spots = {spot_of(rules.grid, each) for each in lines}
        assert spots == set(habits_under(rules).spots[ship.length])


def test_no_cell_is_a_good_guess_at_its_patrol_boat():
    """At random, a corner holds it half as often as the middle does."""
    boats = (load_bot("fleet-admiral", seed).place(CLASSIC)["patrol boat"] for seed in range(300))
    rings = Counter(min(*cell, 9 - cell.row, 9 - cell.col, 1) for boat in boats for cell in boat)
    assert 0.9 < (rings[0] / 36) / (rings[1] / 64) < 1.4


def test_it_suspects_the_pocket_behind_a_ship():
    expected, lines = expected_hiding(CLASSIC), lines_of(CLASSIC.grid, 2, diagonals=False)
    weights = dict(zip(lines, expected.weights(2, [line("A3-E3")]), strict=True))
    assert weights[line("A1-A2")] > 1.2 * weights[line("J9-J10")]


@every_game
def test_beliefs_differ_by_seed_but_rule_nothing_in_or_out(rules):
    analysis = analyse(random_game(rules, 3, 8).view("Red"), "Blue")
    first, second = (
        Seeker(expected_hiding(rules), habits_under(rules).aim, seed).believe(analysis).shares
        for seed in (1, 2)
    )
    assert np.array_equal(first > 0, analysis.shares > 0)
    assert np.add.reduceat(first, analysis.table.bounds[:-1]) == pytest.approx(1)
    assert not np.allclose(first, second, rtol=0.02)


def test_it_takes_a_certain_hit_whatever_its_whim():
    notes = (
        "Game: classic\nPlayers: Red, Blue\nRound 1: A1\nBlue: hit on my patrol boat\nRound 2: J1\n"
    )
    view = read_notes(notes + "Round 3: B1\nRound 4: J2", "Red")
    for seed in range(5):
        seeker = Seeker(expected_hiding(CLASSIC), Aim(3, 3, refund=1), seed)
        assert str(seeker.shot(analyse(view, "Blue"), Random(0))) == "A2"


def test_its_opening_is_hard_to_guess():
    view = random_game(CLASSIC, 1, 0).view("Red")
    assert len({load_bot("fleet-admiral", seed).fire(view)[0] for seed in range(60)}) > 20


@pytest.mark.slow
def test_a_fleet_that_fools_admiral_does_not_fool_it():
    ships = "A10-E10 J6-J9 H10-J10 D1-F1 F10-G10"
    admiral, fleet_admiral = (
        np.mean([len(shots_to_sink(name, seed, ships)) for seed in range(12)])
        for name in ("admiral", "fleet-admiral")
    )
    assert fleet_admiral < 49 < 53 < admiral


@pytest.mark.parametrize("base", ["classic", "salvo", "paper"])
def test_ships_and_grids_that_the_table_lacks_are_placed_and_sunk(base):
    rules = house_rules("7x15", [9, 6, 1, 1], base=base, diagonals=True, touching=False)
    bots = {name: load_bot("fleet-admiral", seed) for seed, name in enumerate(["Red", "Blue"])}
    fleets = {name: make_fleet(rules, bot.place(rules)) for name, bot in bots.items()}
    game = Game.start(rules, list(bots), fleets)
    while turn := game.public.turn:
        game = game.fire(turn, bots[turn].fire(game.view(turn)))
    assert game.public.winners
