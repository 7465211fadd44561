"""A sheet's grids: the one that all share, or one for each player's ships."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.marks import sure_hits, sure_hits_on_hidden_fleets
from paperfleet.game.rules import Rules
from paperfleet.game.view import View
from paperfleet.i18n import _
from paperfleet.printing.board import GUTTER, draw_grid, draw_ship
from paperfleet.printing.document import Box, Document
from paperfleet.printing.flow import HEADING, draw_heading
from paperfleet.printing.fonts import BOLD, REGULAR, embedded


@dataclass(frozen=True)
class MarkedGrid:
    """One grid and what is written on it."""

    grid: Grid
    caption: str = ""
    fleet: Fleet | None = None
    called: Mapping[Cell, int] = field(default_factory=dict)
    hits: Collection[Cell] = ()  # on ships that are not drawn
    latest: int = 0

    @property
    def overhead(self) -> float:
        """The height of all but the cells."""
        return GUTTER + (HEADING if self.caption else 0)

    def size(self, side: float) -> tuple[float, float]:
        return GUTTER + side * self.grid.cols, self.overhead + side * self.grid.rows

    def draw(self, doc: Document, left: float, top: float, side: float) -> None:
        box = Box(left, top, *self.size(side))
        draw_heading(doc, Box(left, top, doc.body.right - left, HEADING), self.caption)
        board = draw_grid(doc, box.below(top + self.overhead - GUTTER), self.grid)
        for line in (self.fleet or {}).values():
            draw_ship(doc, board, line)
        for cell, number in self.called.items():
            square = board.cell(cell)
            if cell in self.hits:
                doc.rect(square.inset(side * 0.1), 1.2, radius=side * 0.4)
            font = BOLD if number == self.latest else REGULAR
            doc.label(
                square.inset(side * (0.18 if cell in self.hits else 0.08)),
                str(number),
                min(14, side * 0.45),
                font,
            )


def _own_captions() -> list[str]:
    return [_("My ships, and the shots at them"), _("My shots")]


def blank_grids(rules: Rules) -> list[MarkedGrid]:
    captions = [""] if rules.shared_grid else _own_captions()
    return [MarkedGrid(rules.grid, caption) for caption in captions]


def grids_of(view: View) -> list[MarkedGrid]:
    grid, latest = view.rules.grid, len(view.rounds)
    if view.rules.shared_grid:
        return [
            MarkedGrid(
                grid, "", view.fleet, view.called(), sure_hits_on_hidden_fleets(view), latest
            )
        ]
    first, second = sorted(view.players, key=lambda player: player != view.me)
    captions = [_("Shots at {player}", player=embedded(player)) for player in (first, second)]
    if view.me:
        captions = _own_captions()
    unseen = set() if view.fleet else sure_hits(view, first)
    return [
        MarkedGrid(grid, captions[0], view.fleet, view.called(second), unseen, latest),
        MarkedGrid(grid, captions[1], None, view.called(first), sure_hits(view, second), latest),
    ]
