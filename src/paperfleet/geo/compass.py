"""The four directions as whole words, which are clear in any language. The letter O is not."""

import re

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, pgettext
from paperfleet.text import fold
from paperfleet.wording.recognising import as_typed, in_every_language, made_once

# Dutch, Italian and Portuguese.
_WITHOUT_A_CATALOGUE = {"N": "noord", "S": "zuid, sul", "E": "oost, leste", "W": "ovest"}
_WORD = re.compile(r"[^\W\d_]{2,}")


def _words() -> dict[str, str]:
    return {
        # Translators: Single words, with commas between, that may stand for N, S, E or W in a
        # typed position. Give no abbreviations.
        "N": pgettext("typed in a position", "north"),
        "S": pgettext("typed in a position", "south"),
        "E": pgettext("typed in a position", "east"),
        "W": pgettext("typed in a position", "west"),
    }


@made_once
def letters() -> dict[str, str]:
    """For each word, in small letters."""
    return {
        word: letter
        for table in (_WITHOUT_A_CATALOGUE, *in_every_language(_words))
        for letter, words in table.items()
        for word in as_typed(words.split(","))
    }


def with_letters(text: str) -> str:
    return _WORD.sub(lambda word: letters().get(fold(word[0]), word[0]), text)


def ambiguous_o() -> PaperfleetError:
    """Not even the reader's language decides it: someone else may have written the position."""
    return PaperfleetError(
        "ambiguous",
        # Translators: Keep the letters O, E and W. Your words for east and west are understood.
        _(
            "O is east in German, but west in French and Spanish. Write E or W, or the whole "
            "word: east or west."
        ),
    )
