"""The words around the line on a printed card, and that line found among them in any language."""

import re

from paperfleet.game.grid import CELL_PATTERN, MAX_SIDE
from paperfleet.game.titles import ship_title
from paperfleet.geo.titles import ship_in_listing
from paperfleet.i18n import N_, ngettext
from paperfleet.wording.recognising import (
    any_of,
    any_wording,
    in_every_language,
    made_once,
    pattern_of,
)

# Translators: All the words on a card must fit one that goes in a film canister.
PLEA = N_("Leave this card here. Keep it out of your log.")
MISS = N_("MISS")
OPEN_WATER = N_("Only open water here.")
HIT = N_("HIT! {ship}")
SUNK = N_("SUNK! For the final:")
GO_THERE = N_("Go there!")
ADD_UP = N_(
    "Add up all {count} cards. The last {latitude} and {longitude} digits of "
    "the totals are the position: see the listing."
)
COPY_EDITION = N_("Copy the edition too. The listing explains it.")

# A card's top line: its cell and the series' name, or its mystery's name. No part of a position.
_TOP = r"[^_=°]{0,60}?"
_CELL_AND_TITLE = re.compile(rf"({CELL_PATTERN})(?: [^_=°]*)?", re.IGNORECASE)


def copy_blanks(count: int) -> str:
    return ngettext(
        "Copy every blank too. You need {spelled} card.",
        "Copy every blank too. You need all {spelled} cards.",
        count,
    )


@made_once
def _small_print() -> re.Pattern[str]:
    messages = PLEA, OPEN_WATER, GO_THERE, ADD_UP, COPY_EDITION
    fixed = (any_wording(message, "[0-9]{1,2}") for message in messages)
    counted = (text for n in range(2, MAX_SIDE + 1) for text in in_every_language(copy_blanks, n))
    # Each of its sentences also by itself, so that the one that never changes is one pattern.
    sentences = dict.fromkeys(one for text in counted for one in re.split(r"(?<=\.) ", text))
    wordings = "|".join([*fixed, *map(pattern_of, sentences)])
    return re.compile(rf"(?P<comment>(?<!\S)#(?![#0-9_?]).*)|(?<!\w)(?:{wordings})(?!\w)", re.I)


def without_small_print(text: str) -> str:
    """Every line keeps its number, and its comment."""
    return _small_print().sub(lambda found: found["comment"] or "\n" * found[0].count("\n"), text)


@made_once
def _heading(ship: str | None) -> re.Pattern[str]:
    names = any_of([ship, *in_every_language(ship_title, ship)]) if ship else "(?!)"
    hit = rf"(?:{CELL_PATTERN}\b{_TOP})?(?:{any_wording(HIT, f'(?:{names})')})(?!\w)"
    return re.compile(rf"(?:{hit}|{_TOP}(?:{any_wording(SUNK)}))[ ,;:]*", re.IGNORECASE)


def line_to_copy(typed: str, ship: str | None) -> str:
    """Of a card that was typed or pasted whole. A heading for another ship is left, to be seen."""
    if not re.search(r"[^\W\d_]{3}", typed):
        return typed
    heading = _heading(ship).match(typed)
    line = without_small_print(typed[heading.end() :] if heading else typed)
    return typed if line == typed else line.strip(" ,;")


def without_title(text: str) -> str | None:
    """A hit's card from its heading on, if it was typed on one line after the series' name."""
    found = re.fullmatch(rf"{_TOP} (?P<card>(?:{any_wording(HIT)}).*)", text)
    return found["card"] if found else None


@made_once
def _second_line() -> re.Pattern[str]:
    hit = any_wording(HIT, "[^:,=_]{1,40}")
    return re.compile(f"(?P<sunk>{any_wording(SUNK)})|{any_wording(MISS)}|{hit}")


def as_one_entry(top: str, heading: str) -> str | None:
    """The first two lines of a card that was pasted into a log, if that is what these are."""
    if not (result := _second_line().fullmatch(heading)):
        return None
    if result["sunk"]:
        return top if ship_in_listing(top) else None
    cell = _CELL_AND_TITLE.fullmatch(top)
    return f"{cell[1]}: {heading}" if cell else None
