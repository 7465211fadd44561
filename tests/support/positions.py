"""Positions for the solver and the coach, and the slow, plain way to solve them."""

from itertools import product
from random import Random

from paperfleet.game.engine import Game
from paperfleet.game.fleet import random_fleet
from paperfleet.game.grid import Grid
from paperfleet.game.lines import lines_of, room_for
from paperfleet.game.reports import true_report
from paperfleet.game.rules import Rules, Ship


def house_rules(grid, lengths, *, diagonals=False, shots=2, base="salvo", **more):
    ships = tuple(Ship(f"ship {number}", length) for number, length in enumerate(lengths, 1))
    return Rules(base, Grid.parse(grid), ships, shots, diagonals, **more)


def random_game(rules, seed, rounds=10_000, players=("Red", "Blue")):
    """A game of random salvos, played to its end or for this many rounds."""
    random = Random(seed)
    game = Game.start(rules, players, {player: random_fleet(rules, random) for player in players})
    while not (view := game.public).finished and len(view.rounds) < rounds:
        game = game.fire(view.turn, random.sample(view.uncalled(), view.allowance))
    return game


def all_layouts(rules):
    """Every legal fleet, as a line for each ship."""
    layouts = [((), frozenset())]
    for ship in rules.ships:
        lines = lines_of(rules.grid, ship.length, rules.diagonals)
        rooms = {line: room_for(line, rules.touching) for line in lines}
        layouts = [
            ((*layout, line), taken | rooms[line])
            for (layout, taken), line in product(layouts, lines)
            if taken.isdisjoint(line)
        ]
    return [layout for layout, _ in layouts]


def fitting_layouts(view, player):
    """The fleets that would have given just the reports that `player` gave."""
    evidence = view.evidence(player)

    def fits(layout):
        ships = zip(view.rules.ships, layout, strict=True)
        unhit = {cell: ship.name for ship, line in ships for cell in line}
        for played, report in evidence:
            if true_report(view.rules, unhit, played.shots) != report:
                return False
            for cell in played.shots:
                unhit.pop(cell, None)
        return True

    return [layout for layout in all_layouts(view.rules) if fits(layout)]
