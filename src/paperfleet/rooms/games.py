"""The one path of every change to a game, in both editions: check, apply, save, then notify."""

import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from typing import Any, NamedTuple

from paperfleet.errors import PaperfleetError
from paperfleet.rooms.standings import Result
from paperfleet.rooms.table import Seat, Table
from paperfleet.routing.tokens import CODE_LENGTH, hash_token, new_code

Step = Callable[[Table], Table | Awaitable[Table]]
Effect = Callable[[Any], object]  # more work for a change's transaction, given its connection


class RoomGame(NamedTuple):
    room: str
    code: str
    exists: bool  # a deleted game's code may still lead to its room


class ConflictError(Exception):
    """Another server changed the game first, or a new game's code is taken."""


class NextGameExistsError(Exception):
    """Another request opened the room's next game first."""


class Games(ABC):
    """An edition's store of games fills in the abstract methods."""

    def __init__(self) -> None:
        self.seat_finders: list[Callable[[Table, str], Awaitable[Seat | None]]] = []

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

    async def create(self, table: Table, number: int = 1) -> Table:
        """Store a new table, under a code of its own, as game `number` of its room."""
        length = CODE_LENGTH
        while True:
            try:
                return await self.create_as(new_code(length), table, number)
            except ConflictError:
                length += 1  # so that a server with millions of games never runs out

    async def create_as(self, code: str, table: Table, number: int = 1) -> Table:
        await self._add(table := _stamped(None, replace(table, code=code)), number)
        return table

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
                    await self._save(before, after := _stamped(before, after), effect)
                except ConflictError:
                    continue
                return after

    async def replace(self, seen: Table, after: Table) -> None:
        """Store what was worked out from `seen`, unless the game has moved on meanwhile."""
        await self.change(seen.code, lambda now: after if now.version == seen.version else now)

    @abstractmethod
    def view(self, table: Table, seat: Seat | None) -> bytes:
        """`view_json`, by the fastest encoder that the edition has."""

    @abstractmethod
    async def get(self, code: str) -> Table:
        """The game as it is stored now. The code is as someone typed it."""

    @abstractmethod
    async def delete(self, code: str) -> None:
        """A room's results go with the last of its games."""

    @abstractmethod
    async def in_room_of(self, code: str) -> list[RoomGame]:
        """The room's games, oldest first, given any code that it has had."""

    @abstractmethod
    async def noted_results(self, room: str) -> dict[str, Result]:
        """By code, those that `note_results` kept, so that their games need no replay."""

    @abstractmethod
    async def note_results(self, results: list[Result]) -> None: ...

    @abstractmethod
    async def results_on_paper(self, room: str) -> list[Result]:
        """In the order in which they were entered."""

    @abstractmethod
    async def put_paper_result(self, room: str, result: Result) -> None:
        """Correct the result with this id, or add it if `check_room_for_result` allows."""

    @abstractmethod
    async def remove_paper_result(self, room: str, result_id: str) -> None: ...

    @abstractmethod
    def _lock(self, code: str) -> AbstractAsyncContextManager[object]: ...

    @abstractmethod
    async def _current(self, code: str) -> Table:
        """The game, while its lock is held."""

    @abstractmethod
    async def _add(self, table: Table, number: int) -> None: ...

    @abstractmethod
    async def _save(self, before: Table, after: Table, effect: Effect | None) -> None: ...


def _stamped(before: Table | None, after: Table) -> Table:
    same_turn = before is not None and _turn(before) == _turn(after)
    return replace(
        after,
        version=before.version + 1 if before else 1,
        turn_since=after.turn_since if same_turn else time.time(),
    )


def _turn(table: Table) -> tuple[object, ...]:
    """When this changes, the turn's clock starts again. It stops at the end of the game."""
    if table.finished:
        return ()
    seat, options = table.on_turn, table.options
    who = seat and (seat.id, seat.bot)
    return table.rounds_played, who, options.days_per_turn, options.deadline
