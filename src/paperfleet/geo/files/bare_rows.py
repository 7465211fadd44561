"""Reading CSV rows that have no header, by searching each for a position."""

import re
from collections.abc import Iterator

from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import LISTED_CODE, Cache, cell_in, one_line, somewhere
from paperfleet.geo.files.hemispheres import letter_for
from paperfleet.geo.position import Position
from paperfleet.geo.position_reader import (
    MAX_POSITION_LENGTH,
    Reading,
    names_an_axis,
    read_typed,
    would_skip,
)
from paperfleet.geo.remarks import is_offset, is_sign_or_hemisphere, worth_telling
from paperfleet.i18n import _
from paperfleet.text import excerpt

# What only a latitude or a longitude looks like.
COORDINATE = re.compile(r"[0-9][.,][0-9]{3}|[0-9] ?[°º]|[0-9]{6} +N? ?[0-9]{6}")

_DATE = re.compile(r"(?<![0-9])[0-9]{1,2}[./][0-9]{1,2}[./](?:19|20)[0-9]{2}(?: [0-9.:]{4,8})?")
_ROUGH = re.compile(r"[0-9][.,][0-9]+[ ,;|\t]+-?[0-9]+[.,][0-9]|\b[NS] ?[0-9].{1,30}[EW] ?[0-9]")
_LABELLED = re.compile(
    r"(?i:(?!lat|lon|lng|(?:north|south|[ns]) ?[0-9]))(?P<label>[^,;|]*?[^\W\d_][^,;|]*?)"
    r"(?:: ?| (?:- )?(?=[NS] ?[0-9]{1,3}[ °º]+[0-9]"
    r"|[-+]?[0-9]+[.,][0-9]+[ ,;]+[-+]?[0-9]+[.,][0-9]+$))"
    r"(?P<position>.+)"
)
_MOST_FIELDS = 4  # "40,2,-111,6"
_MOST_NUMBERS = 8


def has_position(line: str) -> bool:
    """Whether a line is meant as a cache, however badly typed, and is not a title."""
    undated = _DATE.sub("", line[: 5 * MAX_POSITION_LENGTH])
    return bool(COORDINATE.search(undated) or _ROUGH.search(undated))


def read_bare_row(row: list[str], delimiter: str) -> Cache:
    reading, others = _find_position([f for f in row if not _DATE.fullmatch(f)], delimiter)
    position = reading.position
    words = [one_line(field) for field in others if field]
    for word in words:
        bare = word.lower().strip("()[]°. ").removesuffix(" hemisphere")
        letter = "S" if bare in ("minus", "negative") else letter_for(bare)
        if is_offset(word):
            raise would_skip(word)
        if (letter == "S" and position.lat > 0) or (letter == "W" and position.lon > 0):
            raise PaperfleetError(
                "ambiguous",
                _(
                    "{text} may be a hemisphere. Put it with its number, or add a header row.",
                    text=excerpt(word),
                ),
            )
    code = next(filter(LISTED_CODE.fullmatch, words), "")
    names = [word for word in words if word != code and not word.isdigit()]
    cell = next(filter(None, map(cell_in, names[:2])), None)
    spare = [name for name in names[1:] if not (cell and cell_in(name) == cell)]
    notes = tuple(Reading(position, reading.unused + worth_telling(spare)).notes)
    return Cache(code, names[0] if names else "", somewhere(position), cell, notes=notes)


def _find_position(row: list[str], delimiter: str) -> tuple[Reading, list[str]]:
    """The one position in a row, and the other fields."""
    found: dict[Position, tuple[Reading, list[str]]] = {}
    faults = []
    for text, others in _candidates(row, delimiter):
        try:
            reading, label = _labelled_position(text)
            found.setdefault(reading.position, (reading, [label, *others]))
        except PaperfleetError as error:
            faults.append((error.code != "ambiguous", len(text), error))
    if len(found) == 1:
        return found.popitem()[1]
    if found:
        one, other = sorted(found)[:2]
        raise PaperfleetError(
            "ambiguous",
            _("This row can mean {one} or {other}. Add a header row.", one=one, other=other),
        )
    if faults:
        raise min(faults, key=lambda fault: fault[:2])[2]
    raise PaperfleetError(
        "unreadable",
        # Translators: Keep "name, latitude, longitude", which is typed into the file.
        _(
            "Can't find just one position in {row}. Check the row, or add a header "
            "row such as: name, latitude, longitude.",
            row=excerpt(delimiter.join(row), 60),
        ),
    )


def _candidates(row: list[str], delimiter: str) -> Iterator[tuple[str, list[str]]]:
    """Each run of fields that leaves no part of a position outside it."""
    starts = [index for index, field in enumerate(row) if re.search("[0-9]", field)]
    telling = [index for index in starts if COORDINATE.search(row[index])]
    for start in starts[:_MOST_NUMBERS]:
        for end in range(start + 1, min(start + _MOST_FIELDS, len(row)) + 1):
            if telling and not start <= telling[0] <= telling[-1] < end:
                continue
            fields = row[start:end]
            decimal_commas = delimiter == "," and not any("." in field for field in fields)
            if decimal_commas and end < len(row) and row[end].isdigit():
                continue
            text = ("," if decimal_commas else f"{delimiter} ").join(fields)
            if has_position(text):
                yield text, row[:start] + row[end:]


def _labelled_position(text: str) -> tuple[Reading, str]:
    """Read "A1 N 46 17.382 W 119 08.047" or "destroyer: 46.2897, -119.1341"."""
    match = len(text) <= MAX_POSITION_LENGTH and _LABELLED.fullmatch(text)
    if match and not COORDINATE.search(match["label"]):
        # The label's last words may belong to numbers that have no letter: "Oak, south latitude".
        name, start = match["label"], match.start("position")
        for word in reversed([*re.finditer(r"\S+", name)]) if text[start].isdigit() else ():
            if is_sign_or_hemisphere(word[0]):
                name = text[: word.start()].rstrip(" -")
            elif not names_an_axis(word[0]):
                break
            start = word.start()
        return read_typed(text[start:]), name
    return read_typed(text), ""
