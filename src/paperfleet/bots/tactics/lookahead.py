"""Fleet-admiral's salvo, chosen for what its reports will reveal. docs/bots.md explains it.

Worth is measured in nats of information about an opponent's ship.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from random import Random

import numpy as np

from paperfleet.bots.seat import Seat
from paperfleet.bots.tactics.beliefs import tie_breaks
from paperfleet.bots.tactics.endgame import finishing_salvo, list_endings, winning_salvo
from paperfleet.bots.tactics.forecast import Forecast
from paperfleet.bots.tactics.inference import infer_fleets, plain_shares
from paperfleet.bots.tactics.valuation import value_position
from paperfleet.game.grid import Cell
from paperfleet.game.view import View
from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Floats, Ints
from paperfleet.solver.evidence import UNCALLED, from_reports
from paperfleet.solver.placements import Placements


@dataclass(frozen=True, slots=True)
class _Weights:
    """Fitted to the win rate in simulated games against captain and admiral."""

    hit: float  # a hit on a ship whose place is known
    sinking: float  # a ship, in hits
    focus: float  # a power of a ship's part in its fleet's life: below 0, the weakest comes first
    secrecy: float = 0  # the cost of a nat about the shooter's own ships
    caution: float = 0  # that grows by this power of how far the shooter is behind
    own_hit: float = 0  # the cost of a hit on one of them, besides what it reveals
    shot: float = 0  # for firing at all, rather than calling fewer


_OWN_GRIDS = _Weights(hit=1.1, sinking=1.7, focus=-1)
_DUEL = _Weights(hit=2.6, sinking=2, focus=0.5, secrecy=1.45, caution=1.4, own_hit=1.1, shot=0.16)
_TABLE = _Weights(hit=1.35, sinking=3, focus=1.4, secrecy=1.4, own_hit=0.5, shot=0.15)

_LIFE_OF_A_CELL = 1.5  # a ship's life is its entropy, and this for each unhit cell
_HIT_DECAY = 0.65  # with each nat of a ship's entropy: finding it matters more than hitting it
_RIVALRY = 5  # opponents are weighed by this power of their fleets' life
_CHECKERBOARD = 1.3  # for each chance of finding a ship of two cells there
_WORTHLESS = 1e-9
_MOST_WORK = 5_000_000  # shots, times fleets, times the entries of a fleet's forecast


def choose_salvo(seat: Seat, targets: Mapping[str, Analysis], rng: Random) -> list[Cell]:
    """`targets` hold the bot's beliefs as their `shares`. `rng` only chooses among equals."""
    rules, table = seat.view.rules, next(iter(targets.values())).table
    own = set(map(rules.grid.index, seat.own_cells))
    salvo = winning_salvo(targets.values(), own, seat.allowance)
    if not salvo:
        entries = table.cells.size + len(table.lengths) * max(table.lengths) * len(rules.grid)
        if rules.reports != "ship" or seat.allowance * len(targets) * entries > _MOST_WORK:
            return value_position(seat, targets, rng).salvo  # as admiral would
        salvo = _look_ahead(seat, targets, own, rng)
    return [Cell(*divmod(cell, rules.grid.cols)) for cell in salvo] or [seat.any_cell()]


def _look_ahead(
    seat: Seat, targets: Mapping[str, Analysis], own: Set[int], rng: Random
) -> list[int]:
    view, first = seat.view, next(iter(targets.values()))
    table, beliefs = first.table, infer_fleets(view, targets)
    weights = _TABLE if len(beliefs) > 1 else _DUEL if view.rules.shared_grid else _OWN_GRIDS
    attack = _Attack(table, view, beliefs, weights)
    sides: list[_Attack | _Exposure] = [attack]
    if own:
        sides.append(_Exposure(table, seat, attack.rivals_life, weights))
    useful = (first.evidence.groups[:-1] == UNCALLED) & (attack.cell_odds > _WORTHLESS)
    salvo = _build(seat.allowance, sides, np.where(useful, tie_breaks(table, rng) - 1, -np.inf))
    if len(beliefs) > 1:
        return salvo
    (shares,) = beliefs.values()
    endings = list_endings(first, shares, seat.allowance)
    return finishing_salvo(endings, salvo, own, seat.allowance) or salvo


def _build(allowance: int, sides: Sequence["_Attack | _Exposure"], bias: Floats) -> list[int]:
    """Add the best shot while it is worth firing. The first is fired whatever it costs."""
    salvo: list[int] = []
    while len(salvo) < allowance:
        totals = np.sum([side.worth() for side in sides], axis=0)
        gains = totals[:-1] - totals[-1] + bias
        cell = int(gains.argmax())
        if gains[cell] <= (0 if salvo else -np.inf):
            break
        salvo.append(cell)
        bias[cell] = -np.inf
        for side in sides:
            side.add(cell)
    return salvo


class _Attack:
    """What a salvo is expected to reveal of the opponents' ships, and to do to them."""

    def __init__(
        self, table: Placements, view: View, beliefs: Mapping[str, Floats], weights: _Weights
    ) -> None:
        self._forecast = forecast = Forecast(table, list(beliefs.values()))
        self.add = forecast.add
        self.cell_odds = forecast.cell_odds.sum(axis=0)[:-1]
        unhit = np.array([_unhit(view, player) for player in beliefs])
        lives = _lives(forecast, unhit)
        fleet_lives = lives.sum(axis=1, keepdims=True)
        rivalry = fleet_lives**_RIVALRY / (fleet_lives**_RIVALRY).sum()
        self.rivals_life = float((rivalry * fleet_lives).sum())
        parts = np.where(unhit, lives / fleet_lives, 1)
        self._priority = (rivalry * parts**weights.focus * (unhit > 0)).ravel()

        hits = np.arange(max(table.lengths) + 1)
        damage = hits + weights.sinking * (hits == unhit.reshape(-1, 1))
        hit_worth = weights.hit * np.exp(-_HIT_DECAY * forecast.entropy)
        self._damage = (damage * hit_worth[:, None])[..., None]  # by ship and hits

        self._bonus = np.append(np.full(len(table.names), weights.shot), 0.0)
        if not view.rules.diagonals:
            unfound = ((unhit == 2) & (np.array(table.lengths) == 2)).ravel()
            odds = (self._priority * unfound) @ forecast.cell_odds[:, :-1]
            self._bonus[:-1] += _CHECKERBOARD * odds * _cheaper_colour(view, odds)

    def worth(self) -> Floats:
        """By cell. A report is certain once the fleet is given, so its entropy is what it tells."""
        chances = self._forecast.reports()
        by_ship = (chances * (self._damage - np.log(chances))).sum(axis=1)
        worth: Floats = self._priority @ by_ship + self._bonus
        return worth


class _Exposure:
    """On a shared grid: what a salvo will reveal of the shooter's own ships, and do to them."""

    def __init__(
        self, table: Placements, seat: Seat, rivals_life: float, weights: _Weights
    ) -> None:
        view = seat.view
        known = plain_shares(table, from_reports(view.rules, view.evidence(seat.me)))
        self._forecast = Forecast(table, [known])
        life = _lives(self._forecast, np.array([_unhit(view, seat.me)])).sum()
        self._secrecy = weights.secrecy * (rivals_life / life) ** weights.caution
        self._own_hit = weights.own_hit
        self._hits = np.zeros((len(table.lengths), 1), np.intp)  # by ship
        self._covers = np.zeros((len(table.lengths), len(table.names) + 1), np.intp)  # and by cell
        for number, ship in enumerate(view.rules.ships):
            unhit = set((view.fleet or {})[ship.name]).intersection(seat.own_cells)
            self._covers[number, list(map(view.rules.grid.index, unhit))] = 1

    def add(self, cell: int) -> None:
        self._forecast.add(cell)
        self._hits[:, 0] += self._covers[:, cell]
        self._covers[:, cell] = 0

    def worth(self) -> Floats:
        """By cell. The shooter knows their own report: the less others expect it, the worse."""
        reported = (self._hits + self._covers)[:, None]
        expected = np.take_along_axis(self._forecast.reports(), reported, axis=1)
        own_hit = self._own_hit if self._covers.sum() > 1 else np.inf  # never the last cell
        harm = np.where(self._covers.any(axis=0), own_hit, 0)
        worth: Floats = self._secrecy * np.log(expected).sum(axis=(0, 1)) - harm
        return worth


def _unhit(view: View, player: str) -> list[int]:
    damage = view.damage(player)
    return [ship.length - len(damage[ship.name]) for ship in view.rules.ships]


def _lives(forecast: Forecast, unhit: Ints) -> Floats:
    """By fleet and ship: how much work it will take to sink."""
    lives: Floats = forecast.entropy.reshape(unhit.shape) * (unhit > 0) + _LIFE_OF_A_CELL * unhit
    return lives


def _cheaper_colour(view: View, odds: Floats) -> Floats:
    """By cell: 1 on the colour of the checkerboard that has less left to search."""
    black = np.add(*np.divmod(np.arange(len(odds)), view.rules.grid.cols)) % 2
    colours = np.array([black, 1 - black], float)
    cheaper: Floats = colours[(colours @ np.sqrt(odds)).argmin()]
    return cheaper
