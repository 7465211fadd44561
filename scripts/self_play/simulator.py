"""Tens of thousands of games a second, of a shooter against a fleet that doesn't fire back.

With one shot a turn the shooter is fleet-admiral, which a test holds it to. With salvos it is a
simpler one, so what is found with it must be tried on the real bot.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from paperfleet.bots.hiding import (
    DEEPEST_POCKET,
    OPEN_AHEAD,
    OPEN_BESIDE,
    Hiding,
    is_one_shot,
    rim,
)
from paperfleet.bots.tactics.seeking import CHEAPEST_MISS, LATTICE_JITTER
from paperfleet.bots.tactics.single_shot import lattices
from paperfleet.solver.placements import placements_of

compiled = njit(cache=True, fastmath=True, error_model="numpy")
# For loops that allocate nothing. Counting references to their arrays would take half the time.
uncounted = njit(cache=True, fastmath=True, error_model="numpy", _nrt=False)

_NOISES = 8192  # each game reads its noise from a random place in a list this long
_ALREADY_COVERED = 0.5  # what a placement still counts for, once a salvo has a shot on it


class Board(NamedTuple):
    """The solver's table of placements, with what else the loops look up."""

    size: int
    cols: int
    one_shot: bool
    lengths: np.ndarray  # by ship, longest first
    shots: np.ndarray  # by ship
    bounds: np.ndarray
    cells: np.ndarray  # by row, padded with `size`, as the next two are
    beside: np.ndarray
    ahead: np.ndarray
    through: np.ndarray  # by cell and ship: the rows
    crossings: np.ndarray  # by cell and ship: how many of those there are
    lattices: np.ndarray  # by step


class Simulator:
    """Fleets are arrays, with a row of the table for each ship."""

    def __init__(self, rules):
        self.rules, self.table = rules, (table := placements_of(rules))
        grid, size, ships = rules.grid, len(rules.grid), len(rules.ships)
        self.lines = [table.line(row) for row in range(len(table.ship))]
        rims = np.full((2, len(self.lines), 2 * max(table.lengths) + 2), size, np.uint32)
        through = np.zeros((size, ships, 4 * max(table.lengths)), np.uint32)
        crossings = np.zeros((size, ships), np.intp)
        for row, (line, ship) in enumerate(zip(self.lines, table.ship, strict=True)):
            for side, cells in enumerate(rim(line)):
                inside = [grid.index(cell) for cell in cells if cell in grid]
                rims[side, row, : len(inside)] = inside
            for cell in map(grid.index, line):
                through[cell, ship, crossings[cell, ship]] = row
                crossings[cell, ship] += 1
        by_step = np.zeros((max(table.lengths) + 1, 2 * max(table.lengths), size))
        for step in set(table.lengths):
            by_step[step, : 2 * step] = lattices(grid, step)
        self.board = Board(
            size,
            grid.cols,
            is_one_shot(rules),
            np.array(table.lengths),
            np.array([ship.shots for ship in rules.ships]),
            table.bounds.astype(np.uint32),
            table.cells.astype(np.uint32),
            *rims,
            through,
            crossings,
            by_step,
        )
        self._logs = (None, None)

    def weights(self, spots, hider):
        """By row, for a ship alone on the grid."""
        if self._logs[0] is not spots:
            plain = hider._replace(keenness=(1,) * len(hider.keenness))
            hiding = Hiding(self.rules, spots, plain)
            alone = [hiding.weights(length, ()) for length in self.table.lengths]
            self._logs = spots, np.log(np.concatenate(alone))
        keenness = np.array(hider.keenness)[self.board.lengths - 2]
        return np.exp(self._logs[1] * keenness[self.table.ship])

    def deal(self, weights, hider, games, rng):
        """Fleets as `Hiding.place` deals them."""
        draws = rng.random((games, len(self.board.lengths)))
        return _deal(self.board, weights, _neighbourly(hider), draws)

    def draw(self, weights, games, rng):
        """Fleets in proportion to the product of their rows' weights."""
        return _draw(self.board, weights, games, rng)

    def play(self, fleets, weights, hider, aim, rng):
        """What each fleet costs a shooter who expects that hider: see `_play`."""
        noise = rng.uniform(-1, 1, _NOISES)
        starts = rng.integers(_NOISES - len(weights), size=(len(fleets), 2))
        noises = np.exp(aim.place_noise * noise), np.exp((aim.cell_noise + 1e-6) * noise)
        return self.play_with(fleets, weights, hider, aim, *noises, starts)

    def play_with(self, fleets, weights, hider, aim, place_noise, cell_noise, starts):
        tactics = np.array([aim.urgency, aim.lattice, aim.frontier, aim.refund], float)
        beliefs = weights, _neighbourly(hider)
        return _play_all(self.board, fleets, *beliefs, tactics, place_noise, cell_noise, starts)

    def rows(self, fleet):
        lines = zip(self.rules.ships, self.table.spans, strict=True)
        rows = [self.lines.index(fleet[ship.name], span.start) for ship, span in lines]
        return np.array(rows, np.uint32)

    def fleet(self, rows):
        return {s.name: self.lines[row] for s, row in zip(self.rules.ships, rows, strict=True)}


def _neighbourly(hider):
    return np.array([np.exp(hider.beside), np.exp(hider.ahead), hider.pocket])


@compiled
def _draw(board, weights, games, rng):
    fleets = np.zeros((games, len(board.lengths)), np.uint32)
    totals, taken = np.cumsum(weights), np.zeros(board.size, np.int64)
    game = attempt = 0
    while game < games:
        attempt += 1
        fits = True
        for ship, length in enumerate(board.lengths):
            first, last = board.bounds[ship], board.bounds[ship + 1] - 1
            low = totals[first] - weights[first]
            row = np.searchsorted(totals, low + rng.random() * (totals[last] - low))
            fleets[game, ship] = row = min(max(row, first), last)
            for step in range(length):
                fits &= taken[board.cells[row, step]] != attempt
                taken[board.cells[row, step]] = attempt
        game += fits
    return fleets


@compiled
def _deal(board, weights, neighbourly, draws):
    fleets = np.zeros(draws.shape, np.uint32)
    around, given = np.ones((2, board.size + 1)), np.zeros(len(weights))
    for game in range(len(draws)):
        around[:] = 1
        for ship in range(len(board.lengths)):
            _weigh(board, ship, weights, neighbourly[2], around, given)
            row = board.bounds[ship]
            left = draws[game, ship] * given[row : board.bounds[ship + 1]].sum() * (1 - 1e-12)
            while left >= given[row]:
                left -= given[row]
                row += 1
            fleets[game, ship] = row
            _mark(board, row, neighbourly, around)
    return fleets


@compiled
def _mark(board, row, neighbourly, around):
    """Add a ship to the factors for lying on each cell, and to the chances that each is open."""
    for cell in board.cells[row]:
        around[0, cell] = around[1, cell] = 0
    for cell in board.beside[row]:
        around[0, cell] *= neighbourly[0]
        around[1, cell] *= OPEN_BESIDE
    for cell in board.ahead[row]:
        around[0, cell] *= neighbourly[1]
        around[1, cell] *= OPEN_AHEAD


@compiled
def _weigh(board, ship, weights, pocket, around, given):
    """`Hiding.weights`, into one ship's rows of `given`."""
    cells, length = board.cells, board.lengths[ship]
    first, end = board.bounds[ship], board.bounds[ship + 1]
    for row in range(first, end):
        weight = weights[row]
        for step in range(length):
            weight *= around[0, cells[row, step]]
        given[row] = weight
    if length > board.lengths[-1] or not pocket:
        return
    before, gain = np.zeros(board.size), np.zeros(board.size)
    for row in range(first, end):
        weight = weights[row]
        for step in range(length):
            weight *= around[1, cells[row, step]]
        for step in range(length):
            before[cells[row, step]] += weights[row]
            gain[cells[row, step]] += weight
    for cell in range(board.size):
        ratio = before[cell] * around[1, cell] / gain[cell] if gain[cell] else 1.0
        gain[cell] = min(ratio, DEEPEST_POCKET) ** pocket if abs(ratio - 1) > 1e-12 else 1.0
    for row in range(first, end):
        total = 0.0
        for step in range(length):
            total += gain[cells[row, step]]
        given[row] *= total / length


@compiled
def _play_all(board, fleets, weights, neighbourly, tactics, place_noise, cell_noise, starts):
    costs = np.zeros(len(fleets))
    for game in range(len(fleets)):
        noises = place_noise[starts[game, 0] :], cell_noise[starts[game, 1] :]
        costs[game] = _play(board, fleets[game], weights, neighbourly, tactics, *noises)
    return costs


@compiled
def _play(board, fleet, weights, neighbourly, tactics, place_noise, cell_noise):
    """The shots to sink a fleet. Salvos keep their first size, and there ships matter until they
    sink, so it is the mean of those shots and of the shots to sink a ship, by its firepower.
    """
    size, lengths, ships = board.size, board.lengths, len(fleet)
    owner = np.full(size + 1, -1)
    live = weights * place_noise[: len(weights)]  # by row, or 0 once ruled out
    heat, totals = np.zeros((ships, size)), np.zeros(ships)
    places, hits = np.zeros(ships, np.int64), np.zeros(ships, np.int64)
    for ship in range(ships):
        for cell in board.cells[fleet[ship]]:
            owner[cell] = ship
        _recount(board, ship, live, heat, totals, places)
    around, given = np.ones((2, size + 1)), np.zeros(len(weights))
    uncalled, work = np.ones(size), np.zeros((3, size + 2 * board.cols + 2))
    taken, urgency = np.zeros(len(weights), np.int64), lengths ** -tactics[0]
    salvo = np.zeros(1 if board.one_shot else board.shots.sum(), np.int64)
    marked = np.zeros(ships, np.bool_)
    fired = rounds_afloat = 0

    while hits.sum() < lengths.sum():
        if board.one_shot:
            salvo[0] = _shot(
                board, heat, totals, hits, uncalled, urgency, tactics, cell_noise, work
            )
        else:
            _salvo(board, live, heat, totals, uncalled, cell_noise, salvo)
        fired += len(salvo)
        rounds_afloat += _fire(
            board, salvo, owner, uncalled, hits, live, heat, totals, places, taken
        )
        for ship in range(ships):
            if places[ship] == 1 and not marked[ship]:
                marked[ship] = True
                _mark(board, fleet[ship], neighbourly, around)
                for other in np.flatnonzero(places > 1):
                    _weigh(board, other, weights, neighbourly[2], around, given)
                    for row in range(board.bounds[other], board.bounds[other + 1]):
                        live[row] = given[row] * place_noise[row] * (live[row] > 0)
                    _recount(board, other, live, heat, totals, places)
    return fired if board.one_shot else (fired + rounds_afloat) / 2


@uncounted
def _fire(board, salvo, owner, uncalled, hits, live, heat, totals, places, taken):
    """Learn from each ship's report. Returns the firepower that was afloat."""
    afloat = 0
    for ship in range(len(hits)):
        if hits[ship] == board.lengths[ship]:
            continue
        afloat += board.shots[ship]
        struck = 0
        for cell in salvo:
            uncalled[cell] = 0
            struck += owner[cell] == ship
        if not struck:
            _rule_out(board, ship, salvo, live, heat, totals, places)
            continue
        hits[ship] += struck
        for cell in salvo:
            for at in range(board.crossings[cell, ship]):
                taken[board.through[cell, ship, at]] += 1
        for row in range(board.bounds[ship], board.bounds[ship + 1]):
            live[row] *= taken[row] == struck
            taken[row] = 0
        _recount(board, ship, live, heat, totals, places)
    return afloat


@uncounted
def _rule_out(board, ship, misses, live, heat, totals, places):
    for cell in misses:
        for at in range(board.crossings[cell, ship]):
            row = board.through[cell, ship, at]
            weight = live[row]
            if weight:
                live[row] = 0
                totals[ship] -= weight
                places[ship] -= 1
                for step in range(board.lengths[ship]):
                    heat[ship, board.cells[row, step]] -= weight


@uncounted
def _recount(board, ship, live, heat, totals, places):
    heat[ship] = 0
    total, count, cells, length = 0.0, 0, board.cells, board.lengths[ship]
    for row in range(board.bounds[ship], board.bounds[ship + 1]):
        weight = live[row]
        if weight:
            total += weight
            count += 1
            for step in range(length):
                heat[ship, cells[row, step]] += weight
    totals[ship], places[ship] = total, count


@uncounted
def _shot(board, heat, totals, hits, uncalled, urgency, tactics, noise, work):
    """`Seeker.shot`."""
    size, lengths = board.size, board.lengths
    values, wounded, spare = work[0], work[1], work[2]
    values[:], wounded[:] = 0, 0
    shortest, likeliest = -1, -1
    for ship in range(len(lengths)):
        scale = 1 / totals[ship]
        if not hits[ship]:
            shortest = ship
            scale *= urgency[ship]
            for cell in range(size):
                values[cell] += heat[ship, cell] * scale
        elif hits[ship] < lengths[ship]:
            for cell in range(size):
                wounded[cell] = max(wounded[cell], heat[ship, cell] * scale * uncalled[cell])
            likeliest = _argmax(wounded, size)
    if likeliest >= 0 and wounded[likeliest] > 1 - 1e-9:
        return likeliest
    if shortest < 0:
        return likeliest
    _favour_frontier(board, values, heat[shortest], tactics[2], spare)
    _favour_lattice(board, values, lengths[shortest], tactics[1], noise, spare)
    best = _argmax(values, size)
    if likeliest < 0:
        return best
    scale = tactics[3] / values[best]
    for cell in range(size):
        wounded[cell] /= max(1 - scale * values[cell], CHEAPEST_MISS)
    return _argmax(wounded, size)


@uncounted
def _favour_frontier(board, values, heat, penalty, spare):
    size, cols = board.size, board.cols
    spare[:] = 0  # by cell, from one before the first: the heat above and below it
    below = spare[cols + 1 :]
    for cell in range(size - cols):
        spare[cell + 1] += heat[cell + cols]
    for cell in range(size - cols):
        below[cell] += heat[cell]
    scale = penalty / 4 / heat[_argmax(heat, size)]
    for start in range(0, size, cols):
        values[start] *= 1 - scale * spare[start + 2]
        values[start + cols - 1] *= 1 - scale * spare[start + cols - 1]
        for cell in range(np.uint32(start + 1), np.uint32(start + cols - 1)):
            values[cell] *= 1 - scale * (spare[cell] + spare[cell + 2])


@uncounted
def _favour_lattice(board, values, step, bonus, noise, spare):
    for cell in range(board.size):
        values[cell] *= values[cell] > 1e-12  # all that rounding leaves of a cell ruled out
        spare[cell] = np.sqrt(values[cell])
    options, cheapest, least = board.lattices[step], 0, 1e30
    for option in range(2 if step == 2 else 2 * step):
        cost = 0.0
        for cell in range(board.size):
            cost += spare[cell] * options[option, cell]
        cost *= 1 + LATTICE_JITTER * noise[option]
        if cost < least:
            cheapest, least = option, cost
    for cell in range(board.size):
        values[cell] *= noise[cell] * (1 + bonus * options[cheapest, cell])


@uncounted
def _argmax(values, size):
    """Floats that aren't negative sort as their bits do, and that loop can use vectors."""
    most, best = 0, size
    for cell in range(size):
        most = max(most, np.float64(values[cell]).view(np.int64))
    for cell in range(size):
        best = min(best, cell if np.float64(values[cell]).view(np.int64) == most else size)
    return best


@compiled
def _salvo(board, live, heat, totals, uncalled, noise, salvo):
    """The likeliest cells, but spread over the placements, so that the reports tell more."""
    values, counted = np.zeros(board.size), live.copy()
    cells, through, crossings = board.cells, board.through, board.crossings
    for ship in range(len(totals)):
        for cell in range(board.size):
            values[cell] += heat[ship, cell] / totals[ship] * noise[cell]
    for cell in range(board.size):
        values[cell] = (values[cell] + 1) * uncalled[cell]
    for shot in range(len(salvo)):
        salvo[shot] = cell = _argmax(values, board.size)
        values[cell] = 0
        for ship in range(len(totals)):
            if heat[ship, cell] > totals[ship] / 2:
                continue
            for at in range(crossings[cell, ship]):
                row = through[cell, ship, at]
                lost = counted[row] * (1 - _ALREADY_COVERED)
                if lost:
                    counted[row] -= lost
                    for step in range(board.lengths[ship]):
                        values[cells[row, step]] -= lost / totals[ship]
