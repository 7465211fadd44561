"""Admiral's salvo, chosen a shot at a time."""

from collections.abc import Collection, Mapping
from random import Random

import numpy as np

from paperfleet.bots.seat import Seat
from paperfleet.bots.tactics.beliefs import allow_for_hiding, by_cell, tie_breaks
from paperfleet.bots.tactics.endgame import chance_to_end, finishing_salvo, list_endings
from paperfleet.bots.tactics.inference import infer_fleets
from paperfleet.bots.tactics.shot_values import Costs, Gains, giveaways
from paperfleet.bots.tactics.worth import Valuation, Worth
from paperfleet.game.grid import Cell
from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Floats
from paperfleet.solver.evidence import UNCALLED

_WORTHLESS = 1e-9
_LAST_OWN_CELL = 100.0  # finite, so that two salvos that both sink the shooter can be compared


class SalvoValuation(Valuation):
    def __init__(self, seat: Seat, targets: Mapping[str, Analysis], rng: Random) -> None:
        view, first = seat.view, next(iter(targets.values()))
        self._seat, self._table = seat, (table := first.table)
        self._uncalled = uncalled = (first.evidence.groups[:-1] == UNCALLED).astype(np.float64)
        self.inferred = infer_fleets(view, targets)
        self._beliefs = np.array([allow_for_hiding(table, s) for s in self.inferred.values()])
        self._giveaways = giveaways(seat, table)
        self._own = set(map(view.rules.grid.index, seat.own_cells))
        is_duel = len(view.opponents) == 1
        self._endings = list_endings(first, self._beliefs[0], seat.allowance) if is_duel else []

        planned = _build(seat.allowance, *self._no_shots_yet(), uncalled, tie_breaks(table, rng))
        finishing = finishing_salvo(self._endings, planned, self._own, seat.allowance)
        cells = [Cell(*divmod(cell, view.rules.grid.cols)) for cell in finishing or planned]
        self.salvo = cells or [seat.any_cell()]
        self.purpose = "finish" if finishing else "damage"

    def worth(self, shots: Collection[Cell]) -> Worth:
        cells = sorted(map(self._seat.view.rules.grid.index, shots))
        gains, costs = self._no_shots_yet()
        gain = giveaway = own_damage = 0.0
        for cell in cells:
            gain += float(gains.by_cell[cell])
            if cell in self._own:
                own_damage += min(float(costs.by_cell[cell]), _LAST_OWN_CELL)
            else:
                giveaway += float(costs.by_cell[cell])
            gains.add(cell)
            costs.add(cell)
        hits = float(by_cell(self._table, gains.shares)[cells].sum())
        survives = not (self._own and self._own.issubset(cells))
        finish = min(1, chance_to_end(self._endings, frozenset(cells))) if survives else 0
        return Worth(hits, gain - hits, giveaway=giveaway, own_damage=own_damage, finish=finish)

    def _no_shots_yet(self) -> tuple[Gains, Costs]:
        return Gains(self._table, self._beliefs, self._uncalled), Costs(self._seat, self._giveaways)


def _build(
    allowance: int, gains: Gains, costs: Costs, uncalled: Floats, jitter: Floats
) -> list[int]:
    """Add the best shot while it is worth firing. The first is fired whatever it costs."""
    salvo: list[int] = []
    free = uncalled > 0
    while len(salvo) < allowance:
        worth = np.where(
            free & (gains.by_cell > _WORTHLESS), gains.by_cell * jitter - costs.by_cell, -np.inf
        )
        cell = int(worth.argmax())
        if worth[cell] <= (0 if salvo else -np.inf):
            break
        salvo.append(cell)
        free[cell] = False
        gains.add(cell)
        costs.add(cell)
    return salvo
