"""Sentences for people, in the language of the work in hand. English is each one's id.

A blank is `{name}`. The calls are gettext's, and also fill the blanks.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from paperfleet.i18n.catalogues import ENGLISH, catalogue
from paperfleet.i18n.choices import choose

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
    return _filled(form, {"count": count, "spelled": spelled(count), **blanks})


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """For a short word that has two meanings, or that a translator couldn't place."""
    return _filled(catalogue(_language.get()).pgettext(context, message), blanks)


def N_(message: str) -> str:  # noqa: N802
    """Mark a constant, which is made before any language is known. `translate` it at its use."""
    return message


def translate(message: str, /, **blanks: object) -> str:
    return _filled(catalogue(_language.get()).gettext(message), blanks)


def if_english(cause: str, otherwise: str) -> str:
    """A library words its complaints only in English. Other readers get plainer words of ours."""
    return cause if _language.get() == ENGLISH else otherwise


def _filled(message: str, blanks: Mapping[str, object]) -> str:
    return agreeing(message, blanks).format_map(blanks)


# Translators: The gender of each noun that fills a blank, for choices like [ship|m:Der|n:Das|Das
# Schiff]. Write your own words for them, exactly as you translate them elsewhere, like
# "Kreuzer=m, U-Boot=n, *-Mystery=m". A * stands for any text. Add or leave out what you need to.
NOUNS = N_(
    "aircraft carrier=n, battleship=n, cruiser=n, destroyer=n, patrol boat=n, sub=n, submarine=n, "
    "fleet=n, final=n, latitude=n, longitude=n, *'s mystery=n, *'s formula=n"
)


def agreeing(message: str, blanks: Mapping[str, object]) -> str:
    """A translation with its choices made, and its blanks still to fill."""
    if "[" not in message:
        return message
    words = catalogue(_language.get())
    return choose(message, blanks, words.gettext(NOUNS), getattr(words, "plural", int))


# Translators: The words for {spelled}, from 0 to 20, with ", " between. They never inflect, so
# write the word for "one" into a singular form itself.
_NUMBERS = N_(
    "no, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, "
    "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty"
)


def spelled(count: int) -> str:
    words = translate(_NUMBERS).split(", ")
    return words[count] if 0 <= count < len(words) else str(count)
