"""Editions of cards, which tell the cards printed after a move from those printed before it.

A card that changes ends in a mark like "(edition 3 on 1 card, edition 2 on 2 cards)": its own
edition, and how many of the set now carry each edition. A card with no mark is of edition 1.
Nothing in a mark is computed from the position.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, pgettext
from paperfleet.text import excerpt
from paperfleet.wording.recognising import any_of, in_every_language, made_once

_WORD = r"\b[eé]d(?:ition|\.)? ?"  # a French keyboard corrects it
_COUNT = rf"{_WORD}([0-9]{{1,3}})[ ,:]*(?:on|of|in) ?([0-9]{{1,2}})(?![0-9]|[.,][0-9])(?: ?cards?)?"
_MARK = re.compile(rf"[(\[]? ?{_COUNT}(?:[ ,;]*(?:and )?{_COUNT})* ?[)\]]?\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Edition:
    counts: tuple[tuple[int, int], ...]  # each edition and its number of cards, newest first

    @property
    def number(self) -> int:
        return self.counts[0][0]

    def __str__(self) -> str:
        return ", ".join(
            f"edition {number} on {count} {'card' if count == 1 else 'cards'}"
            for number, count in self.counts
        )


def edition_words() -> str:
    # Translators: The word in a card's mark, which stays English. A hunter may type yours.
    return pgettext("a hunt log's header", "edition")


@made_once
def _part_of_a_mark() -> re.Pattern[str]:
    word = any_of(",".join(in_every_language(edition_words)).split(","))
    return re.compile(
        rf"\((?:{word})\b|\b(?:{word})[ :#]*(?:on |of |in )?[0-9]+(?![0-9]|[.,][0-9])"
        r"|\bed\.? [0-9]+\)?$",
        re.IGNORECASE,
    )


def split_edition(text: str) -> tuple[str, Edition | None]:
    """A card without its mark, and the mark."""
    mark = _MARK.search(text)
    bare = f"{text[: mark.start()]} {text[mark.end() :]}".strip(" ,;") if mark else text
    said = re.findall(_COUNT, mark[0], re.IGNORECASE) if mark else []
    counts = {int(number): int(count) for number, count in said}
    if (
        _part_of_a_mark().search(bare)
        or len(counts) < len(said)
        or any(number < 2 or not count for number, count in counts.items())
    ):
        raise PaperfleetError(
            "unreadable",
            _(
                'Can\'t read the edition in {text}. Copy all of it, like "{example}".',
                text=excerpt(text, 90),
                example=Edition(((2, 3),)),
            ),
        )
    return bare, Edition(tuple(sorted(counts.items(), reverse=True))) if mark else None


def edition_of(text: str) -> int:
    """1 for a card with no mark that can be read."""
    mark = _MARK.search(text)
    return max(int(n) for n, _cards in re.findall(_COUNT, mark[0], re.IGNORECASE)) if mark else 1


def reissue(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """A set's cards after a move. `new` has no marks. Those that differ get the next edition."""
    changed = [split_edition(was)[0] != now for was, now in zip(old, new, strict=True)]
    latest = max(map(edition_of, old)) + 1
    numbers = [
        latest if fresh else edition_of(was) for was, fresh in zip(old, changed, strict=True)
    ]
    mark = Edition(tuple(sorted(Counter(n for n in numbers if n > 1).items(), reverse=True)))
    return [
        f"{now} ({mark})" if fresh else was
        for was, now, fresh in zip(old, new, changed, strict=True)
    ]
