"""Worker processes, shared fairly.

Every job belongs to a share, such as one game's hints. A share runs one job at a time, and one
that has had much time lately goes behind the others and never takes the last worker.
"""

import asyncio
import os
import time
from bisect import insort
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, call_in_language, current_language
from paperfleet.server.worker_process import WorkerProcess

T = TypeVar("T")

MAX_JOBS_OF_A_SHARE = 32
LONG_JOB_SECONDS = 0.25  # past this, the next job gets another worker instead of waiting
HEAVY_USE_SECONDS = 2.0
USE_HALF_LIFE_SECONDS = 10.0
ABANDONED_JOB_SECONDS = 5.0  # a brief job may finish, as a new worker would cost more
IDLE_SECONDS = 600.0
_EXTRA_WORKERS = 3
_SPARE = "spare"  # the share that gets a spare worker ready


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess = field(default_factory=WorkerProcess)
    share: Hashable = None  # of its last job
    prepared: bool = False  # it began as a spare
    modules: set[str] = field(default_factory=set)  # that its jobs came from
    timer: asyncio.TimerHandle | None = None  # ends it, if it is idle or its job is abandoned

    def stop_in(self, seconds: float | None) -> None:
        if self.timer:
            self.timer.cancel()
        loop = asyncio.get_running_loop()
        self.timer = None if seconds is None else loop.call_later(seconds, self.process.stop)


@dataclass(eq=False)
class _Job:
    share: Hashable
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    result: "asyncio.Future[Any]"
    due: float = 0  # the earliest goes first
    heavy: bool = False
    long: bool = False
    worker: _Worker | None = None
    language: str = field(default_factory=current_language)


class WorkerPool:
    """Brief jobs run on all the cores but one, which is left to the server itself."""

    def __init__(self, cores: int | None = None) -> None:
        self._most_brief = max(1, min(4, (cores or os.cpu_count() or 2) - 1))
        self._most = self._most_brief + _EXTRA_WORKERS
        self._threads = ThreadPoolExecutor(self._most, "worker")
        self._shares: dict[Hashable, list[_Job]] = {}  # only the first of each is ready or running
        self._ready: list[_Job] = []
        self._running: list[_Job] = []
        self._idle: list[_Worker] = []
        self._prepare: Callable[[], None] | None = None
        self._use: LRUCache[Hashable, tuple[float, float]] = LRUCache(10_000)  # seconds, and when

    async def run(self, share: Hashable, function: Callable[..., T], *arguments: Any) -> T:
        """Call a top-level function, with arguments and a result that can be pickled.

        Cancelling this drops the job.
        """
        jobs = self._shares.setdefault(share, [])
        if len(jobs) >= MAX_JOBS_OF_A_SHARE:
            raise busy()
        job = _Job(share, function, arguments, asyncio.get_running_loop().create_future())
        jobs.append(job)
        if len(jobs) == 1:
            self._make_ready(job)
            self._start_jobs()
        try:
            result: T = await job.result
        except asyncio.CancelledError:
            self._drop(job)
            raise
        return result

    def keep_a_spare(self, prepare: Callable[[], None]) -> None:
        """Get a worker ready with `prepare` now, and another whenever long jobs hold them all."""
        self._prepare = prepare
        self._prepare_spare()

    def _prepare_spare(self) -> None:
        has_one = _SPARE in self._shares or any(worker.process.usable for worker in self._idle)
        if self._prepare and not has_one and self._most - len(self._running) > 1:
            unwanted = asyncio.get_running_loop().create_future()
            unwanted.cancel()  # if it fails, so will a real job, which is then reported
            job = _Job(_SPARE, self._prepare, (), unwanted, long=True)
            self._shares[_SPARE] = [job]
            self._start(job)

    def stop(self) -> None:
        self._most = 0
        for worker in [*self._idle, *(job.worker for job in self._running if job.worker)]:
            worker.process.stop()
        self._threads.shutdown(wait=False)

    def _recent_use(self, share: Hashable) -> float:
        seconds, when = self._use.get(share, (0.0, 0.0))
        return float(seconds * 0.5 ** ((time.monotonic() - when) / USE_HALF_LIFE_SECONDS))

    def _make_ready(self, job: _Job) -> None:
        use = self._recent_use(job.share)
        job.due, job.heavy = time.monotonic() + use, use > HEAVY_USE_SECONDS
        insort(self._ready, job, key=lambda other: other.due)

    def _start_jobs(self) -> None:
        while sum(not job.long for job in self._running) < self._most_brief:
            free = self._most - len(self._running)
            job = next((job for job in self._ready if not job.heavy or free > 1), None)
            if job is None or free < 1:
                return
            self._ready.remove(job)
            self._start(job)

    def _start(self, job: _Job) -> None:
        loop = asyncio.get_running_loop()
        job.worker = worker = self._worker_for(job)
        self._running.append(job)
        timer = loop.call_later(LONG_JOB_SECONDS, self._mark_long, job)
        arguments = (job.language, job.function, *job.arguments)
        call = loop.run_in_executor(self._threads, worker.process.call, call_in_language, arguments)
        call.add_done_callback(partial(self._finish, job, worker, time.monotonic(), timer))

    def _worker_for(self, job: _Job) -> _Worker:
        """The idle one that has most likely loaded what the job needs, or else a new one."""
        module = getattr(job.function, "__module__", "")
        self._idle = [worker for worker in self._idle if worker.process.usable]
        self._idle.sort(
            key=lambda worker: (
                worker.share == job.share,
                module in worker.modules,
                worker.prepared,
            )
        )
        worker = self._idle.pop() if self._idle else _Worker()
        worker.stop_in(None)
        worker.share = job.share
        worker.prepared |= job.share == _SPARE
        worker.modules.add(module)
        return worker

    def _mark_long(self, job: _Job) -> None:
        job.long = True
        self._start_jobs()
        self._prepare_spare()

    def _finish(
        self,
        job: _Job,
        worker: _Worker,
        began: float,
        timer: asyncio.TimerHandle,
        call: "asyncio.Future[Any]",
    ) -> None:
        timer.cancel()
        now = time.monotonic()
        self._use[job.share] = self._recent_use(job.share) + now - began, now
        self._running.remove(job)
        job.worker = None
        worker.stop_in(IDLE_SECONDS)
        self._idle.append(worker)
        error = call.exception()
        if not job.result.done():
            if error:
                job.result.set_exception(error)
            else:
                job.result.set_result(call.result())
        self._remove(job)

    def _drop(self, job: _Job) -> None:
        if job.worker:
            job.worker.stop_in(ABANDONED_JOB_SECONDS)
        elif job in self._shares.get(job.share, ()):
            if job in self._ready:
                self._ready.remove(job)
            self._remove(job)

    def _remove(self, job: _Job) -> None:
        jobs = self._shares[job.share]
        was_first = jobs[0] is job
        jobs.remove(job)
        if not jobs:
            del self._shares[job.share]
        elif was_first:
            self._make_ready(jobs[0])
        self._start_jobs()


def busy() -> PaperfleetError:
    return PaperfleetError("busy", _("The server is busy. Try again in a moment."))
