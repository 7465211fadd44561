"""Parsing a request's JSON, within bounds on what that may cost."""

import json
import math
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.i18n.formats import number
from paperfleet.text import decode

MAX_BODY_BYTES = 64_000
MAX_JSON_DEPTH = 32
MAX_JSON_VALUES = 50_000


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def _whole(text: str) -> int | float:
    """A number too long for a database is no whole number, so no key that counts will take it."""
    return int(text) if len(text) <= 20 and -(2**63) <= int(text) < 2**64 else _finite(text)


_DECODER = json.JSONDecoder(parse_float=_finite, parse_int=_whole, parse_constant=_finite)


def read_json(content: bytes) -> Any:
    text = _text_of(content)
    if len(text) > MAX_BODY_BYTES and _has_too_many_values(text):
        message = _("JSON may hold at most {most} values.", most=number(MAX_JSON_VALUES))
        raise PaperfleetError("too_large", message)
    try:
        document = _DECODER.decode(text)
        if "\\ud" in text or "\\uD" in text:  # half of a surrogate pair could not be stored
            json.dumps(document, ensure_ascii=False).encode()
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        message = _(
            "The body is not valid JSON: {fault} (line {line}, column {column}).",
            fault=error.msg,
            line=error.lineno,
            column=error.colno,
        )
        raise PaperfleetError("unreadable", message) from None
    except ValueError:
        message = _("The body is not valid JSON: a number or a character is out of range.")
        raise PaperfleetError("unreadable", message) from None
    if text.count("[") + text.count("{") > MAX_JSON_DEPTH:
        _check_depth(document)
    return document


def _text_of(content: bytes) -> str:
    """Nearly every body is UTF-8, and `decode` would cost as much as a round does."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return decode(content)


def _has_too_many_values(text: str) -> bool:
    """Counted before parsing, as a value of three bytes becomes an object of sixty."""
    if _count_values(text) <= MAX_JSON_VALUES:
        return False
    most_quotes = 4 * MAX_JSON_VALUES  # around each value, and around its key
    pieces = text.replace("\\\\", "").replace('\\"', "").split('"', most_quotes + 1)
    return len(pieces) > most_quotes + 1 or _count_values("".join(pieces[::2])) > MAX_JSON_VALUES


def _count_values(text: str) -> int:
    """Each value in an array or an object follows one of these marks."""
    return sum(map(text.count, ",[{"))


def _check_depth(document: object) -> None:
    level = [document]
    for _depth in range(MAX_JSON_DEPTH + 1):
        if not (nested := [value for value in level if isinstance(value, list | dict)]):
            return
        level = [v for item in nested for v in (item.values() if isinstance(item, dict) else item)]
    raise _too_deep()


def _too_deep() -> PaperfleetError:
    message = _("JSON may be nested at most {most} deep.", most=MAX_JSON_DEPTH)
    return PaperfleetError("too_large", message)
