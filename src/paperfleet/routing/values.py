"""Checking a request's body and parameters against their annotations.

Pydantic is the judge, but takes a second to load in a browser. So what plainly fits is let in
without it, and it is asked about all else: every refusal is its own.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import cache, reduce
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, cast, get_args, get_origin

from paperfleet.routing.refusals import invalid_body

if TYPE_CHECKING:
    from pydantic import TypeAdapter


class Key:
    """Goes in `Annotated`, and takes what pydantic's `Field` takes."""

    def __init__(self, **rules: Any) -> None:
        self.rules = rules


class PlainBody:
    """Like `Body`, for routes that can't wait for pydantic. `vars` has the keys that were sent."""

    def __init__(self, **sent: object) -> None:
        vars(self).update(sent)


def read_body(kind: Any, document: object) -> Any:
    """`kind` is a Body or a PlainBody, perhaps `| None`."""
    if isinstance(kind, UnionType):
        return None if document is None else read_body(get_args(kind)[0], document)
    if not issubclass(kind, PlainBody):
        return _judged(kind, document)
    try:
        return _plain_body(kind, document)
    except _UnsureError:
        return kind(**_judged(kind, document).model_dump(exclude_unset=True))


def read_parameter(name: str, kind: Any, text: str) -> Any:
    with suppress(_UnsureError):
        return _plain(kind, text)
    if text.isascii() and text.isdecimal() and len(text) < 20:
        with suppress(_UnsureError):
            return _plain(kind, int(text))
    return _judged(kind, text, name)


class _UnsureError(Exception):
    pass


_RULES: dict[str, Callable[[Any, Any], bool]] = {
    "description": lambda _value, _text: True,
    "examples": lambda _value, _examples: True,
    "max_length": lambda value, most: len(value) <= most,
    "gt": operator.gt,
    "ge": operator.ge,
    "le": operator.le,
}


def _plain_body(kind: Any, document: object) -> Any:
    keys = _keys_of(kind)
    if not (isinstance(document, dict) and document.keys() <= keys.keys()):
        raise _UnsureError
    if not all(key in document or hasattr(kind, key) for key in keys):
        raise _UnsureError
    return kind(**{key: _plain(keys[key], value) for key, value in document.items()})


def _plain(kind: Any, value: Any) -> Any:
    if kind is Any or type(value) is kind:
        return value
    if kind is float and type(value) is int:
        return float(value)
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        value, rules = _plain(parts[0], value), parts[1].rules
        if value is None or all(r in _RULES and _RULES[r](value, rules[r]) for r in rules):
            return value
    elif origin is list and type(value) is list:
        return [_plain(parts[0], item) for item in value]
    elif origin is dict and type(value) is dict:
        return {key: _plain(parts[1], item) for key, item in value.items()}
    elif origin is Literal and type(value) is str and value in parts:
        return value
    elif origin in (Union, UnionType):
        for part in parts:
            with suppress(_UnsureError):
                return _plain(part, value)
    raise _UnsureError


@cache
def _keys_of(kind: type) -> dict[str, Any]:
    owners = reversed(kind.__mro__[: kind.__mro__.index(PlainBody)])
    return {key: hint for owner in owners for key, hint in owner.__annotations__.items()}


def _judged(kind: Any, value: object, *place: str) -> Any:
    from pydantic import ValidationError

    try:
        return _adapter(kind).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        raise invalid_body(fault, (*place, *fault["loc"])) from None


@cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(for_pydantic(kind))


@cache
def for_pydantic(kind: Any) -> Any:
    """The same annotation, with a Field for each Key and a Body for each PlainBody."""
    from pydantic import Field, create_model

    from paperfleet.routing.bodies import Body

    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return Annotated[for_pydantic(parts[0]), Field(**parts[1].rules)]
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(for_pydantic, parts))
    if origin is list:
        return origin[for_pydantic(parts[0])]
    if origin is None and isinstance(kind, type) and issubclass(kind, PlainBody):
        keys: dict[str, Any] = {
            key: (for_pydantic(hint), getattr(kind, key, ...))
            for key, hint in _keys_of(cast(Any, kind)).items()
        }
        return create_model(kind.__name__, __base__=Body, __doc__=kind.__doc__, **keys)
    return kind
