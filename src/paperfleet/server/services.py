"""What every feature may use of a running server: its database, rate limits and workers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from paperfleet.errors import PaperfleetError
from paperfleet.routing.limits import Limiter, MemoryCounts
from paperfleet.server import quota
from paperfleet.server.request_bodies import HeldBodies
from paperfleet.server.store.database import Database
from paperfleet.server.store.rate_counts import DatabaseCounts
from paperfleet.server.workers import Workers
from paperfleet.text import excerpt

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Path
    url: str = "http://127.0.0.1:8000"  # for links that leave the browser, as in mail
    url_is_given: bool = False  # by --url, so it holds whatever address a browser used
    rate_limits: bool = True
    push_services: tuple[str, ...] = ()  # origins that may be sent alerts, beside the browsers' own
    warm_up: bool = True
    worker_modules: tuple[str, ...] = ()  # what a spare worker imports ahead of its first job


def check_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise PaperfleetError(
            "usage",
            f"--url takes a site's root, like https://games.example.org, not {excerpt(url)}.",
        )
    return f"{parts.scheme}://{parts.netloc}"


class Services:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        counts = DatabaseCounts(database) if database.shared else MemoryCounts()
        self.limiter = Limiter(counts, settings.rate_limits, self._charge_quota)
        if settings.rate_limits:
            database.wrap_write = quota.charged_to_caller
        self.workers = Workers()
        self.bodies = HeldBodies()
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.spawn(every(60, self.limiter.forget_old))
        self.spawn(every(600, lambda: self.database.write(quota.forget_old)))
        self.spawn(every(1, self.database.finish_scrub))
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            self.workers.stop()

    async def _charge_quota(self, address: str, size: int) -> None:
        await self.database.write(lambda connection: quota.charge(connection, address, size))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run in the background, until it ends or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except PaperfleetError:  # the database is away, which is logged already
            await asyncio.sleep(1)
        except Exception:
            _log.exception("A background job failed")
        await asyncio.sleep(seconds)
