"""Cells and grids."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.text import excerpt, fold

MIN_SIDE = 2
MAX_SIDE = 26
# Matches folded text: "c3", "c 3" and "c-3".
CELL_PATTERN = r"[a-z] ?-? ?[0-9]{1,3}(?![0-9])"


class Cell(NamedTuple):
    """A cell, counted from zero: `Cell(2, 0)` prints as "C1"."""

    row: int
    col: int

    def __str__(self) -> str:
        return _NAMES.get(self) or _spell(self)

    @staticmethod
    def parse(text: str) -> "Cell":
        """Read "C3", "c 3" or "C-3"."""
        if cell := _BY_NAME.get(text):
            return cell
        folded = fold(text)
        if not re.fullmatch(CELL_PATTERN, folded):
            raise PaperfleetError(
                "unreadable",
                _(
                    "{text} is not a cell. Write a letter and a number, like C3.",
                    text=excerpt(text),
                ),
            )
        return Cell(ord(folded[0]) - ord("a"), int(folded[1:].strip(" -")) - 1)


def _spell(cell: Cell) -> str:
    letter = ascii_uppercase[cell.row] if 0 <= cell.row < MAX_SIDE else "?"
    return f"{letter}{cell.col + 1}"


_NAMES = {cell: _spell(cell) for cell in map(Cell._make, product(range(MAX_SIDE), repeat=2))}
_BY_NAME = {name: cell for cell, name in _NAMES.items()}


@dataclass(frozen=True, slots=True)
class Grid:
    rows: int
    cols: int

    def __post_init__(self) -> None:
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            raise PaperfleetError(
                "too_large" if max(self.rows, self.cols) > MAX_SIDE else "bad_rules",
                _(
                    "A grid has {least} to {most} rows and columns, so {grid} won't do.",
                    least=MIN_SIDE,
                    most=MAX_SIDE,
                    grid=self,
                ),
            )

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"

    def __len__(self) -> int:
        return self.rows * self.cols

    def __iter__(self) -> Iterator[Cell]:
        return iter(_cells(self.rows, self.cols))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.rows and 0 <= cell.col < self.cols

    def index(self, cell: Cell) -> int:
        """The cell's place in reading order."""
        return cell.row * self.cols + cell.col

    def check(self, cell: Cell) -> Cell:
        if cell not in self:
            last = Cell(self.rows - 1, self.cols - 1)
            raise PaperfleetError(
                "off_grid",
                _("{cell} is off the grid, which runs from A1 to {last}.", cell=cell, last=last),
            )
        return cell

    @staticmethod
    def parse(text: str) -> "Grid":
        """Read "14x16" (rows by columns), or "14" for a square."""
        match = re.fullmatch(r"([0-9]{1,9})(?: ?(?:x|×|\*|by) ?([0-9]{1,9}))?", fold(text))
        if not match:
            raise PaperfleetError(
                "unreadable",
                _(
                    "{text} is not a grid size. Write rows by columns, like 12x12.",
                    text=excerpt(text),
                ),
            )
        return Grid(int(match[1]), int(match[2] or match[1]))


@lru_cache(maxsize=64)
def _cells(rows: int, cols: int) -> tuple[Cell, ...]:
    return tuple(Cell(row, col) for row in range(rows) for col in range(cols))
