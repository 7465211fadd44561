"""A grid on paper, with its letters and numbers, and ships along their lines."""

from dataclasses import dataclass
from string import ascii_uppercase

from paperfleet.game.grid import Cell, Grid
from paperfleet.game.lines import Line
from paperfleet.printing.document import BLACK, DARK, MID, Box, Document
from paperfleet.printing.fonts import BOLD

GUTTER = 15  # room for the letters and the numbers
_HULL = 0.9  # a grey that pencil and print both show on


@dataclass(frozen=True)
class Board:
    """Where a grid was drawn: `box` holds the cells alone."""

    box: Box
    side: float

    def cell(self, cell: Cell) -> Box:
        left, top = self.box.left + cell.col * self.side, self.box.top + cell.row * self.side
        return Box(left, top, self.side, self.side)


def cell_side(grid: Grid, width: float, height: float) -> float:
    """The largest cells with which a grid and its labels fit."""
    return min((width - GUTTER) / grid.cols, (height - GUTTER) / grid.rows)


def draw_grid(doc: Document, box: Box, grid: Grid) -> Board:
    """Draw an empty grid from the top left of `box`, as large as fits."""
    side = cell_side(grid, box.width, box.height)
    cells = Box(box.left + GUTTER, box.top + GUTTER, side * grid.cols, side * grid.rows)
    size = min(10, side * 0.45)
    for row in range(grid.rows):
        y = cells.top + row * side
        doc.line((cells.left, y), (cells.right, y), 0.5, MID)
        doc.label(Box(box.left, y, GUTTER - 3, side), ascii_uppercase[row], size, BOLD, shade=DARK)
    for col in range(grid.cols):
        x = cells.left + col * side
        doc.line((x, cells.top), (x, cells.bottom), 0.5, MID)
        doc.label(Box(x, box.top, side, GUTTER - 2), str(col + 1), size, BOLD, shade=DARK)
    doc.rect(cells, 1.2)
    return Board(cells, side)


def draw_ship(doc: Document, board: Board, line: Line) -> None:
    """Draw a hull from the ship's first cell to its last."""
    ends = board.cell(line[0]).center, board.cell(line[-1]).center
    beam = board.side * 0.7
    doc.line(*ends, beam + 1.8, BLACK, rounded=True)
    doc.line(*ends, beam, _HULL, rounded=True)
