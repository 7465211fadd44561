"""The strongest bot. docs/bots.md explains its play."""

from paperfleet.bots.base import Bot
from paperfleet.bots.hiding import expected_hiding, habits_under, is_one_shot, own_hiding
from paperfleet.bots.seat import Seat
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import View


class FleetAdmiral(Bot):
    def place(self, rules: Rules) -> Fleet:
        return own_hiding(rules).place(self.rng())

    def fire(self, view: View) -> list[Cell]:
        from paperfleet.bots.tactics.beliefs import analyse_opponents
        from paperfleet.bots.tactics.lookahead import choose_salvo
        from paperfleet.bots.tactics.seeking import Seeker

        seat, rules = Seat.of(view), view.rules
        seeker = Seeker(expected_hiding(rules), habits_under(rules).aim, self.seed)
        analyses = analyse_opponents(seat.view)
        if is_one_shot(rules):
            return [seeker.shot(analysis, self.rng(view)) for analysis in analyses.values()]
        targets = {player: seeker.believe(analysis) for player, analysis in analyses.items()}
        return choose_salvo(seat, targets, self.rng(view))
