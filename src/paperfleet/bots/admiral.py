"""The bot that plays to win against a random fleet. docs/bots.md explains its play."""

from paperfleet.bots.base import Bot
from paperfleet.bots.placing import seclusion, weighted_fleet
from paperfleet.bots.seat import Seat
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import View

# More would survive longer against captain, but make the edges a better guess than the middle
# of a random fleet is.
_EDGE_PREFERENCE = 2.5


class Admiral(Bot):
    def place(self, rules: Rules) -> Fleet:
        secluded = seclusion(rules)
        return weighted_fleet(rules, self.rng(), lambda line: secluded[line] ** _EDGE_PREFERENCE)

    def fire(self, view: View) -> list[Cell]:
        from paperfleet.bots.tactics.beliefs import analyse_opponents
        from paperfleet.bots.tactics.valuation import value_position

        seat = Seat.of(view)
        return value_position(seat, analyse_opponents(seat.view), self.rng(view)).salvo
