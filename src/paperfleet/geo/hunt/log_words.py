"""What hunters type in a log in the other languages. A log is written back in English alone."""

import re
from collections.abc import Mapping
from datetime import date

from paperfleet.geo.editions import edition_words
from paperfleet.geo.hunt.card_words import HIT, MISS
from paperfleet.geo.titles import series_title, target_title
from paperfleet.i18n import formats, pgettext, translate
from paperfleet.text import fold
from paperfleet.wording.recognising import any_of, as_typed, in_every_language, made_once

_WORD = re.compile(r"[^\W\d_]{2,}")


def _typed() -> dict[str, str]:
    return {
        # Translators: Each of these is a list, with commas between, of what a hunter may type for
        # it beside a cell or a ship. Add as many as there are, with every ending.
        "miss": pgettext("typed by a hunter", "miss"),
        "hit": pgettext("typed by a hunter", "hit"),
        "found": pgettext("typed by a hunter", "found"),
        "missing": pgettext("typed by a hunter", "missing"),
        "sank": pgettext("typed by a hunter", "sank"),
        "formula": pgettext("typed by a hunter", "formula"),
        # Translators: All that may stand between "hit" or "sank" and a ship.
        "the": pgettext("typed by a hunter", "the, my, a, on the"),
        "and": pgettext("typed by a hunter", "and"),
        # Translators: What may head a day's entries, beside a number, a weekday and a month.
        "day": pgettext("typed by a hunter", "day, outing, trip"),
        # Translators: These head a log, as in "Grid: 6x6" or "Touching: no". Each is a list, with
        # commas between, and our examples use its first word.
        "title": pgettext("a hunt log's header", "hunt, series, title"),
        "grid": pgettext("a hunt log's header", "grid"),
        "ships": pgettext("a hunt log's header", "ships, fleet"),
        "touching": pgettext("a hunt log's header", "touching"),
        "diagonals": pgettext("a hunt log's header", "diagonals, diagonal"),
        "edition": edition_words(),
        "yes": pgettext("a hunt log's header", "yes, y, true, allowed, ok"),
        "no": pgettext("a hunt log's header", "no, n, false, never, none, not allowed, forbidden"),
    }


def _nicknames() -> dict[str, str]:
    return {
        # Translators: Other names and spellings of that ship, with commas between.
        "aircraft carrier": pgettext("typed by a hunter", "aircraft carrier"),
        "destroyer": pgettext("typed by a hunter", "destroyer"),
        "patrol boat": pgettext("typed by a hunter", "patrol boat, PT boat"),
    }


def _shown() -> dict[str, list[str]]:
    return {
        "miss": [pgettext("a cache's result", "miss"), translate(MISS)],
        "hit": [pgettext("a cache's result", "hit"), translate(HIT, ship="")],
        "found": [pgettext("a cache's result", "found")],
        "missing": [pgettext("a cache's result", "missing")],
        "final": [target_title("final")],
        "game": [series_title()],
    }


def usual_word(meaning: str) -> str:
    """For an example in the reader's language."""
    return (_shown().get(meaning) or _typed()[meaning].split(","))[0]


def _words() -> dict[str, list[str]]:
    words = _shown()
    for meaning, typed in _typed().items():
        words.setdefault(meaning, []).extend(typed.split(","))
    return words


@made_once
def translated() -> Mapping[str, str]:
    """For each meaning, a pattern of its words in every language."""
    tables = in_every_language(_words)
    return {
        meaning: any_of(
            word.strip("¡! \u00a0\u202f") for table in tables for word in table[meaning]
        )
        for meaning in tables[0]
    }


def means(meaning: str, text: str) -> bool:
    return bool(re.fullmatch(translated()[meaning], fold(text)))


@made_once
def nicknames(ship: str) -> list[str]:
    lists = (table.get(ship, "") for table in in_every_language(_nicknames))
    return as_typed(name for names in lists for name in names.split(","))


@made_once
def _calendar() -> frozenset[str]:
    """Each month and weekday, and its first three or four letters."""
    firsts = (date(2001, month, 1) for month in range(1, 13))  # they fall on every weekday
    written = " ".join(text for day in firsts for text in in_every_language(formats.weekday, day))
    return frozenset(
        word[:end] for word in as_typed(_WORD.findall(written)) for end in (3, 4, None)
    )


def without_day_words(text: str) -> str:
    """ "Samstag, 2. Januar" leaves its number and marks."""
    return _WORD.sub(
        lambda word: " " if means("day", word[0]) or fold(word[0]) in _calendar() else word[0], text
    )
