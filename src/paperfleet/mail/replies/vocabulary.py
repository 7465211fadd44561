"""The words that a reply may hold, from the catalogues of all languages.

A translation of a list is not word for word: it has what people write in that language, with
commas between. It must hold no word that could cast doubt on a move, in any language.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar

from paperfleet.i18n import _, call_in_language, current_language, pgettext
from paperfleet.i18n.catalogues import languages
from paperfleet.mail.keywords import Word, keywords
from paperfleet.text import fold

T = TypeVar("T")


def _lists() -> dict[str, str]:
    return {
        # Translators: These lists are not word for word. Give what people write in your language,
        # in lower case, with commas between. They are skipped when a move is read, so leave out any
        # word that could deny it or cast doubt on it, in any language.
        "greeting": pgettext(
            "mail: all the greetings that a reply may open with",
            "hi, hiya, hello, hey, ahoy, dear, dearest, morning, good morning, good afternoon, "
            "good evening, hi there, hi all, hi everyone, hello there, hello all, hello everyone, "
            "dear all",
        ),
        "sign_off": pgettext(
            "mail: all the sign-offs that may follow a move",
            "please, thanks, thank you, many thanks, thanks a lot, thanks so much, thx, cheers, "
            "love, love you, love from, with love, much love, lots of love, all my love, hugs, "
            "kisses, x, xx, xxx, xo, xoxo, best, all the best, best wishes, regards, best regards, "
            "kind regards, warm regards, warmly, yours, sincerely, yours sincerely, yours truly, "
            "good luck, have fun, take care, bye, goodbye, see you, see you soon, talk soon",
        ),
        "relative": pgettext(
            "mail: all that relatives are called, in a greeting or a signature",
            "mum, mummy, mom, mommy, dad, daddy, gran, granny, grandma, nan, nana, grandad, "
            "granddad, grandpa, gramps, aunt, auntie, uncle",
        ),
        "conjunction": pgettext("mail: all the words that may join two cells", "and"),
        "preposition": pgettext(
            "mail: all the small words in “my sub from A1 to A2”", "my, the, at, on, from, to"
        ),
        "fire": keywords()["FIRE"],
    }


def heading(code: str) -> str:
    """A letter's subject and first line. Gmail keeps a thread only while it stays the same."""
    # Translators: Replies are known by this subject, so never change it once it is released.
    return _("Paper Battleship by mail, game {code}", code=code)


@dataclass(frozen=True)
class Vocabulary:
    """Each `str` is a pattern for folded text."""

    commands: Mapping[str, Word]
    say: re.Pattern[str]
    headings: Mapping[str, re.Pattern[str]]  # by language
    greeting: str
    sign_off: str
    relative: str
    conjunction: str
    preposition: str
    fire: str


def vocabulary() -> Vocabulary:
    """If two languages spell different commands alike, the reader's own counts."""
    return _vocabulary(tuple(sorted(languages(), key=current_language().__eq__)))


def in_every_language(words: Callable[[], T]) -> list[T]:
    return [call_in_language(language, words) for language in languages()]


@cache
def _vocabulary(known: Sequence[str]) -> Vocabulary:
    commands, says, headings = {"unsubscribe": Word.STOP}, set(), {}
    listed: dict[str, set[str]] = {name: set() for name in _lists()}
    for language in known:
        taught = call_in_language(language, keywords)
        commands |= {each: word for word in Word for each in spellings(taught[word.name])}
        says |= spellings(taught["SAY"]) | {taught["SAY"]}
        for name, words in call_in_language(language, _lists).items():
            listed[name].update(*map(spellings, words.split(",")))
        before, after = map(
            re.escape, call_in_language(language, partial(heading, "\0")).split("\0")
        )
        headings[language] = re.compile(f"(?i){before}([A-Z0-9]{{6}}){after}")
    say = re.compile(rf"(?i){any_of(says)} ?: ?(.*)")
    return Vocabulary(commands, say, headings, **{name: any_of(listed[name]) for name in listed})


def spellings(word: str) -> set[str]:
    """Folded, with its accents and without."""
    letters = unicodedata.normalize("NFD", fold(word))
    return {fold(word), "".join(char for char in letters if not unicodedata.combining(char))}


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these, whole. Of two that begin alike, it takes the longer."""
    longest_first = sorted(filter(None, words), key=lambda word: (-len(word), word))
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)"
