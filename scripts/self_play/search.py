"""Each side's best reply: the fleet that costs a shooter most, and the shooter for a hider."""

from typing import NamedTuple

import numpy as np

from paperfleet.bots.habits import Aim, Hider

_EXPLORING = 0.002  # what every placement keeps of the mean weight
_RARE = 20  # as many games of no effect, so that a placement seldom tried isn't judged by luck
_LONGEST_STEP = 0.6


class Player(NamedTuple):
    """A hider, or a shooter who expects that hider, in a simulator."""

    simulator: object
    spots: dict
    hider: Hider
    aim: Aim = Aim(0)

    def deal(self, games, rng):
        return self.simulator.deal(self._weights(), self.hider, games, rng)

    def play(self, fleets, rng):
        return self.simulator.play(fleets, self._weights(), self.hider, self.aim, rng)

    def mean_costs(self, fleets, games, rng):
        return self.play(fleets.repeat(games, axis=0), rng).reshape(-1, games).mean(axis=1)

    def numbers(self):
        return as_numbers(self.hider, self.aim)

    def with_numbers(self, numbers):
        plain = numbers.tolist()
        return self._replace(hider=Hider(tuple(plain[:4]), *plain[4:7]), aim=Aim(*plain[7:]))

    def _weights(self):
        return self.simulator.weights(self.spots, self.hider)


def as_numbers(hider, aim):
    return np.array([*hider.keenness, *hider[1:], *aim], float)


def costly_fleet(shooter, rounds, games, rng, start=None):
    """Deal fleets, make each placement likelier by what it cost the shooter, and so on until one
    fleet is left. Every game tells of all five ships. It begins anywhere, or near `start`.
    """
    table = shooter.simulator.table
    rows, firsts = len(table.ship), table.bounds[:-1]
    scores = rng.normal(0, 0.5, rows)
    if start is not None:
        scores[start] += rng.uniform(3, 7, len(start))
    for done in range(rounds):
        weights = np.exp(scores - np.maximum.reduceat(scores, firsts)[table.ship])
        weights /= (np.add.reduceat(weights, firsts) / np.diff(table.bounds))[table.ship]
        fleets = shooter.simulator.draw(weights + _EXPLORING, games, rng)
        costs = shooter.play(fleets, rng)
        scores += effects(fleets, costs, rows) * (0.2 + 1.2 * done / rounds)
    different, times = np.unique(fleets, axis=0, return_counts=True)
    return different[times.argmax()]


def effects(kinds, costs, count):
    """For each of `count` kinds of placement: how much more the games with one cost."""
    above = (costs - costs.mean()).repeat(kinds.shape[1])
    kinds = kinds.ravel()
    return np.bincount(kinds, above, count) / (np.bincount(kinds, minlength=count) + _RARE)


def downhill(player, sizes, cost, trials, rate, rng):
    """The player after one step that lowers `cost(player, rng)`.

    Each trial moves all the numbers by their `sizes`, up or down, and then the opposite way, with
    the same luck. A number whose size is 0 stays.
    """
    numbers, signs = player.numbers(), rng.choice([-1.0, 1.0], (trials, len(sizes)))
    slopes = []
    for move, seed in zip(signs * sizes, rng.integers(2**63, size=trials), strict=True):
        up, down = (
            cost(player.with_numbers(numbers + way * move), np.random.default_rng(seed))
            for way in (1, -1)
        )
        slopes.append((up - down) / 2)
    gradient = np.linalg.lstsq(signs, slopes, rcond=None)[0]
    steps = np.clip(rate * gradient, -_LONGEST_STEP, _LONGEST_STEP)
    return player.with_numbers(numbers - steps * sizes)


def fitted_further(shooter, sizes, fleets, rate, rng):
    """One step towards sinking these fleets sooner."""

    def cost(trial, luck):
        return trial.play(fleets[luck.integers(len(fleets), size=400)], luck).mean()

    return downhill(shooter, sizes, cost, 60, rate, rng)


def settled(players):
    """The mean of the later half of a run, which is steadier than its end."""
    later = players[len(players) // 2 :]
    return later[0].with_numbers(np.mean([player.numbers() for player in later], axis=0))
