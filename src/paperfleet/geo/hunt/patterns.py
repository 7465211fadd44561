"""A position with gaps in it: blanks as in `N 40 1_.__3`, or letters as in `N 40 1A.BCD`.

Nothing is guessed. The text is cut into latitude and longitude in every way that it allows,
and counts only if exactly one way makes sense. That is what tells a letter E from east.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.geo.compass import ambiguous_o, with_letters
from paperfleet.geo.hunt.halves import EDGES, SLOT, Half, HalfReader
from paperfleet.geo.position import Axis
from paperfleet.i18n import _
from paperfleet.text import excerpt

_AXES: dict[str, Axis] = {"N": "latitude", "S": "latitude", "E": "longitude", "W": "longitude"}
# Only as a word of its own: in "1E.SUD" the letters stand for digits.
_SPELLED = re.compile(r"(?<![\w.])(?<![0-9A-Z],)[^\W\d_]+\b", re.IGNORECASE)
_LETTER_AFTER_DEGREES = re.compile(r"(\w{1,3})°? ?([NS]) (\S+?),? (\w{1,3})°? ?([EW]) (\S+)", re.I)
_WITH_O = re.compile(
    rf"^[NS].*[.,].*[ ,']O ?(?:[0-9_]|{SLOT}{{1,3}}[ °]+{SLOT}+[.,]{SLOT})"
    r"|[.,].*[NS] .*[.,].*[ ']O$",
    re.IGNORECASE,
)
_LONGEST = 100

Pattern = tuple[Half, ...]


def read_pattern(text: str) -> Pattern | None:
    """Both halves of a position or one of them, or None if the text is something else."""
    reader = HalfReader(_SPELLED.sub(lambda word: with_letters(word[0]), text))
    flat = reader.flat
    if len(flat) > _LONGEST or re.fullmatch("[A-Za-z][0-9]{1,2}", flat):  # "E5" is a cell
        return None
    flat = EDGES.sub("", flat.replace("''", '"'))
    if moved := _LETTER_AFTER_DEGREES.fullmatch(flat):
        flat = moved.expand(r"\2 \1 \3 \5 \4 \6")
    for style in _letters_first, _letters_last, _blank_letters, _signs:
        readings = {
            tuple(reader.with_sums(half) for half in halves if half)
            for halves in style(flat, reader)
            if _belong_together(halves)
        }
        if len(readings) > 1:
            raise PaperfleetError(
                "ambiguous",
                _(
                    "{text} can be read in two ways. Put spaces around the E or W.",
                    text=excerpt(text, 60),
                ),
            )
        if readings:
            return readings.pop()
    if _WITH_O.search(flat):
        raise ambiguous_o()
    return None


_Readings = Iterator[tuple[Half | None, ...]]


def _letters_first(text: str, reader: HalfReader) -> _Readings:
    first = text[:1].upper()
    if first not in _AXES:
        return
    yield (reader.read(text[1:], _AXES[first], first),)
    for index in _other_letters(text, first):
        letter = text[index].upper()
        halves = (
            reader.read(text[1:index], _AXES[first], first),
            reader.read(text[index + 1 :], _AXES[letter], letter),
        )
        if text[index - 1] == " " or _all_have_decimals(halves):
            yield halves


def _letters_last(text: str, reader: HalfReader) -> _Readings:
    last = text[-1:].upper()
    if last not in _AXES:
        return
    candidates: list[tuple[Half | None, ...]] = [(reader.read(text[:-1], _AXES[last], last),)]
    for index in _other_letters(text, last):
        letter = text[index].upper()
        rest = text[index + 1 : -1].lstrip(" ,;/")
        candidates.append(
            (reader.read(text[:index], _AXES[letter], letter), reader.read(rest, _AXES[last], last))
        )
    yield from filter(_all_have_decimals, candidates)


def _blank_letters(text: str, reader: HalfReader) -> _Readings:
    """ "_ 40 1_.__3 W 111 3_._4_": the owner has blanked a hemisphere too."""
    marks = r"([NS_?xX*]) (.+?[.,]\S+) ([EW_?xX*]) (.+[.,].+)"
    if match := re.fullmatch(marks, text, re.IGNORECASE):
        north, east = (
            letter if letter in _AXES else None for letter in match.expand(r"\1\3").upper()
        )
        yield reader.read(match[2], "latitude", north), reader.read(match[4], "longitude", east)


def _signs(text: str, reader: HalfReader) -> _Readings:
    for gap in re.finditer(r"[ ,;/]+", text):
        left, right = text[: gap.start()], text[gap.end() :]
        if "-" in left[1:] + right[1:] or right.startswith("- "):
            continue  # here a dash is never a blank, and only next to a number is it surely a sign
        if re.search(r" \.|[.,] ", f"{left}|{right}"):
            continue
        if "+" in left[1:] + right[1:]:
            continue  # it may be a sign or a sum
        lat = reader.read(left.lstrip("+-"), "latitude", "S" if left.startswith("-") else "N")
        lon = reader.read(right.lstrip("+-"), "longitude", "W" if right.startswith("-") else "E")
        if not (lat and lon and _all_have_decimals((lat, lon))):
            continue
        if len(lat.whole) > 1 and left[0] not in "+-" and right[0] not in "+-":
            # Minutes with no sign at all: the letters were left out, so another card must tell.
            lat, lon = (replace(half, hemisphere=None) for half in (lat, lon))
        yield lat, lon


def _other_letters(text: str, letter: str) -> list[int]:
    wanted = "EWew" if _AXES[letter] == "latitude" else "NSns"
    return [index for index, char in enumerate(text) if char in wanted]


def _belong_together(halves: tuple[Half | None, ...]) -> bool:
    notations = {len(half.whole) for half in halves if half and half.decimals is not None}
    return all(halves) and len(notations) <= 1


def _all_have_decimals(halves: tuple[Half | None, ...]) -> bool:
    return all(half and half.decimals is not None for half in halves)
