"""A hint: a heat map, admiral's salvo and the reason for it, from the asker's view alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from paperfleet.bots.seat import Seat
from paperfleet.bots.tactics.beliefs import analyse_opponents
from paperfleet.coach.chances import Chances
from paperfleet.coach.explainer import Step
from paperfleet.coach.reasons import reason_for, reason_for_shot
from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.names import find_player
from paperfleet.game.view import View
from paperfleet.i18n import _


@dataclass(frozen=True)
class Hint:
    heat: Mapping[Cell, float]  # for each uncalled cell, the chance of hitting any target
    salvo: list[Cell]
    expected: float  # the salvo's hits on the targets
    reason: str
    steps: list[Step]
    exact: bool
    player: str | None = None  # the opponent whom the reason speaks of

    def as_json(self) -> dict[str, Any]:
        return {
            "heat": {str(cell): chance for cell, chance in self.heat.items()},
            "salvo": [str(cell) for cell in self.salvo],
            "expected": self.expected,
            "reason": self.reason,
            "steps": [step.as_json() for step in self.steps],
            "exact": self.exact,
            "player": self.player,
        }


def hint(view: View, opponent: str | None = None) -> Hint:
    """A hint against one opponent, or against all who are still in."""
    seat = Seat.of(view)
    only = [] if opponent is None else [_target(seat.view, opponent)]
    return hint_from(Chances.of(seat, analyse_opponents(seat.view, only)))


def hint_from(chances: Chances, cells: list[Cell] | None = None) -> Hint:
    """For the strongest salvo, or else for these `cells`, by the odds of the first."""
    view, salvo = chances.seat.view, cells or chances.valuation.salvo
    called = view.called()
    by_cell = zip(view.rules.grid, chances.any_hit.tolist(), strict=True)
    heat = {cell: chance for cell, chance in by_cell if cell not in called}
    text, steps, player = reason_for_shot(chances, cells[0]) if cells else reason_for(chances)
    return Hint(heat, salvo, chances.expected(salvo), text, steps, chances.exact, player)


def _target(view: View, name: str) -> str:
    player = find_player(name, view.players)
    if player == view.me:
        raise PaperfleetError(
            "unknown_player", _("{player} is you. Choose an opponent.", player=player)
        )
    if player not in view.standing:
        raise PaperfleetError(
            "already_out", _("{player} is out of the game. Choose another.", player=player)
        )
    return player
