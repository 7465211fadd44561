"""Heavy work, in other processes, so that it never holds up a person's move."""

import asyncio
import os
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import TTLCache

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, current_language
from paperfleet.server.callers import current_caller
from paperfleet.server.worker_pool import WorkerPool, busy
from paperfleet.server.worker_process import WorkerProcess

T = TypeVar("T")

MAX_REQUEST_JOBS = 256
KEPT_RESULTS = 100
KEPT_SECONDS = 24 * 3600


@dataclass
class _LongJob:
    progress: Any = None
    result: Any = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Tools:
    """The jobs of requests. Each is in its caller's share, and is dropped if the caller leaves."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool
        self._jobs = 0
        self._long_jobs: TTLCache[Hashable, _LongJob] = TTLCache(KEPT_RESULTS, KEPT_SECONDS)

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a top-level function, with arguments and a result that can be pickled."""
        if (caller := current_caller()) is None:
            return await self._pool.run("server", function, *arguments)
        if self._jobs >= MAX_REQUEST_JOBS:
            raise busy()
        job = asyncio.create_task(self._pool.run(caller.share, function, *arguments))
        leaving = asyncio.create_task(caller.leaves())
        self._jobs += 1
        try:
            await asyncio.wait((job, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not job.done():
                raise PaperfleetError("unreadable", _("The request was cut off."))
            return job.result()
        finally:
            self._jobs -= 1
            job.cancel()
            leaving.cancel()

    async def run_in_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(function, *arguments)

    async def run_in_steps(
        self, key: Hashable, step: Callable[..., tuple[Any, T | None]], *arguments: Any
    ) -> T:
        """Call `step(*arguments, progress)`, which gives `(progress, result)`, until a result.

        The first progress is None. Both are kept under `key`, so all who ask share the work, and
        one who comes back carries on from the last step.
        """
        job = self._long_jobs.setdefault((current_language(), key), _LongJob())
        async with job.lock:
            while job.result is None:
                job.progress, job.result = await self.run(step, *arguments, job.progress)
        result: T = job.result
        return result


async def run_in_spare_time(function: Callable[[], None]) -> None:
    """For work that nobody waits for: in a process of its own, at the lowest priority."""
    process = WorkerProcess(timed=False)
    try:
        if hasattr(os, "nice"):
            await asyncio.to_thread(process.call, os.nice, (19,))
        await asyncio.to_thread(process.call, function, ())
    finally:
        process.stop()


class Workers:
    def __init__(self) -> None:
        self.pool = WorkerPool()
        self.tools = Tools(self.pool)

    def stop(self) -> None:
        self.pool.stop()
