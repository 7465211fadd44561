"""What a reply can ask for, and what the reader may know of the game."""

from collections.abc import Collection
from dataclasses import dataclass

from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.mail.keywords import Word as Word


@dataclass(frozen=True)
class Offer:
    """A salvo that is read back, and waits for a yes."""

    shots: tuple[Cell, ...]
    # Hashes of the lines that came with it. Seen again, they are the sender's signature.
    lines: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Context:
    """None stands for "not known", as when a message is read with no server."""

    rules: Rules | None = None
    placing: bool | None = None
    round: int | None = None
    allowance: int | None = None
    called: Collection[Cell] | None = None
    offer: Offer | None = None
    names: Collection[str] = ()  # that the sender may sign with, or greet


@dataclass(frozen=True)
class Fire:
    shots: tuple[Cell, ...]


@dataclass(frozen=True)
class Confirm:
    offer: Offer
    reason: str  # a sentence for the sender


@dataclass(frozen=True)
class Place:
    fleet: Fleet


@dataclass(frozen=True)
class Unclear:
    reason: str  # a sentence for the sender


@dataclass(frozen=True)
class Mention(Unclear):
    """A cell or two that are more likely talk, or part of an address, than a salvo."""


@dataclass(frozen=True)
class Ignored:
    reason: str  # "an automatic reply"


Order = Fire | Confirm | Place | Word | Unclear | Ignored

NOTHING = Unclear("I found no cells in your reply. Write them at the very top.")
