"""Time a bot, by default admiral, under the most costly house rules.

    python benchmarks/solver/largest_rules.py [BOT]

Times are CPU time. Every move starts with no table or formula made, but with the code loaded.
"""

import sys
import time
from dataclasses import replace
from random import Random

from house_rules import LARGEST, TEN, fleet

from paperfleet import load_bot
from paperfleet.game.engine import Game
from paperfleet.game.fleet import random_fleet
from paperfleet.game.grid import Grid
from paperfleet.game.rules import PAPER, SALVO
from paperfleet.solver import warm_up

HARDEST = replace(PAPER, grid=LARGEST, shots=20, reports="count", touching=False)
VARIED = tuple(replace(ship, shots=20) for ship in fleet(26, *range(2, 17)))
GAMES = [
    ("16 ships of 5, count, no touching", replace(HARDEST, ships=fleet(*[5] * 16)), 12),
    ("16 lengths, 320 shots", replace(HARDEST, touching=True, ships=VARIED, shots=None), 12),
    ("Five ships of 5", replace(SALVO, grid=LARGEST, shots=20, ships=fleet(*[5] * 5)), 2),
    ("Ten ships, no touching", TEN, 2),
    ("Salvo, count", replace(SALVO, reports="count"), 2),
    (
        "Six ships on 26x12, count",
        replace(SALVO, grid=Grid(26, 12), ships=fleet(12, 12, 11, 11, 6, 1), reports="count"),
        2,
    ),
]


def seconds(function, argument):
    for name, module in list(sys.modules.items()):
        if name.startswith("paperfleet."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    start = time.thread_time()
    function(argument)
    return time.thread_time() - start


def views_of_a_game(rules, seats):
    random, players = Random(1), [f"Player {seat}" for seat in range(seats)]
    game = Game.start(rules, players, {player: random_fleet(rules, random) for player in players})
    while turn := game.public.turn:
        yield (view := game.view(turn))
        game = game.fire(turn, random.sample(view.uncalled(), view.allowance))


def main():
    warm_up()
    bot = load_bot(sys.argv[1] if sys.argv[1:] else "admiral", 1)
    print(f"{'':<36}{'players':>8}{'placing':>10}{'slowest move':>14}")
    for name, rules, seats in GAMES:
        views = list(views_of_a_game(rules, seats))
        slowest = max(seconds(bot.fire, view) for view in views[:: -(-len(views) // 10)])
        print(f"{name:<36}{seats:>8}{seconds(bot.place, rules):>8.2f} s{slowest:>12.2f} s")


if __name__ == "__main__":
    main()
