"""A position with gaps in it: blanks as in `N 40 1_.__3`, or letters as in `N 40 1A.BCD`.

Nothing is guessed. The text is cut into latitude and longitude in every way that it allows,
and counts only if exactly one way makes sense. That is what tells a letter E from east.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from paperfleet.errors import PaperfleetError
from paperfleet.text import excerpt

BLANK = "_"
# Each slot is a digit, BLANK, a letter, or a sum in its brackets.
Group = tuple[str, ...]
Axis = Literal["latitude", "longitude"]

_AXES: dict[str, Axis] = {"N": "latitude", "S": "latitude", "E": "longitude", "W": "longitude"}
_BLANKS = "_?*#•●○□■-"
_FIRST_STAND_IN = 0xE000  # a bracket is one private-use character while the text is cut up
_SLOT = rf"[0-9A-Za-z\ue000-\ue0ff{_BLANKS}]"
_HALF = re.compile(
    rf"(?P<head>{_SLOT}(?:{_SLOT}|[ °'])*?)"
    rf"(?: ?[.,] ?(?P<tail>{_SLOT}(?: ?{_SLOT})*))?(?P<unit>[ °'\"]*)"
)
_EDGES = re.compile(r"^(?:[ :=]|- )+|(?:[ ,;/·|&.]| -(?= |$)| and\b)+$")
_SPELLED = re.compile(r"\b(?:(n)orth|(s)outh|(e)ast|(w)est)\b", re.IGNORECASE)
_LETTER_AFTER_DEGREES = re.compile(r"(\w{1,3})°? ?([NS]) (\S+?),? (\w{1,3})°? ?([EW]) (\S+)", re.I)
_FEWEST_DEGREE_DECIMALS = 4
_LONGEST = 60


@dataclass(frozen=True, slots=True)
class Half:
    """A latitude or a longitude."""

    axis: Axis
    hemisphere: str | None
    whole: tuple[Group, ...]  # degrees, then perhaps minutes, then perhaps seconds
    decimals: Group | None  # of the last of those; None if the card stops short of them

    @property
    def slots(self) -> Group:
        return tuple(slot for group in (*self.whole, self.decimals or ()) for slot in group)


Pattern = tuple[Half, ...]


def read_pattern(text: str) -> Pattern | None:
    """Both halves of a position or one of them, or None if the text is something else."""
    flat, sums = _lift_brackets(_SPELLED.sub(lambda word: word[0][0].upper(), text))
    if len(flat) > _LONGEST or re.fullmatch("[A-Za-z][0-9]{1,2}", flat):  # "E5" is a cell
        return None
    flat = _EDGES.sub("", flat.replace("''", '"'))
    if moved := _LETTER_AFTER_DEGREES.fullmatch(flat):
        flat = moved.expand(r"\2 \1 \3 \5 \4 \6")
    for style in _letters_first, _letters_last, _blank_letters, _signs:
        readings = {
            tuple(_with_sums(half, sums) for half in halves if half)
            for halves in style(flat)
            if _belong_together(halves)
        }
        if len(readings) > 1:
            raise PaperfleetError(
                "ambiguous",
                f"{excerpt(text, 60)} can be read in two ways. Put spaces around the E or W.",
            )
        if readings:
            return readings.pop()
    if re.search(rf"^[NS].*[.,].*[ ,'][O] ?{_SLOT}|[.,].*[NS] .*[.,].*[ ']O$", flat, re.IGNORECASE):
        raise PaperfleetError(
            "ambiguous", "O is east in German, but west in French and Spanish. Write E or W."
        )
    return None


_Readings = Iterator[tuple[Half | None, ...]]


def _letters_first(text: str) -> _Readings:
    first = text[:1].upper()
    if first not in _AXES:
        return
    yield (_half(text[1:], _AXES[first], first),)
    for index in _other_letters(text, first):
        letter = text[index].upper()
        halves = (
            _half(text[1:index], _AXES[first], first),
            _half(text[index + 1 :], _AXES[letter], letter),
        )
        if text[index - 1] == " " or _all_have_decimals(halves):
            yield halves


def _letters_last(text: str) -> _Readings:
    last = text[-1:].upper()
    if last not in _AXES:
        return
    candidates: list[tuple[Half | None, ...]] = [(_half(text[:-1], _AXES[last], last),)]
    for index in _other_letters(text, last):
        letter = text[index].upper()
        rest = text[index + 1 : -1].lstrip(" ,;/")
        candidates.append(
            (_half(text[:index], _AXES[letter], letter), _half(rest, _AXES[last], last))
        )
    yield from filter(_all_have_decimals, candidates)


def _blank_letters(text: str) -> _Readings:
    """ "_ 40 1_.__3 W 111 3_._4_": the owner has blanked a hemisphere too."""
    marks = r"([NS_?xX*]) (.+?[.,]\S+) ([EW_?xX*]) (.+[.,].+)"
    if match := re.fullmatch(marks, text, re.IGNORECASE):
        north, east = (
            letter if letter in _AXES else None for letter in match.expand(r"\1\3").upper()
        )
        yield _half(match[2], "latitude", north), _half(match[4], "longitude", east)


def _signs(text: str) -> _Readings:
    for gap in re.finditer(r"[ ,;/]+", text):
        left, right = text[: gap.start()], text[gap.end() :]
        if "-" in left[1:] + right[1:] or right.startswith("- "):
            continue  # here a dash is never a blank, and only next to a number is it surely a sign
        if re.search(r" \.|[.,] ", f"{left}|{right}"):
            continue
        lat = _half(left.lstrip("+-"), "latitude", "S" if left.startswith("-") else "N")
        lon = _half(right.lstrip("+-"), "longitude", "W" if right.startswith("-") else "E")
        if not (lat and lon and _all_have_decimals((lat, lon))):
            continue
        if len(lat.whole) > 1 and left[0] not in "+-" and right[0] not in "+-":
            # Minutes with no sign at all: the letters were left out, so another card must tell.
            lat, lon = (Half(half.axis, None, half.whole, half.decimals) for half in (lat, lon))
        yield lat, lon


def _other_letters(text: str, letter: str) -> list[int]:
    wanted = "EWew" if _AXES[letter] == "latitude" else "NSns"
    return [index for index, char in enumerate(text) if char in wanted]


def _belong_together(halves: tuple[Half | None, ...]) -> bool:
    notations = {len(half.whole) for half in halves if half and half.decimals is not None}
    return all(halves) and len(notations) <= 1


def _all_have_decimals(halves: tuple[Half | None, ...]) -> bool:
    return all(half and half.decimals is not None for half in halves)


def _half(text: str, axis: Axis, hemisphere: str | None) -> Half | None:
    if not (match := _HALF.fullmatch(_EDGES.sub("", text))):
        return None
    head = re.sub(r"^([0-9]+)-(?=[0-9]{2}$)", r"\1 ", match["head"])
    groups = re.findall(rf"{_SLOT}+", head)
    tail = match["tail"]
    if tail is None:
        if "'" not in head and [len(group) for group in groups[1:]] == [2, 3]:
            tail = groups.pop()  # "N 40 12 345": only the point is missing
        elif len(groups) == 3 and "'" in head:
            tail = ""  # whole seconds
        elif not re.fullmatch(rf"[0-9]{{1,3}}(?:[ °]+[0-9xX{_BLANKS}]{{2}})?", head):
            return None
    elif " " in tail and len(tail := tail.replace(" ", "")) > 3:
        return None
    whole = _regroup(groups, head, axis)
    if not whole or (tail and len(whole) == 1 and len(tail) < _FEWEST_DEGREE_DECIMALS):
        return None
    decimals = None if tail is None else _slots(tail)
    return Half(axis, hemisphere, tuple(map(_slots, whole)), decimals)


def _regroup(groups: list[str], head: str, axis: Axis) -> list[str] | None:
    """Degrees, minutes and seconds, though they be run together or typed with spaces between."""
    if len(groups) == 1 and len(groups[0]) > 3:
        groups = [groups[0][:-2], groups[0][-2:]]
    elif len(groups) > 2 and "'" not in head:
        if len(groups[-1]) == len(groups[-2]) == 1:
            groups = ["".join(groups[:-2]), "".join(groups[-2:])]
        elif len(groups[-1]) != 2 or len(groups[-2]) != 2:
            return None
    degrees = groups[0].removeprefix("0") if len(groups[0]) == 3 else groups[0]
    if len(groups) > 3 or len(degrees) > (2 if axis == "latitude" else 3):
        return None
    if any(len(group) > 2 for group in groups[1:]):
        return None
    return [degrees, *groups[1:]] if axis == "latitude" else groups


def _slots(text: str) -> Group:
    return tuple(BLANK if char in _BLANKS else char for char in text)


def _lift_brackets(text: str) -> tuple[str, dict[str, str]]:
    flat: list[str] = []
    stand_ins: dict[str, str] = {}
    depth = start = 0
    for index, char in enumerate(text):
        if char in "([{":
            start, depth = start if depth else index, depth + 1
        elif char in ")]}" and depth:
            if (depth := depth - 1) == 0:
                flat.append(chr(_FIRST_STAND_IN + len(stand_ins)))
                stand_ins[flat[-1]] = text[start : index + 1]
        elif not depth:
            flat.append(char if char.isprintable() else "\ufffd")
    return ("" if depth else "".join(flat)), stand_ins


def _with_sums(half: Half, sums: dict[str, str]) -> Half:
    def restored(group: Group) -> Group:
        return tuple(sums.get(slot, slot) for slot in group)

    decimals = None if half.decimals is None else restored(half.decimals)
    return Half(half.axis, half.hemisphere, tuple(map(restored, half.whole)), decimals)
