"""Text as people save, type and say it. Every reader starts here."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _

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
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes | str) -> str:
    """Read UTF-8, UTF-16 (with or without a byte-order mark) or Windows-1252."""
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    encoding = _guess_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or error.reason == "unexpected end of data":
            raise PaperfleetError(
                "unreadable", "The file is cut off or damaged. Save it again as plain text."
            ) from None
        return data.decode("cp1252", errors="replace")


def _guess_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Most scripts have no zero bytes in UTF-16, but a file that starts in ASCII shows it there.
    if start := re.match(rb"([\t-~]\0){3}|(\0[\t-~]){3}", data):
        return "utf-16-le" if start[1] else "utf-16-be"
    head = data[:400]
    if head.count(0) * 4 > len(head):
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return None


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
    return f'"{shown}…"' if len(text.strip()) > limit else f'"{shown}"'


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
    return f"{share:.0%}" if exact else _("about {percent}", percent=f"{share:.0%}")
