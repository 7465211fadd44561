"""Hemispheres that a spreadsheet gives apart from its numbers, as in "Longitude (W)"."""

import re

from paperfleet.errors import PaperfleetError
from paperfleet.geo.position import Position
from paperfleet.i18n import _
from paperfleet.text import excerpt

# O is east in German and Dutch, and west in French, Spanish and Italian.
LETTERS = {
    word: letter
    for letter, words in {
        "N": "n north northern nord norte noord nordlich nordliche",
        "S": "s south southern sud sued sur zuid sudlich sudliche",
        "E": "e east eastern est este ost oost ostlich ostliche",
        "W": "w west western ouest oeste ovest westlich westliche",
        "O": "o",
    }.items()
    for word in words.split()
}

_SECONDS = re.compile(r"\b(?:m|mm|min|minutes)\b[^a-z]*s\b|[0-9 ]m[ 0-9.,]*s\b|'s\b")
_SIGNED = re.compile(r"\b(?:neg|negative|minus)\b|[(\[ ,/=]-(?! [a-z])|-[)\],/]")
_USUAL_SIGNS = re.compile(
    r"(?:-|\b(?:neg|negative|minus)\b)(?: ?= ?| is | for | )?(?:s|w|south|west)\b"
    r"|\b(?:s|w|south|west)\b(?: ?= ?| is | )?(?:-|neg|minus)"
)


def letters_in(plain: str) -> set[str]:
    """The hemispheres that a text in plain small letters names."""
    words = re.findall("[a-z]+", _SECONDS.sub(" ", plain))
    return {LETTERS[word] for word in words if word in LETTERS}


def letters_for_numbers(heading: str, plain: str) -> set[str]:
    """What a heading says of the unsigned numbers below it."""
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
    return letters.difference(*(both for both in ("NS", "EW") if letters.issuperset(both)))


def in_hemispheres(position: Position, texts: tuple[str, str], letters: set[str]) -> Position:
    """The position that these texts mean under these letters. A text's own letter counts first."""
    degrees = list(position)
    for axis, (text, usual, other) in enumerate(zip(texts, "NE", "SW", strict=True)):
        own = letters_in(re.sub("[0-9]e[-+][0-9]", "", text.lower()))
        if other not in letters or own & {usual, other}:
            continue
        if degrees[axis] < 0:
            raise PaperfleetError(
                "ambiguous",
                _(
                    "{letter} with a minus sign can mean two places. Keep one of them.",
                    letter=other,
                ),
            )
        degrees[axis] = 0 - degrees[axis]
    return Position(*degrees)
