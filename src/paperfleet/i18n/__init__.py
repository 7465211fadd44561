"""Sentences for people, in the language of the work in hand. English is each one's id.

A blank is `{name}`. The calls are gettext's, and also fill the blanks.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from paperfleet.i18n.catalogues import ENGLISH, catalogue

T = TypeVar("T")

_language = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    """Part of the key of any cache that holds a sentence."""
    return _language.get()


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """For one request, job or letter. Tasks started inside it inherit the language."""
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def call_in_language(language: str, function: Callable[..., T], *arguments: object) -> T:
    """For a job in another process, which has none of its caller's context."""
    with in_language(language):
        return function(*arguments)


def _(message: str, /, **blanks: object) -> str:
    """`message` must be a literal, so that it is extracted."""
    return translate(message, **blanks)


def ngettext(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """`{count}` is the count in figures, and `{spelled}` in words up to twenty."""
    form = catalogue(_language.get()).ngettext(singular, plural, count)
    return form.format_map({"count": count, "spelled": spelled(count), **blanks})


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """For a short word that has two meanings, or that a translator couldn't place."""
    return catalogue(_language.get()).pgettext(context, message).format_map(blanks)


def N_(message: str) -> str:  # noqa: N802
    """Mark a constant, which is made before any language is known. `translate` it at its use."""
    return message


def translate(message: str, /, **blanks: object) -> str:
    return catalogue(_language.get()).gettext(message).format_map(blanks)


# Translators: The words for {spelled}, from 0 to 20, with ", " between. They never inflect, so
# write the word for "one" into a singular form itself, or use {count} there.
_NUMBERS = N_(
    "no, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, "
    "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty"
)


def spelled(count: int) -> str:
    words = translate(_NUMBERS).split(", ")
    return words[count] if 0 <= count < len(words) else str(count)
