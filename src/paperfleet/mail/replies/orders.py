"""What a reply can ask for, and what the reader may know of the game."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum

from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules


@dataclass(frozen=True)
class Context:
    """None stands for "not known", as when a message is read with no server."""

    rules: Rules | None = None
    placing: bool | None = None
    round: int | None = None
    allowance: int | None = None
    called: Collection[Cell] | None = None


@dataclass(frozen=True)
class Fire:
    shots: tuple[Cell, ...]


@dataclass(frozen=True)
class Place:
    fleet: Fleet


class Word(Enum):
    YES = "yes"
    NO = "no"
    START = "start"
    RANDOM = "random"
    RESIGN = "resign"
    REMATCH = "rematch"
    STOP = "stop"


@dataclass(frozen=True)
class Unclear:
    reason: str  # a sentence for the sender


@dataclass(frozen=True)
class Ignored:
    reason: str  # "an automatic reply"


Order = Fire | Place | Word | Unclear | Ignored

NOTHING = Unclear("I found no cells in your reply. Write them at the very top.")
