"""The strongest bot. docs/bots.md explains its play."""

from paperfleet.bots.admiral import Admiral
from paperfleet.bots.seat import Seat
from paperfleet.game.grid import Cell
from paperfleet.game.view import View


class FleetAdmiral(Admiral):
    def fire(self, view: View) -> list[Cell]:
        from paperfleet.bots.tactics.beliefs import analyse_opponents
        from paperfleet.bots.tactics.lookahead import choose_salvo
        from paperfleet.bots.tactics.prior import with_prior
        from paperfleet.bots.tactics.valuation import value_position

        seat = Seat.of(view)
        targets = {
            player: with_prior(analysis, self.seed)
            for player, analysis in analyse_opponents(seat.view).items()
        }
        if view.rules.shots == 1 and not view.rules.shared_grid:
            return value_position(seat, targets, self.rng(view)).salvo
        return choose_salvo(seat, targets, self.rng(view))
