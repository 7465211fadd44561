"""The one path of every change to a room, in both editions: check, apply, save, then notify."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import commits
from paperfleet.rooms.commits import Commit
from paperfleet.rooms.people import Room
from paperfleet.rooms.table import Seat, Table
from paperfleet.routing.tokens import CODE_LENGTH, hash_token, new_code

Step = Callable[[Table], Table | Awaitable[Table]]
Effect = Callable[[Any], object]  # more work for a change's transaction, given its connection


class ConflictError(Exception):
    """Another server changed the game or its room first, or a new game's code is taken."""


class Games(ABC):
    """An edition's store of games fills in the abstract methods."""

    def __init__(self) -> None:
        self.seat_finders: list[Callable[[Table, str], Awaitable[Seat | None]]] = []

    async def find(self, code: str) -> Table | None:
        """The game, or None if it has been deleted."""
        return await _unless_deleted(self.get(code))

    async def seat_for(self, table: Table, token: str) -> Seat | None:
        """The holder of a token, who may be sitting this game out."""
        seat = table.member_with(hash_token(token))
        for find in self.seat_finders:
            seat = seat or await find(table, token)
        return seat

    async def create(self, table: Table) -> Table:
        """Store a new room and its first game, under a code of their own."""
        length = CODE_LENGTH
        while True:
            try:
                return await self.create_as(new_code(length), table)
            except ConflictError:
                length += 1  # so that a server with millions of games never runs out

    async def create_as(self, code: str, table: Table) -> Table:
        await self._save(commit := commits.of_new_room(table, code), None)
        return commit.changes[0][1]

    async def change(
        self, code: str, step: Step, effect: Effect | None = None, *, present: bool = False
    ) -> Table:
        """Apply `step` to a game, or to the `present` game of its room.

        It runs again if another server got there first. All that follows from it is on disk, with
        `effect`, before anyone hears of it. If `step` gives its table back, nothing is written.
        """
        async with self._lock(await self._room_code(code)):
            while True:
                try:
                    before = await self._current(code)
                    if present and before.rematch:
                        before = await self._other(before.shared.games[-1])
                        if before.rematch:
                            raise ConflictError
                    after = step(before)
                    if not isinstance(after, Table):
                        after = await after
                    if after is before:
                        return before
                    commit = await commits.of_step(before, after, self._other)
                    await self._save(commit, effect)
                except ConflictError:
                    continue
                return commit.changes[0][1]

    async def replace(self, seen: Table, after: Table) -> None:
        """Store what was worked out from `seen`, unless the game has moved on meanwhile."""
        await self.change(seen.code, lambda now: after if now.version == seen.version else now)

    async def delete(self, code: str, check: Callable[[Table], None] | None = None) -> None:
        """Unless `check` refuses. The room and its results go with the last of its games."""
        async with self._lock(await self._room_code(code)):
            while True:
                table = await self._current(code)
                if check:
                    check(table)
                with suppress(ConflictError):
                    return await self._save(await commits.of_deletion(table, self._other), None)

    async def _other(self, code: str) -> Table:
        """A game that the room listed a moment ago."""
        if table := await _unless_deleted(self._current(code)):
            return table
        raise ConflictError

    @abstractmethod
    def view(self, table: Table, seat: Seat | None) -> bytes:
        """`view_json`, by the fastest encoder that the edition has."""

    @abstractmethod
    async def get(self, code: str) -> Table:
        """The game as it is stored now. The code is as someone typed it."""

    @abstractmethod
    async def room_with(self, code: str) -> Room:
        """Given any code that the room has had, as someone typed it."""

    @abstractmethod
    async def noted_results(self, room: str) -> dict[str, str]:
        """By code, the encoded results that `note_results` kept, which spare a replay."""

    @abstractmethod
    async def note_results(self, results: dict[str, str]) -> None: ...

    @abstractmethod
    async def results_on_paper(self, room: str) -> dict[str, str]:
        """Encoded, by id, in the order in which they were entered."""

    @abstractmethod
    def writing_paper_result(self, room: str, result_id: str, result: str | None) -> Effect:
        """What enters or corrects an encoded result, or with None removes it."""

    @abstractmethod
    async def _room_code(self, code: str) -> str: ...

    @abstractmethod
    def _lock(self, room: str) -> AbstractAsyncContextManager[object]: ...

    @abstractmethod
    async def _current(self, code: str) -> Table:
        """The game, while its room's lock is held."""

    @abstractmethod
    async def _save(self, commit: Commit, effect: Effect | None) -> None:
        """All of it or none."""


async def _unless_deleted(game: Awaitable[Table]) -> Table | None:
    try:
        return await game
    except PaperfleetError as error:
        if error.code != "unknown_game":
            raise
        return None
