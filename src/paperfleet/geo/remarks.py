"""Telling a remark beside a position or a formula from something that would change it."""

import re
from collections.abc import Iterable

from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt

WORD = re.compile(r"""[("'\[¡¿«»]*(?:[^\W\d_](?:[^\W\d_]|['-])*)?[)\]«»"'.,:;!/|·•&-]*\??""")

_LETTERS = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_COMPASS = (
    r"(?:(?:north|south|east|west|n[oö]r[dt]?|noord|s[uü]d|sued|zuid|[oö]st|oost|o?[uv]?est)-?){1,2}"
    r"(?:e|en|ern|erly|wards?|lich\w*|elijk\w*)?(?<!\bnor)|sur|sul|leste|sureste|suroeste"
)
# An operator has a second operand. A modifier acts on the number alone.
_OPERATORS = (
    r"plus|minus|times|less|add|subtract|divided?|multipl(?:y|ied)|mod|modulo|mal|geteilt|hoch"
    r"|weniger|fois|moins|divisée?|multipliée?|m[aá]s|menos|veces|dividido|multiplicado|x"
)
_MODIFIERS = (
    r"squared|cubed|doubled|halved|reversed|twice|backwards|dozen|hundred|thousand"
    r"|verdoppelt|halbiert|rückwärts|doublée?|inversée?|duplicado|invertido"
)
_LARGE_NUMBER = r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?"
_NUMBER = (
    rf"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|{_LARGE_NUMBER}"
    r"|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zwölf|\w*zehn|\w*(?:zwan|vier|fünf|sech|sieb|acht|neun)zig|\w*drei(?:ß|ss)ig"
    r"|\w*hundert|sept|huit|neuf|onze|douze|quinze|seis|siete|ocho|nueve|doce|quince"
    r"|deux|trois|quatre|cinq|dix|vingt|trente|(?:quar|cinqu|soix)ante|cent"
    r"|dos|tres|cuatro|cinco|diez|veinte|treinta|(?:cuar|cincu|ses|set|och|nov)enta|cien"
)
_SIGNS = r"plus|minus|negati[vf][eo]?|neg|menos|moins"
_DISTANCE = (
    r"feet|ft|(?:kilo)?m[eè]t(?:res|ers?|ern|ros|ri)|km|yards|yds|paces|miles|schritten?|pasos"
    rf"|bearing|peilung|rumbo|a[zc]imuth?|(?:[0-9]+|{_NUMBER}|hundred|half a) ?"
    r"(?:m|ft|km|foot|yard|metre|mile|steps?|pas)"
)
# A further step, or talk of the coordinates themselves.
_DIRECTIONS = (
    r"then|but|except|dann|danach|puis|ensuite|luego|después|from (?:t?here|this)|away|f[au]rther"
    rf"|digits?|swap|equator|hemisphere|greenwich|offset|datum|negated|(?:{_NUMBER}|the) ['°]"
)
# Another datum, or the longitude first.
_OTHER_SYSTEM = (
    r"nad[ -]?27|ed[ -]?50|osgb\w*|agd\w*|(?:gcj|bd)[ -]?0[29]|ch1903|swapped"
    r"|lon|lng|longitude?|l(?:ong?|ng)[ ,/]*lat\w*|x[ ,/]*y"
)
_MEANINGFUL = re.compile(f"{_COMPASS}|{_OPERATORS}|{_MODIFIERS}", re.IGNORECASE)
_WHOLE = r"(?<![\w'])(?:{})(?![\w'])"
# In any unit: an amount, and then a direction.
_SO_FAR = rf"(?:{_NUMBER}|hundred) (?:[^\W\d_]+ ){{0,3}}(?:{_COMPASS})"
_OFFSET = re.compile(_WHOLE.format(f"{_DISTANCE}|{_SO_FAR}"), re.IGNORECASE)
# Units and directions are too many to list. So a number with two more words after it is taken for
# an offset, except in these forms: "between two old oaks", "stage two is at", "one of the oaks".
_AMOUNT = re.compile(
    r"\b(?:between|by|near|under|behind|at|in|on|the|this|stage|part|number|no|cache|waypoint) \w+"
    rf"|\b(?P<amount>(?:{_NUMBER}|half an?|(?<![^ ])[1-9][0-9]+) "
    r"(?!(?:of|is|at|for) )[^\W\d_]+ [^\W\d_]+)",
    re.IGNORECASE,
)
_MOVES_A_POSITION = re.compile(
    _WHOLE.format(
        f"{_DISTANCE}|{_OTHER_SYSTEM}|{_MEANINGFUL.pattern}|{_LARGE_NUMBER}|{_SIGNS}"
        f"|{_DIRECTIONS}"
        r"|[nsewo]|[nsew]?[ns][ew](?<!sew)(?<!ese)|[-+][0-9]+|[0-9]+[.,][0-9]{3,}"
    ),
    re.IGNORECASE,
)
# A sum in words, however far from the formula: "and then take away A", "add seven to".
_INSTRUCTION = re.compile(
    r"\b(?i:add|subtract|take away|plus|minus|(?:multipl|divid)\w+(?: it)? by) "
    rf"(?:[A-Z]|(?i:{_NUMBER}))\b"
)
_OPERATOR = re.compile(rf"[-+*/:^×÷%<>·•⋅∙∗∕⁄]+|\b(?:{_OPERATORS})\b", re.IGNORECASE)
_VARIABLES = rf"(?![aiI] [^\W\d_]{{2}}|[xX]\b)[A-Za-z]|[A-Z]{{2,3}}|[a-h]{{2,3}}|(?i:{_NUMBER})"
_OPERAND_AFTER = re.compile(
    rf"[ (\[]*(?:{_VARIABLES}"
    rf"|(?i:{_MODIFIERS}|by|the|its?|itself|this|that|your|number|half))\b(?!')"
)
_OPERAND_BEFORE = re.compile(rf"(?<![\w'])(?:{_VARIABLES})[ )\]]*$")
# Marks that are operators elsewhere, where they can only be punctuation.
_PROSE_MARKS = (
    (r"(?<![^ ])[:;]-?[)DP](?![^ ])|( [xX])\1+$", ""),  # a smiley, or kisses
    (r"(?<![^ ])(?:w/|(?:[a-z]\.){2,})(?![^ ])", ","),  # "w/", "e.g."
    (r"(?i)(?: -| ?:) (?=a (?:bit|little|lot)\b|i (?:think|hope|guess|believe)\b)", ", "),
    (r"((?:^| )[A-Za-z][a-z]{2,}) ?[-:] (?=[aAiI] [^\W\d_]{2})", r"\1, "),  # "Hit: a destroyer"
    (r"^([^\W\d_]{3,}(?: [^\W\d_]{2,})*) ?= ?(?=[NS] ?[0-9_])", r"\1: "),  # "Final = N 40"
    (
        r"(?<![^ ])(\*{1,3}|__?)([^*_]*[A-Za-z](?: ?[=:]| is )[^*_]*[0-9)])\1(?!\w)",
        r"\2",
    ),  # "**A=3**"
    # As a factorial, this ! would make a number too long for a position.
    (r"([.,](?!00)[0-9_?xX]{3})!+(?=$| [^\W\d_]{2}| \w ?=)", r"\1"),
)
_NOT_IN_A_REMARK = re.compile(r"[\d_=+*^×÷%<>√⋅∙∗∕⁄]|\?\?")
_WORDS_THAT_MATTER = 3
_PUNCTUATION = " ,;:.!?¡¿-–—/|·•&*+=`'\"«»[]"
_LONGEST_REMARK = 200


def worth_telling(remarks: Iterable[str]) -> tuple[str, ...]:
    """Remarks that were passed over, without the punctuation around them.

    No list of words can know every remark that changes a position, so each is shown to its writer.
    """
    pieces = (piece for text in remarks for piece in re.split("[();]", " ".join(text.split())))
    return tuple(filter(None, (piece.strip(_PUNCTUATION) for piece in pieces)))


def quoted(remarks: Iterable[str]) -> str:
    return listing(excerpt(text, _LONGEST_REMARK) for text in remarks)


def without_prose_marks(text: str) -> str:
    for mark, plainer in _PROSE_MARKS:
        text = re.sub(mark, plainer, text)
    return text.strip()


def word_that_moves(text: str) -> str | None:
    """The first word of a remark that could make another place of the position beside it."""
    return match[0] if (match := _MOVES_A_POSITION.search(text)) else None


def amount_in(text: str) -> str | None:
    return next(filter(None, _AMOUNT.findall(text)), None)


def is_sign_or_hemisphere(word: str) -> bool:
    return bool(re.fullmatch(rf"\W*(?:[nsewo]|{_COMPASS}|{_SIGNS})\W*", word, re.IGNORECASE))


def has_distance(text: str) -> bool:
    return bool(_OFFSET.search(text) or amount_in(text))


def is_offset(text: str) -> bool:
    """ "then fifty feet north" is. "5 m north of the oak" and "Ten Mile Creek" are not."""
    way = rf"(?:{_DISTANCE}) (?:due |to the )?(?:{_COMPASS}|[NSEW])\W*$"
    return bool(re.search(way, text, re.IGNORECASE))


def without_compass(text: str) -> str:
    """For a remark beside a letter's value, which has no hemisphere to change."""
    return re.sub(_WHOLE.format(_COMPASS), "there", text, flags=re.IGNORECASE)


def may_follow(text: str) -> bool:
    """ "good luck", "- by the oak" and "x" may. "- A", "x B" and "plus seven" may not."""
    text = _without_idle_operators(text)
    words = _LETTERS.findall(text)
    if not _is_plain(text) or not words:
        return _is_plain(text)
    # "a" and "I" are words too, if another word follows.
    first = [word for word in words[:-1] if word not in ("a", "A", "I")][:_WORDS_THAT_MATTER]
    first += words[-1:] if len(words) <= _WORDS_THAT_MATTER else []
    short_sum = re.match(r"[ (\[]*[-/:·•]", text) and re.fullmatch(_VARIABLES, words[0])
    return not (short_sum or _MEANINGFUL.fullmatch(words[0]) or any(map(_is_letters, first)))


def may_precede(text: str) -> bool:
    """ "Submarine -" and "*" may. "A -", "B x" and "twice" may not."""
    text = _without_idle_operators(text)
    words = _LETTERS.findall(text)
    if not _is_plain(text) or not words:
        return _is_plain(text)
    operand = _is_letters(words[-1]) and re.search(r"[-/·•] *$", text)
    hemisphere = re.fullmatch("[NSEWO]", words[-1], re.IGNORECASE)
    return not (operand or hemisphere or _MEANINGFUL.fullmatch(words[-1]))


def _without_idle_operators(text: str) -> str:
    """An operator with nothing to act on is punctuation, a kiss, or an ordinary word."""

    def kept(operator: re.Match[str]) -> str:
        before, after = text[: operator.start()], text[operator.end() :]
        hyphen = operator[0] == "-" and before[-1:].isalpha() and after[:1].isalpha()
        acts = _OPERAND_BEFORE.search(before) or _OPERAND_AFTER.match(after)
        return operator[0] if hyphen or acts else ","

    return _OPERATOR.sub(kept, text)


def _is_plain(text: str) -> bool:
    has_sum = _NOT_IN_A_REMARK.search(text) or _INSTRUCTION.search(text)
    return not (has_sum or any(map(str.isnumeric, text)))


def _is_letters(word: str) -> bool:
    return bool(re.fullmatch("[A-Za-z](?:-[A-Za-z])*", word))
