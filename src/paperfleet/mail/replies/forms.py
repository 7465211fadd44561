"""The forms that act: a bare reply, and a line that stands alone. All else is at most read back."""

import re
from collections.abc import Sequence

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import MAX_SIDE, Cell, Grid
from paperfleet.i18n import ngettext
from paperfleet.mail.keywords import Word
from paperfleet.mail.notes import Sentence
from paperfleet.mail.replies.cells import CELL, Cells, lists_in, only_cells, reversed_in
from paperfleet.mail.replies.fleets import find_fleet
from paperfleet.mail.replies.manners import message_lines, name_words, unexclaimed, without_manners
from paperfleet.mail.replies.markup import STRUCK_OUT
from paperfleet.mail.replies.orders import (
    NOTHING,
    Confirm,
    Context,
    Fire,
    Order,
    Place,
    Switch,
    Unclear,
)
from paperfleet.mail.replies.vocabulary import any_of, vocabulary
from paperfleet.text import fold
from paperfleet.wording.recognising import in_every_language

_NEED_A_BARE_REPLY = (Word.RESIGN, Word.YES, Word.NO, Word.START)
# Among chat, the first of these that is there is read back. Else it is the first YES or NO.
_READ_BACK_FIRST = (Word.STOP, Word.RESIGN, Word.REMATCH, Word.RANDOM, Word.BOT, Word.START)
_LIKELY_A_SALVO = 3  # cells; beside fewer, it is a keyword that is read back


def read_lines(own_lines: Sequence[str], context: Context) -> Order:
    lines = message_lines(own_lines)
    text = "\n".join(lines)
    if STRUCK_OUT in text:
        return Unclear(Sentence.STRUCK_OUT())
    try:
        order = (
            _bare(without_manners(lines, context), context)
            or _line_alone(lines, context)
            or _read_back(text, context)
        )
        if isinstance(order, Fire | Place) and (cell := _word_read_as_cell(text)):
            return Confirm(order, Sentence.WORD_OR_CELL(cell=str(cell)))
    except PaperfleetError as error:
        return Unclear(Sentence.TEXT(text=error.message))
    return order


def _word_read_as_cell(text: str) -> Cell | None:
    """In Spanish, "C1 a 3" may be C1 to C3, and "C1 y 2" may be C1 and C2."""
    found = re.search(f"[0-9] (?={vocabulary().small_words} )({CELL})", text)
    return Cell.parse(found[1]) if found else None


def _bare(text: str, context: Context) -> Order | None:
    known = vocabulary()
    if word := _command(text, context):
        return word
    # "Bitte auf Deutsch" and "al azar" are as plain as their last words.
    wish = re.sub(f"^(?:{known.sign_off},? )?(?:{known.preposition} )?", "", text)
    if language := known.language_names.get(wish):
        return Switch(language)
    if _command(wish, context) is Word.RANDOM:
        return Word.RANDOM
    if (fleet := find_fleet(text, context)) and fleet.alone:
        return Place(fleet.read())
    if isinstance(context.offer, Fire) and re.fullmatch(known.fire, text):
        return Word.YES
    if not context.placing and (cells := only_cells(text) or _after_fire(text)):
        return _salvo(cells, context)
    return None


def _command(text: str, context: Context) -> Word | None:
    """Another language's keyword may be a player's name, or a laugh: "Ja!" is one in Spanish."""
    word = vocabulary().commands.get(text)
    if not word or text in name_words([*context.own_names, *context.other_names]):
        return None
    return None if context.offer and text in vocabulary().doubts else word


def _line_alone(lines: Sequence[str], context: Context) -> Order | None:
    """One line that gives an order, where no other line gives one or has a cell."""
    orders = {
        place: order
        for place, line in enumerate(lines)
        if (order := _order_in(unexclaimed(line), context))
    }
    rest = "\n".join(line for place, line in enumerate(lines) if place not in orders)
    if context.bare_only or len(set(orders.values())) != 1 or lists_in(rest):
        return None
    order = next(iter(orders.values()))
    if isinstance(order, Word):
        return None if order in _NEED_A_BARE_REPLY else order
    return _salvo(order, context)


def _order_in(line: str, context: Context) -> Word | Cells:
    if word := _command(line, context):
        return word
    return () if context.placing else _after_fire(line) or _called(line, context)


def _after_fire(text: str) -> Cells:
    start = re.match(rf"{vocabulary().fire}[\s:!,-]*", text)
    return only_cells(text[start.end() :]) if start else ()


def _called(line: str, context: Context) -> Cells:
    """ "Round 5, seven shots: …", if that is the letter's round, and the count is right."""
    lead, _colon, rest = line.partition(":")
    if context.round is None or not (cells := only_cells(rest.strip())):
        return ()

    def calls() -> list[str]:
        return [
            # Translators: What a player may type before a colon and their cells. It is looked for
            # in a reply, and never shown.
            ngettext(
                "Round {round}, {spelled} shot",
                "Round {round}, {spelled} shots",
                len(cells),
                round=context.round,
                **count,
            )
            for count in ({}, {"spelled": len(cells)})
        ]

    def words(text: str) -> list[str]:
        return re.findall(r"\w+", fold(text))

    lead = re.sub(f", {any_of(map(fold, context.own_names))},", ",", lead)
    known = [words(call) for some in in_every_language(calls) for call in some]
    return cells if words(lead) in known and "?" not in lead else ()


def _salvo(cells: Cells, context: Context) -> Fire | Confirm | Unclear:
    grid = context.rules.grid if context.rules else Grid(MAX_SIDE, MAX_SIDE)
    for place, cell in enumerate(cells):
        if grid.check(cell) in cells[:place]:
            return Unclear(Sentence.CELL_TWICE(cell=str(cell)))
    if context.allowance in (None, len(cells)):
        return Fire(cells)
    assert context.allowance
    counts = Sentence.HAVE_SHOTS(count=context.allowance) + Sentence.FOUND_CELLS(count=len(cells))
    return Confirm(Fire(cells), counts) if len(cells) < context.allowance else Unclear(counts)


def _read_back(text: str, context: Context) -> Confirm | Unclear:
    """The likeliest move among chat."""
    if context.placing is not False and (fleet := find_fleet(text, context)):
        return Confirm(Place(fleet.read()), Sentence.MORE_THAN_SHIPS())
    lists = sorted(lists_in(text), key=lambda cells: (len(cells) != context.allowance, -len(cells)))
    cells, backwards = lists[0] if lists else (), reversed_in(text)
    if len(backwards) > max(len(cells), 1) or (backwards and not cells and context.allowance == 1):
        return Unclear(Sentence.LETTER_FIRST())
    likely = len(cells) >= min(context.allowance or _LIKELY_A_SALVO, _LIKELY_A_SALVO)
    if (context.placing or not likely) and (word := _keyword_in(text)):
        return Confirm(word, Sentence.MORE_THAN_KEYWORD())
    if context.placing:
        return Unclear(Sentence.NAME_THE_SHIPS()) if len(cells) > 1 else NOTHING
    if not cells:
        return NOTHING
    if rival := next((it for it in lists if len(it) == len(cells) and set(it) != set(cells)), None):
        return Unclear(Sentence.TWO_LISTS(one=str(cells[0]), other=str(rival[0])))
    salvo = _salvo(cells, context)
    return Confirm(salvo, Sentence.MORE_THAN_SHOTS()) if isinstance(salvo, Fire) else salvo


def _keyword_in(text: str) -> Word | None:
    commands = vocabulary().commands
    named = [commands[each] for each in re.findall(any_of(commands), text)]
    return next((word for word in (*_READ_BACK_FIRST, *named) if word in named), None)
