"""The turns that the server takes by itself: a bot's, and that of a player past a deadline."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import play, store
from paperfleet.rooms.bot_turns import fire_for_bot
from paperfleet.rooms.server_games import ServerGames
from paperfleet.rooms.table import Table
from paperfleet.server.store.database import Database
from paperfleet.server.worker_pool import WorkerPool

# A turn is left this long to the server that began it, and a claim on it holds this long.
_GRACE_SECONDS = 3
_CLAIM_SECONDS = 10
# Nobody could move while the server was down, so nobody is called late as soon as it is back.
DEADLINE_GRACE_AT_START = 600
_BOT_FOR_LATE_PLAYERS = "captain"
_log = logging.getLogger(__name__)


class AutomaticTurns:
    def __init__(self, database: Database, games: ServerGames, workers: WorkerPool) -> None:
        # Each may keep a deadline waiting, as for mail that has not been read yet.
        self.deadline_holds: list[Callable[[Table, float], bool]] = []
        self._database = database
        self._games = games
        self._workers = workers
        self._started = time.time()
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._games.listeners.append(self._after_change)

    def _after_change(self, _before: Table | None, table: Table) -> None:
        if (seat := table.on_turn) and seat.bot:
            self._start(table.code)

    async def start_overdue(self) -> None:
        """Take up what is overdue: after a restart, a failure, or the death of another server."""
        now = time.time()
        if self._database.shared:
            codes = await self._database.write(
                lambda c: store.claim_due(c, now - _GRACE_SECONDS, now + _CLAIM_SECONDS)
            )
        else:
            codes = await self._database.read(lambda connection: store.due(connection, now))
        for code in codes:
            self._start(code)

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    def _start(self, code: str) -> None:
        if code not in self._tasks:
            self._tasks[code] = asyncio.create_task(self._run(code))

    async def _run(self, code: str) -> None:
        try:
            while await self._take_turn(await self._games.get(code)):
                pass
        except PaperfleetError as error:  # still due, so `start_overdue` tries it again
            _log.debug("A turn must wait: %s", error.code)
        except Exception:
            _log.exception("A turn failed")
        finally:
            del self._tasks[code]

    def _is_late(self, table: Table, due: float) -> bool:
        passed = time.time() >= max(due, self._started + DEADLINE_GRACE_AT_START)
        return passed and not any(holds(table, due) for holds in self.deadline_holds)

    async def _take_turn(self, table: Table) -> bool:
        seat, due = table.on_turn, table.due_at
        if seat is None or due is None:
            return False
        if seat.bot:
            await asyncio.sleep(min(due - time.time(), table.options.bot_pause))
            await fire_for_bot(self._games, table, partial(self._workers.run, ("bots", table.code)))
        elif self._is_late(table, due):
            after = play.hand_to_bot(table, seat.id, _BOT_FOR_LATE_PLAYERS, "late")
            await self._games.replace(table, after)
        else:
            return False
        return True
