"""Cards whose numbers add up to a position: "Sum 2 of 5: N 4821937 W 10384756 check 47".

Add each column, and keep as many of the last digits as one card has: they are the degrees,
minutes and thousandths. Any card short, every total is equally likely.

Near the equator, 0° or 180°, even the hemisphere would tell something. There the column is
headed NS or EW and has one more digit in front, which adds up to 1 for N or E and 2 for S or W.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.geo.position import TICKS_PER_DEGREE, Position, digits_of
from paperfleet.i18n import _
from paperfleet.text import excerpt, fold

_EXAMPLE = "Sum 2 of 5: N 4821937 W 10384756"
_START = re.compile(r"(?:sum ?)?([0-9]{1,2}) ?(?:of|/) ?([0-9]{1,2})[ :,;.-]*")
_COLUMNS = re.compile(
    r"(ns|n|s)[ :+]*([0-9][0-9 ]*)[,;/ ]*(ew|e|w)[ :+]*([0-9][0-9 ]*)"
    r"(?:[,;( ]*(?:check|chk|c)[ :]*([0-9]{1,2})\)?)?\.?"
)
_LONGEST_CARD = 120


@dataclass(frozen=True, slots=True)
class Column:
    letters: str  # N, S, E or W; or NS or EW if the total tells which
    number: int

    @property
    def width(self) -> int:
        return (6 if self.letters[0] in "NS" else 7) + len(self.letters)

    def __str__(self) -> str:
        return f"{self.letters} {self.number:0{self.width}}"


@dataclass(frozen=True, slots=True)
class Share:
    """Card `number` of `count`."""

    number: int
    count: int
    lat: Column
    lon: Column

    @property
    def check(self) -> int:
        """Any one wrong digit or letter changes this, and so does a swap of neighbours."""
        text = f"{self.number:02}{self.count:02}{self.lat}{self.lon}".replace(" ", "")
        return int(text, 36) % 97

    def __str__(self) -> str:
        return f"Sum {self.number} of {self.count}: {self.lat} {self.lon} check {self.check:02}"


def incomplete_sum(text: str) -> PaperfleetError:
    return PaperfleetError(
        "unreadable",
        _(
            "Can't read {text}. Copy all of it, like {example}.",
            text=excerpt(text, 60),
            example=_EXAMPLE,
        ),
    )


def read_share(text: str) -> Share | None:
    """The card, or None if the text is not a sum at all. A miscopied card is an error."""
    folded = fold(text).strip('"')
    start = _START.match(folded)
    columns = start and len(folded) <= _LONGEST_CARD and _COLUMNS.fullmatch(folded, start.end())
    if not (start and columns):
        if re.match(r"sum ?[0-9]", folded):
            raise incomplete_sum(text)
        return None
    share = Share(
        int(start[1]), int(start[2]), _column(*columns.group(1, 2)), _column(*columns.group(3, 4))
    )
    if not 1 <= share.number <= share.count:
        raise PaperfleetError(
            "unreadable",
            _("There is no card {number} of {count}.", number=share.number, count=share.count),
        )
    if columns[5] and int(columns[5]) != share.check:
        raise PaperfleetError(
            "miscopied",
            _("{text} doesn't match its check number. Look at each digit.", text=excerpt(text, 60)),
        )
    return share


def _column(letters: str, typed: str) -> Column:
    digits = typed.replace(" ", "")
    column = Column(letters.upper(), int(digits))
    if len(digits) != column.width:
        raise PaperfleetError(
            "miscopied",
            _(
                "The number after {letters} should have {width} digits, but {digits} has {count}.",
                letters=column.letters,
                width=column.width,
                digits=digits,
                count=len(digits),
            ),
        )
    return column


def add_up(shares: Sequence[Share]) -> Position:
    """The position that a whole set gives: one of each card, in any order."""
    if not shares or any(share.count != len(shares) for share in shares):
        raise PaperfleetError("contradiction", _("These cards are not one whole set."))
    if len({share.number for share in shares}) != len(shares):
        raise PaperfleetError("contradiction", _("Two of these cards have the same number."))
    north = _total([share.lat for share in shares], 90)
    return Position.from_ticks(north, _total([share.lon for share in shares], 180))


def _total(columns: Sequence[Column], most_degrees: int) -> int:
    letters, width = columns[0].letters, columns[0].width
    total = f"{sum(column.number for column in columns) % 10**width:0{width}}"
    if any(column.letters != letters for column in columns):
        raise PaperfleetError("contradiction", _("These cards are for different hemispheres."))
    letter = letters
    if len(letters) == 2:
        letter, total = {"1": letters[0], "2": letters[1]}.get(total[0], ""), total[1:]
    degrees, rest = int(total[:-5]), int(total[-5:])
    ticks = degrees * TICKS_PER_DEGREE + rest
    if not letter or rest >= TICKS_PER_DEGREE or ticks > most_degrees * TICKS_PER_DEGREE:
        raise PaperfleetError(
            "contradiction", _("These cards add up to no position. Is one from another ship?")
        )
    return -ticks if letter in "SW" else ticks


def totals(secret: Position, hidden: tuple[bool, bool]) -> tuple[Column, Column]:
    """What the columns must add up to. `hidden` says which hemispheres are part of the secret."""
    lat, lon = (
        Column(letters, int(f"{1 + (ticks < 0)}{digits_of(ticks, width)}"))
        if hide
        else Column(letters[ticks < 0], int(digits_of(ticks, width)))
        for ticks, letters, width, hide in zip(
            secret.ticks, ("NS", "EW"), (2, 3), hidden, strict=True
        )
    )
    return lat, lon


def deal_shares(wanted: tuple[Column, Column], count: int, rng: Random) -> list[Share]:
    def any_number(column: Column) -> Column:
        return replace(column, number=rng.randrange(10**column.width))

    shares = [Share(index + 1, count, *map(any_number, wanted)) for index in range(count)]
    return balance(shares, 0, wanted)


def balance(shares: Sequence[Share], index: int, wanted: tuple[Column, Column]) -> list[Share]:
    """The set with one card changed, so that it adds up to what is wanted."""
    others = [share for place, share in enumerate(shares) if place != index]
    given = sum(share.lat.number for share in others), sum(share.lon.number for share in others)
    lat, lon = (
        replace(column, number=(column.number - number) % 10**column.width)
        for column, number in zip(wanted, given, strict=True)
    )
    return [*others[:index], replace(shares[index], lat=lat, lon=lon), *others[index:]]
