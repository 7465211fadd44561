"""What the worker in `js/site/worker.js` calls."""

import json
import os
import sys
from pathlib import Path
from typing import Any
from zipimport import zipimporter

from paperfleet.i18n.catalogues import FOLDER_VARIABLE
from paperfleet.site.engine.answering import Router
from paperfleet.site.engine.guests import Guest
from paperfleet.site.engine.importing import PackFinder, PackNeeded


class Engine:
    def __init__(self, description: str) -> None:
        described = json.loads(description)
        self._packs = described["packs"]
        self._router = Router(described["routes"])
        self._finder = PackFinder(
            {module: name for name, pack in self._packs.items() for module in pack["modules"]}
        )
        sys.meta_path.insert(0, self._finder)
        _unpack_catalogues(described["languages"])

    def add_pack(self, name: str, archive: str) -> None:
        self._finder.add(name, Path(archive), self._packs[name]["unpack"])

    def answer(
        self,
        method: str,
        address: str,
        token: str,
        content: Any,
        entries: Any,
        language: str,
        guest: str,
    ) -> object:
        """`content` is a Uint8Array. `entries` is a Map, or undefined if storage is blocked.

        `guest` is JSON, or empty for this device's own pages.
        """
        asker = Guest(**json.loads(guest)) if guest else None
        try:
            answer = self._router.answer(
                method, address, token or None, content.to_bytes(), entries, language, asker
            )
        except PackNeeded as needed:
            return str(needed)
        return [answer.status, answer.media_type, answer.content, list(answer.changes.items())]


def _unpack_catalogues(languages: list[str]) -> None:
    """They are found by listing a folder, which can't be done inside this package's zip."""
    folder = Path(os.environ.setdefault(FOLDER_VARIABLE, "/tmp/locale"))
    folder.mkdir(exist_ok=True)
    for language in languages:
        content = zipimporter(os.environ["PYTHONPATH"]).get_data(f"paperfleet/locale/{language}.mo")
        (folder / f"{language}.mo").write_bytes(content)
