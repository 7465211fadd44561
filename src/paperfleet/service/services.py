"""A running server's parts, put together, with their background chores."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.service.games import Games
from paperfleet.service.jobs import compile_solver
from paperfleet.service.limiter import Limiter
from paperfleet.service.streams import Streams
from paperfleet.service.turns import Turns
from paperfleet.service.workers import Workers
from paperfleet.store.database import Database
from paperfleet.store.news import listening

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Path
    url: str = "http://127.0.0.1:8000"  # for links that leave the browser, as in mail
    url_is_given: bool = False  # by --url, so it holds whatever address a browser used
    rate_limits: bool = True
    warm_up: bool = True


class Services:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.streams = Streams(settings.rate_limits)
        self.games = Games(database, self.streams)
        self.limiter = Limiter(database, settings.rate_limits)
        self.workers = Workers()
        self.turns = Turns(database, self.games, self.workers.bots)
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.callback(self._stop)
            self._spawn(every(1, self.turns.sweep))
            self._spawn(every(60, self.limiter.forget_old))
            if self.settings.warm_up:
                self._spawn(self._warm_up())
            if self.database.shared:
                soon = asyncio.get_running_loop().call_soon_threadsafe
                on_change = lambda code, version: soon(self._hear, code, version)  # noqa: E731
                news = listening(self.database.location, on_change, lambda: soon(self._hear_all))
                stack.enter_context(news)
            yield

    def _hear(self, code: str, version: int | None = None) -> None:
        if self.streams.version_heard(code) not in (None, version):
            self._spawn(self.games.catch_up(code, version))

    def _hear_all(self) -> None:
        for code in self.streams.watched():
            self._hear(code)

    async def _warm_up(self) -> None:
        try:
            await self.workers.bots.run(compile_solver)
        except Exception as error:
            _log.warning("The solver will be prepared on first use instead: %r", error)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _stop(self) -> None:
        self.streams.end_all()
        for task in self._tasks:
            task.cancel()
        self.turns.stop()
        self.workers.stop()


async def every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except PaperfleetError:  # the database is away, which is logged already
            await asyncio.sleep(1)
        except Exception:
            _log.exception("A background chore failed")
        await asyncio.sleep(seconds)
