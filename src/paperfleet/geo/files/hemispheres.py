"""Hemispheres that a spreadsheet gives apart from its numbers, as in "Longitude (W)"."""

import re

from paperfleet.errors import PaperfleetError
from paperfleet.geo import compass
from paperfleet.geo.position import Position
from paperfleet.i18n import _
from paperfleet.text import excerpt

# O is east in German and Dutch, and west in French, Spanish and Italian.
_IN_HEADINGS = {
    word: letter
    for letter, words in {
        "N": "n northern nordliche",
        "S": "s southern sudliche",
        "E": "e eastern ostliche",
        "W": "w western westliche",
        "O": "o",
    }.items()
    for word in words.split()
}

_SECONDS = re.compile(r"\b(?:m|mm|min|minutes)\b[^a-z]*s\b|[0-9 ]m[ 0-9.,]*s\b|'s\b")
_SIGNED = re.compile(r"\b(?:neg|negative|minus)\b|[(\[ ,/=]-(?! [a-z])|-[)\],/]")
_POSITIVE = re.compile(r"\+|\bpos(?:itive?)?\b")
_USUAL_SIGNS = re.compile(
    r"(?:-|\b(?:neg|negative|minus)\b)(?: ?= ?| is | for | )?(?:s|w|south|west)\b"
    r"|\b(?:s|w|south|west)\b(?: ?= ?| is | )?(?:-|neg|minus)"
)


def letter_for(word: str) -> str | None:
    return _IN_HEADINGS.get(word) or compass.letters().get(word)


def letters_in(plain: str) -> set[str]:
    """The hemispheres that a text in plain small letters names."""
    words = re.findall("[a-z]+", _SECONDS.sub(" ", plain))
    return set(filter(None, map(letter_for, words)))


def letters_for_numbers(heading: str, plain: str) -> set[str]:
    """What a heading says of the unsigned numbers below it. "+" is for "west positive"."""
    letters = letters_in(plain)
    if "O" in letters and re.search("lange|laenge|lengte", plain):
        letters = letters - {"O"} | {"E"}
    elif "O" in letters and "E" in letters:
        letters = letters - {"O"} | {"W"}
    if "O" in letters or (letters and _SIGNED.search(plain) and not _USUAL_SIGNS.search(plain)):
        raise PaperfleetError(
            "ambiguous",
            _(
                "The heading {heading} doesn't make the hemisphere clear. "
                "Put just N, S, E or W in it.",
                heading=excerpt(heading, 60),
            ),
        )
    if _SIGNED.search(plain):
        return set()
    if letters in ({"S"}, {"W"}) and _POSITIVE.search(plain):
        return letters | {"+"}
    return letters.difference(*(both for both in ("NS", "EW") if letters.issuperset(both)))


def in_hemispheres(
    position: Position, texts: tuple[str, str], letters: set[str], signed: dict[str, bool]
) -> Position:
    """The position that these texts mean under these letters. A text's own letter counts first.

    A minus under W only says west again, unless other numbers there have none: then it may say
    east. `signed` remembers, from row to row, whether those under each letter have one.
    """
    degrees = list(position)
    for axis, (text, usual, other) in enumerate(zip(texts, "NE", "SW", strict=True)):
        own = letters_in(re.sub("[0-9]e[-+][0-9]", "", text.lower()))
        if other not in letters or own & {usual, other} or not degrees[axis]:
            continue
        has_minus = degrees[axis] < 0
        if has_minus != signed.setdefault(other, has_minus and "+" not in letters):
            raise PaperfleetError(
                "ambiguous",
                _(
                    "Under {letter}, a minus sign can mean two places here. "
                    "Write N, S, E or W with each number instead.",
                    letter=other,
                ),
            )
        degrees[axis] = -abs(degrees[axis])
    return Position(*degrees)
