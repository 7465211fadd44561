"""What the real catalogues hold."""

import re
from functools import cache

from paperfleet.i18n.catalogues import ENGLISH, read_po

_WORD = re.compile(r"(?<![\w{])[^\W\d_]{2,}(?![\w}])")


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _translations(language):
    return [form for one in read_po(language) if one.id for form in _forms(one.string)]


def characters_of(*languages):
    texts = (text for one in languages if one != ENGLISH for text in _translations(one))
    return sorted(set("".join(texts)) - {"\n"})


@cache
def _only_english(language):
    english = " ".join(form for one in read_po(language) for form in _forms(one.id))
    own = " ".join(_translations(language))
    return set(_WORD.findall(english.lower())) - set(_WORD.findall(own.lower()))


def english_in(text, language, formats=""):
    """The words that are in some message, but in none of this language's translations."""
    words = set(_WORD.findall(text.lower())) - set(formats.lower().split())
    return sorted(words & _only_english(language))
