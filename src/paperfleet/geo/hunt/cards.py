"""Reading one card, in any style: blanks, letters, a formula, or numbers to add up.

A card is a row of parts: what a letter stands for, a position with gaps, the card's own number or
edition, and remarks. Every digit, and every operator that has something to act on, is used by
another part, or the card is refused.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from paperfleet.errors import PaperfleetError
from paperfleet.geo.compass import with_letters
from paperfleet.geo.editions import Edition, split_edition
from paperfleet.geo.hunt.entries import MAX_CARD_LENGTH, tidy
from paperfleet.geo.hunt.formula import OPERATOR, Sum, read_sum
from paperfleet.geo.hunt.patterns import Pattern, read_pattern
from paperfleet.geo.position_reader import is_utm, read_typed
from paperfleet.geo.remarks import (
    WORD,
    has_distance,
    may_follow,
    may_precede,
    without_compass,
    without_prose_marks,
    word_that_moves,
    worth_telling,
)
from paperfleet.geo.sums import Share, incomplete_sum, read_share
from paperfleet.i18n import _
from paperfleet.text import excerpt

_MOST_WORDS_AROUND = 10

_NUMBERED = (
    r"\(?\b(?:card|part|piece|clue|hit|stage) ?#?[0-9]{1,2}"
    r"(?: ?(?:of|/) ?[0-9]{1,2})?\b(?![.,][0-9_])\)?|^\(?[0-9]{1,2}/[0-9]{1,2}\b\)?"
)
_DATE_OR_COUNT = r"\(?\b20[0-9]{2}-[01][0-9]-[0-3][0-9]\b\)?|\(?#?\b[0-9]{1,2} of [0-9]{1,2}\b\)?"
_FRACTION = r"\([0-9]/[0-9]\)$"
ANY_NUMBERING = re.compile(f"{_NUMBERED}|{_DATE_OR_COUNT}|{_FRACTION}", re.IGNORECASE)
# After an operator, a date or a fraction may be part of a sum.
_NUMBERING = re.compile(
    rf"{_NUMBERED}|(?<![^ ])(?<![-+*/^=×÷·] )(?:{_DATE_OR_COUNT}|(?<!: )(?<! x ){_FRACTION})",
    re.IGNORECASE,
)
AXIS_WORDS = re.compile(r"\b(?:lat(?:itude)?|lon(?:g|gitude)?)\b\.?:?", re.IGNORECASE)
LETTER = re.compile(
    r"(?<![\w.])(?![NSEW] ?[=:] ?\w{1,3}(?: ?°|\.\S| [\w?*]{1,2}[.,]\S))"  # not "N: 40 12.345"
    r"(?:(?P<letters>[a-z]{1,8}) ?= ?"
    r"|(?P<letter>[a-z])(?: ?(?P<colon>:) ?| ?(?:->|→) ?| is | equals )(?=[0-9]))",
    re.IGNORECASE,
)
_TERM = re.compile(r"[_?]+|[0-9]+|[a-z](?![a-z0-9_])|(?=[(\[{])", re.IGNORECASE)
_OPERATOR = re.compile(OPERATOR)
_OPERATOR_IN_POSITION = re.compile(r"\w[.,°]\S.*[-+*/^×÷·] ?$")
# Straight after a digit or a point, or where the degrees or the minutes belong.
_PLACE_FOR_A_SUM = re.compile(r"(?:[0-9_.,°]|\b[A-Za-z]|[0-9.,][A-Za-z]+|° |\b[NSEW] ?\w{0,3} )$")
_HEMISPHERE = re.compile(r'[("]?[NSEW]\w{0,3}:?', re.IGNORECASE)
_ENCLOSED = re.compile(r'\([NS] ?[0-9_].*\)|".*"')
# "- a good luck" may or may not take A away.
_WORD_OR_LETTER = re.compile(r"[-/:] [ai] [^\W\d_]{2}", re.IGNORECASE)
_AFTER_A_SUM = re.compile(r"(?<=[0-9)])[,;.!]? \D+$")
_NUMBERS_OF_A_SUM = re.compile(r"(?<![0-9.,])[0-9]{7,8}\b\D+[0-9]{8,9}\b")
DASH_FIRST = re.compile(r"- [0-9_]")
# A value with a ! after it, and no more of a sum after that.
EXCLAIMED = re.compile(r"([A-Za-z] ?(?:[=:]|->|→|is|equals) ?)([0-9]+)!+(?![0-9(\[{])")


_Letters = list[tuple[str, Sum]]


@dataclass(frozen=True, slots=True)
class Card:
    pattern: Pattern = ()
    letters: tuple[tuple[str, Sum], ...] = ()
    share: Share | None = None
    edition: Edition | None = None
    unused: tuple[str, ...] = field(default=(), compare=False)  # the remarks passed over


def read_card(text: str) -> Card:
    """Words alone are a remark. A digit or an operator that can't be placed is an error."""
    if len(text) > MAX_CARD_LENGTH:
        raise PaperfleetError(
            "too_large", _("A card has at most {limit} characters.", limit=MAX_CARD_LENGTH)
        )
    typed, edition = split_edition(tidy(text))
    if DASH_FIRST.match(typed):
        raise PaperfleetError("ambiguous", _("Is the dash a minus sign? Drop it, or write S or N."))
    typed = without_prose_marks(EXCLAIMED.sub(r"\1\2 , ", typed))
    if card := _read_share(typed) or _read_parts(typed) or _read_whole(typed):
        return replace(card, edition=edition)
    if _NUMBERS_OF_A_SUM.search(typed):
        raise incomplete_sum(text)
    raise PaperfleetError(
        "unreadable",
        _(
            "Can't read {text}. Write its digits in their places, with _ for each blank "
            "(N 40 1_.__3 W 111 __.___), or as letters (A=3). Put a sum in brackets, and "
            "# before a remark.",
            text=excerpt(text, 60),
        ),
    )


def _read_share(typed: str) -> Card | None:
    start = re.search(r"\bsum ?[0-9]", typed, re.IGNORECASE)
    cut = start.start() if start and may_precede(typed[: start.start()]) else 0
    end = len(typed)
    if (
        start
        and start.start() == cut
        and (remark := _AFTER_A_SUM.search(typed))
        and may_follow(remark[0])
        and not has_distance(remark[0])
    ):
        end = remark.start()
    share = read_share(typed[cut:end])
    return Card(share=share, unused=worth_telling([typed[:cut], typed[end:]])) if share else None


def _read_whole(typed: str) -> Card | None:
    """UTM, or decimal degrees in brackets."""
    with suppress(PaperfleetError):
        typed = typed.strip("`* ")
        is_whole = is_utm(typed) or re.search(r"[0-9]{6}\b.*\b[0-9]{6}\W*$", typed)
        reading = read_typed(typed) if is_whole else None
        if reading and (pattern := read_pattern(str(reading.position))):
            return Card(pattern, unused=reading.unused)
    return None


def _read_parts(typed: str) -> Card | None:
    if _WORD_OR_LETTER.search(typed) and re.search("[0-9_]", typed):
        return None
    letters, pieces = _take_letters(AXIS_WORDS.sub(" ", _NUMBERING.sub(" ; ", typed)))
    pattern: Pattern = ()
    remarks: list[str] = []
    for index, piece in enumerate(pieces):
        follows, precedes = index > 0, index < len(pieces) - 1
        if found := _pattern_among(piece.split(), follows, precedes):
            before, halves, after = found
            pattern += halves
            remarks += before, after
        elif _is_remark(without_compass(piece), follows, precedes):
            remarks.append(piece)
        else:
            return None
    return Card(pattern, tuple(letters), unused=worth_telling(remarks))


def _is_remark(text: str, follows: bool, precedes: bool) -> bool:
    """`follows` and `precedes` say on which sides of it there is a formula."""
    if not (follows or precedes):
        return not re.search(r"[\d_=+^×÷]|\?\?|\b[A-Za-z] ?[-*/:·] ?[A-Za-z]\b", text)
    if follows and precedes and text.strip() in ("-", "/", "·", "•"):
        return True
    return (not follows or may_follow(text)) and (not precedes or may_precede(text))


def _take_letters(text: str) -> tuple[_Letters, list[str]]:
    """What each letter stands for, and the pieces of text before, between and after those."""
    letters: _Letters = []
    pieces, done, at = [], 0, 0
    while match := LETTER.search(text, at):
        end = _end_of_value(text, match.end(), bool(match["colon"]))
        if end is None or (match["colon"] and _divides(text[done : match.start()])):
            at = match.end()
            continue
        letters += _meanings(match["letters"] or match["letter"], text[match.end() : end])
        pieces.append(text[done : match.start()])
        done = at = end
    return letters, [*pieces, text[done:]]


def _divides(before: str) -> bool:
    """Whether "A:2" after this text is a sum in a position, and does not say that A is 2."""
    outside = before
    while (shorter := re.sub(r"[(\[{][^(\[{)\]}]*[)\]}]", "0", outside)) != outside:
        outside = shorter
    outside, *inside = re.split(r"[(\[{]", outside)
    return bool(
        _OPERATOR_IN_POSITION.search(outside) or (inside and _PLACE_FOR_A_SUM.search(outside))
    )


def _end_of_value(text: str, start: int, after_colon: bool) -> int | None:
    """Where the sum that starts here ends, or None if there is none."""
    end = _end_of_term(text, start)
    while end and (operator := _OPERATOR.match(text, end)):
        named = LETTER.match(text, operator.end())
        if named and (after_colon or not named["colon"]):
            # "C=4/D=5" gives two letters, but "A=B-C=5" is an equation.
            return end if text[start:end].isdigit() else None
        if not (further := _end_of_term(text, operator.end())):
            break
        end = further
    # A ! after a number may be a factorial.
    return None if end is None or re.match(r"[\w!(\[{]|[.,][0-9]", text[end:]) else end


def _end_of_term(text: str, start: int) -> int | None:
    if not (term := _TERM.match(text, start)):
        return None
    if term[0]:
        return term.end()
    depth = 0
    for index in range(start, len(text)):
        depth += (text[index] in "([{") - (text[index] in ")]}")
        if not depth:
            return index + 1
    return None


def _meanings(letters: str, value: str) -> _Letters:
    if not value.strip("_?"):
        return []
    if len(letters) == 1:
        return [(letters, read_sum(value))]
    if not (value.isdigit() and len(value) == len(letters)):
        raise PaperfleetError(
            "ambiguous",
            _("{text} doesn't give one digit for each letter.", text=excerpt(f"{letters}={value}")),
        )
    return [(letter, read_sum(digit)) for letter, digit in zip(letters, value, strict=True)]


def _pattern_among(
    words: list[str], follows: bool, precedes: bool
) -> tuple[str, Pattern, str] | None:
    """The longest pattern that has only remarks before and after it, between those."""
    for span in spans(words):
        before, after = " ".join(words[: span.start]), " ".join(words[span.stop :])
        text = " ".join(words[span])
        # A last dash belongs to the remark, unless it is one of three blanks.
        dangles = re.search(r"(?:[^., ]{2} -|[/·])$", text)
        if dangles or not (_is_remark(after, True, precedes) and _is_remark(before, follows, True)):
            continue
        if pattern := pattern_in(words[span]):
            remarks = f"{before}, {after}"
            has_letters = re.search("[NSEW]", text, re.IGNORECASE)
            moved = has_distance(remarks) if has_letters else word_that_moves(remarks)
            return None if moved else (before, pattern, after)
    return None


def spans(words: list[str]) -> Iterator[slice]:
    """Where a pattern may lie among plain words, the longest first."""
    before, after = (_plain_words(order) for order in (words, words[::-1]))
    starts = [
        start for start in range(before) if _HEMISPHERE.fullmatch(with_letters(words[start]))
    ][-2:]
    for end in range(len(words), len(words) - after - 1, -1):
        yield from (slice(start, end) for start in (*starts, before))


def pattern_in(words: list[str]) -> Pattern | None:
    text = " ".join(words)
    return read_pattern(text[1:-1] if _ENCLOSED.fullmatch(text) else text)


def _plain_words(words: list[str]) -> int:
    count = 0
    while count < min(len(words), _MOST_WORDS_AROUND) and WORD.fullmatch(words[count]):
        count += 1
    return count
