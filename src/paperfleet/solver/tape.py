"""Running a formula forwards for the count, and backwards for every placement's part in it.

The count is linear in each ship's weights, so the layouts that use a placement are its weight
times the count's derivative by that weight. One backward pass gives them all.
"""

from typing import NamedTuple

import numpy as np

from paperfleet.solver.arrays import Floats, Ints
from paperfleet.solver.jit import Kernel

NO_FACTOR = -1
LANES = 4  # vectors are worked on this many entries at a time, and padded with zeros to allow it
_FAR = 1 << 20


class Tape(NamedTuple):
    """Nodes, each a vector over the cells. The first are inputs: one a ship and direction."""

    terms: Ints  # a, a's shift, b or NO_FACTOR, b's shift, scale: a product to add to a node
    starts: Ints  # each node's first term, and then the end
    clusters: Ints  # by set of ships and direction: a node to total, and its scale


def add_products(
    target: Floats, at: int, one: Floats, i: int, other: Floats, j: int, size: int, scale: float
) -> None:
    """Add `scale` times a product of two runs of entries, or times one if `j` is NO_FACTOR."""
    size += -size % LANES
    run = one[i : i + size] * scale
    target[at : at + size] += run if j == NO_FACTOR else run * other[j : j + size]


def trim(
    terms: Ints, starts: Ints, low: Ints, high: Ints, base: Ints, live: Ints
) -> tuple[int, int]:
    """Find the cells where each node can be other than zero, and lay the nodes out in memory.

    Fills `live` with the terms that matter, as addresses. Returns their number and the memory.
    """
    count = memory = 0
    for node in range(len(low)):
        first_live = count
        lowest, highest = low[node], high[node]
        for term in range(starts[node], starts[node + 1]):
            a, a_shift, b, b_shift = terms[term, 0], terms[term, 1], terms[term, 2], terms[term, 3]
            start, stop = low[a] - a_shift, high[a] - a_shift
            if b != NO_FACTOR:
                start, stop = max(start, low[b] - b_shift), min(stop, high[b] - b_shift)
            if start < stop:
                lowest, highest = min(lowest, start), max(highest, stop)
                live[count, 0] = start
                live[count, 1] = base[a] + a_shift + start
                live[count, 2] = NO_FACTOR if b == NO_FACTOR else base[b] + b_shift + start
                live[count, 3] = stop - start
                live[count, 4] = terms[term, 4]
                count += 1
        low[node], high[node], base[node] = lowest, highest, memory - lowest
        for term in range(first_live, count):
            live[term, 0] += base[node]
        if lowest < highest:
            memory += highest - lowest + LANES - 1
    return count, memory


def join_clusters(
    clusters: Ints, low: Ints, high: Ints, base: Ints, values: Floats, slopes: Floats
) -> float:
    """Sum over the ways to split the ships into clusters, and start the backward pass."""
    everyone = len(clusters) - 1
    totals, layouts = np.zeros(everyone + 1), np.zeros(everyone + 1)
    layouts[0] = 1
    for ships in range(1, everyone + 1):
        for way in range(clusters.shape[1]):
            node, total = clusters[ships, way, 0], 0.0
            if node != NO_FACTOR:
                for cell in range(low[node], high[node]):
                    total += values[base[node] + cell]
            totals[ships] += total * clusters[ships, way, 1]
        cluster = ships
        while cluster:
            if cluster & ships & -ships:
                layouts[ships] += totals[cluster] * layouts[ships ^ cluster]
            cluster = (cluster - 1) & ships
    for ships in range(1, everyone + 1):
        for way in range(clusters.shape[1]):
            node = clusters[ships, way, 0]
            if node != NO_FACTOR:
                slope = layouts[everyone ^ ships] * clusters[ships, way, 1]
                for cell in range(low[node], high[node]):
                    slopes[base[node] + cell] += slope
    return float(layouts[everyone])


def forwards(live: Ints, count: int, values: Floats) -> None:
    for term in range(count):
        node, a, b, size = live[term, 0], live[term, 1], live[term, 2], live[term, 3]
        add_products(values, node, values, a, values, b, size, float(live[term, 4]))


def backwards(live: Ints, count: int, values: Floats, slopes: Floats) -> None:
    for term in range(count - 1, -1, -1):
        node, a, b, size = live[term, 0], live[term, 1], live[term, 2], live[term, 3]
        add_products(slopes, a, slopes, node, values, b, size, float(live[term, 4]))
        if b != NO_FACTOR:
            add_products(slopes, b, slopes, node, values, a, size, float(live[term, 4]))


@Kernel
def run_tape(
    terms: Ints,
    starts: Ints,
    clusters: Ints,
    ships: Ints,
    bounds: Ints,
    anchors: Ints,
    weights: Floats,
    parts: Floats,
) -> float:
    """Count the layouts of `ships`, and write each of their placements' part in it to `parts`."""
    nodes, directions = len(starts) - 1, clusters.shape[1]
    low, high, base = (
        np.empty(nodes, np.int64),
        np.empty(nodes, np.int64),
        np.empty(nodes, np.int64),
    )
    for node in range(nodes):
        low[node], high[node] = _FAR, -_FAR
    for place in range(len(ships)):
        for row in range(bounds[ships[place]], bounds[ships[place] + 1]):
            if weights[row]:
                node, cell = place * directions + anchors[row, 0], anchors[row, 1]
                low[node], high[node] = min(low[node], cell), cell + 1
    live = np.empty((len(terms), 5), np.int32)
    count, memory = trim(terms, starts, low, high, base, live)
    values, slopes = np.zeros(memory), np.zeros(memory)
    for place in range(len(ships)):
        for row in range(bounds[ships[place]], bounds[ships[place] + 1]):
            if weights[row]:
                values[base[place * directions + anchors[row, 0]] + anchors[row, 1]] = weights[row]
    forwards(live, count, values)
    total = join_clusters(clusters, low, high, base, values, slopes)
    backwards(live, count, values, slopes)
    for place in range(len(ships)):
        for row in range(bounds[ships[place]], bounds[ships[place] + 1]):
            if weights[row]:
                at = base[place * directions + anchors[row, 0]] + anchors[row, 1]
                parts[row] = weights[row] * slopes[at]
    return total
