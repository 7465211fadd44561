"""Reports that can't be true: whose, since which round, and which one might be to blame."""

from dataclasses import dataclass, replace

from paperfleet.companion.notebook import Notebook
from paperfleet.errors import ImpossibleReportsError
from paperfleet.game.view import NO_DAMAGE, Round, View
from paperfleet.solver.analysis import analyse

_EFFORT = 0.1
# Naming suspects takes a count for each round, so it is done only where counts are quick.
_MOST_SHIPS_FOR_SUSPECTS = 5


@dataclass(frozen=True)
class Doubt:
    player: str
    since: int
    message: str
    reason: str
    suspects: list[int]  # the rounds without whose report all the rest, up to `since`, can be true


def find_doubts(notebook: Notebook) -> list[Doubt]:
    """One doubt for each player whose reports no fleet fits, the earliest first."""
    view, fault = notebook.view, notebook.fault
    errors = {
        player: error
        for player in view.players
        if player not in notebook.reveals.fleets and (error := contradiction(view, player))
    }
    if isinstance(fault, ImpossibleReportsError) and isinstance(
        refused := notebook.waiting[0], Round
    ):
        errors.setdefault(fault.player, fault)
        said = {fault.player: refused.reports.get(fault.player, NO_DAMAGE)}
        view = replace(view, rounds=(*view.rounds, replace(refused, reports=said)))
    return [
        Doubt(error.player, error.round_number, error.message, error.reason, _suspects(view, error))
        for error in sorted(errors.values(), key=lambda error: error.round_number)
    ]


def contradiction(view: View, player: str) -> ImpossibleReportsError | None:
    try:
        analyse(view, player, effort=_EFFORT)
    except ImpossibleReportsError as error:
        return error
    return None


def _suspects(view: View, error: ImpossibleReportsError) -> list[int]:
    rules = view.rules
    # Where reports only count, a sinking speaks of earlier rounds, so none can be left out.
    if (
        rules.reports == "count"
        or not rules.touching
        or len(rules.ships) > _MOST_SHIPS_FOR_SUSPECTS
    ):
        return []
    heard = [r for r, _ in view.evidence(error.player) if r.number <= error.round_number]
    return [
        left_out.number
        for left_out in heard
        if not contradiction(
            replace(view, rounds=tuple(r for r in heard if r is not left_out)), error.player
        )
    ]
