"""What the letters of a formula stand for, from all the cards of one ship."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.cards import Card
from paperfleet.geo.hunt.digits import ClashError
from paperfleet.geo.hunt.formula import Lookup, Sum
from paperfleet.geo.hunt.patterns import Pattern
from paperfleet.i18n import _

MAX_LETTER_DIGITS = 12


class Letters:
    """Case is ignored, as phones change it, unless one formula has both an A and an a."""

    def __init__(self, cards: Mapping[int, Card]) -> None:
        used = [_letters_in(card.pattern) - {"x", "X"} for card in cards.values()]
        self.by_case = any(letter.swapcase() in letters for letters in used for letter in letters)
        self.has_formula = any(used)
        self.said: dict[str, list[tuple[int, Sum]]] = defaultdict(list)
        for index, card in cards.items():
            for letter, value in card.letters:
                self.said[self._key(letter)].append((index, value))
        self.known: dict[str, str | None] = {}
        for key in self.said:
            self.value(key)

    def value(self, letter: str) -> str | None:
        key = self._key(letter)
        if key not in self.known:
            self.known[key] = None  # so that A=B with B=A leaves both unknown
            self.known[key] = self._agreed(key)
        return self.known[key]

    def lookup_for(self, pattern: Pattern) -> Lookup:
        """x is a blank, unless a card gives X a value and the pattern reads as a formula."""
        doubled = any(
            one in ("x", "X") and other in ("x", "X")
            for half in pattern
            for one, other in pairwise(half.slots)
        )
        has_sums = any(isinstance(slot, Sum) for half in pattern for slot in half.slots)
        if _letters_in(pattern) <= {"x", "X"} and (doubled or self.has_formula) and not has_sums:
            return lambda _letter: None
        if doubled and _letters_in(pattern) >= {"x"} and _letters_in(pattern) & set("ABCDEFGHYZ"):
            return lambda letter: None if letter == "x" else self.value(letter)
        return self.value

    def cards_for(self, pattern: Pattern) -> list[int]:
        """The cards that give a value to any letter of a pattern."""
        keys = {self._key(letter) for letter in _letters_in(pattern)}
        return [index for key in keys for index, _sum in self.said.get(key, ())]

    def unknown_in(self, pattern: Pattern) -> set[str]:
        letters = _letters_in(pattern) - {"x", "X"}
        return {self._key(letter) for letter in letters if self.value(letter) is None}

    def _key(self, letter: str) -> str:
        return letter if self.by_case else letter.upper()

    def _agreed(self, key: str) -> str | None:
        first: tuple[int, str] | None = None
        for index, written in self.said.get(key, ()):
            digits = self._work_out(index, written)
            if digits and first and int(digits) != int(first[1]):
                message = _(
                    "They disagree on {part}: {one} against {other}.",
                    part=key,
                    one=first[1],
                    other=digits,
                )
                raise ClashError(message, first[0], index)
            if digits and (not first or len(digits) > len(first[1])):
                first = index, digits
        return first[1] if first else None

    def _work_out(self, index: int, written: Sum) -> str | None:
        try:
            digits = written.digits(self.value)
        except ClashError:
            raise
        except PaperfleetError as error:
            raise ClashError(error.message, index, code=error.code) from None
        if digits and len(digits) > MAX_LETTER_DIGITS:
            message = _("A letter stands for at most {limit} digits.", limit=MAX_LETTER_DIGITS)
            raise ClashError(message, index, code="too_large")
        return digits


def _letters_in(pattern: Pattern) -> set[str]:
    slots = [slot for half in pattern for slot in half.slots]
    alone = {slot for slot in slots if isinstance(slot, str) and slot.isalpha()}
    return alone.union(*(slot.letters for slot in slots if isinstance(slot, Sum)))
