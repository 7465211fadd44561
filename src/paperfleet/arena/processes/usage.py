"""What a bot's processes use: how many they are, their memory, and their time."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_LISTS_CHILDREN = Path(f"/proc/{os.getpid()}/task/{os.getpid()}/children").exists()
_MOST_LISTED = 200  # a bot may start processes faster than they can be listed
_LONGEST_GAP = 0.25  # a longer one between looks means that the referee itself was held up


@dataclass(frozen=True, slots=True)
class Usage:
    processes: int
    memory: int
    cpu_seconds: float


def descendants(pid: int) -> list[psutil.Process]:
    """Where Linux lists each thread's children, that is far quicker than psutil's search."""
    found: list[psutil.Process] = []
    with suppress(psutil.Error):
        if not _LISTS_CHILDREN:
            return psutil.Process(pid).children(recursive=True)
    parents = [pid]
    while parents and len(found) < _MOST_LISTED:
        for child in map(int, b" ".join(_of_each_thread(parents.pop(), "children")).split()):
            with suppress(psutil.Error):
                found.append(psutil.Process(child))
                parents.append(child)
    return found


def usage_of(processes: list[psutil.Process]) -> Usage:
    memory, seconds = 0, 0.0
    for process in processes:
        with suppress(psutil.Error):
            memory += process.memory_info().rss
            seconds += sum(process.cpu_times()[:4])  # its own, and its finished children's
    return Usage(len(processes), memory, seconds)


def is_held_up(processes: list[psutil.Process]) -> bool:
    """Whether a thread is waiting for a core or a disk. Only Linux tells."""
    return any(
        stat.rpartition(b") ")[2].startswith((b"R", b"D"))
        for process in processes
        for stat in _of_each_thread(process.pid, "stat")
    )


def _of_each_thread(pid: int, name: str) -> list[bytes]:
    contents = []
    if sys.platform == "linux":
        with suppress(OSError):
            for thread in os.scandir(f"/proc/{pid}/task"):
                with suppress(OSError), open(f"{thread.path}/{name}", "rb", 0) as file:  # noqa: PTH123
                    contents.append(file.read())
    return contents


class Stopwatch:
    """The time that a bot spends computing or asleep, but not waiting for a busy machine.

    It is sampled, and starts at the first sample, so a quick move costs nothing to time.
    """

    def __init__(self) -> None:
        self.elapsed = 0.0
        self._used = 0.0
        self._last: tuple[float, float] | None = None

    @property
    def charged(self) -> float:
        return min(self._used, self.elapsed)  # several threads don't make time pass faster

    def sample(self, cpu_seconds: float, held_up: bool) -> None:
        now = time.monotonic()
        if self._last:
            gap = min(now - self._last[0], _LONGEST_GAP)
            computed = max(cpu_seconds - self._last[1], 0)
            self.elapsed += max(gap, min(computed, now - self._last[0]))
            self._used += computed if computed or held_up else gap
        self._last = now, cpu_seconds
