"""A day's outing: which caches to visit, in what order, weighing the odds against the distance."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import CELL_PATTERN, Cell
from paperfleet.geo.hunt.odds import Odds
from paperfleet.geo.hunt.status import Status
from paperfleet.geo.hunt.stop_search import Floats, Gains, StopSearch
from paperfleet.geo.position import Position, distance
from paperfleet.geo.position_reader import Reading, read_typed
from paperfleet.i18n import _, formats
from paperfleet.i18n.formats import listing
from paperfleet.text import fold

MAX_STOPS = 50
MAX_METRES_AWAY = 1_000_000

# A stop counts as much as this many hops from one cache to its nearest neighbour. Measuring it
# in hops lets one setting serve a park on foot and a county by car.
FAVOURS = {"distance": 0.1, "both": 2.0, "odds": 20.0}
# Besides its card, the first hit on a ship ends the search for it, which is worth this many cards.
DISCOVERY = 2.0
_EARTH_RADIUS = 6_371_000


@dataclass(frozen=True, slots=True)
class Stop:
    cell: Cell
    position: Position
    chance: float
    metres: float  # from the stop before, in a straight line
    again: bool = False  # its result is known, but its card is to be read again


@dataclass(frozen=True, slots=True)
class Outing:
    start: Position
    stops: tuple[Stop, ...]
    finish: Position | None  # None if it ends at the last cache
    left_out: tuple[Cell, ...] = ()  # disabled or archived, though they may hold a card
    exact: bool = True  # whether the chances are

    @property
    def metres(self) -> float:
        last_leg = distance(self.stops[-1].position, self.finish) if self.finish else 0
        return sum(stop.metres for stop in self.stops) + last_leg

    @property
    def cards(self) -> float:
        """How many to expect."""
        return sum(stop.chance for stop in self.stops)


def read_end(text: str, places: Mapping[Cell, Position]) -> Reading:
    """A position, or a cell at whose cache an outing starts or ends."""
    if re.fullmatch(CELL_PATTERN, fold(text)):
        if (cell := Cell.parse(text)) not in places:
            raise PaperfleetError("off_grid", _("The series has no cache for {cell}.", cell=cell))
        return Reading(places[cell])
    reading = read_typed(text)
    end = reading.position
    nearest = min((distance(end, place) for place in places.values()), default=0)
    if nearest > MAX_METRES_AWAY:
        raise PaperfleetError(
            "too_far",
            _(
                "{position} is {kilometres} km from any cache. Check its signs or letters.",
                position=end,
                kilometres=formats.number(nearest / 1000),
            ),
        )
    return reading


def plan_outing(
    status: Status,
    odds: Odds,
    places: Mapping[Cell, Position],
    start: Position,
    finish: Position | None,
    count: int,
    favour: str = "both",
    closed: Collection[Cell] = (),
    again: Collection[Cell] | None = None,
) -> Outing:
    """Up to `count` caches: fewer, if fewer can still hold a card that is needed.

    The recorded hits in `again` are all among them. By default they are those whose cards a move
    may have changed, as far as there is room.
    """
    if not 1 <= count <= MAX_STOPS:
        code = "too_large" if count > 0 else "usage"
        raise PaperfleetError(code, _("An outing has 1 to {limit} caches.", limit=MAX_STOPS))
    if favour not in FAVOURS:
        raise PaperfleetError(
            "usage", _("An outing can favour {favours}.", favours=listing(FAVOURS, "or"))
        )
    hits = {cell for cell, entry in status.cells.items() if entry.kind == "hit"}
    wished = sorted(hits.intersection(status.to_read_again if again is None else again))
    chances = dict.fromkeys(wished, 0.0) | odds.chances
    cells = [cell for cell in sorted(chances) if cell in places and cell not in closed]
    left_out = tuple(sorted(cell for cell in chances if cell in closed))
    revisits = [cell for cell in wished if cell in cells][: count if again is None else MAX_STOPS]
    if left_out and not cells:
        raise PaperfleetError(
            "nothing_to_find", _("Every cache that could hold a card is disabled or archived.")
        )
    if not cells:
        raise PaperfleetError(
            "nothing_to_find",
            _("No cache that could hold a card has a position.")
            if chances
            else _("No cache that could hold a card is left."),
        )
    metres = _distances([*(places[cell] for cell in cells), start, finish or start])
    if not finish:
        metres[-1, :] = metres[:, -1] = 0
    router = StopSearch(metres, _gains(status, odds, cells), [*map(cells.index, revisits)])
    count = min(max(count, len(revisits)), len(cells))
    route = router.best(count, FAVOURS[favour] * _hop(list(places.values())))
    chosen = [cells[place] for place in route]
    if finish == start:
        chosen = max(chosen, chosen[::-1], key=lambda order: _promptness(order, odds))
    path = [start, *(places[cell] for cell in chosen)]
    stops = tuple(
        Stop(cell, there, chances[cell], distance(here, there), cell in wished)
        for cell, (here, there) in zip(chosen, pairwise(path), strict=True)
    )
    return Outing(start, stops, finish, left_out, odds.exact)


def _promptness(order: Sequence[Cell], odds: Odds) -> float:
    """A loop is best walked with its likelier caches first, in case the day is cut short."""
    return -sum(step * odds.chances.get(cell, 0) for step, cell in enumerate(order))


def _gains(status: Status, odds: Odds, cells: Sequence[Cell]) -> Gains:
    """The cards that a cache should give, and its chance to be the first hit on a ship.

    The second shrinks for each placement that a chosen cache would already uncover, so that an
    outing spreads over the grid instead of trying neighbours.
    """
    table, grid = odds.analysis.table, status.hunt.rules.grid
    ships = list(status.ships.values())
    hidden = [index in odds.wanted and ship.stage == "hidden" for index, ship in enumerate(ships)]
    rows = np.array(hidden)[table.ship] & (odds.analysis.shares > 0)
    shares = odds.analysis.shares[rows]
    indexes = np.array([grid.index(cell) for cell in cells])
    covers = (table.cells[rows][:, :, None] == indexes).any(axis=1)
    weights = DISCOVERY * shares[:, None] * covers
    chances = np.array([odds.chances.get(cell, 0) for cell in cells])

    def gains(chosen: Sequence[int]) -> Floats:
        untouched = ~covers[:, list(chosen)].any(axis=1)
        total: Floats = chances + weights[untouched].sum(axis=0)
        return total

    return gains


def _distances(positions: Sequence[Position]) -> Floats:
    """Between every two positions, as chords of a sphere: near enough to choose a route by."""
    lat, lon = np.radians([(position.lat, position.lon) for position in positions]).T
    points = np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], axis=1)
    chords: Floats = np.linalg.norm(points[:, None] - points[None], axis=2)
    return chords * _EARTH_RADIUS


def _hop(positions: Sequence[Position]) -> float:
    metres = _distances(positions)
    np.fill_diagonal(metres, np.inf)
    return max(1.0, median(metres.min(axis=1).tolist())) if len(positions) > 1 else 1.0
