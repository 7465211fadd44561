"""A puzzle, and the levels that it comes in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from paperfleet.coach.explainer import Explanation, Salvo, explain
from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.reports import true_report
from paperfleet.game.rules import Rules
from paperfleet.i18n import N_, _
from paperfleet.i18n.formats import listing
from paperfleet.notation.cells import fleet_to_json
from paperfleet.text import excerpt, fold

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")

HOW_TO_SOLVE = N_(
    "A number on the grid is the round in which that cell was called. A ship’s boxes give the "
    "rounds that hit it, but not the cells. Ships lie across, down or diagonally. They may touch, "
    "but never share a cell. Find them all: only one fleet fits."
)


@dataclass(frozen=True)
class Puzzle:
    rules: Rules
    salvos: tuple[Salvo, ...]
    solution: Fleet

    @staticmethod
    def of(rules: Rules, fleet: Fleet, rounds: Iterable[Sequence[Cell]]) -> "Puzzle":
        """The sheet that these rounds would leave."""
        ships = {cell: ship for ship, line in fleet.items() for cell in line}
        salvos = (
            Salvo(number, tuple(sorted(shots)), true_report(rules, ships, shots))
            for number, shots in enumerate(rounds, 1)
        )
        return Puzzle(rules, tuple(salvos), fleet)

    @cached_property
    def explanation(self) -> Explanation:
        return explain(self.rules, self.salvos)

    @property
    def called(self) -> dict[Cell, int]:
        """Each called cell's round."""
        return {cell: salvo.number for salvo in self.salvos for cell in salvo.shots}

    def damage(self, ship: str) -> list[int]:
        """A ship's damage box: a round's number once for each hit."""
        return [n for one in self.salvos for n in [one.number] * one.report.hits.get(ship, 0)]

    @property
    def level(self) -> Level | None:
        """By the hardest kind of step that it needs. None if the steps don't solve it."""
        if any(len(lines) != 1 for lines in self.explanation.places.values()):
            return None
        kinds = {step.kind for step in self.explanation.steps}
        return "hard" if "rule_out" in kinds else "medium" if "combine" in kinds else "easy"

    def as_json(self) -> dict[str, Any]:
        return {
            "grid": str(self.rules.grid),
            "diagonals": self.rules.diagonals,
            "ships": {ship.name: ship.length for ship in self.rules.ships},
            "rounds": [
                {"shots": [str(cell) for cell in salvo.shots], "hits": dict(salvo.report.hits)}
                for salvo in self.salvos
            ],
            "solution": fleet_to_json(self.solution),
            "steps": [step.text for step in self.explanation.steps],
        }


def read_level(name: str) -> Level:
    for level in LEVELS:
        if fold(name) == level:
            return level
    raise PaperfleetError(
        "unreadable",
        _(
            "There is no level called {name}. Choose {levels}.",
            name=excerpt(name),
            levels=listing(LEVELS, "or"),
        ),
    )
