"""A public HTTPS address for a server on loopback, through another company's program."""

import logging
import re
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from dataclasses import dataclass
from os import devnull

from paperfleet.errors import PaperfleetError
from paperfleet.server.worker_process import APART_FROM_CTRL_C

_LINES_KEPT = 12
_QUIET_SECONDS = 2
# It runs a program until its own input ends, as that does even if the server is killed.
_KEEPER = """
import os, subprocess, sys, threading, time
program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
def stop():
    os.read(0, 1)
    program.terminate()
    time.sleep(2)  # cloudflared would wait half a minute for its connections
    program.kill()
threading.Thread(target=stop, daemon=True).start()
sys.exit(program.wait())
"""
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    arguments: tuple[str, ...]
    address: str  # a pattern for it in the program's output
    patience: float  # seconds
    about_address: str
    advice: str  # when it gives no address


PROGRAMS = (
    Program(
        "tailscale",
        ("funnel", "{port}"),
        r"https://[\w.-]+\.ts\.net(?::\d+)?(?=/?\s)",
        patience=600,  # the first time, it waits for Funnel to be allowed in a browser
        about_address="The address stays the same, so links still work after a restart.",
        advice="It must be running and logged in. "
        "On Linux, also run: sudo tailscale set --operator=$USER",
    ),
    Program(
        "cloudflared",
        # A named tunnel's settings, if the user has any, would take the requests elsewhere.
        ("tunnel", "--no-autoupdate", "--config", devnull, "--url", "http://127.0.0.1:{port}"),
        r"https://(?!api\.)[\w-]+\.trycloudflare\.com",
        patience=60,
        about_address="It may take a minute to work. The address changes with each run, which "
        "ends its links and alerts. For one that lasts, install Tailscale.",
        advice="Try again in a minute, or use Tailscale: https://tailscale.com/download",
    ),
)


def open_tunnel(port: int) -> "Tunnel":
    """By the first program that is installed and works."""
    installed = [(program, path) for program in PROGRAMS if (path := shutil.which(program.name))]
    if not installed:
        raise PaperfleetError(
            "unavailable",
            "--share needs one of two free programs. Put either on your PATH, and run this again.\n"
            "  tailscale, whose address lasts: https://tailscale.com/download\n"
            "  cloudflared, which needs no account: "
            "https://github.com/cloudflare/cloudflared/releases",
        )
    for program, path in installed[:-1]:
        try:
            return Tunnel(program, path, port)
        except PaperfleetError as error:
            print(error.message, file=sys.stderr)
    return Tunnel(*installed[-1], port)


class Tunnel:
    """Making one waits for its address."""

    def __init__(self, program: Program, path: str, port: int) -> None:
        self.program = program
        self.url = ""
        self._closing = False
        self._said: deque[str] = deque(maxlen=_LINES_KEPT)
        self._settled = threading.Event()  # it has given an address, or ended
        print(f"Asking {program.name} for a public address.", file=sys.stderr)
        arguments = [argument.format(port=port) for argument in program.arguments]
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-c", _KEEPER, path, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            **APART_FROM_CTRL_C,
        )
        threading.Thread(target=self._read, daemon=True).start()
        try:
            self._wait_for_address()
        except BaseException:
            self.close()
            raise

    def _wait_for_address(self) -> None:
        deadline = time.monotonic() + self.program.patience
        while not self._settled.wait(_QUIET_SECONDS) and time.monotonic() < deadline:
            print(self._take_words(), end="", file=sys.stderr)  # it may be asking for something
        if not self.url:
            said = self._take_words().rstrip()
            problem = f"{self.program.name} gave no public address."
            problem += f" It said:\n{said}" if said else ""
            raise PaperfleetError("unavailable", f"{problem}\n{self.program.advice}")

    def _take_words(self) -> str:
        return "".join(f"  {self._said.popleft()}\n" for _ in range(len(self._said)))

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                if not self.url and (found := re.search(self.program.address, line)):
                    self.url = found[0]
                    self._said.clear()
                    self._settled.set()
                elif line.strip():
                    self._said.append(line.strip())
        self._settled.set()
        if self.url and not self._closing:
            _log.error(
                "%s has stopped, so %s no longer works. The games are safe. "
                "Press Ctrl+C, and start again.\n%s",
                self.program.name,
                self.url,
                self._take_words(),
            )

    def close(self) -> None:
        self._closing = True
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()
