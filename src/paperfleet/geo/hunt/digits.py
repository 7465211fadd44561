"""Merging the digits that several cards show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.formula import Lookup, Sum
from paperfleet.geo.hunt.halves import BLANK, Group, Half
from paperfleet.geo.position import Axis, axis_title
from paperfleet.i18n import N_, _, ngettext, translate

_UNITS = (
    # Translators: These three fill {part}. {axis} is "latitude" or "longitude".
    N_("the degrees of the {axis}"),
    N_("the minutes of the {axis}"),
    N_("the seconds of the {axis}"),
)
_TWO_NOTATIONS = {
    (1, 2): N_("One card gives the {axis} in decimal degrees, and another in minutes."),
    (1, 3): N_("One card gives the {axis} in decimal degrees, and another in seconds."),
    (2, 3): N_("One card gives the {axis} in decimal minutes, and another in seconds."),
}
_MINUTE_DECIMALS = 3


class ClashError(PaperfleetError):
    """Cards that can't all be right, by their places in the list."""

    def __init__(self, message: str, *cards: int, code: str = "contradiction") -> None:
        super().__init__(code, message)
        self.cards = tuple(sorted(set(cards)))


@dataclass(frozen=True, slots=True)
class Digits:
    """A latitude or a longitude in digits and blanks, each group at its full width."""

    axis: Axis
    hemisphere: str | None
    whole: tuple[str, ...]
    decimals: str | None
    padded: tuple[int, ...] = ()  # the groups that the card wrote with no leading zero

    @property
    def endings(self) -> tuple[str, ...]:
        """Both ways to read minutes that are short of three places: .47 is .047 or .470."""
        if len(self.whole) != 2 or not self.decimals or len(self.decimals) >= _MINUTE_DECIMALS:
            return ()
        return self.decimals.zfill(_MINUTE_DECIMALS), self.decimals.ljust(_MINUTE_DECIMALS, "0")

    def __str__(self) -> str:
        *leading, last = self.whole
        groups = [group + mark for group, mark in zip(leading, "°'", strict=False)]
        number = f"{last}.{self.decimals}" if self.decimals else last
        return " ".join([self.hemisphere or BLANK, *groups, number + ("°", "", '"')[len(leading)]])


def fill_in(half: Half, lookup: Lookup) -> Digits:
    """Put in the letters that are known, and a blank for the rest."""
    if half.minutes_in_one:
        half = _with_minutes_worked_out(half, lookup)
    widths = (2 if half.axis == "latitude" else 3, 2, 2)
    whole = tuple(
        _whole_number(group, width, translate(unit, axis=axis_title(half.axis)), lookup)
        for group, width, unit in zip(half.whole, widths, _UNITS, strict=False)
    )
    decimals = None if half.decimals is None else _decimals(half, half.decimals, lookup)
    padded = tuple(
        unit
        for unit, (group, text) in enumerate(zip(half.whole, whole, strict=True))
        if len(group) < len(text) and text[0] == "0" and BLANK in (decimals or BLANK)
    )
    return Digits(half.axis, half.hemisphere, whole, decimals, padded)


def _with_minutes_worked_out(half: Half, lookup: Lookup) -> Half:
    degrees, (minutes,) = half.whole
    digits = BLANK * 5
    if isinstance(minutes, Sum) and (value := minutes.value(lookup)) is not None:
        if not 0 <= (thousandths := round(value * 1000)) < 60_000:
            raise minutes.misfit(value)
        digits = f"{thousandths:05}"
    return replace(half, whole=(degrees, tuple(digits[:2])), decimals=tuple(digits[2:]))


def _values(group: Group, lookup: Lookup) -> list[str | None]:
    return [
        slot.digits(lookup) if isinstance(slot, Sum) else lookup(slot) if slot.isalpha() else slot
        for slot in group
    ]


def _whole_number(group: Group, width: int, part: str, lookup: Lookup) -> str:
    values = _values(group, lookup)
    text = "".join(value or BLANK for value in values)
    if len(text) > width:
        raise PaperfleetError(
            "contradiction",
            # Translators: Like "That makes the minutes of the latitude 123, which is too long."
            _("That makes {part} {digits}, which is too long.", part=part, digits=text),
        )
    if len(text) < width and (None in values or not text.strip(BLANK)):
        return BLANK * width  # an unknown letter may stand for more than one digit
    return text.zfill(width)


def _decimals(half: Half, group: Group, lookup: Lookup) -> str:
    values = _values(group, lookup)
    text = "".join(value or BLANK for value in values)
    if len(half.whole) != 2 or len(text) == _MINUTE_DECIMALS:
        return text
    if len(text) < _MINUTE_DECIMALS and (None in values or not text.strip(BLANK)):
        return BLANK * _MINUTE_DECIMALS
    if len(text) < _MINUTE_DECIMALS and BLANK not in text:
        # With no brackets around it, "700 - A" acts on three places, and so gives three.
        (sum_, *others) = group
        is_sure = not int(text) or (
            isinstance(sum_, Sum)
            and not others
            and not sum_.is_bracketed
            and len(sum_.first_digits(lookup)) == _MINUTE_DECIMALS
        )
        return text.zfill(_MINUTE_DECIMALS) if is_sure else text
    if len(text) < _MINUTE_DECIMALS:
        raise PaperfleetError(
            "ambiguous",
            _(
                "The minutes of the {axis} end in .{digits}, which is short of three places. "
                "Write all three, with any leading 0, and _ for a blank.",
                axis=axis_title(half.axis),
                digits=text,
            ),
        )
    if len(text) != len(group):
        raise PaperfleetError(
            "contradiction",
            _(
                "That makes the minutes of the {axis} end in .{digits}: too long.",
                axis=axis_title(half.axis),
                digits=text,
            ),
        )
    return text


def overlay(axis: Axis, cards: Sequence[tuple[int, Digits]]) -> Digits:
    """All that the cards say of one axis. Each card comes with its place in the list."""
    units = _notation(axis, cards)
    widths = (2 if axis == "latitude" else 3, 2, 2)[:units]
    whole = tuple(
        _agree(
            [(card, d.whole[unit]) for card, d in cards if unit < len(d.whole)],
            width,
            translate(_UNITS[unit], axis=axis_title(axis)),
        )
        for unit, width in enumerate(widths)
    )
    for unit in range(units):
        _check_padding(axis, unit, cards)
    hemispheres = [(card, digits.hemisphere or BLANK) for card, digits in cards]
    # Translators: It fills {part}, in "They disagree on {part}".
    hemisphere = _agree(hemispheres, 1, _("the {axis}", axis=axis_title(axis))).strip(BLANK) or None
    return Digits(axis, hemisphere, whole, _overlay_decimals(axis, units, cards))


def _check_padding(axis: Axis, unit: int, cards: Sequence[tuple[int, Digits]]) -> None:
    """Beside "_1", a lone "1" may be 01, or "1_" with its blank left out, which makes 11."""
    short = [card for card, digits in cards if unit in digits.padded]
    full = {
        card: digits.whole[unit]
        for card, digits in cards
        if card not in short and unit < len(digits.whole) and digits.whole[unit].strip(BLANK)
    }
    if short and full and all(text[0] == BLANK for text in full.values()):
        part = translate(_UNITS[unit], axis=axis_title(axis))
        message = _("One has fewer places for {part}. Write every 0 and _.", part=part)
        raise ClashError(message, short[0], min(full), code="ambiguous")


def _notation(axis: Axis, cards: Sequence[tuple[int, Digits]]) -> int:
    """1 for decimal degrees, 2 for minutes, 3 for seconds."""
    used = {len(digits.whole): card for card, digits in cards if digits.decimals is not None}
    if len(used) > 1:
        one, other = sorted(used)[:2]
        raise ClashError(
            translate(_TWO_NOTATIONS[one, other], axis=axis_title(axis)), *used.values()
        )
    return next(iter(used), 2)


def _overlay_decimals(axis: Axis, units: int, cards: Sequence[tuple[int, Digits]]) -> str:
    given = [(card, digits.decimals) for card, digits in cards if digits.decimals is not None]
    telling = [(card, text) for card, text in given if text.strip(BLANK) or not text]
    # Minutes to four places are more often a slip of the thumb, so every card must have them.
    usual = units != 2 or all(len(text) == _MINUTE_DECIMALS for _card, text in telling)
    lengths = {len(text): card for card, text in (telling if usual else given)}
    if len(lengths) > 1:
        fewer, more = sorted(lengths)[:2]
        raise ClashError(
            _(
                "The {axis} has {fewer} after the point on one card, and {more} on another.",
                axis=axis_title(axis),
                fewer=_places(fewer),
                more=_places(more),
            ),
            lengths[fewer],
            lengths[more],
        )
    width = next(iter(lengths), len(given[0][1]) if given else _MINUTE_DECIMALS)
    # Translators: It fills {part}, in "They disagree on {part}".
    return _agree(telling, width, _("the decimals of the {axis}", axis=axis_title(axis)))


def _places(count: int) -> str:
    # Translators: Decimal places. It fills {fewer} and {more}.
    return ngettext("{spelled} place", "{spelled} places", count)


def _agree(cards: Sequence[tuple[int, str]], width: int, part: str) -> str:
    merged = []
    for place in range(width):
        said = {text[place]: (card, text) for card, text in cards if text[place] != BLANK}
        if len(said) > 1:
            (one, one_text), (other, other_text) = sorted(said.values())[:2]
            raise ClashError(
                # Translators: "They" are cards. {part} is a letter, or like "the minutes of the
                # latitude".
                _(
                    "They disagree on {part}: {one} against {other}.",
                    part=part,
                    one=one_text,
                    other=other_text,
                ),
                one,
                other,
            )
        merged.append(next(iter(said), BLANK))
    return "".join(merged)
