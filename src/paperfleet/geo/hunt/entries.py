"""What a hunter writes down. All else about a hunt is worked out from its entries."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from paperfleet.game.grid import Cell
from paperfleet.game.rules import CLASSIC, Rules
from paperfleet.geo.titles import target_title
from paperfleet.i18n import _
from paperfleet.text import plain

MAX_CARD_LENGTH = 200
MAX_NOTE_LENGTH = 1_000
MAX_EDITS = 10_000

# At a cell: "miss", "hit", "found" (the result is yet to be written down) and "missing".
# Elsewhere: "sank" (a ship's mystery is found), "won" (so is the final), and "clue" (a formula
# or digits from a listing, for a ship or else for the final).
Kind = Literal["miss", "hit", "found", "missing", "sank", "won", "clue"]
AT_A_CELL: tuple[Kind, ...] = ("miss", "hit", "found", "missing")

_MARKS = str.maketrans(dict.fromkeys("º˚⁰", "°") | dict.fromkeys("′´`ʹʼ", "'") | {"″": '"'})
_POWER = re.compile("(?!⁰(?![⁰¹²³⁴-⁹]))[⁰¹²³⁴-⁹]+")  # a lone ⁰ is a degree sign
# Small, raised and fractional characters, whose plain forms would run into the digits before.
_KEPT = re.compile("([\u2070-\u209f¼½¾\u2150-\u215f]+)")


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Kind
    cell: Cell | None = None
    ship: str | None = None
    card: str = ""
    note: str = ""
    line: int | None = field(default=None, compare=False)

    @property
    def place(self) -> str:
        """What the entry is about: "C6", "sank destroyer", "clue destroyer", "clue" or "won"."""
        if self.cell:
            return str(self.cell)
        return "won" if self.kind == "won" else f"{self.kind} {self.ship or ''}".strip()

    @property
    def label(self) -> str:
        """The same, for a sentence."""
        if self.cell:
            return str(self.cell)
        target = target_title(self.ship or "final")
        if self.kind == "clue":
            # Translators: It fills {place} and {places}. Word it as a name that never inflects.
            return _("the {target}'s formula", target=target)
        # Translators: Word it as a name that never inflects: see "the final".
        return _("the {target}'s mystery", target=target)


@dataclass(frozen=True, slots=True)
class Hunt:
    entries: tuple[Entry, ...] = ()
    rules: Rules = CLASSIC
    has_final: bool = True
    title: str = ""
    # The edition of a ship's cards, or the final's, where the owner has told of a move.
    editions: Mapping[str, int] = field(default_factory=dict)


def tidy(text: str) -> str:
    """Ordinary marks and single spaces. Case is kept, as it can matter in a formula."""
    if not text.isascii():
        parts = _KEPT.split(_POWER.sub(_with_caret, text).translate(_MARKS))
        text = "".join(part if index % 2 else plain(part) for index, part in enumerate(parts))
    return " ".join(text.split())


def _with_caret(power: re.Match[str]) -> str:
    runs_on = power.string[power.end() : power.end() + 1].isalnum()
    return f"^({plain(power[0])})" if runs_on else f"^{plain(power[0])}"
