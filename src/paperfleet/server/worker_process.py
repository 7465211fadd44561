"""A process that runs one job at a time. The server holds one end of it, and runs the other."""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _

T = TypeVar("T")

MAX_JOB_SECONDS = 60
# Options for Popen. Ctrl+C reaches a whole process group, and is the server's alone to handle.
APART_FROM_CTRL_C: dict[str, Any] = {
    "process_group": 0,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}


class WorkerProcess:
    """Starts with its first job. It ends when it is stopped, or when the server does."""

    def __init__(self, timed: bool = True) -> None:
        self._timed = timed
        self._stopped = False
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    @property
    def usable(self) -> bool:
        process = self._process
        return not self._stopped and (process is None or process.poll() is None)

    def call(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        """Blocks until the job is done, so call it in a thread."""
        job = pickle.dumps((function, arguments))
        process = self._start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((job, MAX_JOB_SECONDS if self._timed else 0), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            raise _unfinished() from None
        result: T
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # leaving closes its pipes and reaps it
                process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._stopped:
                raise _unfinished()
            # Not a fork, which would copy the server's sockets and its threads' locks.
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                **APART_FROM_CTRL_C,
                env={"OPENBLAS_NUM_THREADS": "1"}
                | os.environ
                | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
            return self._process


def _unfinished() -> PaperfleetError:
    return PaperfleetError(
        "unavailable", _("The server could not finish that. Try again in a moment.")
    )


def _work() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a job prints goes to the log, not into its answer
    # On Windows, loading a library can hang while a thread reads standard input itself.
    from_server = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    jobs: SimpleQueue[tuple[bytes, float]] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=(from_server, jobs), daemon=True).start()
    while True:
        pickle.dump(_answer(*jobs.get()), answers)
        answers.flush()


def _read_jobs(from_server: BinaryIO, jobs: SimpleQueue[tuple[bytes, float]]) -> None:
    """In a thread, so that the end of the server is noticed even during a job."""
    try:
        while True:
            jobs.put(pickle.load(from_server))
    finally:
        os._exit(0)


def _answer(job: bytes, seconds: float) -> bytes:
    # This watchdog ends the process even from inside compiled code, and logs where it was.
    if seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((function(*arguments), None))
    except PaperfleetError as error:
        return pickle.dumps((None, error))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
    finally:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _work()
