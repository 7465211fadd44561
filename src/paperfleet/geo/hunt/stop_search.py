"""Choosing and ordering a few stops, so that they give the most for the way travelled."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# What each place would add to the places already chosen.
Gains = Callable[[Sequence[int]], Floats]

_PRICE_ROUNDS = 3
_SWAP_PASSES = 4
_TINY = 1e-9


class StopSearch:
    """Places are rows of `metres`, and its last two rows are the start and the finish.

    Every route has the `required` places.
    """

    def __init__(self, metres: Floats, gains: Gains, required: Sequence[int] = ()) -> None:
        self.required = required
        self.metres = metres
        self.gains = gains
        self.start, self.finish = len(metres) - 2, len(metres) - 1

    def best(self, count: int, stop_cost: float) -> list[int]:
        """The route with the most gain for its effort, where a stop counts as `stop_cost` metres.

        This is Dinkelbach's method: a route's gain per metre is the price of a metre in the next
        search. Each search is a heuristic, so the best route seen is kept.
        """
        best: list[int] = []
        best_rate = price = 0.0
        for _ in range(_PRICE_ROUNDS + 1):
            route = self._search(count, price)
            price = self._worth(route) / (self.length(route) + count * stop_cost)
            if best and price <= best_rate + _TINY * best_rate:
                break
            best, best_rate = route, price
        return best

    def length(self, route: Sequence[int]) -> float:
        path = [self.start, *route, self.finish]
        return float(self.metres[path[:-1], path[1:]].sum())

    def shortened(self, route: Sequence[int]) -> list[int]:
        """The same stops, with stretches reversed until no legs cross (2-opt)."""
        path = np.array([self.start, *route, self.finish])
        while True:
            tails, heads = path[:-1], path[1:]
            legs = self.metres[tails, heads]
            crossed = self.metres[np.ix_(tails, tails)] + self.metres[np.ix_(heads, heads)]
            saved = np.triu(legs[:, None] + legs[None, :] - crossed, 2)
            first, last = divmod(int(saved.argmax()), len(legs))
            if saved[first, last] < 0.01:
                return [int(place) for place in path[1:-1]]
            path[first + 1 : last + 1] = path[last:first:-1]

    def _search(self, count: int, price: float) -> list[int]:
        route = self.shortened(self.required)
        for added in range(len(route), count):
            # The way out to the first stops is shared by those that follow them.
            route = self._with_best_stop(route, price * min(1, 2 * (added + 1) / count))
        for _ in range(_SWAP_PASSES):
            before = route = self.shortened(route)
            for place in (place for place in before if place not in self.required):
                route = self._with_best_stop([stop for stop in route if stop != place], price)
            if set(route) == set(before):
                break
        return self.shortened(route)

    def _with_best_stop(self, route: list[int], price: float) -> list[int]:
        tails, heads = [self.start, *route], [*route, self.finish]
        to_places = self.metres[:, : self.start]
        detours = to_places[tails] + to_places[heads] - self.metres[tails, heads][:, None]
        profits = self.gains(route) - (price + _TINY**2) * detours.min(axis=0)
        profits[route] = -np.inf
        place = int(profits.argmax())
        leg = int(detours[:, place].argmin())
        return [*route[:leg], place, *route[leg:]]

    def _worth(self, route: Sequence[int]) -> float:
        return sum(float(self.gains(route[:step])[place]) for step, place in enumerate(route))
