"""Lists, numbers and dates for people. Babel writes them, or `Intl` in the browser's engine."""

import json
import re
import sys
from collections.abc import Iterable
from datetime import UTC, date, datetime
from importlib import import_module
from string import capwords
from typing import Any, Literal

from paperfleet.i18n import current_language, pgettext
from paperfleet.i18n.catalogues import ENGLISH

_IN_BROWSER = sys.platform == "emscripten"  # Babel's wheel is too large to send there
# Spanish changes "y" and "o" before the same sound. `Intl` has this rule, and Babel lacks it.
_SPANISH_JOINS = {"and": ("e", r"i|hi(?![ae])"), "or": ("u", r"h?o|8|11\b")}


def listing(items: Iterable[object], kind: Literal["and", "or"] = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    if _IN_BROWSER:
        style = {"type": "conjunction" if kind == "and" else "disjunction"}
        return str(_intl("ListFormat", style).format(_to_javascript(words)))
    from babel.lists import format_list

    join, sound = _SPANISH_JOINS[kind]
    if _locale().partition("_")[0] == "es" and re.match(sound, words[-1], re.IGNORECASE):
        return f"{', '.join(words[:-1])} {join} {words[-1]}"
    return format_list(words, "standard" if kind == "and" else "or", _locale())


def labelled(label: object, text: object) -> str:
    """ "Ann: Good shot!". French has a space before the colon."""
    return pgettext("a name or heading, and its text", "{label}: {text}", label=label, text=text)


def titled(name: str) -> str:
    """ "Patrol Boat". Other languages capitalise only its start, and keep the B of "U-Boot"."""
    return capwords(name) if current_language() == ENGLISH else name[:1].upper() + name[1:]


def number(value: float, decimals: int = 0) -> str:
    """ "1,234.5"."""
    if _IN_BROWSER:
        digits = {"minimumFractionDigits": decimals, "maximumFractionDigits": decimals}
        return str(_intl("NumberFormat", digits).format(value))
    from babel.numbers import format_decimal

    return format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), _locale())


def day(when: date) -> str:
    """ "3 June 2026"."""
    return _date(when, "yMMMMd", {"dateStyle": "long"})


def month(when: date) -> str:
    """ "June 2026"."""
    return _date(when, "yMMMM", {"year": "numeric", "month": "long"})


def weekday(when: date) -> str:
    """ "Wednesday 3 June"."""
    return _date(when, "MMMMEEEEd", {"weekday": "long", "day": "numeric", "month": "long"})


def _date(when: date, skeleton: str, options: dict[str, str]) -> str:
    midnight = datetime(when.year, when.month, when.day, tzinfo=UTC)
    if _IN_BROWSER:
        writer = _intl("DateTimeFormat", options | {"timeZone": "UTC"})
        return str(writer.format(midnight.timestamp() * 1000))
    from babel import Locale
    from babel.dates import format_date, match_skeleton

    known = Locale.parse(_locale()).datetime_skeletons
    nearest = known[match_skeleton(skeleton, known)].pattern  # its weekday may be a short one
    return format_date(when, re.sub(r"\bE+\b", "EEEE", nearest), _locale())


def _locale() -> str:
    """Our English has no comma before "and", and puts the day before the month."""
    return "en_GB" if current_language() == ENGLISH else current_language()


def _intl(name: str, options: object) -> Any:
    writer = getattr(import_module("js").Intl, name)
    return writer.new(_locale().replace("_", "-"), _to_javascript(options))


def _to_javascript(value: object) -> Any:
    return import_module("js").JSON.parse(json.dumps(value))
