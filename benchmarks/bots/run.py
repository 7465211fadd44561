"""Measure the built-in bots: python benchmarks/bots/run.py [STUDY ...]"""

import argparse
import time
from pathlib import Path
from statistics import quantiles

from paperfleet import load_bot
from paperfleet.arena.entrants import read_entrants
from paperfleet.arena.match import Match
from paperfleet.arena.parallel import run_on_cores
from paperfleet.arena.scores import standings
from paperfleet.game.engine import Game
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.solver import warm_up

REPORTING_SEED = 7001  # never tune on this one
SPARRING = Path(__file__).with_name("sparring.py")
FOUR = ["admiral", "captain", "captain", "captain"]

# Each match: the rules, the bots, the games, and the fleets (None: each bot places its own).
STUDIES = {
    "classic": [(CLASSIC, ["admiral"], 20_000, "random")],
    "classic-others": [
        (CLASSIC, ["captain"], 5000, "random"),
        (CLASSIC, ["cadet"], 1000, "random"),
    ],
    "awkward": [
        (CLASSIC, [bot], 1000, fleets)
        for fleets in ("edges", "touching")
        for bot in ("admiral", "captain")
    ],
    "placing": [
        (CLASSIC, ["captain"], 1000, "admiral"),
        (PAPER, [f"{SPARRING}:Hidden", "captain"], 1000, None),
    ],
    "duels": [(PAPER, ["admiral", "captain"], 2000, None)],
    "four": [(PAPER, FOUR, 600, None)],
    "sparring": [
        (PAPER, ["admiral", f"{SPARRING}:{bot}"], 400, "random")
        for bot in ("Stubborn", "Sloppy", "Reckless", "Scatter")
    ],
    "ladder": [
        (SALVO, ["admiral", "captain"], 600, None),
        (PAPER, ["captain", "cadet"], 400, None),
    ],
    "aim": [
        (SALVO, ["fleet-admiral", "captain"], 6000, "random"),
        (SALVO, ["admiral", "captain"], 6000, "random"),
        (PAPER, ["fleet-admiral", "captain"], 1000, "random"),
        (PAPER, ["admiral", "captain"], 1000, "random"),
        (PAPER, ["fleet-admiral", *FOUR[1:]], 1000, "random"),
        (PAPER, FOUR, 2000, "random"),
    ],
    "head-to-head": [
        (rules, ["fleet-admiral", "admiral"], games, fleets)
        for rules, own, dealt in ((CLASSIC, 1000, 400), (SALVO, 1000, 300), (PAPER, 400, 400))
        for games, fleets in ((own, None), (dealt, "random"))
    ],
}


def measure(match, jobs):
    first = standings(match, list(run_on_cores(match, jobs)))[0]
    score, style = first.score, ".2f" if match.solo else ".1%"
    print(
        f"{match.rules.base}, {' v '.join(match.names)}, {match.fleets or 'own'} fleets, "
        f"{match.games} games: {score.mean:{style}} ({score.low:{style}} to {score.high:{style}}), "
        f"{first.ties} ties, {first.faults} faults",
        flush=True,
    )


def time_moves(rules, players, games):
    """Admiral's CPU time for each move, in games against captains."""
    seconds = []
    for number in range(games):
        names = ["admiral", *(f"captain {seat}" for seat in range(1, players))]
        bots = {name: load_bot(name.split()[0], 100 * number + i) for i, name in enumerate(names)}
        game = Game.start(rules, names, {name: bot.place(rules) for name, bot in bots.items()})
        while turn := game.public.turn:
            started = time.process_time()
            salvo = bots[turn].fire(game.view(turn))
            if turn == "admiral":
                seconds.append(time.process_time() - started)
            game = game.fire(turn, salvo)
    cuts = [1000 * cut for cut in quantiles(seconds, n=100, method="inclusive")]
    print(
        f"{rules.base}, {players} players, {len(seconds)} moves: "
        f"median {cuts[49]:.1f} ms, 99th percentile {cuts[98]:.1f} ms",
        flush=True,
    )


def main():
    known = [*STUDIES, "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--games", type=int, help="in each match, for a quick look")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--seed", type=int, default=REPORTING_SEED)
    options = parser.parse_args()
    if unknown := set(options.studies) - set(known):
        parser.error(f"there is no study called {min(unknown)}")
    for study in options.studies or known:
        for rules, bots, games, fleets in STUDIES.get(study, ()):
            match = Match(
                rules, read_entrants(bots), options.games or games, options.seed, fleets, 60
            )
            measure(match, options.jobs)
        if study == "speed":
            warm_up()
            for rules, players in (CLASSIC, 2), (SALVO, 2), (PAPER, 2), (PAPER, 4), (PAPER, 12):
                time_moves(rules, players, options.games or 30)


if __name__ == "__main__":
    main()
