"""The player who is to fire: how many shots they have, and which cells they may call."""

from dataclasses import dataclass, replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.view import View
from paperfleet.i18n import _


@dataclass(frozen=True, slots=True)
class Seat:
    """The shooter's side of a view."""

    view: View
    me: str
    allowance: int
    safe_cells: list[Cell]  # uncalled, and harmless to the shooter
    own_cells: list[Cell]  # uncalled, but a shot there hits the shooter's own ship

    @staticmethod
    def of(view: View) -> "Seat":
        """A player may plan out of turn. A spectator's view stands for the player to move."""
        me = view.me or view.turn
        if view.finished or me is None:
            raise PaperfleetError(
                "game_over", _("The game is over, so there is nothing to fire at.")
            )
        if me not in view.standing:
            raise PaperfleetError(
                "already_out", _("{player} is out of the game, and can't fire.", player=me)
            )
        view = view if view.me else replace(view, me=me)
        at_risk = view.fleet.values() if view.fleet and view.rules.shared_grid else ()
        mine = {cell for line in at_risk for cell in line}
        uncalled = view.uncalled()
        return Seat(
            view,
            me,
            min(view.shots_of(me), len(uncalled)),
            [cell for cell in uncalled if cell not in mine],
            [cell for cell in uncalled if cell in mine],
        )

    def any_cell(self) -> Cell:
        """For when no shot is worth firing, as a salvo can't be empty."""
        return (self.safe_cells or self.own_cells)[0]
