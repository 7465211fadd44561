"""Which languages there are, and their catalogues: one `LL.po` each."""

import os
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
FOLDER_VARIABLE = "PAPERFLEET_LOCALES"  # a folder of further catalogues, to try one out
_OWN_FOLDER = Path(__file__).parents[1] / "locale"


@cache
def _files() -> dict[str, Path]:
    """The browser's engine has no Babel to read a .po, so it is given each one compiled."""
    folders = [_OWN_FOLDER, *map(Path, filter(None, [os.environ.get(FOLDER_VARIABLE)]))]
    return {file.stem: file for folder in folders for file in sorted(folder.glob("*.[pm]o"))}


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


def compiled(language: str) -> bytes:
    """The catalogue as a .mo file."""
    if (file := _files()[language]).suffix == ".mo":
        return file.read_bytes()
    from babel.messages.mofile import write_mo

    write_mo(content := BytesIO(), read_po(language))
    return content.getvalue()


@lru_cache(maxsize=256)
def best_language(accepted: str) -> str:
    """The language for an Accept-Language header. A regional tag gets its language."""
    weights: dict[str, float] = {}
    for item in accepted.lower().replace(" ", "").split(","):
        tag, _, weight = item.partition(";q=")
        language = tag.partition("-")[0]
        try:
            weights[language] = max(weights.get(language, 0), float(weight or 1))
        except ValueError:
            continue
    wanted = [language for language in weights if language in languages() and weights[language]]
    return max(wanted, key=weights.__getitem__, default=ENGLISH)
