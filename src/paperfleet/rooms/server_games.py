"""A server's games: in its database, cached in memory, and sent to their watchers."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial
from weakref import WeakValueDictionary

import orjson
from cachetools import TTLCache
from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import room_store, store
from paperfleet.rooms.commits import Commit
from paperfleet.rooms.games import Effect, Games
from paperfleet.rooms.group_commit import GroupCommit
from paperfleet.rooms.people import Room
from paperfleet.rooms.serialising import from_stored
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
        # Each of `effects` may give work to do in a change's own transaction. They and the
        # `listeners` hear of each game that it writes, which is always the present one if a
        # person, a token or a role has changed.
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
            _CACHED_ROUNDS, _CACHE_SECONDS, getsizeof=_size
        )

    def view(self, table: Table, seat: Seat | None) -> bytes:
        return view_json(table, seat, orjson.dumps)

    async def get(self, code: str) -> Table:
        table = self._cache.get(code)
        if table and not self._database.shared:
            return table
        if not (known := read_code(code)):
            raise _unknown_game()
        async with self._lock(await self._room_code(known)):
            return await self._current(known)

    async def as_stored(self, code: str) -> Table:
        """For a letter or an alert, which can be found in its queue before `get` has its change."""
        table = await self.change(code, lambda table: table)  # waits out a change of our own
        if await self._database.read(partial(store.version_of, code=code)) == table.version:
            return table
        await self.reload(code)  # `paperfleet admin` made it
        return await self.get(code)

    async def delete(self, code: str, check: Callable[[Table], None] | None = None) -> None:
        await super().delete(code, check)
        await self._database.scrub()

    async def room_with(self, code: str) -> Room:
        find = partial(room_store.room_with, code=read_code(code) or "")
        if not (room := await self._database.read(find)):
            raise _unknown_game()
        return room

    async def noted_results(self, room: str) -> dict[str, str]:
        return await self._database.read(partial(room_store.noted_results, room=room))

    async def note_results(self, results: dict[str, str]) -> None:
        await self._database.write(partial(room_store.note_results, results=results))

    async def results_on_paper(self, room: str) -> dict[str, str]:
        return await self._database.read(partial(room_store.results_on_paper, room=room))

    def writing_paper_result(self, room: str, result_id: str, result: str | None) -> Effect:
        write, now = room_store.write_paper_result, time.time()
        return partial(write, room=room, result_id=result_id, result=result, now=now)

    async def reload(self, code: str) -> None:
        """Take up what another program did to a game, and its room, in a SQLite file."""
        stored = await self._database.read(partial(room_store.room_with, code=code))
        cached = self._cache.get(code)
        room = stored or (cached.shared if cached else Room(code))
        async with self._lock(room.code):
            self._forget([code, *room.games])
            for watched in {code, *self._streams.watched_in(room.code)}:
                await self._send_latest(watched)

    async def catch_up(self, code: str, version: int | None = None) -> None:
        """Bring a game's watchers up to date with what other servers did."""
        if not (sent := self._streams.last_sent(code)):
            return
        async with self._lock(sent.room):
            sent = self._streams.last_sent(code)
            if sent and not (version and 0 < version <= sent.own_version):
                await self._send_latest(code)

    async def _send_latest(self, code: str) -> None:
        try:
            if self._streams.last_sent(code):
                await self._current(code)
        except PaperfleetError:  # deleted, or out of reach: they find out as they reconnect
            self._streams.end(code)

    async def _room_code(self, code: str) -> str:
        if cached := self._cache.get(code):
            return cached.room
        if room := await self._database.read(partial(room_store.code_of_room, code=code)):
            return room
        raise _unknown_game()

    def _lock(self, room: str) -> asyncio.Lock:
        lock = self._locks.get(room)
        if lock is None:
            lock = self._locks[room] = asyncio.Lock()
        return lock

    async def _current(self, code: str) -> Table:
        cached = self._cache.get(code)
        if cached and not self._database.shared:
            return cached
        if cached and await self._versions.of(code) == cached.version:
            return cached

        def load(connection: Connection) -> Table | None:
            found = store.load(connection, code)
            return found and from_stored(*found)

        table = await self._database.read(load)
        if table is None:
            room = await self._database.read(partial(room_store.room_with, code=code))
            self._forget([code, *(room.games if room else ())])  # they may still list it
            raise _unknown_game()
        self._cache[code] = table
        self._streams.publish(table)
        return table

    def _forget(self, codes: Iterable[str]) -> None:
        for code in codes:
            self._cache.pop(code, None)

    async def _save(self, commit: Commit, effect: Effect | None) -> None:
        room, deleted = commit.room, commit.deleted
        planned = [plan(*change) for change in commit.changes for plan in self.effects]
        if deleted:
            planned += [plan(deleted) for plan in self.before_delete]
        written = [after.code for _before, after in commit.changes]
        stale = [code for code in room.games if code not in written] if room else []
        if deleted:
            stale.append(deleted.code)
        try:
            await self._commits.save(store.to_rows(commit, [e for e in (effect, *planned) if e]))
        except BaseException:
            self._forget(written)  # a commit can land though its answer is lost
            raise
        finally:
            self._forget(stale)
        for before, after in commit.changes:
            self._cache[after.code] = after
            self._streams.publish(after)
            for listener in self.listeners:
                listener(before, after)
        if deleted:
            self._streams.end(deleted.code)
            for forget in self.after_delete:
                forget(deleted.code)
        if room and stale:
            for code in self._streams.watched_in(room.code):
                await self._send_latest(code)


def _size(table: Table) -> int:
    """In rounds. Each table that is read from the database has its own list of the room's games."""
    return 12 + table.rounds_played + len(table.shared.games) // 16


def _unknown_game() -> PaperfleetError:
    return PaperfleetError(
        "unknown_game", _("There is no game with that code. Check it and retry.")
    )
