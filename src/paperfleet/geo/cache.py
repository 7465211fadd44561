"""A geocache and its logs, as read from a file."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from html import unescape
from typing import Literal, NamedTuple

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import MAX_SIDE, Cell
from paperfleet.game.rules import CLASSIC
from paperfleet.geo.position import Position
from paperfleet.i18n import _, current_language
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.i18n.formats import day
from paperfleet.text import excerpt

MAX_CACHES = 20_000
MAX_LABEL = 200
MAX_HINT = 2_000
MAX_DESCRIPTION = 50_000
TRADITIONAL = "Traditional Cache"
MYSTERY = "Unknown Cache"
LISTED_CODE = re.compile(r"(?:GC|O[BCKPRUZ])[0-9A-Z]{1,8}")  # geocaching.com or Opencaching

_CELL_IN_NAME = re.compile(
    r"(?:(?<![^\W_])(?<![^\W_]['’])[A-Za-z]|(?<=[a-z]{2})[A-Z])"
    # With a space inside, "A 10" must end a phrase: "A 10 minute walk" has no cell.
    r"(?:(?: ?[-‐‑–—_] ?)?[0-9]{1,2}(?![^\W_]|[.,][0-9])| [0-9]{1,2}(?= ?$| ?[-–—:(),]| [A-Z]))"
)
# As in "(D2/T3)" or "D1.5 T4".
_RATING = re.compile(
    r"\bD{0}{1}T{0}|\bT{0}{1}D{0}".format("[ :]*[1-5](?:[.,][05])?(?![0-9])", r"[ /\\,;|&+-]*"),
    re.IGNORECASE,
)

_LOG_KINDS = {
    "found": "^found(?:it)?$",
    "not found": "didn(?:o?t)find|notfound|^dnf(?:it)?$",
    "needs care": "needs?maintenance|needs?archiv|attentionrequested",
    "maintained": "ownermaintenance|maintenanceperformed",
    "enabled": "^enable(?:d|listing)$",
    "published": "^publish(?:ed|listing)$",
}

Status = Literal["available", "disabled", "archived", ""]  # empty if the file doesn't say


class Prose(NamedTuple):
    """A listing's description. If it is HTML, it is a stranger's, and unfit to put in a page."""

    text: str = ""
    html: bool = False

    @property
    def plain(self) -> str:
        if not self.html:
            return self.text
        text = re.sub(r"(?is)<(script|style)\b.*?(?:</\1>|$)", "", " ".join(self.text.split()))
        text = re.sub(r"(?i)</(?:p|div|h[1-6]|ul|ol|table)>", "\n\n", text)
        text = re.sub(r"(?i)<br\b[^<>]*>|</(?:li|tr)>", "\n", text)
        lines = unescape(re.sub(r"<[A-Za-z/!][^<>]*>", "", text)).split("\n")
        return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in lines)).strip()


_NO_PROSE = Prose()


class Attribute(NamedTuple):
    """Such as "Dogs", which `applies` or is crossed out."""

    id: str
    applies: bool
    name: str


@dataclass(frozen=True, slots=True)
class Log:
    finder: str
    date: str
    kind: str
    text: str
    order: tuple[float, int] = (0, 0)  # its time in seconds, and its id

    @property
    def meaning(self) -> str:
        """Its kind, however an app spells it. Empty for one that says nothing of the cache."""
        spelling = re.sub("[^a-z]", "", self.kind.lower())
        return next((kind for kind, known in _LOG_KINDS.items() if re.search(known, spelling)), "")

    @property
    def words(self) -> str:
        return one_line(re.sub(r"<[^<>]{1,200}>", " ", self.text), len(self.text))


@dataclass(frozen=True, slots=True)
class Cache:
    code: str
    name: str
    position: Position
    cell: Cell | None = None
    found: bool = False
    kind: str = TRADITIONAL
    posted: Position | None = None  # where it is listed, if `position` is the solved one
    owner: str = ""
    container: str = ""
    difficulty: float | None = None
    terrain: float | None = None
    hint: str = ""
    logs: tuple[Log, ...] = ()
    status: Status = ""
    summary: Prose = _NO_PROSE
    description: Prose = _NO_PROSE
    attributes: tuple[Attribute, ...] = ()
    # What its file's reader must be told of words beside its position. It is never stored.
    notes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def in_play(self) -> bool:
        return self.status not in ("disabled", "archived")

    @property
    def label(self) -> str:
        """Enough to find it in the owner's file."""
        return self.name if self.code in ("", self.name) else f"{self.name} ({self.code})"

    def as_json(self) -> dict[str, object]:
        return {
            "code": self.code,
            "name": self.name,
            **self.position.as_json(),
            "cell": str(self.cell) if self.cell else None,
            "found": self.found,
        }


def cell_in(name: str) -> Cell | None:
    """The cell in "Battleship - H10", "BS H-10" or "H10 Battleship", if just one is there."""
    cells = {
        Cell(ord(found[0].upper()) - ord("A"), int(re.sub("[^0-9]", "", found)) - 1)
        for found in _CELL_IN_NAME.findall(_RATING.sub("()", unicodedata.normalize("NFKC", name)))
    }
    cells = {cell for cell in cells if 0 <= cell.col < MAX_SIDE}
    if len(cells) > 1:  # "M25 Battleship C6"
        cells = {cell for cell in cells if cell in CLASSIC.grid} or cells
    if len(cells) > 1 and (last := re.search(r" - ([A-Z][0-9]{1,2})$", name)):
        return Cell.parse(last[1])  # "A4 Battleship - C6"
    return cells.pop() if len(cells) == 1 else None


def read_prose(text: str, html: bool = False) -> Prose:
    lines = (one_line(line, MAX_DESCRIPTION) for line in text[:MAX_DESCRIPTION].splitlines())
    kept = "\n".join(lines).strip()
    return Prose(kept, html and bool(kept))


def somewhere(position: Position) -> Position:
    if position == (0, 0):
        raise PaperfleetError("unreadable", _("It has no position: 0, 0 stands for none."))
    return position


def one_line(text: str, limit: int = MAX_LABEL) -> str:
    """A name or a hint with no line breaks or control characters, cut to a length."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split())[:limit])[:limit]
    hidden = ("Cc", "Cs")
    return "".join(char for char in spaced if unicodedata.category(char) not in hidden).strip()


def written_day(text: str) -> str:
    """A log's or a change's day. English keeps 2031-05-17, which all its countries read alike."""
    try:
        return text if current_language() == ENGLISH else day(date.fromisoformat(text))
    except ValueError:
        return text


def read_rating(text: str) -> float | None:
    """A difficulty or a terrain, from 1 to 5."""
    valid = re.fullmatch(r"[1-4](?:[.,][05]0*)?|5(?:[.,]0+)?", text.strip())
    return float(valid[0].replace(",", ".")) if valid else None


def notes_on(caches: Iterable[Cache]) -> list[str]:
    return [
        _("For {cache}: {note}", cache=excerpt(cache.label), note=note) if cache.label else note
        for cache in caches
        for note in cache.notes
    ]
