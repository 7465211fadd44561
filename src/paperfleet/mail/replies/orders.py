"""What a reply can ask for, and what the reader may know of the game."""

from collections.abc import Collection
from dataclasses import dataclass

from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.mail.keywords import Word
from paperfleet.mail.notes import Note, Sentence
from paperfleet.notation.cells import read_fleet, read_shots, write_fleet, write_shots

_FLEET = "ships: "


@dataclass(frozen=True)
class Fire:
    shots: tuple[Cell, ...]


@dataclass(frozen=True)
class Place:
    fleet: Fleet


Move = Fire | Place | Word


@dataclass(frozen=True)
class Confirm:
    """A move that may be meant. It is read back, and waits for a yes."""

    move: Move
    reason: Note


@dataclass(frozen=True)
class Unclear:
    reason: Note


@dataclass(frozen=True)
class Ignored:
    reason: str  # "an automatic reply"


@dataclass(frozen=True)
class Switch:
    """To letters in another language."""

    language: str


Order = Move | Switch | Confirm | Unclear | Ignored

NOTHING = Unclear(Sentence.NOTHING_PLAIN())


@dataclass(frozen=True)
class Context:
    """None stands for "not known", as when a message is read with no server."""

    rules: Rules | None = None
    placing: bool | None = None
    round: int | None = None
    allowance: int | None = None
    offer: Move | None = None  # that was read back, and still waits
    own_names: Collection[str] = ()  # that the sender may sign with
    other_names: Collection[str] = ()  # that they may greet
    bare_only: bool = False


def write_move(move: Move) -> str:
    """As it is stored while it waits."""
    if isinstance(move, Word):
        return str(move.value)
    return write_shots(move.shots) if isinstance(move, Fire) else _FLEET + write_fleet(move.fleet)


def read_move(stored: str, rules: Rules) -> Move:
    if stored.startswith(_FLEET):
        return Place(read_fleet(rules, stored.removeprefix(_FLEET)))
    return Word(stored) if stored.isalpha() else Fire(tuple(read_shots(stored)))
