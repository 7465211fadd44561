"""The words that a reply may hold, from the catalogues of all languages.

A translation of a list is not word for word: it has what people write in that language, with
commas between. It must hold no word that could cast doubt on a move, in any language.
"""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache

from paperfleet.i18n import _, call_in_language, current_language, in_language, pgettext
from paperfleet.i18n.catalogues import languages
from paperfleet.mail.keywords import Word, keywords, language_name
from paperfleet.text import plain
from paperfleet.wording.recognising import as_typed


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
        "conjunction": pgettext("typed: all the words that may join two cells", "and"),
        "preposition": pgettext(
            "typed: all the small words in “my sub from A1 to A2”", "my, the, at, on, from, to"
        ),
        "fire": keywords()["FIRE"],
        "sender": _("Paper Battleship"),
    }


def _doubts() -> str:
    # Translators: Not word for word. Read the other languages' mail keywords and lists, and give
    # those that mean "no", "wait" or a laugh in yours. From your readers, they let no move pass.
    return pgettext("mail: all the words that are harmless only in another language", "nah, ha")


def heading(code: str) -> str:
    """A letter's subject and first line. Gmail keeps a thread only while it stays the same."""
    # Translators: Replies are known by this subject, so never change it once it is released.
    return _("Paper Battleship by mail, game {code}", code=code)


@dataclass(frozen=True)
class Vocabulary:
    """Each `str` is a pattern for folded text, and each key or member a folded word."""

    commands: Mapping[str, Word]
    keywords: Mapping[str, Set[str]]  # by language: the commands, and FIRE
    doubts: Set[str]  # in the reader's language
    small_words: str  # the conjunctions and prepositions of the reader's language
    language_names: Mapping[str, str]
    say: re.Pattern[str]
    headings: Mapping[str, re.Pattern[str]]  # by language
    sender: str
    greeting: str
    sign_off: str
    relative: str
    conjunction: str
    preposition: str
    fire: str


def vocabulary() -> Vocabulary:
    """If two languages mean different things by a word, the reader's own counts."""
    return _vocabulary(tuple(sorted(languages(), key=current_language().__eq__)))


@cache
def _vocabulary(known: Sequence[str]) -> Vocabulary:
    commands, acting, says, headings = {"unsubscribe": Word.STOP}, {}, set(), {}
    listed: dict[str, set[str]] = {name: set() for name in _lists()}
    for language in known:
        with in_language(language):
            taught, lists, subject = keywords(), _lists(), plain(heading("\0"))
        own = {each: word for word in Word for each in spellings(taught[word.name])}
        commands |= own
        acting[language] = own.keys() | spellings(taught["FIRE"])
        says |= spellings(taught["SAY"]) | {taught["SAY"]}
        for name, words in lists.items():
            listed[name] |= _all_spellings(words)
        before, after = map(re.escape, subject.split("\0"))
        headings[language] = re.compile(f"(?i){before}([A-Z0-9]{{6}}){after}")
    doubts = _all_spellings(call_in_language(known[-1], _doubts))
    own_lists = call_in_language(known[-1], _lists)
    return Vocabulary(
        commands,
        acting,
        doubts,
        any_of(_all_spellings(f"{own_lists['conjunction']}, {own_lists['preposition']}")),
        {each: language for language in known for each in spellings(language_name(language))},
        re.compile(rf"(?i){any_of(says)} ?: ?(.*)"),
        headings,
        **{name: any_of(words - doubts) for name, words in listed.items()},
    )


def _all_spellings(words: str) -> set[str]:
    return {each for word in words.split(",") for each in spellings(word)}


def spellings(word: str) -> set[str]:
    """Folded, and as typed in haste: "zerstörer", "zerstorer", "zerstoerer"; "u boot", "uboot"."""
    return {each.replace("-", dash) for each in as_typed([word]) for dash in ("-", " ", "")}


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these, whole. Of two that begin alike, it takes the longer."""
    longest_first = sorted(filter(None, words), key=lambda word: (-len(word), word))
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)"
