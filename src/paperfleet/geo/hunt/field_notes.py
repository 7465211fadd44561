"""Field notes (`geocache_visits.txt`): rows of code, time, what happened, and a text."""

import re

from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import MAX_CACHES
from paperfleet.i18n import _, formats
from paperfleet.text import decode, excerpt, fold, split_lines

MAX_NOTES_BYTES = 10_000_000

_NEXT = r'"? *[,;\t] *"?'
_TIME = r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}[T ][0-9]{1,2}:[0-9]{2}[^,;\t\"]{0,20}"
# Not the csv module: Garmin devices don't escape the quotes in a text.
_ROW = re.compile(
    rf'"?(?P<code>[\w-]{{0,40}}){_NEXT}{_TIME}{_NEXT}(?P<type>[^,;\t"]{{1,40}})"?'
    r" *[,;\t] *(?P<text>.*)"
)
_LINES_SNIFFED = 10


def are_field_notes(data: bytes) -> bool:
    try:
        head = decode(data[:2000])
    except PaperfleetError:  # the cut fell inside a character
        head = data[:2000].replace(b"\0", b"").decode("ascii", errors="ignore")
    return any(_ROW.fullmatch(line.strip()) for line in split_lines(head)[:_LINES_SNIFFED])


def read_field_notes(data: bytes) -> list[str]:
    """The codes of the caches found. "Didn't find it" says nothing, and is never a miss."""
    if len(data) > MAX_NOTES_BYTES:
        raise PaperfleetError(
            "too_large",
            _("Field notes have at most {limit} bytes.", limit=formats.number(MAX_NOTES_BYTES)),
        )
    found: dict[str, None] = {}
    rows = open_since = 0
    for number, line in enumerate(split_lines(decode(data)), 1):
        if row := _ROW.fullmatch(line.strip()):
            if (rows := rows + 1) > MAX_CACHES:
                raise PaperfleetError(
                    "too_large",
                    _("Field notes have at most {limit} rows.", limit=formats.number(MAX_CACHES)),
                )
            if row["code"] and fold(row["type"]) in ("found it", "found"):
                found[row["code"].upper()] = None
            is_open = row["text"].startswith('"') and not _closes(row["text"][1:])
            open_since = number if is_open else 0
        elif open_since:
            open_since = 0 if _closes(line) else open_since
        elif rows and re.match(r'\W*[A-Za-z]{2}\w*"?[,;\t]|\W*[GO]C\w*$', line):
            raise PaperfleetError(
                "unreadable",
                _('{text} is not a row of code,time,type,"text".', text=excerpt(line)),
                number,
            )
    if open_since:
        raise PaperfleetError("unreadable", _("The field notes are cut off."), open_since)
    if not rows:
        # Translators: It names the columns of a file.
        raise PaperfleetError("unreadable", _('The file has no rows of code,time,type,"text".'))
    return list(found)


def _closes(text: str) -> bool:
    return text.rstrip(" ,;\t").endswith('"')
