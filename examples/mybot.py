"""A bot to start from. Try it: paperfleet check-bot examples/mybot.py"""

from paperfleet import Bot, Cell, View, solve


class MyBot(Bot):
    """Fires at the likeliest cells, and leans toward a checkerboard."""

    def fire(self, view: View) -> list[Cell]:
        odds = [solve(view, player).cells for player in view.opponents]
        own = {cell for line in view.fleet.values() for cell in line}

        def worth(cell: Cell) -> float:
            hits = sum(cells[str(cell)] for cells in odds)
            if view.rules.shared_grid and cell in own:
                return hits / 100  # this shot would hit our ship too
            return hits * (1.2 if (cell.row + cell.col) % 2 else 1)

        best = sorted(view.uncalled(), key=worth, reverse=True)
        return [cell for cell in best[: view.allowance] if worth(cell)]
