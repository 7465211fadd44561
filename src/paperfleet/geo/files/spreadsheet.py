"""Caches in CSV, as spreadsheets save it and as people type it."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.game.grid import Cell
from paperfleet.geo.cache import (
    MAX_CACHES,
    MAX_HINT,
    Cache,
    Status,
    cell_in,
    one_line,
    read_prose,
    read_rating,
    somewhere,
)
from paperfleet.geo.files.bare_rows import COORDINATE, has_position, read_bare_row
from paperfleet.geo.files.columns import (
    Columns,
    hemisphere_columns,
    is_everyday_word,
    plain_heading,
    read_headings,
)
from paperfleet.geo.files.hemispheres import (
    in_hemispheres,
    letter_for,
    letters_for_numbers,
    letters_in,
)
from paperfleet.geo.position_reader import EXAMPLE, Reading, read_pair, read_typed
from paperfleet.i18n import _
from paperfleet.i18n.formats import number
from paperfleet.text import excerpt, fold, split_lines

MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_TITLE_ROWS = 30

_DELIMITERS = "\t;|,"
# In a row under the header.
_UNIT = re.compile(r"[-=]*|[(\[][^()\[\]]{1,20}[)\]]|(?:°|deg(?:rees)?)? ?[NSEW]?")
_NO = ("", "no", "n", "false", "0", "-", "nein", "non", "falsch", "faux", "dnf", "not found")
_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("available", "active", "enabled"), "available"),
    **dict.fromkeys(("disabled", "temporarily disabled", "unavailable"), "disabled"),
    "archived": "archived",
}

_OTHER_AXIS = {"lat": {"E", "W"}, "lon": {"N", "S"}, "position": set()}

_Rows = Iterator[tuple[int, list[str]]]


class _Layout(NamedTuple):
    columns: Columns
    header: list[str]
    letters: dict[str, set[str]]  # the headings' hemispheres: under "", and under "posted "
    letter_columns: list[int]
    signed: dict[str, bool]  # filled in as the rows are read


def read_spreadsheet(text: str) -> list[Cache]:
    if "\0" in text:
        raise PaperfleetError("unreadable", _("This is not GPX, a Pocket Query zip, .loc or CSV."))
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise PaperfleetError(
            "too_large", _("A spreadsheet has at most {most} rows.", most=number(MAX_ROWS))
        )
    lines = split_lines(text)
    caches: list[Cache] = []
    for cache in _under_header(lines) or _without_header(lines):
        if len(caches) == MAX_CACHES:
            raise PaperfleetError(
                "too_large", _("A file has at most {most} caches.", most=number(MAX_CACHES))
            )
        name = cache.name or cache.code or str(cache.cell or f"Cache {len(caches) + 1}")
        caches.append(replace(cache, code=cache.code or name, name=name))
    return caches


def _rows(lines: Sequence[str], delimiter: str, first_line: int = 1) -> _Rows:
    """Each row that has anything in it, with the line on which it starts."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    line = first_line
    try:
        for row in reader:
            fields = [field.strip() for field in row]
            while fields and not fields[-1]:
                fields.pop()
            if len(fields) > MAX_COLUMNS:
                raise PaperfleetError(
                    "too_large",
                    _("A spreadsheet has at most {most} columns.", most=MAX_COLUMNS),
                    line,
                )
            runs_to_end = reader.line_num == len(lines) > line - first_line + 1
            if runs_to_end and row[-1].count("\n") > 1 and not lines[-1]:
                raise PaperfleetError("unreadable", _("A quotation mark is never closed."), line)
            if fields and not _is_remark(fields):
                yield line, fields
            line = first_line + reader.line_num
    except csv.Error:
        raise PaperfleetError(
            "unreadable", _("A field is far too long. Is a quotation mark never closed?"), line
        ) from None


def _is_remark(fields: list[str]) -> bool:
    if fold(fields[0]).strip(":") in ("total", "totals") or all(map(_UNIT.fullmatch, fields)):
        return True
    remark = re.match(r"#.|sep=|```|totals?\b", fields[0], re.IGNORECASE)
    if not remark or any(map(COORDINATE.search, fields)):
        return False
    return not (fields[0].startswith("#") and len(fields) > 1 and _headings_or_none(fields))


def _headings_or_none(fields: list[str]) -> Columns | None:
    try:
        return read_headings(fields)
    except PaperfleetError:
        return None


def _under_header(lines: Sequence[str]) -> Iterator[Cache] | None:
    headers = []
    for delimiter in _DELIMITERS:
        for index, text in islice(((i, t) for i, t in enumerate(lines) if t), MAX_TITLE_ROWS):
            if delimiter == "," and re.search("[0-9],[0-9]", text) and has_position(text):
                continue  # "N 48 14,311 E 11 23,693" is not the headings N and E
            with at_line(index + 1):
                row = next(_rows([text], delimiter, index + 1), (0, []))[1]
                if columns := read_headings(row):
                    headers.append((len(columns), -index, delimiter, columns, row))
    if not headers:
        return None
    _count, above, delimiter, columns, header = max(headers, key=lambda found: found[:2])
    below = lines[1 - above :]
    for meaning, fits in ("cell", cell_in), ("posted position", has_position):
        if (place := columns.get(meaning)) is not None and is_everyday_word(header[place]):
            rows = _rows(below, delimiter, first_line=2 - above)
            if not any(fits(_under(place, row, len(header))) for _line, row in rows):
                del columns[meaning]
    with at_line(1 - above):
        layout = _layout(header, columns, _units(below, delimiter))
    if len(header) == 1 and not any(letters & {"S", "W"} for letters in layout.letters.values()):
        return None  # one column, whose commas are part of the positions
    return (
        _from_row(line, row, layout, delimiter)
        for line, row in _rows(below, delimiter, first_line=2 - above)
        if row != header
    )


def _under(place: int, row: list[str], width: int) -> str:
    """A position's own commas may have cut a field up, or pushed it to the right."""
    return ",".join(row[place : place + 1 + max(0, len(row) - width)])


def _units(below: Sequence[str], delimiter: str) -> list[str]:
    """A row of units under the header belongs to its headings."""
    first = next(filter(None, below), "")[:1000]
    fields = [field.strip() for field in next(csv.reader([first], delimiter=delimiter), [])]
    return fields if all(map(_UNIT.fullmatch, fields)) else []


def _layout(header: list[str], columns: Columns, units: list[str]) -> _Layout:
    letters: dict[str, set[str]] = {"": set(), "posted ": set()}
    for prefix, said in letters.items():
        for meaning in (
            ("lat", "lon")
            if f"{prefix}lat" in columns and f"{prefix}lon" in columns
            else ("position",)
        ):
            if (place := columns.get(prefix + meaning)) is not None:
                heading = " ".join([header[place], *units[place : place + 1]])
                said |= letters_for_numbers(heading, plain_heading(heading)) - _OTHER_AXIS[meaning]
    return _Layout(columns, header, letters, hemisphere_columns(header, columns), {})


def _letters_in_row(row: list[str], layout: _Layout) -> set[str]:
    letters = set()
    for text in (row[place] for place in layout.letter_columns if place < len(row) and row[place]):
        if (letter := letter_for(plain_heading(text).strip(" .")) or "O") == "O":
            raise PaperfleetError(
                "ambiguous", _("{text} is no hemisphere. Write N, S, E or W.", text=excerpt(text))
            )
        letters.add(letter)
    return letters | _letters_beside(row, layout)


def _letters_beside(row: list[str], layout: _Layout) -> set[str]:
    """Letters in columns that we don't know: beside both numbers, or beside one with no heading."""
    letters: set[str] = set()
    for side in (1, -1) if {"lat", "lon"} <= layout.columns.keys() else ():
        beside = {
            place: letter
            for axis, possible in (("lat", ("N", "S")), ("lon", ("E", "W")))
            if 0 <= (place := layout.columns[axis] + side) < len(row)
            and place not in layout.columns.values()
            and (letter := letter_for(row[place].lower()) or "") in possible
        }
        if len(beside) == 2 or not any(any(layout.header[at : at + 1]) for at in beside):
            letters.update(beside.values())
    return letters


def _from_row(line: int, row: list[str], layout: _Layout, delimiter: str) -> Cache:
    columns, width = layout.columns, len(layout.header)
    paired = {"lat", "lon"} <= columns.keys()
    if len(row) > width and delimiter == "," and not paired:
        start = columns["position"]  # its own commas have cut it up
        end = start + len(row) - width + 1
        if COORDINATE.search(",".join(row[start:end])) and re.search("[0-9]", row[end - 1]):
            row = [*row[:start], ",".join(row[start:end]), *row[end:]]
    fields = {meaning: row[place] for meaning, place in columns.items() if place < len(row)}
    code, name = one_line(fields.get("code", "")), one_line(fields.get("name", ""))
    try:
        if paired and delimiter == ",":
            _check_commas(row, columns, width)
        own = _letters_in_row(row, layout)
        read = _position(fields, "", paired, layout, own)
        cell = fields.get("cell", "")
        has_posted = any(text for meaning, text in fields.items() if meaning.startswith("posted"))
        posted = (
            _position(fields, "posted ", "posted lat" in columns, layout, own)
            if has_posted
            else None
        )
        return Cache(
            code=code,
            name=name,
            position=read.position,
            cell=Cell.parse(cell) if cell else cell_in(name) or cell_in(code),
            found=fold(fields.get("found", "")) not in _NO,
            posted=posted.position if posted else None,
            notes=(*read.notes, *(posted.notes if posted else ())),
            owner=one_line(fields.get("owner", "")),
            container=one_line(fields.get("container", "")),
            difficulty=read_rating(fields.get("difficulty", "")),
            terrain=read_rating(fields.get("terrain", "")),
            hint=one_line(fields.get("hint", ""), MAX_HINT),
            status=_STATUSES.get(fold(fields.get("status", "")), ""),
            description=read_prose(fields.get("description", "")),
        )
    except PaperfleetError as error:
        which = f"{excerpt(name or code)}: " if name or code else ""
        raise PaperfleetError(error.code, which + error.message, line) from None


def _check_commas(row: list[str], columns: Columns, width: int) -> None:
    """Decimal commas between comma-separated columns shift a row, and 46,28 reads as 46 and 28."""
    first = min(columns["lat"], columns["lon"])
    cut = len(row) > first + 2 and re.fullmatch(r"[^.,]*[0-9] [0-9]+", " ".join(row[first:][:2]))
    shifted = len(row) > width and re.search("[0-9]", row[-1])
    if shifted or (cut and re.fullmatch(r"[^.,]*[0-9] [0-9]+", " ".join(row[first + 2 :][:2]))):
        raise PaperfleetError(
            "ambiguous",
            _(
                "This row has more commas than the header. Use decimal points, or save "
                "the file with semicolons between the columns."
            ),
        )


def _position(
    fields: dict[str, str], prefix: str, paired: bool, layout: _Layout, own: set[str]
) -> Reading:
    if paired:
        texts = fields.get(f"{prefix}lat", ""), fields.get(f"{prefix}lon", "")
        position, unused = Reading(read_pair(*texts))
    elif text := fields.get(f"{prefix}position"):
        texts, (position, unused) = (text, text), read_typed(text)
    else:
        raise PaperfleetError("unreadable", _("The position is missing."))
    position = in_hemispheres(position, texts, layout.letters[prefix] | own, layout.signed)
    return Reading(somewhere(position), unused)


def _without_header(lines: Sequence[str]) -> Iterator[Cache]:
    start = next((index for index, line in enumerate(lines) if has_position(line)), None)
    if start is None:
        raise PaperfleetError(
            "unreadable",
            _(
                "The file holds no positions. Give each cache a row, like: Battleship A1, "
                "{example}",
                example=EXAMPLE,
            ),
        )
    delimiter = next((mark for mark in _DELIMITERS if mark in lines[start]), ",")
    _refuse_unknown_header(lines, start, delimiter)
    for line, row in _rows(lines[start:], delimiter, first_line=start + 1):
        with at_line(line):
            yield read_bare_row(row, delimiter)


def _refuse_unknown_header(lines: Sequence[str], start: int, delimiter: str) -> None:
    """The line above the rows is taken for a title, unless it heads a number with S or W."""
    above = next((index for index in reversed(range(start)) if lines[index].strip()), start)
    headings, fields = lines[above].split(delimiter), lines[start].split(delimiter)
    if above == start or not 1 < len(headings) == len(fields) <= MAX_COLUMNS:
        return
    for heading, field in zip(headings, fields, strict=True):
        is_unsigned = re.fullmatch("[0-9][^A-Za-z]*", field.strip(' "'))
        if is_unsigned and letters_in(plain_heading(heading[:100])) in ({"S"}, {"W"}):
            raise PaperfleetError(
                "ambiguous",
                _(
                    "The heading {heading} names a hemisphere, but can't be read. "
                    "Head the positions like this: {example}",
                    heading=excerpt(heading),
                    example="Latitude (S), Longitude (W)",
                ),
                above + 1,
            )
