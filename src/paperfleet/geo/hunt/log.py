"""The hunter's log: one line for each cache, read as people type it and written back plainly."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.game.grid import CELL_PATTERN
from paperfleet.game.rules import CLASSIC, Rules
from paperfleet.game.titles import ship_title
from paperfleet.geo.hunt.card_words import as_one_entry, line_to_copy, without_small_print
from paperfleet.geo.hunt.entries import (
    MAX_CARD_LENGTH,
    MAX_NOTE_LENGTH,
    Entry,
    Hunt,
)
from paperfleet.geo.hunt.entry_reader import EntryReader
from paperfleet.geo.hunt.header_reader import Line, read_header
from paperfleet.geo.hunt.log_words import usual_word, without_day_words
from paperfleet.i18n import _, formats
from paperfleet.text import decode, excerpt, split_lines

MAX_LOG_BYTES = 1_000_000
MAX_LINE_LENGTH = 4_000
MAX_ENTRIES = 3_000

# A # among digits and blanks is a blank itself.
_COMMENT = re.compile(r"^\s*#|\s#(?![#0-9_?]|[.,]\S)")
_NEXT_ENTRY = re.compile(rf"[;,.] (?={CELL_PATTERN} ?: ?[^\W\d_][^\d_=]{{2}})", re.IGNORECASE)
_LOOKS_LIKE_AN_ENTRY = re.compile(
    r"\b(?:[a-z]-?[0-9]{1,2}|miss|hit|s[au]nk|formula)\b|^\W*found\b|__|[a-z] ?=|[0-9]\.[0-9]{3}\b",
    re.IGNORECASE,
)
_DAY = re.compile(
    r"(?:\W|[0-9]+(?:st|nd|rd|th)?(?![0-9])|\b(?:day|outing|trip|of|(?:mon|tue|wed|thu|fri|sat|sun(?!k)"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})\b)+(?<![.,][0-9]{3})",
    re.IGNORECASE,
)
# No cell has a row N or S and then minutes, so such a line is the card of the line above.
_LONE_CARD = re.compile(
    r"[NSEW] ?[\w?]{1,3}(?:° ?| )[\w?]{1,2}[.,][\w?]{3}|[A-Z] ?= ?[0-9]|sum [0-9]+ of"
    r"|\(?[eé]dition [0-9]|(?:NS|[NS]) ?[0-9]{7}|check [0-9]",
    re.IGNORECASE,
)
_A_CARD = "N 40 1_.__3 W 111 3_._4_"
_END_OF_A_SUM = re.compile(r"[-+*/:^×÷·] ?[0-9]+|[0-9]{1,3}")


def read_log(data: bytes | str) -> Hunt:
    """Read a log. Whether its entries agree with each other is for `assess` to say."""
    if len(data) > MAX_LOG_BYTES:
        raise PaperfleetError(
            "too_large", _("A log has at most {limit} bytes.", limit=formats.number(MAX_LOG_BYTES))
        )
    whole = decode(data)
    lines = list(_lines(without_small_print(whole)))
    hunt, body = read_header(lines)
    reader = EntryReader(hunt.rules)
    entries: list[Entry] = []
    titles = 0
    for number, text, note in _with_cards_joined(body):
        with at_line(number):
            if entries and entries[-1].ship and _LONE_CARD.match(text):
                card, notes = f"{entries[-1].card} {text}", f"{entries[-1].note} {note}"
                entries[-1] = replace(entries[-1], card=card.strip(), note=notes.strip())
                _check_sizes(entries, 1)
                continue
            found = _read_line(reader, text)
            if found is None and (
                not _is_a_day(text) if entries else _LOOKS_LIKE_AN_ENTRY.search(text)
            ):
                raise PaperfleetError(
                    "unreadable", _with_examples(_("Can't read {text}.", text=excerpt(text)))
                )
            titles += found is None
            entries += [
                replace(
                    entry,
                    card=line_to_copy(entry.card, entry.ship),
                    line=number,
                    note=f"{entry.note} {note}".strip(),
                )
                for entry in found or ()
            ]
            _check_sizes(entries, len(found or ()))
    if len(lines) == titles and (titles or not whole.lstrip().startswith("#")):
        raise PaperfleetError("unreadable", _with_examples(_("The log has no entries.")))
    return replace(hunt, entries=tuple(entries))


def _is_a_day(text: str) -> bool:
    is_a_date = _DAY.fullmatch(text) or _DAY.fullmatch(without_day_words(text))
    return bool(is_a_date) and not _END_OF_A_SUM.fullmatch(text)


def _with_examples(sentence: str) -> str:
    miss, hit = f"C6: {usual_word('miss')}", f"E5: {ship_title('destroyer')}, {_A_CARD}"
    return " ".join([sentence, _('Write a line like "{miss}" or "{hit}".', miss=miss, hit=hit)])


def _with_cards_joined(lines: list[Line]) -> list[Line]:
    """A card that is pasted whole has its cell on one line, and its result on the next."""
    joined: list[Line] = []
    for number, text, note in lines:
        if joined and (entry := as_one_entry(joined[-1][1], text)):
            joined[-1] = joined[-1][0], entry, f"{joined[-1][2]} {note}".strip()
        else:
            joined.append((number, text, note))
    return joined


def _check_sizes(entries: list[Entry], new: int) -> None:
    if len(entries) > MAX_ENTRIES:
        raise PaperfleetError(
            "too_large", _("A log has at most {limit} entries.", limit=formats.number(MAX_ENTRIES))
        )
    for entry in entries[len(entries) - new :]:
        if len(entry.card) > MAX_CARD_LENGTH or len(entry.note) > MAX_NOTE_LENGTH:
            raise PaperfleetError(
                "too_large",
                _(
                    "A card has at most {card} characters, and a note {note}.",
                    card=MAX_CARD_LENGTH,
                    note=formats.number(MAX_NOTE_LENGTH),
                ),
            )


def split_comment(line: str) -> tuple[str, str]:
    """A line, and the comment at its end."""
    mark = _COMMENT.search(line)
    return (line[: mark.start()], " ".join(line[mark.end() :].split())) if mark else (line, "")


def _lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(split_lines(text), 1):
        if len(line) > MAX_LINE_LENGTH:
            message = _(
                "A line has at most {most} characters.", most=formats.number(MAX_LINE_LENGTH)
            )
            raise PaperfleetError("too_large", message, number)
        written, note = split_comment(line)
        if any(char.isalnum() for char in written):
            yield number, written.strip(), note


def _read_line(reader: EntryReader, text: str) -> list[Entry] | None:
    if cells := reader.read_list(text):
        return cells
    entries = [reader.read(part) for part in _NEXT_ENTRY.split(text)]
    return [entry for entry in entries if entry] if all(entries) else None


def add_to_log(data: bytes, entry: Entry) -> bytes:
    """A log with one more line, and all that the hunter wrote as it was, in UTF-8."""
    text = decode(data)
    line_end = "\r\n" if "\r\n" in text else "\n"
    gap = "" if not text or text[-1] in "\r\n" else line_end
    return f"{text}{gap}{write_entry(entry)}{line_end}".encode()


def write_header(hunt: Hunt) -> list[str]:
    lines = [f"Hunt: {hunt.title}"] if hunt.title else []
    lines.append(f"Grid: {hunt.rules.grid}")
    if hunt.rules.ships != CLASSIC.ships:
        lines.append(f"Ships: {write_ships(hunt.rules)}")
    if not hunt.rules.touching:
        lines.append("Touching: no")
    if hunt.rules.diagonals:
        lines.append("Diagonals: yes")
    if not hunt.has_final:
        lines.append("Final: none")
    return lines + [f"Edition {target}: {number}" for target, number in hunt.editions.items()]


def write_ships(rules: Rules) -> str:
    return ", ".join(f"{ship.name} {ship.length}" for ship in rules.ships)


def write_entry(entry: Entry) -> str:
    if entry.cell:
        text = f"{entry.cell}: {entry.ship or entry.kind}" + (f", {entry.card}" * bool(entry.card))
    elif entry.kind == "won":
        text = "Found final"
    else:
        verb = "Sank" if entry.kind == "sank" else "Formula"
        text = f"{verb} {entry.ship or 'final'}" + (f": {entry.card}" * bool(entry.card))
    return f"{text}  # {entry.note}" if entry.note else text
