"""Which languages there are, and their catalogues: one `LL.po` each."""

import os
from collections.abc import Collection
from contextlib import suppress
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

ENGLISH = "en"
FOLDER_VARIABLE = "PAPERFLEET_LOCALES"  # a folder of further catalogues, to try one out
_OWN_FOLDER = Path(__file__).parents[1] / "locale"


@cache
def _files() -> dict[str, Path]:
    """The browser's engine has no Babel to read a .po, so it is given each one compiled."""
    folders = [_OWN_FOLDER, *map(Path, filter(None, [os.environ.get(FOLDER_VARIABLE)]))]
    return {file.stem: file for folder in folders for file in sorted(folder.glob("*.[pm]o"))}


def catalogue_files() -> dict[str, Path]:
    return dict(_files())


def languages() -> list[str]:
    return [ENGLISH, *_files()]


@cache
def catalogue(language: str) -> NullTranslations:
    """A message or a language that is missing falls back to English."""
    if language not in _files():
        return NullTranslations()
    return GNUTranslations(BytesIO(compiled(language)))


@cache
def read_po(language: str) -> "Catalog":
    from babel.messages import pofile

    with _files()[language].open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def is_translated(message: "Message | None") -> bool:
    """In all its plural forms. Any other is shown in English."""
    if message is None or message.fuzzy or not message.string:
        return False
    return all(message.string)


def compiled(language: str, of_files: Collection[str] | None = None) -> bytes:
    """The catalogue as a .mo file, or only the messages of some files of this package."""
    if (file := _files()[language]).suffix == ".mo":
        return file.read_bytes()
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo

    whole, kept = read_po(language), Catalog()
    # No date, so that the same messages give the same bytes.
    kept.mime_headers = [*whole.mime_headers, ("POT-Creation-Date", "1970-01-01 00:00+0000")]
    # Babel would fill an empty plural with English, to be picked by the other language's rule.
    for message in filter(is_translated, whole):
        files = {name for name, _line in message.locations}
        if message.id and (of_files is None or not files or not files.isdisjoint(of_files)):
            kept[message.id] = message
    write_mo(content := BytesIO(), kept)
    return content.getvalue()


def tag_of(language: str) -> str:
    """As a browser writes it: "pt-BR" for "pt_BR"."""
    return language.replace("_", "-")


@lru_cache(maxsize=256)
def best_language(accepted: str) -> str:
    """The language for an Accept-Language header, or for one tag."""
    weights: dict[str, float] = {}
    for item in tag_of(accepted).lower().replace(" ", "").split(","):
        tag, _, weight = item.partition(";q=")
        with suppress(ValueError):
            if (language := nearest_language(tag)) and float(weight or 1) > weights.get(
                language, 0
            ):
                weights[language] = float(weight or 1)
    return max(weights, key=weights.__getitem__, default=ENGLISH)


def nearest_language(tag: str) -> str | None:
    """The tag's own catalogue, or its language's, or that of another of its language's regions."""
    known = {tag_of(language).lower(): language for language in languages()}
    base = tag.partition("-")[0]
    regional = (other for other in known if other.startswith(f"{base}-"))
    return next((known[near] for near in (tag, base, *regional) if near in known), None)
