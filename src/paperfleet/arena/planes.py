"""A view as a stack of planes the size of the grid, for a neural network."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import View

Observation = dict[str, NDArray[Any]]
_Planes = NDArray[np.int16]

OWN_PLANES = 3
OWN_SHIPS, MARKS, SHOTS_LEFT = range(OWN_PLANES)


def plane_count(rules: Rules, players: int) -> int:
    return OWN_PLANES + players * (2 + 2 * len(rules.ships))


def highest_value(rules: Rules) -> int:
    """No game has more rounds than this, and every other value is smaller."""
    return 2 * len(rules.grid)


def observe(view: View, marked: Sequence[Cell] = ()) -> Observation:
    """A player's view as the environments give it, with the cells `marked` so far this turn."""
    if not view.fleet:
        raise PaperfleetError("usage", "An observation needs a player's view, with their fleet.")
    grid = view.rules.grid
    mask = np.zeros(len(grid) + 1, np.int8)
    if view.turn == view.me:
        mask[[grid.index(cell) for cell in view.uncalled() if cell not in marked]] = 1
        mask[-1] = bool(marked)
    return {"observation": _observe_planes(view, marked), "action_mask": mask}


def _observe_planes(view: View, marked: Sequence[Cell]) -> _Planes:
    """The viewer's own planes, and then each player's, from the viewer on in seat order."""
    assert view.me and view.fleet
    own = _blank(view.rules, OWN_PLANES)
    for number, line in enumerate(view.fleet.values(), 1):
        for cell in line:
            own[*cell, OWN_SHIPS] = number
    for cell in marked:
        own[*cell, MARKS] = 1
    own[..., SHOTS_LEFT] = (view.allowance or 0) - len(marked) if view.turn == view.me else 0
    seat = view.players.index(view.me)
    players = view.players[seat:] + view.players[:seat]
    return np.concatenate([own, *(_player_planes(view, player) for player in players)], axis=2)


def _player_planes(view: View, player: str) -> _Planes:
    ships = [ship.name for ship in view.rules.ships]
    planes = _blank(view.rules, 2 + 2 * len(ships))
    for played, report in view.evidence(player):
        for cell in played.shots:
            count, hits = report.count, report.hits
            if view.rules.reports == "cell":
                hits = {report.cells[cell]: 1} if cell in report.cells else {}
                count = len(hits)
            planes[*cell, : 2 + len(ships)] = played.number, count, *(hits.get(s, 0) for s in ships)
        for ship in report.sunk:
            planes[..., 2 + len(ships) + ships.index(ship)] = played.number
    return planes


def _blank(rules: Rules, count: int) -> _Planes:
    return np.zeros((rules.grid.rows, rules.grid.cols, count), np.int16)
