"""A server's games: in its database, cached in memory, and sent to their watchers."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

import orjson
from cachetools import TTLCache
from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import room_store, store
from paperfleet.rooms.games import Effect, Games, RoomGame
from paperfleet.rooms.group_commit import GroupCommit
from paperfleet.rooms.serialising import changed_setup, from_stored, new_move
from paperfleet.rooms.standings import Result
from paperfleet.rooms.streams import Streams
from paperfleet.rooms.table import Seat, Table
from paperfleet.rooms.version_checks import VersionChecks
from paperfleet.rooms.views import view_json
from paperfleet.routing.tokens import read_code
from paperfleet.server.store.database import Database

_CACHED_ROUNDS = 60_000  # about a kilobyte each
_CACHE_SECONDS = 300


class ServerGames(Games):
    def __init__(self, database: Database, streams: Streams) -> None:
        super().__init__()
        # Each of `effects` may give work to do in a change's own transaction.
        self.effects: list[Callable[[Table | None, Table], Effect | None]] = []
        self.listeners: list[Callable[[Table | None, Table], object]] = []
        self.before_delete: list[Callable[[Table], Effect | None]] = []
        self.after_delete: list[Callable[[str], object]] = []
        self._database = database
        self._streams = streams
        self._commits = GroupCommit(database)
        self._versions = VersionChecks(database)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._cache: TTLCache[str, Table] = TTLCache(
            _CACHED_ROUNDS, _CACHE_SECONDS, getsizeof=lambda table: 12 + table.rounds_played
        )

    def view(self, table: Table, seat: Seat | None) -> bytes:
        return view_json(table, seat, orjson.dumps)

    async def get(self, code: str) -> Table:
        table = self._cache.get(code)
        if table and not self._database.shared:
            return table
        if not (known := read_code(code)):
            raise _unknown_game()
        async with self._lock(known):
            return await self._current(known)

    async def delete(self, code: str) -> None:
        async with self._lock(code):
            table = await self._current(code)
            effects = [effect for plan in self.before_delete if (effect := plan(table))]

            def remove(connection: Connection) -> None:
                for effect in effects:
                    effect(connection)
                store.remove(connection, code)

            self._cache.pop(code, None)
            await self._database.write(remove)
        self._streams.end(code)
        for forget in self.after_delete:
            forget(code)
        await self._database.scrub()

    async def in_room_of(self, code: str) -> list[RoomGame]:
        find = partial(room_store.games_in_room_of, code=read_code(code) or "")
        if not (room := await self._database.read(find)):
            raise _unknown_game()
        return room

    async def noted_results(self, room: str) -> dict[str, Result]:
        return await self._database.read(partial(room_store.noted_results, room=room))

    async def note_results(self, results: list[Result]) -> None:
        await self._database.write(partial(room_store.note_results, results=results))

    async def results_on_paper(self, room: str) -> list[Result]:
        return await self._database.read(partial(room_store.results_on_paper, room=room))

    async def put_paper_result(self, room: str, result: Result) -> None:
        put = partial(room_store.put_paper_result, room=room, result=result, now=time.time())
        await self._database.write(put)

    async def remove_paper_result(self, room: str, result_id: str) -> None:
        remove = partial(room_store.remove_paper_result, room=room, result_id=result_id)
        await self._database.write(remove)

    async def reload(self, code: str) -> None:
        """Take up what another program did to the game in a SQLite file."""
        async with self._lock(code):
            self._cache.pop(code, None)
        await self.catch_up(code)

    async def catch_up(self, code: str, version: int | None = None) -> None:
        """Bring a game's watchers up to date with what other servers did."""
        async with self._lock(code):
            sent = self._streams.version_sent(code)
            if sent is None or (version and 0 < version <= sent):
                return
            try:
                await self._current(code)
            except PaperfleetError:  # deleted, or out of reach: they find out as they reconnect
                self._streams.end(code)

    def _lock(self, code: str) -> asyncio.Lock:
        lock = self._locks.get(code)
        if lock is None:
            lock = self._locks[code] = asyncio.Lock()
        return lock

    async def _current(self, code: str) -> Table:
        cached = self._cache.get(code)
        if cached and not self._database.shared:
            return cached
        if cached and await self._versions.of(code) == cached.version:
            return cached

        def load(connection: Connection) -> Table | None:
            game = store.load(connection, code)
            return game and from_stored(game)

        table = await self._database.read(load)
        if table is None:
            self._cache.pop(code, None)
            raise _unknown_game()
        self._cache[code] = table
        self._streams.publish(table)
        return table

    async def _add(self, table: Table, number: int) -> None:
        join = partial(room_store.add_game, code=table.code, room=table.room, number=number)
        await self._save(None, table, join if table.first_game else None)

    async def _save(self, before: Table | None, after: Table, effect: Effect | None) -> None:
        effects = [e for e in (effect, *(plan(before, after) for plan in self.effects)) if e]
        try:
            await self._commits.save(_to_change(before, after, effects))
        except BaseException:
            self._cache.pop(after.code, None)  # a commit can land though its answer is lost
            raise
        self._cache[after.code] = after
        self._streams.publish(after)
        for listener in self.listeners:
            listener(before, after)


def _to_change(before: Table | None, after: Table, effects: list[Effect]) -> store.Change:
    setup, move = changed_setup(before, after), new_move(before, after)
    return store.Change(
        after.code, after.version, setup, move, after.turn_since, after.due_at, effects
    )


def _unknown_game() -> PaperfleetError:
    return PaperfleetError(
        "unknown_game", _("There is no game with that code. Check it and retry.")
    )
