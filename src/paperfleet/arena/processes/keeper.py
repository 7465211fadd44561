"""The parent of a bot's process, which ends all that the bot started once the bot has ended.

It ends the bot when its lifeline, a pipe from the referee, is closed, so even a referee that is
killed leaves nothing running. It is run as a script, without site-packages.

Arguments: the lifeline's descriptor, a folder to delete at the end, a memory limit in bytes or 0,
and the command.
"""

import os
import resource
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_START = 126


def _adopt_orphans() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _limit_memory(most: int) -> None:
    with suppress(OSError, ValueError):  # a lower limit is in force, or the system has no such one
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _kill(bot: int) -> None:
    for kill in os.killpg, os.kill:
        with suppress(OSError):
            kill(bot, signal.SIGKILL)


def _kill_when_told(lifeline: int, bot: int) -> None:
    os.read(lifeline, 1)
    _kill(bot)


def _kill_orphans() -> None:
    """Each one that dies hands its own children to us, so go on until there are none."""
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
            for stat in Path("/proc").glob("[0-9]*"):
                with suppress(OSError, IndexError):
                    parent = (stat / "stat").read_bytes().rpartition(b")")[2].split()[1]
                    if int(parent) == os.getpid():
                        os.kill(int(stat.name), signal.SIGKILL)
            os.wait()


def _keep(lifeline: int, command: list[str]) -> int:
    os.set_inheritable(lifeline, False)
    try:
        bot = os.posix_spawn(
            command[0], command, os.environ, setpgroup=0, setsigdef=[signal.SIGPIPE]
        )
    except OSError as error:
        print(f"Error: the system can't run it ({error.strerror}).", file=sys.stderr)
        return _CANNOT_START
    Thread(target=_kill_when_told, args=(lifeline, bot), daemon=True).start()
    while (ended := os.wait())[0] != bot:
        pass
    with suppress(OSError):
        os.killpg(bot, signal.SIGKILL)
    _kill_orphans()
    status = os.waitstatus_to_exitcode(ended[1])
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    lifeline, folder, memory, *command = sys.argv[1:]
    _adopt_orphans()
    if int(memory):
        _limit_memory(int(memory))
    status = _keep(int(lifeline), command)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(status)
