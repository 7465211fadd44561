"""The places left for one ship, by the solver, and the steps by which a person finds them."""

from typing import Any

import numpy as np

from paperfleet.bots.tactics.beliefs import analyse_opponents
from paperfleet.coach import step_sentences as say
from paperfleet.coach.explainer import FEW_PLACES, Step, explain_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.lines import Line
from paperfleet.game.view import View
from paperfleet.notation.cells import write_line
from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Ints


def places_left(view: View) -> dict[str, Any]:
    """By player and ship, from the reports alone, even for the asker's own fleet."""
    return {
        player: {ship.name: _as_json(analysis, at) for at, ship in enumerate(view.rules.ships)}
        for player, analysis in analyse_opponents(view, view.players).items()
    }


def places_in(analysis: Analysis, ship: int) -> tuple[Line, ...]:
    return tuple(map(analysis.table.line, _rows_left(analysis, ship)))


def _as_json(analysis: Analysis, ship: int) -> dict[str, Any]:
    count = len(_rows_left(analysis, ship))
    few = places_in(analysis, ship) if count <= FEW_PLACES else ()
    return {"places_left": count, "places": list(map(write_line, few)), "exact": analysis.exact}


def _rows_left(analysis: Analysis, ship: int) -> Ints:
    """An estimate could miss a place, so then it is all that the ship's own reports allow."""
    span = analysis.table.spans[ship]
    possible = analysis.shares if analysis.exact else analysis.allowed
    rows: Ints = np.flatnonzero(possible[span]) + span.start
    return rows


def steps_to(view: View, player: str, ship: str, lines: tuple[Line, ...], cell: Cell) -> list[Step]:
    """From the reports on a ship, and on those that are in its way, to a shot at `cell`."""
    steps: list[Step] = []
    needed: set[str | None] = {ship}
    explanation = explain_fleet(view, player)
    for step in reversed(explanation.steps):
        if step.ship in needed:
            steps.insert(0, step)
            needed.add(step.blocked_by)
    if len(lines) < len(explanation.places[ship]):
        steps.append(Step("rule_out", ship, say.others_would_not_fit(ship), (), lines))
    text = say.aim(ship, cell, sum(cell in line for line in lines), len(lines))
    return [*steps, Step("aim", ship, text, (cell,), lines)]
