"""What else a card may mean: less than it seems to, or a factorial."""

import re
from contextlib import suppress
from math import factorial

from paperfleet.errors import PaperfleetError
from paperfleet.geo.editions import split_edition
from paperfleet.geo.hunt.cards import (
    ANY_NUMBERING,
    AXIS_WORDS,
    DASH_FIRST,
    EXCLAIMED,
    LETTER,
    pattern_in,
    read_card,
    spans,
)
from paperfleet.geo.hunt.entries import tidy
from paperfleet.geo.remarks import is_sign_or_hemisphere

_LONGEST_FACTORIAL = 8  # 9! has more digits than minutes have
# The plainest sum for a letter, whatever stands around it.
_PLAIN_TERM = r"(?:[0-9]+|[a-z](?![a-z]| ?[=:0-9_])|\([^()=]+\))"
_PLAIN_LETTER = re.compile(
    rf"{LETTER.pattern}(?:[_?]+|{_PLAIN_TERM}(?: ?[-+*/×] ?{_PLAIN_TERM})*)(?!\w|[.,][0-9])",
    re.IGNORECASE,
)


def with_factorials(text: str) -> str:
    """The card's other meaning, if it has one like "B=4!"."""

    def worked_out(match: re.Match[str]) -> str:
        value = int(match[2])
        return f"{match[1]}{factorial(value)} " if value <= _LONGEST_FACTORIAL else match[0]

    return EXCLAIMED.sub(worked_out, text)


def bare_card(text: str) -> str | None:
    """The card, if all that is in doubt on it is a remark. None if a digit would be left out.

    This is how the first release read every card, so a hunter is offered it.
    """
    with suppress(PaperfleetError):
        typed, edition = split_edition(tidy(text))
        if DASH_FIRST.match(typed):
            return None
        rest = AXIS_WORDS.sub(" ", ANY_NUMBERING.sub(" ", typed))
        parts = [match[0] for match in _PLAIN_LETTER.finditer(rest)]
        words = _PLAIN_LETTER.sub(" ", rest).split()
        if share := re.fullmatch(r"\D*?\b(sum ?[0-9].*)", typed, re.IGNORECASE):
            parts = [share[1]]
        elif span := next((s for s in spans(words) if _is_pattern(words[s])), None):
            beside = words[max(span.start - 1, 0) : span.start] + words[span.stop : span.stop + 1]
            if any(map(is_sign_or_hemisphere, beside)):
                return None
            parts.insert(0, " ".join(words[span]).rstrip(" ,;"))
        elif re.search(r"[\d_=]|\?\?", " ".join(words)):
            return None
        bare = ", ".join(parts) + (f" ({edition})" if edition else "")
        read_card(bare)
        return bare
    return None


def _is_pattern(words: list[str]) -> bool:
    with suppress(PaperfleetError):
        return bool(pattern_in(words))
    return False
