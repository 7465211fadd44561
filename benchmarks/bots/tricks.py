"""Search for tricks against the bots: python -m benchmarks.bots.tricks [STUDY ...]

A fast simulator proposes fleets and shooters. The real bots then play them in the engine, and
whatever is chosen is measured again on other seeds.
"""

import argparse
from collections import Counter
from functools import partial
from itertools import count
from math import log
from random import Random

import numpy as np

from paperfleet import Bot, load_bot
from paperfleet.arena.fleets import deal
from paperfleet.bots.habits import LENGTHS, Aim, Hider, spot_of
from paperfleet.bots.hiding import Hiding, habits_under, is_one_shot
from paperfleet.bots.tactics.beliefs import analyse_opponents
from paperfleet.bots.tactics.seeking import Seeker
from paperfleet.game.engine import Game
from paperfleet.game.fleet import make_fleet, random_fleet
from paperfleet.game.rules import BUILT_IN, CLASSIC
from paperfleet.solver import warm_up
from scripts.self_play.search import Player, as_numbers, costly_fleet, fitted_further, settled
from scripts.self_play.simulator import Simulator

REPORTING_SEED = 7001  # never tune on this one
BOTS = ("fleet-admiral", "admiral")
SEARCHES = {"classic": 24, "salvo": 8, "paper": 6}  # each of 90,000 simulated games
# Ships by their ends, longest first.
FAVOURITES = {
    "classic": {
        "one that beats admiral": "A10-E10 J6-J9 H10-J10 D1-F1 F10-G10",
        "corners": "A1-A5 G10-J10 J1-J3 A10-C10 E5-E6",
        "edges": "A3-A7 D1-G1 J4-J6 D10-F10 I10-J10",
        "a clump in a corner": "C1-C5 B3-B6 A3-A5 D1-D3 A1-A2",
        "a clump in the middle": "D3-D7 E3-E6 F3-F5 G3-G5 F6-G6",
        "all parallel": "A1-A5 C7-C10 E1-E3 G8-G10 J1-J2",
        "end to end": "A1-A5 A6-A9 A10-C10 D10-F10 G10-H10",
    },
    "salvo": {
        "one that beats admiral": "A10-E10 J6-J9 H10-J10 D1-F1 F10-G10",
        "corners": "F1-F5 J7-J10 A8-A10 J1-J3 A1-A2",
        "mostly corners": "A1-A5 D7-D10 J1-J3 C4-E4 A10-B10",
        "edges": "A3-A7 D1-G1 J4-J6 D10-F10 I10-J10",
        "a clump in a corner": "C1-C5 B3-B6 A3-A5 D1-D3 A1-A2",
        "a clump in the middle": "D3-D7 E3-E6 F3-F5 G3-G5 F6-G6",
        "all parallel": "A1-A5 C7-C10 E1-E3 G8-G10 J1-J2",
    },
    "paper": {
        "corners": "A1-A5 I12-L12 L1-L3 A11-A12",
        "edges": "A4-A8 E1-H1 L5-L7 F12-G12",
        "a clump in a corner": "C1-C5 B1-B4 A3-A5 A1-A2",
        "a clump in the middle": "E4-E8 F4-F7 G4-G6 G7-G8",
        "diagonals": "A5-E1 I12-L9 A10-C12 K1-L2",
    },
}


class Fitted(Bot):
    """A shooter that was fitted in the simulator."""

    def __init__(self, player, seed):
        super().__init__(seed)
        expected = Hiding(player.simulator.rules, player.spots, player.hider)
        self._seeker = Seeker(expected, player.aim, seed)

    def fire(self, view):
        (analysis,) = analyse_opponents(view).values()
        return [self._seeker.shot(analysis, self.rng(view))]


def real_cost(rules, make_bot, fleet, seed):
    """In Classic, the bot's shots. Otherwise, the percentage of a duel won by the fleet's owner,
    who fires as admiral does. The bot places its own, and the first move alternates.
    """
    bot = make_bot(seed)
    if is_one_shot(rules):
        game = Game.start(rules, ["bot", "owner"], {"owner": fleet})
        for shots, reply in enumerate(rules.grid, 1):
            game = game.fire("bot", bot.fire(game.view("bot")))
            if game.public.finished:
                return shots
            game = game.fire("owner", [reply])
    bots = {"bot": bot, "owner": load_bot("admiral", -seed)}
    order = sorted(bots, reverse=seed % 2)
    game = Game.start(rules, order, {"bot": bot.place(rules), "owner": fleet})
    while turn := game.public.turn:
        game = game.fire(turn, bots[turn].fire(game.view(turn)))
    return 100 * ("owner" in game.public.winners) / len(game.public.winners)


def real_costs(rules, make_bot, fleet_for, games, seeds):
    chosen = [next(seeds) for _ in range(games)]
    return [real_cost(rules, make_bot, fleet_for(seed), seed) for seed in chosen]


def race(entrants, costs_of, games):
    """The costliest. Each round drops half, and plays the rest half as many games again."""
    costs = {number: [] for number in range(len(entrants))}
    while len(costs) > 1:
        for number, so_far in costs.items():
            so_far.extend(costs_of(entrants[number], games))
        best = sorted(costs, key=lambda number: -np.mean(costs[number]))[: (len(costs) + 1) // 2]
        costs, games = {number: costs[number] for number in best}, games * 3 // 2
    return entrants[next(iter(costs))]


def stand_in(simulator, bot):
    if bot == "admiral":
        no_spots = {length: {} for length in LENGTHS}
        return Player(simulator, no_spots, Hider((0, 0, 0, 0)), Aim(0, 0, 2, 0.3, 0, 0.8))
    habits = habits_under(simulator.rules)
    return Player(simulator, habits.spots, habits.expected, habits.aim)


def favourites(rules):
    cells = {str(cell): cell for cell in rules.grid}

    def fleet(text):
        ends = ([cells[name] for name in ship.split("-")] for ship in text.split())
        return make_fleet(rules, dict(zip((ship.name for ship in rules.ships), ends, strict=True)))

    return {name: fleet(text) for name, text in FAVOURITES[rules.base].items()}


def searched_fleets(shooter, searches, starts, rng):
    """Costliest first. A third of the searches begin anywhere, a third at a favourite, and a third
    at one of the best so far.
    """
    found = {}
    for number in range(searches):
        best = sorted(found, key=found.get, reverse=True)[:3]
        start = (None, starts[number // 3 % len(starts)], best and rng.choice(best))[number % 3]
        fleet = costly_fleet(shooter, 32, 2500, rng, start)
        found[tuple(fleet)] = shooter.mean_costs(fleet[None], 10_000, rng)[0]
    return [np.array(fleet, np.uint32) for fleet in sorted(found, key=found.get, reverse=True)]


def worst_fleet(rules, bot, scale, rng, seeds):
    simulator, make_bot = Simulator(rules), partial(load_bot, bot)
    shooter, liked = stand_in(simulator, bot), favourites(rules)
    starts = [simulator.rows(fleet) for fleet in liked.values()]
    found = searched_fleets(shooter, scale(SEARCHES[rules.base]), starts, rng)

    def costs_of(fleet, games):
        return real_costs(rules, make_bot, lambda _seed: fleet, games, seeds)

    if is_one_shot(rules) and bot == "fleet-admiral":  # the simulator plays just as it does
        for name, rows in zip(liked, starts, strict=True):
            report(f"{name}, simulated", shooter.play(np.tile(rows, (20_000, 1)), rng))
        report("the worst, simulated", shooter.play(np.tile(found[0], (50_000, 1)), rng))
        worst = simulator.fleet(found[0])
    else:
        entrants = [*map(simulator.fleet, found[: len(found) // 2 + 1]), *liked.values()]
        worst = race(entrants, costs_of, scale(10 if is_one_shot(rules) else 40))
    games = (1500 if bot == "fleet-admiral" else 400) if is_one_shot(rules) else 800
    ends = " ".join(f"{line[0]}-{line[-1]}" for line in worst.values())
    report(f"the worst fleet, {ends}", costs_of(worst, scale(games)))


def random_fleets(rules, bot, scale, rng, seeds):
    if is_one_shot(rules) and bot == "fleet-admiral":
        shooter = stand_in(simulator := Simulator(rules), bot)
        fleets = simulator.draw(np.ones(len(simulator.lines)), scale(300_000), rng)
        report("random fleets, simulated", shooter.play(fleets, rng))
    games = scale(4000 if is_one_shot(rules) else 600)

    def dealt(seed):
        return random_fleet(rules, Random(seed))

    report("random fleets", real_costs(rules, partial(load_bot, bot), dealt, games, seeds))


def heat_map(simulator, fleets):
    """By length and spot: the log of how often a line there is used."""
    keys = [(len(line), spot_of(simulator.rules.grid, line)) for line in simulator.lines]
    lines, used = Counter(keys), Counter(keys[row] for row in fleets.ravel())
    spots = {length: {} for length in LENGTHS}
    for (length, spot), number in lines.items():
        share = (used[length, spot] + 1) / number / len(fleets)
        spots[length][spot] = log(share * sum(n for (k, _), n in lines.items() if k == length))
    return spots


def best_shooter(rules, bot, scale, rng, seeds):
    """It begins with fleet-admiral's true way of hiding, or a heat map of admiral's fleets."""
    simulator, habits = Simulator(rules), habits_under(rules)
    aim = habits.aim._replace(place_noise=0.02, cell_noise=0)
    if bot == "admiral":
        placed = (deal(bot, rules, next(seeds)) for _ in range(scale(20_000)))
        fleets = np.array([simulator.rows(fleet) for fleet in placed])
        shooter = Player(simulator, heat_map(simulator, fleets), Hider((1, 1, 1, 1)), aim)
    else:
        shooter = Player(simulator, habits.spots, habits.own, aim)
        fleets = shooter.deal(scale(300_000), rng)
    tactics = Aim(0, 0, 0.4, 0.08, 0.1, 0.08) if is_one_shot(rules) else Aim(0)
    sizes, history = as_numbers(Hider((0.15, 0.3, 0.5, 0.5), 0.04, 0.12, 0.1), tactics), [shooter]
    for _round in range(scale(30 if is_one_shot(rules) else 8)):
        history.append(fitted_further(history[-1], sizes, fleets, 5, rng))
    shooter = settled(history)

    def savings(player, games):
        return -player.play(fleets[rng.integers(len(fleets), size=games)], rng)

    # With no noise, the order of its first shots may happen to suit the hider's spots.
    steady = shooter._replace(aim=shooter.aim._replace(place_noise=0))
    variants = [steady._replace(spots=shaken(shooter.spots, rng)) for _ in range(15)]
    shooter = race([shooter, *variants], savings, scale(10_000))
    if bot == "fleet-admiral":
        fleets = Player(simulator, habits.spots, habits.own).deal(scale(200_000), rng)
    report("a fitted shooter, simulated", shooter.play(fleets, rng))
    if is_one_shot(rules):
        costs = real_costs(
            rules, partial(Fitted, shooter), partial(deal, bot, rules), scale(4000), seeds
        )
        report("a fitted shooter", costs)


def shaken(spots, rng):
    return {
        length: {spot: weight + rng.normal(0, 0.02) for spot, weight in logs.items()}
        for length, logs in spots.items()
    }


def report(what, costs):
    error = np.std(costs) / len(costs) ** 0.5
    print(f"  {what}: {np.mean(costs):.2f} ± {error:.2f} in {len(costs):,} games", flush=True)


STUDIES = {"worst": worst_fleet, "random": random_fleets, "fitted": best_shooter}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", help=f"any of {', '.join(STUDIES)}; by default all")
    parser.add_argument("--rules", nargs="+", choices=BUILT_IN, default=[CLASSIC.base])
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=BOTS)
    parser.add_argument("--budget", type=float, default=1, help="times the usual games")
    parser.add_argument("--seed", type=int, default=REPORTING_SEED)
    options = parser.parse_args()
    if unknown := set(options.studies) - set(STUDIES):
        parser.error(f"there is no study called {min(unknown)}")

    def scale(number):
        return max(2, round(number * options.budget))

    warm_up()
    for game in options.rules:
        for bot in options.bots:
            print(f"{game}, {bot}", flush=True)
            for study in options.studies or STUDIES:
                rng, seeds = np.random.default_rng(options.seed), count(options.seed * 10**6)
                STUDIES[study](BUILT_IN[game], bot, scale, rng, seeds)


if __name__ == "__main__":
    main()
