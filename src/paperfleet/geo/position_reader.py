"""Reading positions as people type them.

The text is cut into a latitude and a longitude in every way that it allows, and is read only if
all the ways that make sense lead to one place.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paperfleet.errors import PaperfleetError
from paperfleet.geo.compass import ambiguous_o, with_letters
from paperfleet.geo.position import Axis, Position, on_earth
from paperfleet.geo.remarks import amount_in, may_follow, quoted, word_that_moves, worth_telling
from paperfleet.i18n import _
from paperfleet.text import excerpt, fold
from paperfleet.text import plain as ordinary

MAX_POSITION_LENGTH = 200
EXAMPLE = "N 46° 17.382 W 119° 08.047"


_LETTERS: dict[Axis, str] = {"latitude": "ns", "longitude": "ew"}
_MARKS = str.maketrans(dict.fromkeys("º˚⁰*", "°") | dict.fromkeys("′´`ʹʼ", "'") | {"″": '"'})
_ALONE = r"(?<![^\W\d_])(?:{})(?![^\W\d_])"
_LATITUDE = r"lat(?:t?it*(?:ud(?:e|ine)?)?)?"
_LONGITUDE = r"(?:long?|lng)(?:t?it*(?:ud(?:e|ine)?)?)?"
_WORDS = (
    (_ALONE.format("breite(?:ngrad)?"), "lat"),
    (_ALONE.format("l(?:ä|ae)nge(?:ngrad)?"), "lon"),
    # "33 S latitude, 151 E longitude", and then "S latitude: 33" and "Latitude (°S): 33".
    (rf"(?<=\b[ns]) {_LATITUDE}\b(.*\b[ewo]) {_LONGITUDE}\.?$", r"\1"),
    (rf"\b([ns])\.? ({_LATITUDE})\b[.:=]*|\b({_LATITUDE}) ?\(°? ?([ns])\)[.:=]*", r"lat \1\4"),
    (rf"\b([ewo])\.? ({_LONGITUDE})\b[.:=]*|\b({_LONGITUDE}) ?\(°? ?([ewo])\)[.:=]*", r"lon \1\4"),
    (rf"^{_LATITUDE}[ ,/&]*(?:and )?{_LONGITUDE}\b[ .:=]*", ""),
    # Not a dash, which may also stand between degrees and minutes.
    (_ALONE.format("minus|negative|menos|moins") + " ?(?=[0-9])", "−"),
    (r"(?<![a-z])(?:deg(?:rees?|r[ée]s?)?|grad(?:os?)?)\b", "°"),
    (r"(?<![a-z])min(?:ut(?:e[sn]?|os?))?\b", "'"),
    (r"(?<![a-z])(?:sec(?:onde?s?)?|sekunden?|segundos?)\b|''", '"'),
)
_NUMBER = r"[0-9]+(?: ?[.,] ?[0-9]+)?"
_HALF = re.compile(
    rf"(?P<before>[nsewo])?[ :.]*(?P<sign>[-−+])? ?(?P<degrees>{_NUMBER}) ?°? ?"
    rf"(?:(?P<between>[nsewo])?[ :-]?(?<![0-9])(?P<minutes>{_NUMBER}) ?'? ?"
    rf"(?:[:-]?(?<![0-9])(?P<seconds>{_NUMBER}) ?\"? ?)?)?(?P<after>[nsewo])?"
)
_GAP = re.compile(r"[ ,;/|·•&]*(?:(?:- |and )(?=[nsewo0-9]))?")
_LABELLED = re.compile(
    rf"{_LATITUDE}[ .:=]*(?P<lat>.+?)[ ,;/&]*(?:and )?{_LONGITUDE}[ .:=]*(?P<lon>.+)"
    rf"|{_LONGITUDE}[ .:=]*(?P<lon_first>.+?)[ ,;/&]*(?:and )?{_LATITUDE}[ .:=]*(?P<lat_last>.+)"
)
# Well-known text and GeoJSON, which put the longitude first.
_LONGITUDE_FIRST = re.compile(r'\bpoint ?z? ?\( ?[-+0-9.]+ [-+0-9. ]+\)|"coordinates" ?: ?\[')
_AXES = re.compile(rf"\W*(?:(?:{_LATITUDE}|{_LONGITUDE})\W*)+", re.IGNORECASE)
_LABEL = re.compile(r"[^:]*[^\W\d_]{2}[^:.,°]*: ?|(?:[^\W\d_]{2,} )+")
_BRACKETED = re.compile(r" \([^\W\d_]{4}[^0-9()]*\)$")
_UTM = re.compile(
    r"(?:utm:? ?)?([0-9]{1,2}) ?([c-hj-np-x])[ ,]*(e:? ?)?([0-9]{6,7}(?:[.,][0-9]+)?) ?m? ?e?"
    r"[ ,/]+(?:n:? ?)?([0-9]{1,8}(?:[.,][0-9]+)?) ?m? ?n?"
)


@dataclass(frozen=True, slots=True)
class _Half:
    numbers: tuple[str, ...]  # degrees, then perhaps minutes and seconds, with decimal points
    sign: str
    letter: str
    letter_place: str

    @property
    def has_decimals(self) -> bool:
        return "." in self.numbers[-1]

    def degrees(self) -> float:
        if self.letter == "o":
            raise ambiguous_o()
        if self.letter and self.sign == "-":
            raise PaperfleetError(
                "ambiguous",
                _(
                    "{letter} with a minus sign can mean two places. Keep one of them.",
                    letter=self.letter.upper(),
                ),
            )
        for place, typed in enumerate(self.numbers[1:]):
            # Some tools round 59.9996 up to 60.000, which can only mean the next degree.
            if float(typed) > 60 or (float(typed) == 60 and "." not in typed):
                raise PaperfleetError(
                    "unreadable",
                    _("{seconds} seconds is too many: 60 is the end.", seconds=typed)
                    if place
                    else _("{minutes} minutes is too many: 60 is the end.", minutes=typed),
                )
        size = sum(float(number) / 60**place for place, number in enumerate(self.numbers))
        return -size if self.sign == "-" or self.letter in ("s", "w") else float(size)


class Reading(NamedTuple):
    position: Position
    unused: tuple[str, ...] = ()  # the label and the remark that were passed over, as typed

    @property
    def notes(self) -> list[str]:
        """What to tell whoever typed it: one sentence, or none."""
        if not self.unused:
            return []
        words = quoted(self.unused)
        return [_("Read as {position}. Not used: {words}.", position=self.position, words=words)]


def read_position(text: str) -> Position:
    """For text that a program wrote. For a person's, use `read_typed` and show its notes."""
    return read_typed(text).position


def read_typed(text: str) -> Reading:
    """Read degrees, minutes or seconds, with letters or signs, or UTM."""
    if _LONGITUDE_FIRST.search(_plain(text)):
        raise PaperfleetError(
            "ambiguous",
            _with_example(_("{text} may have its longitude first.", text=excerpt(text, 60))),
        )
    label, plain, bracketed = _around(_plain(text))
    skipped = label + bracketed
    if word := word_that_moves(skipped) or amount_in(skipped):
        as_typed = [typed for typed in re.findall(r"\w+", text) if _plain(typed) == word]
        raise would_skip(max(as_typed, key=len, default=word))
    position, remark = _read_plain(plain, text)
    if names_an_axis(label) or re.fullmatch(r"utm\W*", label):
        label = ""
    return Reading(position, _as_typed(text, label, remark + bracketed))


def _as_typed(text: str, label: str, remark: str) -> tuple[str, ...]:
    """The words of `text` that a folded label and remark came from."""
    text = ordinary(text)
    words = text.rstrip(" ,;)]>").split()
    before = text.partition(":")[0] if ":" in label else " ".join(words[: len(label.split())])
    after = " ".join(words[-len(remark.split()) :]) if remark else ""
    return worth_telling([before, after])


def _read_plain(plain: str, text: str) -> tuple[Position, str]:
    """The position, and the remark after it."""
    if utm := _UTM.fullmatch(plain):
        easting, northing = (float(number.replace(",", ".")) for number in utm.group(4, 5))
        return _from_utm(int(utm[1]), utm[2].upper(), easting, northing, bool(utm[3])), ""
    if labelled := _LABELLED.fullmatch(plain):
        lat, lon = labelled["lat"] or labelled["lat_last"], labelled["lon"] or labelled["lon_first"]
        return read_pair(lat.replace("−", "minus "), lon.replace("−", "minus ")), ""
    cuts, remark = [*_cuts(plain)], ""
    if not cuts:
        cuts, remark = _cuts_before_remark(plain, text)
    places = {_place(*halves) for halves in cuts}
    if len(places) > 1:
        one, other = sorted(places)[:2]
        raise PaperfleetError(
            "ambiguous",
            _(
                "{text} can mean {one} or {other}. Write the one you mean.",
                text=excerpt(text, 60),
                one=one,
                other=other,
            ),
        )
    if not places:
        raise PaperfleetError("unreadable", _with_example(_what_is_wrong(plain, excerpt(text, 60))))
    return places.pop(), remark


def is_utm(text: str) -> bool:
    """Whether to read this would load NumPy."""
    return bool(_UTM.fullmatch(_around(_plain(text))[1]))


def names_an_axis(word: str) -> bool:
    return bool(_AXES.fullmatch(word))


def read_pair(lat: str, lon: str) -> Position:
    """Read a latitude and a longitude that come apart, as in two columns."""
    return on_earth(_read_axis(lat, "latitude"), _read_axis(lon, "longitude"))


def _read_axis(text: str, axis: Axis) -> float:
    plain = _plain(text).removeprefix("'")  # a spreadsheet's mark for "this is text"
    if re.fullmatch(r"[-+]?(?:[0-9](?:[.,][0-9]+)?e[-+][0-9]{1,2}|[.,][0-9]+)", plain):
        return float(plain.replace(",", "."))
    if not plain:
        raise PaperfleetError(
            "unreadable",
            _("The latitude is missing.") if axis == "latitude" else _("The longitude is missing."),
        )
    half = _half(plain)
    if half is None or half.letter not in ("", "o", *_LETTERS[axis]):
        raise PaperfleetError(
            "unreadable",
            _("{text} is not a latitude.", text=excerpt(text))
            if axis == "latitude"
            else _("{text} is not a longitude.", text=excerpt(text)),
        )
    return half.degrees()


def _plain(text: str) -> str:
    if len(text) > MAX_POSITION_LENGTH:
        raise PaperfleetError(
            "too_large", _("A position has at most {limit} characters.", limit=MAX_POSITION_LENGTH)
        )
    if raised := re.search("[¹²³⁴-⁹₀-₉]", text):
        raise PaperfleetError(
            "unreadable", _("A position can't have a small {digit} in it.", digit=raised[0])
        )
    plain = with_letters(fold(text.translate(_MARKS))).lower()
    for pattern, short in _WORDS:
        plain = re.sub(pattern, short, plain)
    return plain


def _around(text: str) -> tuple[str, str, str]:
    """A label such as "Stage 3:" or "Final at", the position, and a remark in brackets."""
    label = None if _LABELLED.fullmatch(text) else _LABEL.match(text)
    text = text[label.end() :] if label else text
    remark = _BRACKETED.search(text)
    text = text[: remark.start()] if remark else text
    text = re.sub(r"(?<=\.[0-9]{3})\.$|(?<=\.[0-9]{6})\.$", "", text.strip(" ,;"))
    enclosed = text[:1] + text[-1:] in ("()", "[]", "<>", '""', "''")
    before, after = (match[0] if match else "" for match in (label, remark))
    return before, text[1:-1].strip() if enclosed else text, after


def would_skip(words: str) -> PaperfleetError:
    return PaperfleetError(
        "ambiguous",
        _(
            "{words} could change the position. Leave it out, or work it in and write only the "
            "result, like {example}.",
            words=excerpt(words, 60),
            example=EXAMPLE,
        ),
    )


def _half(text: str) -> _Half | None:
    if not (match := _HALF.fullmatch(text.strip())):
        return None
    letters = [place for place in ("before", "between", "after") if match[place]]
    typed = [number for number in match.group("degrees", "minutes", "seconds") if number]
    numbers = [number.replace(" ", "").replace(",", ".") for number in typed]
    if len(letters) > 1 or any("." in number for number in numbers[:-1]):
        return None
    spaced = " " in typed[0] and not re.fullmatch(r"[0-9]+ ?\. ?[0-9]{4,}", typed[0])
    if len(numbers) == 1 and spaced and not letters:
        return None  # "46, 119" is two numbers
    if len(numbers) == 1 and letters and re.fullmatch(r"[0-9]{4,5}\.[0-9]+", numbers[0]):
        point = numbers[0].index(".")  # "4617.382N", as receivers send it
        numbers = [numbers[0][: point - 2], numbers[0][point - 2 :]]
    elif len(numbers) == 3 and re.fullmatch("[0-9]{3}", numbers[2]) and "'" not in text:
        numbers = [numbers[0], f"{numbers[1]}.{numbers[2]}"]  # only the point is missing
    place = letters[0] if letters else ""
    sign = (match["sign"] or "").replace("−", "-")
    return _Half(tuple(numbers), sign, match[place] if place else "", place)


def _cuts(text: str) -> Iterator[tuple[_Half, _Half]]:
    for index in range(1, len(text)):
        if text[index - 1] == " " or re.fullmatch("[0-9][0-9.]", text[index - 1 : index + 1]):
            continue
        gap = match[0] if (match := _GAP.match(text, index)) else ""
        one, other = _half(text[:index]), _half(text[index + len(gap) :])
        if one and other and _belong_together(one, other, gap, text):
            yield (other, one) if other.letter in ("n", "s") else (one, other)


def _cuts_before_remark(plain: str, text: str) -> tuple[list[tuple[_Half, _Half]], str]:
    """Only if it names its hemispheres, or the remark might be "west" in another language."""
    for gap in reversed([*re.finditer(r"(?<=[0-9'\"°nsew])[,;.]? ", plain)]):
        position, remark = plain[: gap.start()], plain[gap.end() :]
        if not re.search(r"[0-9][ '\"°]*[nsew]?$", position):
            continue
        if cuts := [(lat, lon) for lat, lon in _cuts(position) if lon.has_decimals]:
            has_letters = all(lat.letter for lat, _lon in cuts)
            moves = word_that_moves(remark) or amount_in(remark)
            if moves or not (has_letters and may_follow(remark)):
                raise would_skip(" ".join(text.split()[-len(remark.split()) :]))
            return cuts, remark
    return [], ""


def _belong_together(one: _Half, other: _Half, gap: str, text: str) -> bool:
    if len(one.numbers) != len(other.numbers) or one.letter_place != other.letter_place:
        return False
    if len(one.numbers) == 2 and one.has_decimals != other.has_decimals:
        return False  # cut off
    if one.letter:
        return (one.letter in "ns") != (other.letter in "ns")
    if "-" in gap:
        return False  # that may be a sign
    if one.has_decimals and other.has_decimals:
        return True
    # Whole numbers with only a space or a comma between them may be half of a position.
    apart = gap.strip() not in ("", ",") or gap == ", " or bool(other.sign)
    return apart or text.count("°") == 2 or (gap == "," and "." in text)


def _place(lat: _Half, lon: _Half) -> Position:
    return on_earth(lat.degrees(), lon.degrees())


def _what_is_wrong(plain: str, typed: str) -> str:
    if re.search(r"[0-9.][_?x]|[_?][0-9.]", plain):
        return _("{text} still has blanks in it.", text=typed)
    if _half(plain):
        return _("{text} is only half of a position.", text=typed)
    return _("{text} is not a position.", text=typed)


def _with_example(sentence: str) -> str:
    return " ".join([sentence, _("Write it like {example}.", example=EXAMPLE)])


def _from_utm(zone: int, band: str, easting: float, northing: float, labelled: bool) -> Position:
    import utm  # it loads NumPy

    try:
        north, south = (
            Position(*map(float, utm.to_latlon(easting, northing, zone, northern=northern)))
            for northern in (True, False)
        )
    except utm.OutOfRangeError:
        raise PaperfleetError(
            "unreadable",
            _("That is not a UTM position: its zone, easting or northing is out of range."),
        ) from None
    place = north if band >= "N" else south
    band_starts = "CDEFGHJKLMNPQRSTUVWX".index(band) * 8 - 80
    in_band = -0.1 <= place.lat - band_starts <= (12.1 if band == "X" else 8.1)
    # Some write N or S for the hemisphere. Listings, with E before the easting, give the band.
    if band == "S" and in_band and not labelled:
        raise PaperfleetError(
            "ambiguous",
            _(
                "In UTM, S can be a band ({north}) or the south ({south}). Write the one you mean.",
                north=north,
                south=south,
            ),
        )
    if not in_band and band not in "NS":
        raise PaperfleetError(
            "unreadable",
            _(
                "The northing {northing} is not in UTM band {band}. Check both.",
                northing=round(northing),
                band=band,
            ),
        )
    return on_earth(*(south if band == "S" and not in_band else place))
