"""The bot that fires at the likeliest cells."""

from paperfleet.bots.base import Bot
from paperfleet.bots.seat import Seat
from paperfleet.game.grid import Cell
from paperfleet.game.view import View


class Captain(Bot):
    """Fires at the likeliest cells, sparing its own ships while any other shot can hit."""

    def fire(self, view: View) -> list[Cell]:
        from paperfleet.bots.tactics.beliefs import analyse_opponents

        seat, rng, grid = Seat.of(view), self.rng(view), view.rules.grid
        analyses = analyse_opponents(seat.view).values()
        # Rounded, so that equal odds are equal and the seed chooses among them.
        totals = [
            round(sum(odds), 12) for odds in zip(*(a.cells.tolist() for a in analyses), strict=True)
        ]
        odds = dict(zip(grid, totals, strict=True))

        def likeliest(cells: list[Cell]) -> list[Cell]:
            possible = [cell for cell in cells if odds[cell]]
            return sorted(possible, key=lambda cell: (-odds[cell], rng.random()))

        salvo = likeliest(seat.safe_cells) or likeliest(seat.own_cells)[: len(seat.own_cells) - 1]
        return salvo[: seat.allowance] or [seat.any_cell()]
