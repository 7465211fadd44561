"""Seals: a code that binds a player to a fleet without showing it, and the key that opens it.

Seals are copied into letters and checked months later, so nothing here may ever change.
A new scheme takes new remainders.
"""

import hashlib
import re
import secrets
from dataclasses import dataclass

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.i18n import N_, _, ngettext, translate
from paperfleet.notation.cells import write_line
from paperfleet.text import excerpt, fold

# Crockford's base 32 has no I, L, O or U, so whoever writes O for 0 is still understood.
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("ILOU", "110V")
# A whole code leaves a fixed remainder by this prime. No wrong character or swapped pair does.
_PRIME = 32749
_CHECK_DIGITS = 3
_GROUP = 5


@dataclass(frozen=True)
class CodeKind:
    complaint: str  # of a miscopied code, with a blank for the reason
    bits: int
    remainder: int

    @property
    def length(self) -> int:
        return self.bits // 5 + _CHECK_DIGITS

    def write(self, payload: int) -> str:
        number = payload << 5 * _CHECK_DIGITS
        number += (self.remainder - number) % _PRIME
        digits = "".join(_DIGITS[number >> 5 * i & 31] for i in reversed(range(self.length)))
        return "-".join(digits[i : i + _GROUP] for i in range(0, self.length, _GROUP))

    def read(self, text: str) -> str:
        digits = re.sub('[ ".,-]', "", fold(text)).upper().translate(_LOOK_ALIKES)
        if stray := next((char for char in digits if char not in _DIGITS), None):
            raise self._miscopied(_("it can't hold {text}", text=excerpt(stray)))
        if len(digits) != self.length:
            raise self._miscopied(
                ngettext(
                    "it has {count} character, and needs {length}",
                    "it has {count} characters, and needs {length}",
                    len(digits),
                    length=self.length,
                )
            )
        if (code := self.write(self.payload(digits))).replace("-", "") != digits:
            raise self._miscopied(_("a character is wrong, or two have changed places"))
        return code

    def payload(self, code: str) -> int:
        """The number that `write` made this code from."""
        digits = code.replace("-", "")[-1 - _CHECK_DIGITS :: -1]
        return sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(digits))

    def _miscopied(self, reason: str) -> PaperfleetError:
        return PaperfleetError("miscopied", translate(self.complaint, reason=reason))


# Whoever seals chooses both fleets, so a second one costs the square root: 2^80 hashes.
SEAL = CodeKind(
    # Translators: {reason} is "it can't hold {text}", "it has {count} characters…" or "a character
    # is wrong…". They serve a seal and a key, so word them with no pronoun.
    N_("This seal was miscopied: {reason}. Compare it with the letter."),
    bits=160,
    remainder=1,
)
KEY = CodeKind(
    N_("This key was miscopied: {reason}. Compare it with the letter."), bits=85, remainder=2
)


def new_key() -> str:
    return KEY.write(secrets.randbits(KEY.bits))


def read_key(text: str) -> str:
    """A key in its written form, from any way of typing it."""
    return KEY.read(text)


def read_seal(text: str) -> str:
    """A seal in its written form, from any way of typing it."""
    return SEAL.read(text)


def seal_of(fleet: Fleet, key: str) -> str:
    ships = sorted(f"{fold(name)} {write_line(line)}" for name, line in fleet.items())
    message = "".join(f"{line}\n" for line in ("paperfleet seal 1", read_key(key), *ships))
    return SEAL.write(int.from_bytes(hashlib.sha256(message.encode()).digest()[: SEAL.bits // 8]))
