"""A bot's running process. Each request is answered with a line, or ends in a fault."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from threading import Lock, Thread

import psutil

from paperfleet.arena.entrants import BotFile, Program
from paperfleet.arena.faults import BotFaultError, OutOfTimeError, describe_crash
from paperfleet.arena.processes.launching import Confinement, Launch, prepare_launch
from paperfleet.arena.processes.usage import Stopwatch, Usage, descendants, is_held_up, usage_of

MAX_ANSWER_BYTES = 100_000
MAX_PRINTED_BYTES = 2_000_000  # in one game
MAX_PROCESSES = 16
_PRINTED_KEPT = 8000
_WATCH_SECONDS = 0.03
_IDLE_WATCH_SECONDS = 1  # between its moves and games, when most of a worker's bots are waiting
# Room that runtimes reserve and don't use. Past it, the system refuses memory at once.
_RESERVED_MEGABYTES = 1024
# A bot that is never given a core can't be told from one that has found a way to stall.
_PATIENCE_FACTOR, _PATIENCE_SECONDS = 30, 60
_HAS_KEEPER = sys.platform != "win32"


@dataclass(slots=True)
class _Request:
    seconds: float
    task: str
    stopwatch: Stopwatch = field(default_factory=Stopwatch)


class BotProcess:
    """The caller blocks on the pipes. A watching thread ends a bot that passes a limit."""

    def __init__(self, bot: BotFile | Program, confinement: Confinement | None) -> None:
        self._confinement = confinement
        self._folder = Path(tempfile.mkdtemp(prefix="paperfleet-bot-"))
        self._lock = Lock()
        self._lifeline: int | None = None
        self._verdict: BotFaultError | None = None
        self._usual_processes: int | None = None
        self._printed_bytes = 0
        self.printed = b""  # the end of its standard error, if it is confined
        try:
            launch = prepare_launch(bot, self._folder, confinement)
            self._process = self._start(launch)
        except BaseException:
            shutil.rmtree(self._folder, ignore_errors=True)
            raise
        self.file = launch.file
        self._listener = Thread(target=self._read_printed, daemon=True)
        self._listener.start()
        if confinement:
            _confined.add(self)
        _start_watching()

    def _start(self, launch: Launch) -> "subprocess.Popen[bytes]":
        command, passed = launch.command, []
        if _HAS_KEEPER:
            theirs, self._lifeline = os.pipe()
            megabytes = self._confinement and self._confinement.megabytes + _RESERVED_MEGABYTES
            keeper = [sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py"))]
            settings = [str(theirs), str(self._folder), str((megabytes or 0) * 2**20)]
            command, passed = [*keeper, *settings, *command], [theirs]
        try:
            return subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if self._confinement else None,
                cwd=launch.working_folder,
                env=launch.environment,
                pass_fds=passed,
                start_new_session=_HAS_KEEPER,  # so that it can't reach the user's terminal
            )
        except OSError as error:
            if _HAS_KEEPER:  # the keeper is ours, so the fault is the machine's
                raise
            raise BotFaultError(f"can't be run: {error.strerror}.") from None
        finally:
            for descriptor in passed:
                os.close(descriptor)

    def ask(self, message: bytes, seconds: float, task: str, answered: bool = True) -> bytes:
        """Send a message, and read a line. `task` ends the sentence "took over 5 s to …"."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        _requests[self] = _Request(seconds, task)
        try:
            with suppress(OSError):  # if the process has ended, the answer says so
                stdin.write(message)
                stdin.flush()
            line = stdout.readline(MAX_ANSWER_BYTES) if answered else b"\n"
            while answered and line.isspace():
                line = stdout.readline(MAX_ANSWER_BYTES)
        finally:
            del _requests[self]
        if len(line) == MAX_ANSWER_BYTES:
            self._stop(BotFaultError(f"flooded its output: a line passed {len(line):,} bytes."))
        if self._verdict or not line.endswith(b"\n"):
            self.close()
            status, printed = self._process.returncode, self.printed.decode(errors="replace")
            raise self._verdict or BotFaultError(describe_crash(status, printed, self.file))
        if self._usual_processes is None and self._confinement:
            self._usual_processes = len(self._family())  # with whatever scripts launch it
        return line

    def inspect(self) -> None:
        """At the end of a game, refuse what was too quick for the watching thread to see."""
        if not self._confinement:
            return
        usage = usage_of(self._family())
        self._check_size(usage)
        if usage.processes > (self._usual_processes or MAX_PROCESSES):
            self._stop(BotFaultError("left child processes behind. Wait for each one to end."))
        self._printed_bytes = 0
        if self._verdict:
            raise self._verdict

    def close(self) -> None:
        _confined.discard(self)
        self._stop(None)
        self._process.wait()
        self._listener.join(timeout=5)
        for pipe in self._process.stdin, self._process.stdout:
            with suppress(OSError):
                assert pipe
                pipe.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def watch(self, request: _Request) -> None:
        family = self._family()
        usage, stopwatch = usage_of(family), request.stopwatch
        self._check_size(usage)
        stopwatch.sample(usage.cpu_seconds, not family or is_held_up(family))
        patience = request.seconds * _PATIENCE_FACTOR + _PATIENCE_SECONDS
        is_late = stopwatch.charged > request.seconds or stopwatch.elapsed > patience
        if is_late and _requests.get(self) is request:
            self._stop(OutOfTimeError(f"took over {request.seconds:g} s to {request.task}."))

    def watch_size(self) -> None:
        self._check_size(usage_of(self._family()))

    def _check_size(self, usage: Usage) -> None:
        if not self._confinement:
            return
        if usage.processes > MAX_PROCESSES:
            self._stop(BotFaultError("started too many child processes."))
        elif usage.memory > self._confinement.megabytes * 2**20:
            self._stop(BotFaultError(f"used over {self._confinement.megabytes:,} MB of memory."))

    def _family(self) -> list[psutil.Process]:
        family = descendants(self._process.pid)
        if not _HAS_KEEPER:
            with suppress(psutil.Error):
                family.append(psutil.Process(self._process.pid))
        return family

    def _stop(self, verdict: BotFaultError | None) -> None:
        """From any thread. The first verdict stands."""
        with self._lock:
            self._verdict = self._verdict or verdict
            if self._lifeline is not None:
                os.close(self._lifeline)
                self._lifeline = None
            elif not _HAS_KEEPER and self._process.poll() is None:
                for process in self._family():
                    with suppress(psutil.Error):
                        process.kill()

    def _read_printed(self) -> None:
        if not (pipe := self._process.stderr):
            return
        with pipe:
            while chunk := os.read(pipe.fileno(), 65536):
                self.printed = (self.printed + chunk)[-_PRINTED_KEPT:]
                self._printed_bytes += len(chunk)
                if self._printed_bytes > MAX_PRINTED_BYTES:
                    most = f"{MAX_PRINTED_BYTES:,} bytes"
                    self._stop(BotFaultError(f"flooded its output: it printed over {most}."))


_requests: dict[BotProcess, _Request] = {}
_confined: set[BotProcess] = set()


@cache
def _start_watching() -> None:
    def watch() -> None:
        all_seen = time.monotonic()
        while True:
            time.sleep(_WATCH_SECONDS)
            for process, request in _requests.copy().items():
                process.watch(request)
            if time.monotonic() - all_seen > _IDLE_WATCH_SECONDS:
                for process in _confined.copy():
                    process.watch_size()
                all_seen = time.monotonic()

    Thread(target=watch, daemon=True).start()
