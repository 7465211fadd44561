"""The four directions as whole words, which are clear in any language. The letter O is not."""

import re

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _

_WORDS = {
    "N": "north nord norte norden nördlich noord",
    "S": "south süd sued sud sur sul süden südlich zuid",
    "E": "east ost est este leste osten östlich oost",
    "W": "west ouest oeste ovest westen westlich",
}
LETTERS = {word: letter for letter, words in _WORDS.items() for word in words.split()}
ANY_WORD = "|".join(LETTERS)
_WHOLE_WORD = re.compile(rf"(?<![^\W\d_])(?:{ANY_WORD})(?![^\W\d_])", re.IGNORECASE)


def with_letters(text: str) -> str:
    return _WHOLE_WORD.sub(lambda word: LETTERS.get(word[0].casefold(), word[0]), text)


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
