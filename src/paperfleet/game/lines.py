"""Where ships can lie: straight lines of cells, and ways to pack them on a grid."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from paperfleet.game.grid import Cell, Grid

Line = tuple[Cell, ...]

_STRAIGHT = ((0, 1), (1, 0))
_DIAGONAL = ((1, 1), (1, -1))
# Bounds the search, so that a hopeless fleet is refused at once.
_PACKING_STEPS = 60_000


@lru_cache(maxsize=128)
def lines_of(grid: Grid, length: int, diagonals: bool) -> tuple[Line, ...]:
    """Every way to lay a ship of this length, each once, with its cells in reading order."""
    cells = tuple(grid)
    if length == 1:
        return tuple((cell,) for cell in cells)
    return tuple(
        tuple(cells[index + step * (down * grid.cols + across)] for step in range(length))
        for index, (row, col) in enumerate(cells)
        for down, across in (_STRAIGHT + _DIAGONAL if diagonals else _STRAIGHT)
        if Cell(row + down * (length - 1), col + across * (length - 1)) in grid
    )


def line_between(one_end: Cell, other_end: Cell) -> Line | None:
    """The cells from end to end, or None if they are not across, down or diagonal."""
    first, last = sorted((one_end, other_end))
    down, across = last.row - first.row, last.col - first.col
    if down and across and down != abs(across):
        return None
    steps = max(down, abs(across))
    return tuple(
        Cell(first.row + step * _sign(down), first.col + step * _sign(across))
        for step in range(steps + 1)
    )


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def room_for(line: Iterable[Cell], touching: bool) -> set[Cell]:
    """The cells that a ship denies to its fleet: its own, and its neighbours if none may touch."""
    if touching:
        return set(line)
    return {Cell(row + i, col + j) for row, col in line for i in (-1, 0, 1) for j in (-1, 0, 1)}


class Berth(NamedTuple):
    """A line, with its cells and its `room_for` as bits, for searches that try thousands."""

    line: Line
    cells: int
    room: int


@lru_cache(maxsize=32)
def berths_of(grid: Grid, length: int, diagonals: bool, touching: bool) -> tuple[Berth, ...]:
    width = grid.cols + 1  # a spare column, so that a neighbour never wraps onto the next row

    def berth(line: Line) -> Berth:
        cells = sum(1 << row * width + col for row, col in line)
        wide = cells | cells << 1 | cells >> 1
        return Berth(line, cells, cells if touching else wide | wide << width | wide >> width)

    return tuple(map(berth, lines_of(grid, length, diagonals)))


def pack(
    grid: Grid, lengths: Sequence[int], diagonals: bool, touching: bool, rng: Random | None = None
) -> list[Line] | None:
    """Find one layout by a bounded search, longest ship first. `rng` varies the answer."""
    order = sorted(range(len(lengths)), key=lambda ship: -lengths[ship])
    choices = {n: list(berths_of(grid, n, diagonals, touching)) for n in set(lengths)}
    if rng:
        for berths in choices.values():
            rng.shuffle(berths)
    placed: dict[int, Line] = {}
    steps = 0

    def place(depth: int, taken: int, start: int) -> bool:
        nonlocal steps
        if depth == len(order):
            return True
        length = lengths[order[depth]]
        twin_follows = depth + 1 < len(order) and lengths[order[depth + 1]] == length
        for index in range(start, len(choices[length])):
            steps += 1
            if steps > _PACKING_STEPS:
                return False
            placed[order[depth]], cells, room = choices[length][index]
            next_start = index + 1 if twin_follows else 0
            if not taken & cells and place(depth + 1, taken | room, next_start):
                return True
        return False

    return [placed[ship] for ship in range(len(lengths))] if place(0, 0, 0) else None
