"""A running server's games, with their event streams and background work."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from paperfleet.errors import PaperfleetError
from paperfleet.rooms.automatic_turns import AutomaticTurns
from paperfleet.rooms.bot_jobs import compile_solver, prepare_worker
from paperfleet.rooms.presence import SWEEP_SECONDS, Presence
from paperfleet.rooms.server_games import ServerGames
from paperfleet.rooms.store import CHANNEL, DELETED, ROOM_CHANGED
from paperfleet.rooms.streams import Streams
from paperfleet.server.services import Services, Settings, every
from paperfleet.server.store import outside_changes
from paperfleet.server.store.database import Database
from paperfleet.server.store.listener import listening
from paperfleet.server.workers import run_in_spare_time

_log = logging.getLogger(__name__)


class RoomServices(Services):
    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(settings, database)
        self.streams = Streams(settings.rate_limits)
        self.games = ServerGames(database, self.streams)
        self.presence = Presence(database, self.streams)
        self.turns = AutomaticTurns(database, self.games, self.workers.pool)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with super().running(), AsyncExitStack() as stack:
            self.turns.start()
            stack.callback(self.turns.stop)
            stack.callback(self.streams.end_all)
            self.spawn(every(1, self.turns.start_overdue))
            self.spawn(every(SWEEP_SECONDS, self.presence.sweep))
            if self.settings.warm_up:
                self.workers.pool.keep_a_spare(
                    partial(prepare_worker, self.settings.worker_modules)
                )
                self.spawn(self._compile())
            if self.database.shared:
                soon = asyncio.get_running_loop().call_soon_threadsafe
                listener = listening(
                    self.database.engine,
                    CHANNEL,
                    on_notification=lambda payload: soon(self._on_notification, payload),
                    on_connect=lambda: soon(self._catch_up_all),
                )
                stack.enter_context(listener)
            else:
                hear = partial(outside_changes.hear, self.database, self._on_outside_change)
                self.spawn(every(outside_changes.POLL_SECONDS, hear))
            yield

    def _on_notification(self, payload: str) -> None:
        code, _, version = payload.partition(" ")
        if int(version) == DELETED:  # this server may have files of the game too
            for forget in self.games.after_delete:
                forget(code)
        if int(version) == ROOM_CHANGED:
            for watched in self.streams.watched_in(code):
                self.spawn(self.games.catch_up(watched))
        elif (sent := self.streams.last_sent(code)) and sent.own_version != int(version):
            self.spawn(self.games.catch_up(code, int(version)))

    async def _on_outside_change(self, code: str) -> None:
        """`paperfleet admin` changed or deleted a game, or with no code, something else."""
        if code:
            await self.games.reload(code)
        await self.database.scrub()

    def _catch_up_all(self) -> None:
        for code in self.streams.watched():
            self.spawn(self.games.catch_up(code))

    async def _compile(self) -> None:
        try:
            await run_in_spare_time(compile_solver)
        except PaperfleetError:  # its process was ended, as when a service manager stops them all
            pass
        except Exception as error:
            _log.warning("The solver will be compiled on first use instead: %r", error)
