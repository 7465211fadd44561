"""Reading a latitude or a longitude into its places: digits, blanks, letters and sums."""

import re
from dataclasses import dataclass

from paperfleet.geo.hunt.formula import OPERATOR, Sum, read_sum, read_sum_after
from paperfleet.geo.position import Axis

BLANK = "_"
BLANKS = "_?*#•●○□■-"
Slot = str | Sum  # a digit, BLANK or a letter; or a sum
Group = tuple[Slot, ...]


SLOT = rf"[0-9A-Za-z\ue000-\ue0ff{BLANKS}]"
EDGES = re.compile(r"^(?:[ :=]|- )+|(?:[ ,;/·|&.]| -(?= |$)| and\b)+$")

_FIRST_STAND_IN = 0xE000
_FEWEST_DEGREE_DECIMALS = 4
_HALF = re.compile(
    rf"(?P<head>{SLOT}(?:{SLOT}|[ °'])*?)"
    rf"(?: ?[.,] ?(?P<tail>{SLOT}(?: ?{SLOT})*))?(?P<unit>[ °'\"]*)"
)
_PLACE = r"[0-9A-Za-z\ue000-\ue0ff]"
_OPERAND = r"(?:[0-9]+|[A-Za-z\ue000-\ue0ff])"
_MORE = rf"(?:{OPERATOR}{_OPERAND})+"
_THOUSANDTHS = re.compile(
    rf"(?P<head>[^.,]+[.,] ?)(?:(?P<places>{_PLACE}{{3}})|{_OPERAND})(?P<more>{_MORE})[ ']*"
)
_WHOLE_SUM = re.compile(rf"(?:^|(?<=[ °])){_OPERAND}{_MORE}(?=[ °'.,]|$)")
_VARIABLE = re.compile(r"[A-WYZa-wyz\ue000-\ue0ff]")
_REMARK_IN_BRACKETS = re.compile(r"[^\W\d_]{4}|[^\W\d_] [^\W\d_]{2}|[^\W\d_]{2} [^\W\d_]")


@dataclass(frozen=True, slots=True)
class Half:
    """A latitude or a longitude."""

    axis: Axis
    hemisphere: str | None
    whole: tuple[Group, ...]  # degrees, then perhaps minutes, then perhaps seconds
    decimals: Group | None  # of the last of those; None if the card stops short of them
    minutes_in_one: bool = False  # the minutes are one sum, which gives their decimals too

    @property
    def slots(self) -> Group:
        return tuple(slot for group in (*self.whole, self.decimals or ()) for slot in group)


class HalfReader:
    """Reads the halves of one text. In `flat`, each sum is one private-use character."""

    def __init__(self, text: str) -> None:
        self._sums: dict[str, tuple[list[str], str]] = {}
        self.flat = self._lift_brackets(text)
        # A - or * that is surely a blank somewhere on the card is a blank all over it.
        lone = r"[-*](?=[.,]|[-*]{2}|$)|(?<=[.,])[-*]|--"
        self._blank_marks = {found[0] for found in re.findall(lone, self.flat)}

    def read(self, text: str, axis: Axis, hemisphere: str | None) -> Half | None:
        """Its sums stay as their characters until `with_sums`, as most cuts come to nothing."""
        if not (match := _HALF.fullmatch(self._lift_sums(EDGES.sub("", text)))):
            return None
        head = re.sub(r"^([0-9]+)-(?=[0-9]{2}$)", r"\1 ", match["head"])
        groups = re.findall(rf"{SLOT}+", head)
        tail = match["tail"]
        in_one = tail is None and len(groups) == 2 and groups[1] in self._sums
        if in_one:
            tail = ""
        elif tail is None:
            if "'" not in head and [len(group) for group in groups[1:]] == [2, 3]:
                tail = groups.pop()  # "N 40 12 345": only the point is missing
            elif len(groups) == 3 and "'" in head:
                tail = ""  # whole seconds
            elif not re.fullmatch(rf"[0-9]{{1,3}}(?:[ °]+[0-9xX{BLANKS}]{{2}})?", head):
                return None
        elif " " in tail and len(tail := tail.replace(" ", "")) > 3:
            return None
        whole = _regroup(groups, head, axis)
        if not whole or (tail and len(whole) == 1 and len(tail) < _FEWEST_DEGREE_DECIMALS):
            return None
        decimals = None if tail is None else _slots(tail)
        return Half(axis, hemisphere, tuple(map(_slots, whole)), decimals, in_one)

    def with_sums(self, half: Half) -> Half:
        def restored(group: Group) -> Group:
            return tuple(self._sum(slot) if slot in self._sums else slot for slot in group)

        decimals = None if half.decimals is None else restored(half.decimals)
        whole = tuple(map(restored, half.whole))
        return Half(half.axis, half.hemisphere, whole, decimals, half.minutes_in_one)

    def _sum(self, stand_in: Slot) -> Sum:
        places, rest = self._sums[str(stand_in)]
        return read_sum_after(places, rest) if places else read_sum(rest)

    def _stand_in(self, text: str, places: str = "") -> str:
        def written(flat: str) -> str:
            return "".join(self._sums[char][1] if char in self._sums else char for char in flat)

        stand_in = chr(_FIRST_STAND_IN + len(self._sums))
        self._sums[stand_in] = ([written(place) for place in places], written(text))
        return stand_in

    def _lift_brackets(self, text: str) -> str:
        flat: list[str] = []
        text = "".join(char if char.isprintable() else "\ufffd" for char in text)
        depth = start = 0
        for index, char in enumerate(text):
            if char in "([{":
                start, depth = start if depth else index, depth + 1
            elif char in ")]}" and depth:
                if (depth := depth - 1) == 0:
                    inside = text[start : index + 1]
                    is_remark = _REMARK_IN_BRACKETS.search(inside)
                    flat.append("\ufffd" if is_remark else self._stand_in(inside))
            elif not depth:
                flat.append(char)
        return "" if depth else "".join(flat)

    def _lift_sums(self, text: str) -> str:
        """The sums that have no brackets: in the degrees or the minutes, and on the thousandths."""
        head = re.split("[.,]", text)[0]
        lifted = _WHOLE_SUM.sub(self._lift_whole_sum, head)
        if len(re.findall(rf"{SLOT}+", lifted)) == 2:
            text = lifted + text[len(head) :]
        match = _THOUSANDTHS.fullmatch(text)
        if not match or "'" in match["head"] or not re.search(r"[^ °][ °]+[^ °.,]", match["head"]):
            return text  # only minutes have thousandths
        tail = text[match.end("head") : match.end("more")]
        if len(tail.replace(" ", "")) == 3 and self._may_be_blanks(tail):
            return text
        if match["places"] and not match["places"].isdigit():
            return match["head"] + self._stand_in(match["more"], match["places"])
        return match["head"] + self._stand_in(tail)

    def _lift_whole_sum(self, match: re.Match[str]) -> str:
        # With only numbers, "46-17" and "46:17" are degrees and minutes.
        is_sum = _VARIABLE.search(match[0]) or re.search(r"[+^×÷]", match[0])
        return (
            self._stand_in(match[0]) if is_sum and not self._may_be_blanks(match[0]) else match[0]
        )

    def _may_be_blanks(self, text: str) -> bool:
        if not re.fullmatch(rf"(?:{SLOT}| )+", text):
            return False
        return bool(
            re.search("[^ ][xX]|[xX][^ ]", text) or self._blank_marks & set(text)
        ) or not _VARIABLE.search(text)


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
    return tuple(BLANK if char in BLANKS else char for char in text)
