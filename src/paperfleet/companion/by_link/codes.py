"""The code in a link's fragment: a row of bits, with its version, its length and a check.

Codes wait in people's chats and browsers, so every later version keeps this frame.
"""

import hashlib
import re
import string

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _

_VERSION = 1
# Letters and digits alone: messengers read other marks as styling, or as the end of a link.
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_BASE = len(_DIGITS)
_HEAD = len("v1LL")
_CHECK = 6
# A dash now and then, for messengers that break a very long word.
_GROUP = 200
_CANDIDATE = re.compile(r"(?:^|#|%23)(v[0-9A-Za-z\s-]*)")


class Bits:
    """Numbers of fixed widths, taken in the order that they were put."""

    def __init__(self, row: str = "") -> None:
        self.row = row
        self._taken = 0

    def put(self, number: int, width: int) -> None:
        if not 0 <= number < 1 << width:
            raise ValueError(f"{number} does not fit in {width} bits")
        self.row += f"{number:0{width}b}"

    def take(self, width: int) -> int:
        start, self._taken = self._taken, self._taken + width
        if self._taken > len(self.row):
            raise altered()
        return int(self.row[start : self._taken], 2)

    @property
    def all_taken(self) -> bool:
        return self._taken == len(self.row)


def altered() -> PaperfleetError:
    return PaperfleetError(
        "altered_link",
        _("This link was damaged or altered, so nothing has changed. Ask for it again."),
    )


def write_code(bits: Bits, version: int = _VERSION) -> str:
    body = _write_number(int(f"1{bits.row}", 2))  # the 1 keeps leading zeros
    checked = f"v{_DIGITS[version]}{_write_number(_HEAD + len(body) + _CHECK):0>2}{body}"
    code = checked + _check_of(checked)
    return "-".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP))


def read_code(text: str) -> Bits:
    """From a code, a link, or a whole message that holds one, even if its lines were wrapped."""
    codes, faults = set(), []
    for candidate in sorted(_CANDIDATE.findall(text.strip()), key=len, reverse=True):
        try:
            codes.add(_checked(candidate))
        except PaperfleetError as fault:
            faults.append(fault)
    if len(codes) > 1:
        raise PaperfleetError("unreadable", _("That is more than one link. Paste one at a time."))
    if not codes:
        raise next(iter(faults), None) or PaperfleetError(
            "unreadable",
            _("That is not a game's link, or its end is missing. Copy the whole link."),
        )
    code = codes.pop()
    if _read_number(code[1]) != _VERSION:
        raise PaperfleetError(
            "newer_link",
            _(
                "A newer paperfleet made this link. Reload the page while you have a signal, "
                "then open the link again."
            ),
        )
    return Bits(f"{_read_number(code[_HEAD:-_CHECK]):b}"[1:])


def _checked(candidate: str) -> str:
    """The code at the start, without the words that follow it."""
    code = ""
    for word in candidate.replace("-", "").split():
        code += word
        if len(code) >= _HEAD and len(code) >= _read_number(code[2:_HEAD]):
            break
    else:
        raise PaperfleetError(
            "cut_link",
            _(
                "This link was cut short, so nothing has changed. "
                "Copy all of it, or ask for it again."
            ),
        )
    if code[-_CHECK:] != _check_of(code[:-_CHECK]):
        raise altered()
    return code


def _check_of(text: str) -> str:
    digest = int.from_bytes(hashlib.sha256(text.encode()).digest())
    return f"{_write_number(digest % _BASE**_CHECK):0>{_CHECK}}"


def _write_number(number: int) -> str:
    digits = ""
    while number:
        number, last = divmod(number, _BASE)
        digits = _DIGITS[last] + digits
    return digits


def _read_number(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * _BASE + _DIGITS.index(digit)
    return number
