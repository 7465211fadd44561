"""`solve` and its result, `Odds`: the public interface of the solver."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from paperfleet.errors import ImpossibleReportsError, PaperfleetError
from paperfleet.game.names import find_player
from paperfleet.game.view import View
from paperfleet.i18n import _
from paperfleet.solver import compiler
from paperfleet.solver.analysis import Analysis, analyse


@dataclass(frozen=True, slots=True)
class Odds:
    """Where one player's ships may be, if every layout that fits their reports is as likely."""

    layouts: int
    cells: Mapping[str, float] = field(repr=False)  # "C3": the share of the layouts that cover it
    exact: bool  # if not, both are a seeded estimate


def solve(view: View, player: str) -> Odds:
    """Count the layouts that agree with all of `player`'s reports, and those on each cell."""
    if player not in view.players:
        player = find_player(player, view.players)
    compiler.load_if_busy()
    return odds_from(analyse(view, player), player)


def odds_from(analysis: Analysis, player: str) -> Odds:
    if not analysis.total:
        raise PaperfleetError(
            "too_large",
            _(
                "{player}'s layouts are too many to count, and too tangled to sample: none "
                "was found that fits the reports. Check the reports, or try fewer ships.",
                player=player,
            ),
        )
    layouts = analysis.layouts
    if not analysis.exact:  # further digits would be noise
        layouts = max(1, round(layouts, 3 - len(str(layouts))))
    cells = dict(zip(analysis.table.names, analysis.cells.tolist(), strict=True))
    return Odds(layouts, cells, analysis.exact)


def analyse_all(view: View, players: Iterable[str], effort: float = 1) -> dict[str, Analysis]:
    """Analyse several fleets. If any reports are impossible, the error names the earliest."""
    analyses, errors = {}, []
    for player in players:
        try:
            analyses[player] = analyse(view, player, effort=effort)
        except ImpossibleReportsError as error:
            errors.append(error)
    if errors:
        raise min(errors, key=lambda error: error.round_number)
    return analyses
