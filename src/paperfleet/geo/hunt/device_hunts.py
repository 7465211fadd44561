"""Hunts kept in a browser."""

import json
from collections.abc import Callable, MutableMapping

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.edits import Edit
from paperfleet.geo.hunt.hunts import Hunts
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.state import HuntState, unknown_hunt
from paperfleet.geo.series.public import PublicSeries
from paperfleet.i18n import _
from paperfleet.routing.tokens import new_token

_FORMAT = 1


class DeviceHunts(Hunts):
    knows_every_token = False

    def __init__(self, entries: MutableMapping[str, str]) -> None:
        self._entries = entries

    async def start(self, hunt: HuntState) -> str:
        self._save(token := new_token(), hunt)
        return token

    async def check(self, token: str) -> None:
        if f"hunt:{token}" not in self._entries:
            raise unknown_hunt()

    async def load(self, token: str) -> HuntState:
        data = json.loads(self._entries[f"hunt:{token}"])
        if data["version"] > _FORMAT:
            raise PaperfleetError(
                "newer_format", _("This hunt is from a newer paperfleet. Upgrade this one.")
            )
        edits = {key: Edit.from_json(key, edit) for key, edit in data["edits"].items()}
        return HuntState(Setup.from_json(data["setup"]), edits, data["changes"])

    async def change(self, token: str, step: Callable[[HuntState], HuntState]) -> HuntState:
        before = await self.load(token)
        if (after := step(before)) is not before:
            self._save(token, after)
        return after

    async def delete(self, token: str) -> None:
        del self._entries[f"hunt:{token}"]

    async def series(self, public_id: str) -> tuple[str, PublicSeries, bool]:
        raise PaperfleetError(
            "needs_server", _("Only the server that hosts a series can follow it.")
        )

    def _save(self, token: str, hunt: HuntState) -> None:
        edits = {key: edit.as_json() for key, edit in hunt.edits.items()}
        data = {"version": _FORMAT, "changes": hunt.version, "setup": hunt.setup.as_json()}
        self._entries[f"hunt:{token}"] = json.dumps(data | {"edits": edits})
