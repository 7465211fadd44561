"""What hunters type in a log in the other languages. A log is written back in English alone."""

from collections.abc import Mapping

from paperfleet.geo.hunt.card_words import HIT, MISS
from paperfleet.geo.titles import series_title, target_title
from paperfleet.geo.wordings import any_of, in_every_language, made_once
from paperfleet.i18n import pgettext, translate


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
        "the": pgettext("typed by a hunter", "the, my"),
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
