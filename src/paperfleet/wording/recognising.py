"""Our own words in every language, to know them again on a card, in a file or in a reply.

Whoever reads them may have another language than whoever wrote them.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from paperfleet.i18n import call_in_language
from paperfleet.i18n.catalogues import catalogue, languages
from paperfleet.text import fold, plain

T = TypeVar("T")

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ANY_BLANK = ".{1,80}?"
_BLANK_OR_CHOICE = re.compile(r"(\{\w+\}|\[\w+\|[^\]]*\])")


def in_every_language(words: Callable[..., T], *arguments: object) -> list[T]:
    """English first."""
    return [call_in_language(language, words, *arguments) for language in languages()]


def made_once(make: Callable[..., T]) -> Callable[..., T]:
    """For what is made from all the catalogues, which are not read until it is needed."""
    cached = lru_cache(maxsize=64)(lambda _languages, *arguments: make(*arguments))
    return lambda *arguments: cached(tuple(languages()), *arguments)


def as_typed(words: Iterable[str]) -> list[str]:
    """In small letters, with and without accents: "zerstörer", "zerstorer", "zerstoerer"."""
    forms = (
        form for word in map(fold, words) for form in (word, _bare(word), word.translate(_UMLAUTS))
    )
    return list(dict.fromkeys(filter(None, forms)))


def _bare(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def any_of(words: Iterable[str]) -> str:
    """A pattern, for use with IGNORECASE."""
    return "|".join(map(re.escape, sorted(as_typed(words), key=len, reverse=True)))


def translations(message: str) -> list[str]:
    """With their blanks and choices as they stand."""
    return list(dict.fromkeys(catalogue(language).gettext(message) for language in languages()))


@made_once
def any_wording(message: str, blank: str = _ANY_BLANK) -> str:
    """A pattern for a message in any language."""
    return "|".join(pattern_of(text, blank) for text in translations(message))


def pattern_of(translation: str, blank: str = _ANY_BLANK) -> str:
    """What it may come out as, however it is spaced, and with plain or typographic marks."""

    def part(text: str) -> str:
        if not _BLANK_OR_CHOICE.fullmatch(text):
            return _loosely(text)
        if text.startswith("{"):
            return blank
        *labelled, otherwise = text[1:-1].split("|")[1:]
        options = (*(option.partition(":")[2] for option in labelled), otherwise)
        return f"(?:{'|'.join(pattern_of(option, blank) for option in options)})"

    return "".join(map(part, _BLANK_OR_CHOICE.split(translation)))


def _loosely(text: str) -> str:
    def character(char: str) -> str:
        if char in " \u00a0\u202f":
            return r"\s*"
        if char in "¡¿.,":
            return f"[{char}]?"
        forms = dict.fromkeys((char, plain(char), _bare(char), char.lower().translate(_UMLAUTS)))
        return re.escape(char) if char.isascii() else f"(?:{'|'.join(map(re.escape, forms))})"

    return "".join(map(character, text))
