"""Text as people save, type and say it. Every reader starts here."""

import re
import unicodedata
from collections.abc import Iterable
from math import inf

from paperfleet.i18n import _, pgettext

DOUBLE_QUOTES = '"“”„‟＂'
NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen", "twenty"),
)

_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys(DOUBLE_QUOTES, '"')
    | dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
)
# In order of preference. Left to choose among all encodings, the library takes "N 46° 17.382" for
# Japanese. Latin-1 has the five bytes that Windows-1252 lacks, so there is always a reading.
_RANKS = {"utf_8": 0, "utf_32": 1, "utf_16": 2, "cp1252": 4, "latin_1": 5}
_RANKS |= {"utf_16_le": 6, "utf_16_be": 6}
_DECLARED_RANK = 3


def decode(data: bytes | str, declared: str = "utf_8") -> str:
    """Read UTF-8, UTF-16, UTF-32, the encoding that the file declares, or Windows-1252.

    Noticing a cut-off file is its format's job.
    """
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    from charset_normalizer import from_bytes  # late, as a browser must fetch it

    encodings = [*_RANKS, declared]
    matches = from_bytes(data, threshold=inf, cp_isolation=encodings, preemptive_behaviour=False)
    # Its own ranking is by how much like prose a reading looks, which garbles lists of names.
    # It also files "Müller" as a submatch of the same bytes in UTF-16, as their hashes are equal.
    best = min(
        (reading for match in matches for reading in (match, *match.submatch)),
        key=lambda r: ("\0" in str(r)[:40], _RANKS.get(r.encoding, _DECLARED_RANK)),
    )
    return str(best)


def split_lines(text: str) -> list[str]:
    """Split as an editor does, so that line numbers match what the user sees."""
    return re.split("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]", text)


def toml_lines(data: bytes | str) -> list[str]:
    """With a word processor's quotes and spaces undone. `plain` would change a password."""
    return split_lines(re.sub("[“”]", '"', decode(data)).replace("\u00a0", " "))


def plain(text: str) -> str:
    """Ordinary letters, spaces, quotes and dashes in place of their typographic forms."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)


def fold(text: str) -> str:
    """Drop what does not change meaning: case, spacing, and the style of quotes and dashes."""
    return " ".join(plain(text).casefold().split())


def excerpt(text: str, limit: int = 40) -> str:
    """Quote a user's words in a message, short and with no control characters."""
    shown = "".join(char if char.isprintable() else "?" for char in text.strip()[:limit])
    more = "…" if len(text.strip()) > limit else ""
    # Translators: Your quotation marks. What fills {text} in an error has them already.
    return pgettext("what someone typed", '"{text}"', text=shown + more)


def count_of(count: int, noun: str) -> str:
    """English, for formats and the command line: "one hit", "seven shots", "31 cells"."""
    number = NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)
    return f"{number} {noun}" if count == 1 else f"{number} {noun}s"


def listing(items: Iterable[object], conjunction: str = "and") -> str:
    """English, for formats and the command line: "a", "a and b", "a, b and c"."""
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def rounds_to_certainty(share: float, exact: bool) -> bool:
    """Whether a whole percentage would say 0 or 100 of something that is not certain."""
    return not (exact and share in (0, 1)) and not 0.005 < share < 0.995


def percent(share: float, exact: bool = True) -> str:
    """Never "100%" or "0%" for what is not certain."""
    if rounds_to_certainty(share, exact):
        return _("under 1%") if share < 0.5 else _("over 99%")
    whole = _("{number}%", number=f"{share * 100:.0f}")
    return whole if exact else _("about {percent}", percent=whole)
