"""A salvo judged against the strongest, by the worth that admiral gives to each."""

from collections.abc import Collection
from dataclasses import dataclass

from paperfleet.bots.tactics.worth import Worth
from paperfleet.coach.chances import Chances
from paperfleet.game.grid import Cell
from paperfleet.i18n import N_, _, translate

# By the least share of the best that earns each.
_GRADES = {"best": 0.97, "good": 0.8, "loose": 0.5, "poor": 0.0}
# Fewer hits always mean less sinking too, so sinking is blamed only if it is far the greater loss.
_LITTLE = 0.25


@dataclass(frozen=True)
class Verdict:
    stake: float  # what the strongest salvo stood to gain, in hits
    lost: float  # of that
    accuracy: float
    rating: str
    flaw: str | None  # the chief one. It names no cell, so that the round can be tried again.


def grade_of(share: float) -> str:
    return next(grade for grade, least in _GRADES.items() if share >= least)


def accuracy_of(lost: float, stake: float) -> float:
    return 1 - lost / stake if stake > 0 else 1


def judge(chances: Chances, shots: Collection[Cell]) -> Verdict:
    valuation = chances.valuation
    fired, strongest = valuation.worth(shots), valuation.worth(valuation.salvo)
    lost = valuation.shortfall(fired, strongest)
    accuracy = accuracy_of(lost, strongest.gain)
    rating = grade_of(accuracy)
    flaw = None if rating == "best" else _flaw(chances, shots, fired, strongest)
    return Verdict(strongest.gain, lost, accuracy, rating, flaw)


def _flaw(chances: Chances, shots: Collection[Cell], fired: Worth, strongest: Worth) -> str:
    """The loss is split into parts that add up to it, and the largest is named."""
    valuation = chances.valuation
    if valuation.purpose == "finish":
        return _("Another salvo had a better chance to win the game at once.")
    mended = _with_sure_hits(chances, shots)
    as_many = valuation.salvo[: len(mended)]  # it is built best shot first
    with_sure, equal = valuation.worth(mended), valuation.worth(as_many)
    losses = {
        _fault_of_aim(chances, mended, as_many): equal.gain - with_sure.gain,
        N_("A sure hit was there to be found."): with_sure.gain - fired.gain,
        N_("More shots were worth firing."): strongest.net - equal.net,
        N_("The salvo hit the shooter’s own fleet for too little in return."): (
            fired.own_damage - equal.own_damage
        ),
        N_("The salvo showed too much of where the shooter’s own ships are not."): (
            fired.giveaway - equal.giveaway
        ),
    }
    return translate(max(losses, key=losses.__getitem__))


def _with_sure_hits(chances: Chances, shots: Collection[Cell]) -> list[Cell]:
    """With the strongest salvo's sure hits, in place of the worst shots if there is no room."""
    salvo = chances.valuation.salvo
    best_first = sorted(shots, key=lambda cell: -chances.hits[cell])
    cells = list(dict.fromkeys([*chances.sure_hits(salvo), *best_first]))
    return cells[: max(len(shots), len(salvo))]


def _fault_of_aim(chances: Chances, shots: Collection[Cell], stronger: list[Cell]) -> str:
    worth = chances.valuation.worth
    fired, better = worth(shots), worth(stronger)
    if chances.valuation.purpose == "hunt" and fired.hits >= better.hits:
        return N_("Another cell would have told more about the ships still to be found.")
    if better.hits - fired.hits < _LITTLE * (better.sinking - fired.sinking):
        return N_("Other cells would have done more to sink a ship.")
    if chances.expected(shots) < chances.expected(stronger):
        return N_("Other cells were likelier to hit.")
    if len(chances.targets) > 1:
        return N_("The odds were good, but other cells would have hurt the strongest rival more.")
    return N_("The odds were good, but an opponent’s own play hinted at better cells.")
