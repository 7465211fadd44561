"""How fleet-admiral's way of hiding and seeking is described. `habits_table.py` has the numbers."""

from collections.abc import Mapping
from typing import NamedTuple

from paperfleet.game.grid import Grid
from paperfleet.game.lines import Line

Spot = tuple[int, int, int]
Spots = Mapping[int, Mapping[Spot, float]]  # by length and spot: the log of a weight

LENGTHS = (2, 3, 4, 5)  # a ship of another length is treated as the nearest of these
_FAR = 3  # a wider gap to the edge counts as this


class Hider(NamedTuple):
    """How someone places a ship, given those already placed. All zeros is placing at random."""

    keenness: tuple[float, ...]  # by `LENGTHS`: the power of the spots' weights
    beside: float = 0  # the log of a factor for each cell that lies beside another ship
    ahead: float = 0  # the same, for a cell just past the end of one
    pocket: float = 0  # how much a shortest ship likes cells that the others leave few ways through


class Aim(NamedTuple):
    """How beliefs become shots. All but the first are for one shot a turn."""

    place_noise: float  # the most by which the seed changes the log of a placement's weight
    cell_noise: float = 0  # the same, for a cell's worth in hunting
    urgency: float = 0  # a ship counts in the hunt as its length to minus this power
    lattice: float = 0  # the bonus for a cell on the lattice that is cheapest to complete
    frontier: float = 0  # the penalty for a cell whose diagonal neighbours are still unsearched
    refund: float = 0  # how much of a miss beside a wounded ship is repaid by its hunting


class Habits(NamedTuple):
    spots: Spots
    own: Hider
    expected: Hider
    aim: Aim


def spot_of(grid: Grid, line: Line) -> Spot:
    """Where a line lies, alike for all its mirror images: a kind, and two gaps to the edges.

    Kind 0 is straight, with the gaps beside it and past its end. Kind 1 is a diagonal that points
    at the nearest corner, and kind 2 one that cuts it off. Their narrower gap comes first.
    """
    (top, first_col), (bottom, last_col) = line[0], line[-1]
    above, below = top, grid.rows - 1 - bottom
    left, right = min(first_col, last_col), grid.cols - 1 - max(first_col, last_col)
    down, across = min(above, below, _FAR), min(left, right, _FAR)
    if top == bottom:
        return 0, down, across
    if first_col == last_col:
        return 0, across, down
    points_at_corner = (below - above) * (right - left) * (last_col - first_col) >= 0
    return 1 if points_at_corner else 2, min(down, across), max(down, across)
