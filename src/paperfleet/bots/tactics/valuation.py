"""Which valuation a game's rules call for."""

from collections.abc import Mapping
from random import Random

from paperfleet.bots.hiding import is_one_shot
from paperfleet.bots.seat import Seat
from paperfleet.bots.tactics.salvo import SalvoValuation
from paperfleet.bots.tactics.single_shot import ShotValuation
from paperfleet.bots.tactics.worth import Valuation
from paperfleet.solver.analysis import Analysis


def value_position(seat: Seat, targets: Mapping[str, Analysis], rng: Random) -> Valuation:
    """`rng` only chooses among equals."""
    rules = seat.view.rules
    if is_one_shot(rules):
        (analysis,) = targets.values()
        return ShotValuation(analysis, rng)
    return SalvoValuation(seat, targets, rng)
