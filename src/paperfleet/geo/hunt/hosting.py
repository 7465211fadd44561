"""Loading and saving hunts on the server. A hunt's token gives full access to it."""

import json
import time
from collections.abc import Callable

from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt import store
from paperfleet.geo.hunt.edits import Edit
from paperfleet.geo.hunt.following import follow
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.state import HuntState, unknown_hunt
from paperfleet.geo.hunt.status import assess
from paperfleet.geo.series.hosting import find_hosted
from paperfleet.routing.tokens import hash_token, new_token
from paperfleet.server.store.database import Database


async def start_hunt(database: Database, hunt: HuntState) -> str:
    token = new_token()

    def create(connection: Connection) -> None:
        store.create(connection, hash_token(token), "", time.time())
        _save(connection, hash_token(token), hunt, 0)

    await database.write(create)
    return token


async def check_token(database: Database, token: str) -> None:
    await database.read(lambda connection: _row(connection, hash_token(token)))


async def load_hunt(database: Database, token: str) -> HuntState:
    return await database.read(lambda connection: _load(connection, hash_token(token)))


async def load_with_news(database: Database, token: str) -> HuntState:
    """The hunt, having taken up whatever the owner of its series has changed."""
    hunt = await load_hunt(database, token)
    if not hunt.setup.series:
        return hunt
    try:
        hosted = await find_hosted(database, hunt.setup.series)
        series, checker = hosted.public, hosted.row.checker
    except PaperfleetError as error:
        if error.code != "unknown_series":
            raise
        series, checker = None, False
    if follow(hunt, series, checker) is hunt:
        return hunt
    return await change_hunt(database, token, lambda latest: follow(latest, series, checker))


async def change_hunt(
    database: Database, token: str, step: Callable[[HuntState], HuntState]
) -> HuntState:
    """Apply a change to the hunt as it stands under its lock: all of it or none."""

    def write(connection: Connection) -> HuntState:
        before = _load(connection, key := hash_token(token), to_change=True)
        if (after := step(before)) is not before:
            _save(connection, key, after, len(before.edits))
        return after

    return await database.write(write)


async def delete_hunt(database: Database, token: str) -> None:
    if not await database.write(lambda connection: store.remove(connection, hash_token(token))):
        raise unknown_hunt()
    await database.scrub()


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
