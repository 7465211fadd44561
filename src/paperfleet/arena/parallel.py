"""Spreading games over cores or a cluster. Where a game runs never changes its result."""

import logging
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache, partial
from math import ceil
from threading import Thread
from typing import Any, TypeVar

import joblib
import psutil

from paperfleet.arena.match import Match, Result, play_games
from paperfleet.errors import PaperfleetError
from paperfleet.text import excerpt

_FEWEST_BATCHES = 100  # so that the progress bar moves smoothly
_LARGEST_BATCH = 200
_CONNECT_SECONDS = 10


_Batch = TypeVar("_Batch")
_Item = TypeVar("_Item")


def run_on_cores(match: Match, jobs: int | None = None) -> Iterator[Result]:
    return spread(partial(play_games, match), partial(_batches, match.games), jobs)


def run_on_dask(match: Match, address: str, jobs: int | None = None) -> Iterator[Result]:
    return spread(partial(play_games, match), partial(_batches, match.games), jobs, address)


def spread(
    work: Callable[[_Batch], list[_Item]],
    batches_for: Callable[[int], Sequence[_Batch]],
    jobs: int | None = None,
    dask: str | None = None,
) -> Iterator[_Item]:
    """The results as they come, in no fixed order. `batches_for` is given the number of workers.

    By default it uses every core. `dask` is a scheduler's address, or "local" for our own cluster.
    """
    if dask:
        distributed = _import_dask()
        with ExitStack() as stack:
            client = _connect(distributed, stack, dask, jobs)
            batches = batches_for(sum(client.nthreads().values()))
            futures = (client.submit(work, batch, pure=False) for batch in batches)
            for future in distributed.as_completed(futures):
                yield from future.result()
        return
    workers = jobs or joblib.cpu_count()
    batches = batches_for(workers)
    parallel = joblib.Parallel(
        min(workers, len(batches)), return_as="generator_unordered", batch_size=1
    )
    task = joblib.delayed(_work_for)
    for results in parallel(task(os.getpid(), work, batch) for batch in batches):
        yield from results


def batch_size(games: int, workers: int, largest: int = _LARGEST_BATCH) -> int:
    return min(ceil(games / max(_FEWEST_BATCHES, 4 * workers)), largest)


def _batches(games: int, workers: int) -> list[range]:
    size = batch_size(games, workers)
    return [range(first, min(first + size, games + 1)) for first in range(1, games + 1, size)]


def _work_for(parent: int, work: Callable[[_Batch], list[_Item]], batch: _Batch) -> list[_Item]:
    if parent != os.getpid():
        _end_with(parent)
    return work(batch)


@cache
def _end_with(parent: int) -> None:
    """joblib's workers would outlive a command that is killed, and keep their bots running."""

    def watch() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _import_dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise PaperfleetError(
            "missing_extra", 'Dask is not installed. Add it: pip install "paperfleet[dask]"'
        ) from None
    return distributed


def _connect(distributed: Any, stack: ExitStack, address: str, jobs: int | None) -> Any:
    if address == "local":
        cluster = distributed.LocalCluster(
            n_workers=jobs or joblib.cpu_count(),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            silence_logs=logging.ERROR,
        )
        return stack.enter_context(distributed.Client(stack.enter_context(cluster)))
    try:
        return stack.enter_context(distributed.Client(address, timeout=_CONNECT_SECONDS))
    except (OSError, ValueError):
        raise PaperfleetError(
            "unavailable",
            f"No Dask scheduler answers at {excerpt(address, 80)}. "
            'Give its address, like tcp://10.0.0.5:8786, or "local".',
        ) from None
