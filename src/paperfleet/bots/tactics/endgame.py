"""Finds a salvo that is likely to end the game, even if it hits the shooter's own ships."""

from collections.abc import Collection, Set

import numpy as np

from paperfleet.solver.analysis import Analysis
from paperfleet.solver.arrays import Floats
from paperfleet.solver.evidence import UNCALLED
from paperfleet.solver.layouts import list_layouts

_MOST_LAYOUTS = 300
# How much likelier to end the game a salvo must be, to be worth any harm that it does.
_WORTH_THE_RISK = 0.33

_Ending = tuple[frozenset[int], float]  # the cells that the last opponent has left, and the chance


def winning_salvo(targets: Collection[Analysis], own: Set[int], allowance: int) -> list[int]:
    """Every cell where an opponent may be, if one salvo can call them all and spare the shooter."""
    if not all(target.exact for target in targets):
        return []
    odds = np.sum([t.cells * (t.evidence.groups[:-1] == UNCALLED) for t in targets], axis=0)
    cells: list[int] = np.flatnonzero(odds).tolist()
    return cells if len(cells) <= allowance and not (own and own <= set(cells)) else []


def finishing_salvo(
    endings: list[_Ending], planned: Collection[int], own: Set[int], allowance: int
) -> list[int] | None:
    """A salvo much likelier than the `planned` one to sink the last opponent, if there is one.

    It spares one of the shooter's own cells. That loses nothing: if the opponent's last cell is
    that one too, the game is a tie, as it would be had both sunk.
    """
    salvo: frozenset[int] = frozenset()
    while options := [
        (chance / len(cells - salvo), -index)
        for index, (cells, chance) in enumerate(endings)
        if len(salvo) < len(cells | salvo) <= allowance and not (own and own <= cells | salvo)
    ]:
        salvo |= endings[-max(options)[1]][0]
    gain = chance_to_end(endings, salvo) - chance_to_end(endings, frozenset(planned))
    return sorted(salvo) if gain > _WORTH_THE_RISK else None


def list_endings(analysis: Analysis, shares: Floats, allowance: int) -> list[_Ending]:
    """Every way that the last opponent may lie, if they are few and one salvo could sink it."""
    uncalled = np.append(analysis.evidence.groups[:-1] == UNCALLED, False)
    if round(analysis.cells @ uncalled[:-1]) > allowance:
        return []
    layouts = list_layouts(analysis, _MOST_LAYOUTS)
    if layouts is None:
        return []
    chances = shares[layouts].prod(axis=1)
    chances = (chances / max(chances.sum(), 1e-300)).round(12)
    lines = analysis.table.cells[layouts].reshape(len(layouts), -1)
    return [
        (frozenset(cells[uncalled[cells]].tolist()), chance)
        for cells, chance in zip(lines, chances.tolist(), strict=True)
    ]


def chance_to_end(endings: list[_Ending], salvo: frozenset[int]) -> float:
    return sum(chance for cells, chance in endings if cells <= salvo)
