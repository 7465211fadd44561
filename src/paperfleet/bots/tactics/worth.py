"""What a salvo is worth to its shooter. Admiral, the hint and the review all go by this."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from paperfleet.game.grid import Cell

Purpose = Literal["damage", "finish", "hunt", "pin_down"]

_ROUNDING = 1e-5


@dataclass(frozen=True, slots=True)
class Worth:
    """All but `finish` are in hits on an opponent."""

    hits: float
    sinking: float = 0  # for bringing ships near to sinking, by the shots that they give
    finding: float = 0  # for searching where the ships that are hardest to find may be
    giveaway: float = 0  # for showing where the shooter's own ships are not
    own_damage: float = 0
    finish: float = 0  # the chance of sinking the last opponent

    @property
    def gain(self) -> float:
        return self.hits + self.sinking + self.finding

    @property
    def net(self) -> float:
        """Harm to the shooter matters only if the game goes on."""
        return self.gain - (self.giveaway + self.own_damage) * (1 - self.finish)


class Valuation(ABC):
    """One position: the salvo that admiral rates strongest, and the worth of any other."""

    salvo: list[Cell]
    purpose: Purpose

    @abstractmethod
    def worth(self, shots: Collection[Cell]) -> Worth: ...

    def shortfall(self, fired: Worth, strongest: Worth) -> float:
        """How much of the strongest salvo's gain was given up: from none of it to all."""
        if fired.finish > 1 - _ROUNDING:
            return 0
        if self.purpose == "finish":
            lost = strongest.gain * (1 - fired.finish / strongest.finish)
        else:
            lost = strongest.net - fired.net
        return min(lost, strongest.gain) if lost > _ROUNDING else 0
