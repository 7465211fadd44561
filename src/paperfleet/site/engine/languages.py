"""The engine's catalogues. Each is in a pack, which is loaded when a message of it is needed."""

import os
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from zipimport import zipimporter

from paperfleet.i18n.catalogues import FOLDER_VARIABLE, catalogue, tag_of
from paperfleet.site.engine.importing import PackNeeded

IN_PACK = "messages.mo"


def language_pack(language: str) -> str:
    """`service-worker.js` knows a file's language by this tag."""
    return f"messages.{tag_of(language)}"


class PackedMessages(NullTranslations):
    """What a catalogue falls back on."""

    def __init__(self, pack: str) -> None:
        super().__init__()
        self._pack = pack
        self._loaded: GNUTranslations | None = None

    def load(self, archive: str) -> None:
        self._loaded = GNUTranslations(BytesIO(zipimporter(archive).get_data(IN_PACK)))

    @property
    def _messages(self) -> GNUTranslations:
        if not self._loaded:
            raise PackNeeded(self._pack)
        return self._loaded

    def gettext(self, message: str) -> str:
        return self._messages.gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._messages.ngettext(msgid1, msgid2, n)

    def pgettext(self, context: str, message: str) -> str:
        return self._messages.pgettext(context, message)


def open_catalogues(languages: list[str], own_pack: str) -> dict[str, PackedMessages]:
    """Each starts with the few words in this package's own pack. Gives the rest, by pack."""
    # They are found by listing a folder, which can't be done inside a zip.
    folder = Path(os.environ.setdefault(FOLDER_VARIABLE, "/tmp/locale"))
    folder.mkdir(exist_ok=True)
    for language in languages:
        content = zipimporter(own_pack).get_data(f"paperfleet/locale/{language}.mo")
        (folder / f"{language}.mo").write_bytes(content)
    packed = {}
    for language in languages:
        pack = language_pack(language)
        packed[pack] = PackedMessages(pack)
        catalogue(language).add_fallback(packed[pack])
    return packed
