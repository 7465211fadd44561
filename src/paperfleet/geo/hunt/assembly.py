"""Combining the cards of one ship, or of the final, into a position."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.cards import Card, read_card
from paperfleet.geo.hunt.digits import ClashError, Digits, fill_in, overlay
from paperfleet.geo.hunt.halves import BLANK
from paperfleet.geo.hunt.letters import Letters
from paperfleet.geo.hunt.other_readings import bare_card, with_factorials
from paperfleet.geo.position import Axis, Position, axis_title
from paperfleet.geo.position_reader import read_position
from paperfleet.geo.sums import Share, add_up
from paperfleet.i18n import _, ngettext, pgettext
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt

_AXES: tuple[Axis, ...] = ("latitude", "longitude")
_Halves = list[tuple[int, Digits]]  # each with its card's place in the list


@dataclass(frozen=True, slots=True)
class Fault:
    code: str
    message: str
    cards: tuple[int, ...]  # by their places in the list
    bare: str | None = None  # the first of them, if the rest of it is only a remark


@dataclass(frozen=True, slots=True)
class Assembly:
    position: Position | None = None  # None until it is complete, and while there is any fault
    progress: str = ""  # the digits so far, such as "N 40° 1_.__3 W 111° 3_._4_"
    lacking: str = ""  # such as "B and D", where the digits don't show it
    faults: tuple[Fault, ...] = ()
    choices: tuple[Position, ...] = ()  # what it may be, where ".47" leaves that open
    wanted: str = ""  # the cards of a newer edition that the set lacks: "edition 2 on 3 cards"


def assemble(texts: Sequence[str], edition: int = 1) -> Assembly:
    """Put cards together. What is wrong with them comes back as faults, not as an error.

    `edition` is the newest that the owner has told of.
    """
    assembly = _assemble_texts(texts, edition)
    doubts = _factorials_that_fit(texts, edition, assembly.position)
    if doubts or not assembly.faults:
        return Assembly(faults=doubts) if doubts else assembly
    return replace(assembly, faults=tuple(_with_offer(f, texts, edition) for f in assembly.faults))


def _with_offer(fault: Fault, texts: Sequence[str], edition: int) -> Fault:
    """A sum that comes to nothing may have been a remark, as in "A=3 - (2/3)"."""
    for index in fault.cards if fault.bare is None else ():
        bare = bare_card(texts[index])
        if bare and _assemble_texts([*texts[:index], bare, *texts[index + 1 :]], edition).position:
            message = f"{fault.message} {_question(texts[index], bare)}"
            others = (card for card in fault.cards if card != index)
            return Fault(fault.code, message, (index, *others), bare)
    return fault


def _factorials_that_fit(
    texts: Sequence[str], edition: int, plain: Position | None
) -> tuple[Fault, ...]:
    """ "B=4!" says that B is 4, unless 24 would make a position too."""
    others = {n: other for n, text in enumerate(texts) if (other := with_factorials(text)) != text}
    for chosen in dict.fromkeys([*((n,) for n in others), tuple(others)] if others else []):
        tried = [others[n] if n in chosen else text for n, text in enumerate(texts)]
        if _assemble_texts(tried, edition).position not in (None, plain):
            return tuple(
                Fault(
                    "ambiguous",
                    _(
                        "The ! in {text} may be a factorial. Drop it, or write the product.",
                        text=excerpt(texts[n], 60),
                    ),
                    (n,),
                    bare_card(texts[n]),
                )
                for n in chosen
            )
    return ()


def _refusal(error: PaperfleetError, text: str, index: int) -> Fault:
    if (bare := bare_card(text)) is None:
        return Fault(error.code, error.message, (index,))
    return Fault(error.code, _question(text, bare), (index,), bare)


def _question(text: str, bare: str) -> str:
    quoted = excerpt(text, 60)
    return (
        _(
            "Does {text} mean just {card}? If so, put # before the rest. If not, write it "
            "as a sum.",
            text=quoted,
            card=excerpt(bare, 60),
        )
        if bare
        else _("Is {text} only a remark? If so, put # before it.", text=quoted)
    )


def _assemble_texts(texts: Sequence[str], edition: int) -> Assembly:
    cards: dict[int, Card] = {}
    faults = []
    for index, text in enumerate(texts):
        try:
            cards[index] = read_card(text)
        except PaperfleetError as error:
            faults.append(_refusal(error, text, index))
    if faults:
        return Assembly(faults=tuple(faults))
    try:
        assembly = _assemble(cards)
    except ClashError as clash:
        assembly = Assembly(faults=(Fault(clash.code, clash.message, clash.cards),))
    return _with_editions(assembly, list(cards.values()), edition)


def _with_editions(assembly: Assembly, cards: Sequence[Card], told: int) -> Assembly:
    """No position comes of a set that lacks any card which a move has changed."""
    marks = [card.edition for card in set(cards) if card.edition]
    newest = max((mark.number for mark in marks), default=1)
    if told > newest:
        return Assembly(wanted=f"edition {told}" if cards else "")
    if not marks:
        return assembly
    latest = {mark for mark in marks if mark.number == newest}
    mark = min(latest, key=str)
    wanted, held = Counter(dict(mark.counts)), Counter(mark.number for mark in marks)
    if len(latest) > 1 or held[newest] > wanted[newest]:
        blamed = [n for n, card in enumerate(cards) if card.edition in latest]
        message = _("They disagree on how many cards are of edition {newest}.", newest=newest)
        return Assembly(faults=(Fault("miscopied", message, tuple(blamed)),))
    if held == wanted:
        return assembly
    # While every card in hand is of the newest edition, none of them can be an old one.
    if all(card.edition in latest for card in cards) and not assembly.position:
        return replace(assembly, choices=())
    return Assembly(wanted=str(mark))


def _assemble(cards: Mapping[int, Card]) -> Assembly:
    shares = {index: card.share for index, card in cards.items() if card.share}
    others = [index for index, card in cards.items() if card.pattern or card.letters]
    if not shares:
        return _from_digits(cards)
    if others:
        message = _("One has numbers to add up, and another has digits of the position.")
        raise ClashError(message, next(iter(shares)), others[0])
    return _from_sums(shares)


def _from_sums(shares: Mapping[int, Share]) -> Assembly:
    first = min(shares)
    count = shares[first].count
    by_number: dict[int, int] = {}
    for index, share in shares.items():
        if share.count != count:
            message = _(
                "One is from a set of {one}, and another from a set of {other}.",
                one=count,
                other=share.count,
            )
            raise ClashError(message, first, index)
        if shares[twin := by_number.setdefault(share.number, index)] != share:
            message = _(
                "Two different cards are both sum {number} of {count}.",
                number=share.number,
                count=count,
            )
            raise ClashError(message, twin, index)
    if missing := [number for number in range(1, count + 1) if number not in by_number]:
        return Assembly(
            # Translators: Cards, by their numbers. It fills {parts}, in "It still needs {parts}."
            lacking=ngettext(
                "sum {numbers}", "sums {numbers}", len(missing), numbers=listing(missing)
            )
        )
    try:
        position = add_up([shares[index] for index in by_number.values()])
    except PaperfleetError as error:
        raise ClashError(error.message, *shares) from None
    return Assembly(position, str(position))


def _from_digits(cards: Mapping[int, Card]) -> Assembly:
    letters = Letters(cards)
    halves: _Halves = []
    for index, card in cards.items():
        try:
            halves += [(index, fill_in(h, letters.lookup_for(card.pattern))) for h in card.pattern]
        except PaperfleetError as error:
            blamed = (index, *letters.cards_for(card.pattern))
            raise ClashError(error.message, *blamed, code=error.code) from None
    if not halves:
        known = [f"{letter}={value}" for letter, value in sorted(letters.known.items()) if value]
        lacking = pgettext("what cards still lack", "the formula") if letters.said else ""
        return Assembly(None, " ".join(known), lacking)
    halves = [(index, _settled(digits, halves)) for index, digits in halves]
    if any(digits.endings for _index, digits in halves):
        return _either_way(cards, letters, halves)
    return _from_halves(cards, letters, halves)


def _settled(digits: Digits, halves: _Halves) -> Digits:
    """Another card that has all three places says whether .47 is .047 or .470."""
    given = {other.decimals for _index, other in halves if other.axis == digits.axis}
    fitting = [ending for ending in digits.endings if ending in given]
    return replace(digits, decimals=fitting[0]) if fitting else digits


def _either_way(cards: Mapping[int, Card], letters: Letters, halves: _Halves) -> Assembly:
    choices: dict[Position, None] = {}
    for sides in product((0, 1), repeat=2):
        padded = [
            (index, replace(d, decimals=d.endings[sides[_AXES.index(d.axis)]]) if d.endings else d)
            for index, d in halves
        ]
        with suppress(ClashError):
            if position := _from_halves(cards, letters, padded).position:
                choices[position] = None
    index, short = next(pair for pair in halves if pair[1].endings)
    early, late = short.endings
    message = _(
        "The minutes of the {axis} end in .{decimals}, which may be .{early} or "
        ".{late}. Write all three places, with any leading 0.",
        axis=axis_title(short.axis),
        decimals=short.decimals,
        early=early,
        late=late,
    )
    if choices:
        message = _(
            "A last or a leading 0 is left out, so it is {choices}.", choices=listing(choices, "or")
        )
    blamed = tuple(sorted({index, *letters.cards_for(cards[index].pattern)}))
    return Assembly(faults=(Fault("ambiguous", message, blamed),), choices=tuple(choices))


def _from_halves(cards: Mapping[int, Card], letters: Letters, halves: _Halves) -> Assembly:
    lat, lon = (overlay(axis, [pair for pair in halves if pair[1].axis == axis]) for axis in _AXES)
    progress = f"{lat} {lon}"
    if BLANK in progress:
        unknown = {letter for card in cards.values() for letter in letters.unknown_in(card.pattern)}
        return Assembly(None, progress, listing(sorted(unknown)))
    if all(int(group) < 60 for group in (*lat.whole[1:], *lon.whole[1:])):
        with suppress(PaperfleetError):
            return Assembly(read_position(progress), progress)
    blamed = tuple(index for index, card in cards.items() if card.pattern or card.letters)
    raise ClashError(
        _("That makes {progress}, and there is no such place.", progress=progress), *blamed
    )
