"""Words that agree with a blank. Only translations have them, and `js/lib/i18n.js` reads them too.

`[ship|m:Der|n:Das|Das Schiff] {ship}` takes the first option whose label fits what is in `{ship}`,
or else the last, which has no label. A label is one of these:

- a gender, which the catalogue gives to its own nouns. A person or a house rule's ship has none
- `vowel`, for what starts with a, e, i, o or u
- `=0`, for just that number
- `~1`, for any number that takes the same plural form as that one
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from fnmatch import fnmatchcase

_CHOICE = re.compile(r"\[(\w+)\|([^\[\]]*)\]")
_NUMBER_LABEL = re.compile(r"[=~][0-9]+")


def read_genders(nouns: str) -> dict[str, str]:
    """From "Kreuzer=m, *-Mystery=m"."""
    pairs = (item.partition("=") for item in nouns.split(","))
    return {noun.strip().lower(): gender.strip() for noun, _, gender in pairs}


def gender_of(text: str, nouns: str) -> str | None:
    genders = read_genders(nouns)
    return next((genders[noun] for noun in genders if fnmatchcase(text.lower(), noun)), None)


def choose(
    message: str, blanks: Mapping[str, object], nouns: str, form_of: Callable[[int], int]
) -> str:
    """Blanks are filled afterwards, so that what a user typed is never read as a choice."""

    def fits(label: str, text: str) -> bool:
        if label == "vowel":
            return bool(re.match(r"\W*[aeiouæœ]", unicodedata.normalize("NFD", text.lower())))
        if not _NUMBER_LABEL.fullmatch(label):
            return label == gender_of(text, nouns)
        if not re.fullmatch(r"[0-9]{1,15}", text):
            return False
        given, named = int(text), int(label[1:])
        return given == named if label[0] == "=" else form_of(given) == form_of(named)

    def option(choice: re.Match[str]) -> str:
        text = str(blanks.get(choice[1], ""))
        *labelled, otherwise = choice[2].split("|")
        options = (one.partition(":") for one in labelled)
        return next((words for label, _, words in options if fits(label, text)), otherwise)

    return _CHOICE.sub(option, message)


def faults(translation: str, blanks: Collection[str], nouns: str) -> Iterator[str]:
    """`blanks` are the English message's, and `nouns` is the catalogue's list of genders."""
    known = {"vowel", "m", "f", "n", *read_genders(nouns).values()}

    def is_labelled(option: str) -> bool:
        label, colon, _ = option.partition(":")
        return bool(colon and (label in known or _NUMBER_LABEL.fullmatch(label)))

    for choice in _CHOICE.finditer(translation):
        *labelled, otherwise = choice[2].split("|")
        if choice[1] not in blanks:
            yield f"{choice[0]} is on no blank of this message"
        if not labelled or not all(map(is_labelled, labelled)):
            yield f"{choice[0]} needs a known label on each option before its last"
        if is_labelled(otherwise):
            yield f"{choice[0]} needs a last option with no label"
    if set("[|]") & set(_CHOICE.sub("", translation)):
        yield "a [, | or ] is outside any whole choice"
