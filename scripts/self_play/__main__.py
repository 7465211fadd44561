"""Make fleet-admiral's table again: python -m scripts.self_play [GAME ...]

docs/bots.md explains the three stages.
"""

import argparse
import textwrap
from pathlib import Path

import numpy as np

from paperfleet.bots import habits_table
from paperfleet.bots.habits import LENGTHS, Aim, Habits, Hider, spot_of
from paperfleet.game.rules import BUILT_IN
from scripts.self_play.search import (
    Player,
    as_numbers,
    costly_fleet,
    downhill,
    effects,
    fitted_further,
    settled,
)
from scripts.self_play.simulator import Simulator

SEED = 1
SPOT_RATES = {2: 0.05, 3: 0.1, 4: 0.15, 5: 0.15}  # the hunt is most sensitive to the shortest ship
SHARP_NOISE = 0.06  # just enough that a hider can't learn one fixed order of shots
POOL = 40
POOL_SOFTNESS = 0.8  # in shots: a fleet that costs this much less is dealt 1/e times as often
HEADER = '''"""Made by `python -m scripts.self_play`. Don't edit it."""

from paperfleet.bots.habits import Aim, Habits, Hider

# fmt: off
'''


# Classic: where the search begins, and how far a trial moves each number.
FIRST_HIDER = Hider((1, 1, 1, 1), 0.13, 0.05, 0.75)
FIRST_AIM = Aim(0.22, 0.15, 2.3, 0.22, 0.28, 0.83)
HIDER_SIZES = Hider((0.12, 0.3, 0.5, 0.5), 0.04, 0.12, 0.1)
AIM_SIZES = Aim(0.08, 0.04, 0.4, 0.08, 0.1, 0.08)
RANDOM_WEIGHT = 1.6  # what random fleets count for, where the worst fleets count 1
ROUNDS = 30

# Salvo and Paper. The simulator's salvos are not the bot's, so it can't tell what keenness and
# noise cost in a real game. These are as much as the win rate against random fleets can spare.
WITH_SALVOS = {
    "salvo": (Hider((1.3,) * 4), Hider((0.65,) * 4), Aim(0.2)),
    "paper": (Hider((1.3,) * 4), Hider((1,) * 4), Aim(0.4)),
}
GAMES = ("classic", *WITH_SALVOS)


def even_out_spots(simulator, hider, aim, rng, rounds=24, games=15_000):
    """The hider moves to the spots that cost the shooter more, and the shooter expects that.

    It settles where the log of a spot's weight is the extra shots that it still costs.
    """
    grid = simulator.rules.grid
    by_row = [(len(line), spot_of(grid, line)) for line in simulator.lines]
    keys = sorted(set(by_row))
    kinds = np.array([keys.index(key) for key in by_row])
    rates = np.array([SPOT_RATES[length] for length, _spot in keys])

    def as_spots(logs):
        spots = {length: {} for length in LENGTHS}
        for (length, spot), log in zip(keys, logs.tolist(), strict=True):
            spots[length][spot] = round(log, 2) + 0  # no "-0.0"
        return spots

    history = [np.zeros(len(keys))]
    for _round in range(rounds):
        logs = history[-1]
        player = Player(simulator, as_spots(logs), hider, aim)
        fleets = player.deal(games, rng)
        extra = effects(kinds[fleets], player.play(fleets, rng), len(keys))
        history.append(logs + rates * (extra - logs))
    return as_spots(np.mean(history[rounds // 2 :], axis=0))


def close_tricks(shooter, rng):
    """A double oracle: add the worst fleets to a pool, and improve the shooter against the pool."""
    simulator, sizes = shooter.simulator, as_numbers(HIDER_SIZES, AIM_SIZES)
    random_fleets = simulator.draw(np.ones(len(simulator.lines)), 100_000, rng)
    pool, history = random_fleets[:1], []
    for _round in range(ROUNDS):
        starts = None, None, pool[rng.integers(min(len(pool), 8))]
        found = [costly_fleet(shooter, 20, 1000, rng, start) for start in starts]
        pool = np.unique([*pool, *found], axis=0)
        costs = shooter.mean_costs(pool, 500, rng)
        order = np.argsort(-costs)[:POOL]
        pool, shares = pool[order], np.exp((costs[order] - costs.max()) / POOL_SOFTNESS)
        worst = rng.choice(pool, round(len(random_fleets) / RANDOM_WEIGHT), p=shares / shares.sum())
        shooter = fitted_further(shooter, sizes, np.vstack([worst, random_fleets]), 3, rng)
        history.append(shooter)
        print(f"  the worst fleet so far costs {costs.max():.1f}", flush=True)
    return settled(history)


def hide_from_fitted(shooter, rng):
    """The hider takes short steps against a shooter who fits it with longer ones."""
    hider = shooter._replace(hider=shooter.hider._replace(keenness=(1.3, 2, 2.5, 2.5)))
    shooter = shooter._replace(aim=shooter.aim._replace(place_noise=SHARP_NOISE, cell_noise=0))
    sizes, history = as_numbers(HIDER_SIZES, Aim(0)), []

    def saving(trial, luck):
        return -shooter.play(trial.deal(400, luck), luck).mean()

    for _round in range(ROUNDS):
        fleets = hider.deal(20_000, rng)
        shooter = fitted_further(shooter, sizes, fleets, 5, rng)
        hider = downhill(hider, 2 * sizes, saving, 30, 1, rng)
        history.append(hider)
        print(f"  a fitted shooter needs {shooter.play(fleets, rng).mean():.1f}", flush=True)
    return settled(history).hider


def work_out(game):
    simulator, rng = Simulator(BUILT_IN[game]), np.random.default_rng(SEED)
    if game in WITH_SALVOS:
        spots = even_out_spots(simulator, Hider((1, 1, 1, 1)), Aim(0.4), rng)
        return Habits(spots, *WITH_SALVOS[game])
    spots = even_out_spots(simulator, FIRST_HIDER, FIRST_AIM, rng)
    shooter = close_tricks(Player(simulator, spots, FIRST_HIDER, FIRST_AIM), rng)
    return Habits(spots, hide_from_fitted(shooter, rng), shooter.hider, shooter.aim)


def as_source(game, habits):
    def rounded(value):
        return tuple(map(rounded, value)) if isinstance(value, tuple) else round(value, 2)

    lines = [f"{game.upper()} = Habits(", "    spots={"]
    for length, spots in habits.spots.items():
        entries = " ".join(f"{spot}:{log},".replace(" ", "") for spot, log in spots.items())
        wrapped = textwrap.wrap(entries, 88, break_on_hyphens=False)
        lines += [f"        {length}: {{", *(" " * 12 + line for line in wrapped), "        },"]
    lines.append("    },")
    for name in "own", "expected", "aim":
        value = getattr(habits, name)
        lines.append(f"    {name}={type(value).__name__}{rounded(value)},")
    return "\n".join([*lines, ")\n"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help=f"any of {', '.join(GAMES)}; by default all")
    games = parser.parse_args().games or GAMES
    if unknown := set(games) - set(GAMES):
        parser.error(f"there is no game called {min(unknown)}")
    table = {game: getattr(habits_table, game.upper()) for game in GAMES}
    for game in games:
        print(game, flush=True)
        table[game] = work_out(game)
        sources = (as_source(*entry) for entry in table.items())
        Path(habits_table.__file__).write_text(HEADER + "\n".join(sources), encoding="utf-8")


if __name__ == "__main__":
    main()
