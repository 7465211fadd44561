"""The one path of every change to a game: check, apply, save, then notify."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from cachetools import TTLCache
from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import store
from paperfleet.rooms.group_commit import GroupCommit
from paperfleet.rooms.serialising import changed_setup, from_stored, new_move
from paperfleet.rooms.streams import Streams
from paperfleet.rooms.table import Seat, Table
from paperfleet.rooms.version_checks import VersionChecks
from paperfleet.routing.tokens import CODE_LENGTH, hash_token, new_code, read_code
from paperfleet.server.store.database import Database, Effect

Step = Callable[[Table], Table | Awaitable[Table]]

_CACHED_ROUNDS = 60_000  # about a kilobyte each
_CACHE_SECONDS = 300


class Games:
    def __init__(self, database: Database, streams: Streams) -> None:
        # Each of `effects` may give work to do in a change's own transaction.
        self.effects: list[Callable[[Table | None, Table], Effect | None]] = []
        self.listeners: list[Callable[[Table | None, Table], object]] = []
        self.seat_finders: list[Callable[[Table, str], Awaitable[Seat | None]]] = []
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

    async def get(self, code: str) -> Table:
        """The game as it is on disk now."""
        table = self._cache.get(code)
        if table and not self._database.shared:
            return table
        if not (known := read_code(code)):
            raise unknown_game()
        async with self._lock(known):
            return await self._current(known)

    async def find(self, code: str) -> Table | None:
        """The game, or None if it has been deleted."""
        try:
            return await self.get(code)
        except PaperfleetError as error:
            if error.code != "unknown_game":
                raise
            return None

    async def seat_for(self, table: Table, token: str) -> Seat | None:
        """The holder of a token, who may be sitting this game out."""
        seat = table.member_with(hash_token(token))
        for find in self.seat_finders:
            seat = seat or await find(table, token)
        return seat

    async def create(
        self, table: Table, effect: Callable[[Connection, str], object] | None = None
    ) -> Table:
        """Store a new table, under a code of its own, which `effect` is given."""
        length = CODE_LENGTH
        while True:
            code = new_code(length)
            try:
                with_code = effect and partial(_with_code, effect, code)
                return await self._commit(None, replace(table, code=code), with_code)
            except store.ConflictError:
                length += 1  # so that a server with millions of games never runs out

    async def change(self, code: str, step: Step, effect: Effect | None = None) -> Table:
        """Apply `step`, which runs again if another server got there first.

        The new table is on disk, with `effect`, before anyone hears of it. If `step` gives its
        table back, nothing is written.
        """
        async with self._lock(code):
            while True:
                before = await self._current(code)
                after = step(before)
                if not isinstance(after, Table):
                    after = await after
                if after is before:
                    return before
                try:
                    return await self._commit(before, after, effect)
                except store.ConflictError:
                    continue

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
            raise unknown_game()
        self._cache[code] = table
        self._streams.publish(table)
        return table

    async def _commit(self, before: Table | None, after: Table, effect: Effect | None) -> Table:
        same_turn = before is not None and _turn(before) == _turn(after)
        after = replace(
            after,
            version=before.version + 1 if before else 1,
            turn_since=after.turn_since if same_turn else time.time(),
        )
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
        return after


def _with_code(
    effect: Callable[[Connection, str], object], code: str, connection: Connection
) -> None:
    effect(connection, code)


def _to_change(before: Table | None, after: Table, effects: list[Effect]) -> store.Change:
    setup, move = changed_setup(before, after), new_move(before, after)
    return store.Change(
        after.code, after.version, setup, move, after.turn_since, after.due_at, effects
    )


def _turn(table: Table) -> tuple[object, ...]:
    """When this changes, the turn's clock starts again. It stops at the end of the game."""
    if table.finished:
        return ()
    seat, options = table.on_turn, table.options
    who = seat and (seat.id, seat.bot)
    return table.rounds_played, who, options.days_per_turn, options.deadline


def unknown_game() -> PaperfleetError:
    return PaperfleetError("unknown_game", "There is no game with that code. Check it and retry.")
