"""What the worker in `js/site/worker.js` calls."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from paperfleet.site.engine.answering import Router
from paperfleet.site.engine.guests import Guest
from paperfleet.site.engine.importing import PackFinder, PackNeeded
from paperfleet.site.engine.languages import open_catalogues


class Engine:
    def __init__(self, description: str) -> None:
        described = json.loads(description)
        self._packs = described["packs"]
        self._router = Router(described["routes"])
        self._finder = PackFinder(
            {module: name for name, pack in self._packs.items() for module in pack["modules"]}
        )
        sys.meta_path.insert(0, self._finder)
        self._messages = open_catalogues(described["languages"], os.environ["PYTHONPATH"])

    def add_pack(self, name: str, archive: str) -> None:
        if name in self._messages:
            self._messages[name].load(archive)
        else:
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
