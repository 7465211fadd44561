"""Hunts kept in a server's database."""

import json
import time
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from paperfleet.geo.hunt import store
from paperfleet.geo.hunt.edits import Edit
from paperfleet.geo.hunt.hunts import Hunts
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.state import HuntState, unknown_hunt
from paperfleet.geo.hunt.status import assess
from paperfleet.geo.series.hosting import find_hosted
from paperfleet.geo.series.public import PublicSeries
from paperfleet.routing.tokens import hash_token, new_token
from paperfleet.server.store.database import Database


class ServerHunts(Hunts):
    knows_every_token = True

    def __init__(self, database: Database) -> None:
        self._database = database

    async def start(self, hunt: HuntState) -> str:
        token = new_token()

        def create(connection: Connection) -> None:
            store.create(connection, hash_token(token), "", time.time())
            _save(connection, hash_token(token), hunt, 0)

        await self._database.write(create)
        return token

    async def check(self, token: str) -> None:
        await self._database.read(partial(_row, key=hash_token(token)))

    async def load(self, token: str) -> HuntState:
        return await self._database.read(partial(_load, key=hash_token(token)))

    async def change(self, token: str, step: Callable[[HuntState], HuntState]) -> HuntState:
        def write(connection: Connection) -> HuntState:
            before = _load(connection, key := hash_token(token), to_change=True)
            if (after := step(before)) is not before:
                _save(connection, key, after, len(before.edits))
            return after

        return await self._database.write(write)

    async def delete(self, token: str) -> None:
        if not await self._database.write(partial(store.remove, key=hash_token(token))):
            raise unknown_hunt()
        await self._database.scrub()

    async def series(self, public_id: str) -> tuple[str, PublicSeries, bool]:
        hosted = await find_hosted(self._database, public_id)
        return hosted.row.id, hosted.public, hosted.row.checker


def is_won(connection: Connection, key: str) -> bool:
    hunt = _load(connection, key)
    return assess(hunt.setup.hunt(hunt.entries.values())).won


def _load(connection: Connection, key: str, *, to_change: bool = False) -> HuntState:
    row = _row(connection, key, to_change=to_change)
    stored = store.edits_of(connection, key).items()
    edits = {edit_id: Edit.from_json(edit_id, json.loads(text)) for edit_id, text in stored}
    return HuntState(Setup.from_json(json.loads(row.setup)), edits, row.version)


def _save(connection: Connection, key: str, hunt: HuntState, stored: int) -> None:
    new = {edit.id: json.dumps(edit.as_json()) for edit in list(hunt.edits.values())[stored:]}
    store.append(connection, key, stored, new)
    store.save(connection, key, store.Row(hunt.version, json.dumps(hunt.setup.as_json())))


def _row(connection: Connection, key: str, *, to_change: bool = False) -> store.Row:
    if row := store.find(connection, key, to_change=to_change):
        return row
    raise unknown_hunt()
