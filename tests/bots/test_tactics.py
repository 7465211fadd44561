"""What captain and admiral do in positions whose right move is known."""

from collections import Counter
from itertools import product
from math import log, prod
from statistics import fmean

import numpy as np
import pytest

from paperfleet import load_bot, read_notes, solve
from paperfleet.bots.placing import seclusion
from paperfleet.bots.tactics.beliefs import allow_for_hiding, by_cell, seclusion_by_row
from paperfleet.bots.tactics.inference import _reweigh, infer_fleet, shooting_habits
from paperfleet.bots.tactics.single_shot import _pin_down
from paperfleet.game.engine import Game
from paperfleet.game.lines import lines_of
from paperfleet.game.rules import CLASSIC, PAPER
from paperfleet.notation.cells import read_shots
from paperfleet.notation.writer import write_record
from paperfleet.solver.analysis import analyse, analyse_facts
from paperfleet.solver.placements import placements_of
from tests.support.positions import house_rules, random_game


def duel(my_fleet, rounds):
    """Red's notes of a small game on a shared grid, with three shots a turn."""
    rules = house_rules("4x4", [3, 2], base="paper", shots=3)
    header = write_record(Game.start(rules, ["Red", "Blue"], {}).public)
    return read_notes(f"{header}Fleet Red: {my_fleet}\n{rounds}", "Red")


def fired(name, view):
    return set(map(str, load_bot(name, 1).fire(view)))


@pytest.mark.parametrize("rounds", [0, 4, 8])
def test_captain_fires_at_the_likeliest_cells_that_are_not_its_own(rounds):
    view = random_game(PAPER, 2, rounds, ("Red", "Blue", "Green", "Gold")).view("Red")
    odds = [solve(view, player).cells for player in view.opponents]
    own = {cell for line in view.fleet.values() for cell in line}
    worth = {c: sum(o[str(c)] for o in odds) for c in view.uncalled() if c not in own}
    best = sorted(worth.values(), reverse=True)[: view.allowance]
    assert [worth[cell] for cell in load_bot("captain", 1).fire(view)] == pytest.approx(best)


# Blue's long ship is sunk, and the short one has A1 left: A3 and B2 are water.
BLUE_HAS_A1_LEFT = """
Round 1: D1 D2 D3
Blue: three hits on my ship 1
Round 2: A3 B2
Round 3: A2
Blue: one hit on my ship 2
Round 4: {}
"""


@pytest.mark.parametrize("name", ["captain", "admiral", "fleet-admiral"])
def test_a_bot_wins_through_its_own_ship(name):
    view = duel("ship 1 A1-C1, ship 2 C3-C4", BLUE_HAS_A1_LEFT.format("D4"))
    assert fired(name, view) == {"A1"}


@pytest.mark.parametrize("name", ["captain", "admiral", "fleet-admiral"])
def test_a_bot_never_sinks_its_own_last_cell_while_it_has_a_choice(name):
    rounds = "Round 1: D1 D2 D3\nBlue: three hits on my ship 1\nRound 2: A1"
    rounds += "\nBlue: one hit on my ship 2"
    view = duel("ship 1 D1-D3, ship 2 A1-A2", rounds)  # Blue's last cell is A2 or B1
    assert fired(name, view) == {"B1"}


def test_admiral_covers_every_ending_where_captain_spares_its_ship():
    rounds = "Round 1: D1 D2 D3\nBlue: three hits on my ship 1\nRound 2: A1"
    rounds += "\nBlue: one hit on my ship 2"
    view = duel("ship 1 A2-A4, ship 2 C3-C4", rounds)
    assert fired("captain", view) == {"B1"}
    assert fired("admiral", view) == fired("fleet-admiral", view) == {"A2", "B1"}


def odds_on_the_true_cells(shooter, seed):
    """The odds on Blue's unhit cells: by the reports alone, and with Blue's shots read."""
    game = random_game(PAPER, seed, 0)
    while len(game.public.rounds) < 6:
        view = game.view(game.public.turn)
        game = game.fire(view.me, shooter(view))
    view = game.view("Red")
    analysis = analyse(view, "Blue")
    table, uncalled = analysis.table, np.array([cell not in view.called() for cell in PAPER.grid])
    read = infer_fleet(table, analysis.shares, shooting_habits(table, view)["Blue"], uncalled)
    cells = [PAPER.grid.index(cell) for cell in game.unhit["Blue"]]
    return analysis.cells[cells].sum(), by_cell(table, read)[cells].sum()


def test_admiral_reads_a_thorough_shooter():
    plain, read = np.mean(
        [odds_on_the_true_cells(load_bot("captain", s).fire, s) for s in range(12)], 0
    )
    assert read > 1.2 * plain


def test_admiral_is_not_fooled_by_a_random_shooter():
    def scatter(view):
        return load_bot("cadet", str(view.fleet)).rng(view).sample(view.uncalled(), view.allowance)

    for seed in range(12):
        plain, read = odds_on_the_true_cells(scatter, seed)
        assert read == pytest.approx(plain, rel=0.15)


def test_one_ship_is_enough_to_explain_a_cell():
    analysis = analyse_facts(house_rules("4x4", [3, 2]), [], {})
    table, odds = analysis.table, np.ones(16)
    odds[5] = 50
    exact, total = np.zeros(len(table.ship)), 0
    for pair in product(*(range(span.start, span.stop) for span in table.spans)):
        weight = prod(analysis.shares[list(pair)]) * (50 if 5 in table.cells[list(pair)] else 1)
        exact[list(pair)] += weight
        total += weight
    shares, fit = _reweigh(table, analysis.shares, odds)
    assert shares == pytest.approx(exact / total, rel=1e-3)
    assert fit == pytest.approx(log(total), rel=1e-3)


def test_a_wounded_ship_is_pinned_down_by_the_cheapest_misses():
    either_end = np.array([[0, 1], [1, 2]])
    assert _pin_down(either_end, np.array([0.4, 0.6]), np.array([1.0, 0, 1])) == 2
    assert _pin_down(either_end, np.array([0.4, 0.6]), np.array([0.5, 0, 1])) == 0


def test_ships_found_on_the_edge_draw_admiral_to_the_edge():
    def lean(ships):
        hits = {cell: ship for ship, cells in ships.items() for cell in read_shots(cells)}
        analysis = analyse_facts(CLASSIC, [], hits)
        leaning = by_cell(analysis.table, allow_for_hiding(analysis.table, analysis.shares))
        return leaning[99] / analysis.cells[99]

    assert lean({"aircraft carrier": "A1 A2 A3 A4 A5", "battleship": "G1 H1 I1 J1"}) > 3
    assert lean({"aircraft carrier": "E2 E3 E4 E5 E6"}) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("rules", [PAPER, house_rules("3x7", [5, 2, 2, 1], diagonals=True)])
def test_placing_and_aiming_agree_on_the_lines_and_how_secluded_they_are(rules):
    table = placements_of(rules)
    lines = [line for n in table.lengths for line in lines_of(rules.grid, n, rules.diagonals)]
    assert [table.line(row) for row in range(len(table.ship))] == lines
    assert seclusion_by_row(table) == pytest.approx([seclusion(rules)[line] for line in lines])


def test_admiral_places_where_the_odds_are_low_but_in_no_fixed_place():
    opening = solve(random_game(PAPER, 0, 0).public, "Red").cells
    fleets = [load_bot("admiral", seed).place(PAPER) for seed in range(200)]
    cells = [str(cell) for fleet in fleets for line in fleet.values() for cell in line]
    random_placer = sum(odds**2 for odds in opening.values()) / 14
    assert fmean(map(opening.get, cells)) < 0.9 * random_placer
    assert max(Counter(cells).values()) < 0.25 * len(fleets)
    assert len({tuple(fleet.values()) for fleet in fleets}) == len(fleets)
