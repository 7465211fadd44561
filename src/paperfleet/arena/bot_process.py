"""The program that runs an author's bot, in a process of its own that the arena can end.

It reads pickled (method, argument) requests, and answers each with a line of JSON that holds a
"result" or a "fault". The bot could write that line itself, so the referee checks it again.
"""

import inspect
import json
import os
import pickle
import random
import re
import sys
import traceback
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from types import ModuleType
from typing import IO, Any

from paperfleet.arena.bot_output import as_cells, as_fleet
from paperfleet.arena.entrants import BotFile
from paperfleet.bots import Bot
from paperfleet.bots.cadet import Cadet
from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import Move, Round, View
from paperfleet.notation.cells import fleet_to_json
from paperfleet.text import listing

_MODULE = "arena_bot"
_MAX_FAULT = 300


class _IllegalError(Exception):
    """The bot ran, but what it gave is no use."""


class _BotRunner:
    path = ""

    def load(self, file: BotFile) -> None:
        self.path = file.path
        sys.path.insert(0, str(Path(file.path).parent))
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = file.path
        exec(compile(file.source, file.path, "exec"), vars(module))
        self.bot_class = _find_class(module, file.class_name)

    def prepare(self, source: str) -> None:
        """Loading the solver takes seconds, which should not count against the first move."""
        if re.search("solve|load_bot|Captain|Admiral", source):
            from paperfleet.solver import warm_up

            warm_up()

    def start(self, seed: int) -> None:
        random.seed(seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)
        self.bot = _make(self.bot_class, seed)
        self.dealt = Cadet(seed).place  # for a class that is not a Bot
        self.moves: tuple[Move, ...] = ()

    def place(self, rules: Rules) -> dict[str, str]:
        answer = self.bot.place(rules) if hasattr(self.bot, "place") else self.dealt(rules)
        try:
            return fleet_to_json(as_fleet(rules, answer))
        except PaperfleetError as error:
            raise _IllegalError(f"placed illegally: {error}") from None

    def fire(self, update: View) -> list[Cell]:
        """`update` holds only the moves since the last call: whole views are slow to send."""
        self.moves += update.moves
        rounds = tuple(move for move in self.moves if isinstance(move, Round))
        answer = self.bot.fire(replace(update, moves=self.moves, rounds=rounds))
        try:
            return as_cells(answer)
        except PaperfleetError as error:
            raise _IllegalError(f"fired illegally: {error}") from None


def _make(bot_class: Any, seed: int) -> Any:
    """A bot has its seed even if its `__init__` doesn't take one, or doesn't pass it on."""
    takes_seed = "seed" in inspect.signature(bot_class).parameters
    bot = bot_class(seed=seed) if takes_seed else bot_class()
    if isinstance(bot, Bot):
        bot.seed = seed
    return bot


def _find_class(module: ModuleType, name: str | None) -> Any:
    bots = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and hasattr(value, "fire") and not inspect.isabstract(value)
    }
    own = [key for key, value in bots.items() if value.__module__ == _MODULE] or list(bots)
    if name is None and len(own) == 1:
        (name,) = own
    if name in bots:
        return bots[name]
    if not bots:
        raise _IllegalError("has no class with a fire(self, view) method.")
    problem = f"has no bot called {name}" if name else "has several bots"
    raise _IllegalError(f"{problem}. After the colon, write {listing(own, 'or')}.")


def _describe(error: BaseException, path: str) -> str:
    """The error, and the last place in the author's file that led to it."""
    if isinstance(error, _IllegalError):
        return " ".join(str(error).split())
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines, summary = [error.lineno], f"{type(error).__name__}: {error.msg}"
    else:
        summary = " ".join(traceback.format_exception_only(error)[0].split())
    place = f" at line {lines[-1]}" if lines else ""
    return f"crashed{place}: {summary[:_MAX_FAULT]}"


def _listen(pipe: IO[bytes], requests: SimpleQueue[tuple[str, object]]) -> None:
    """Runs beside the bot, so that even a bot in an endless loop ends when the arena does."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def main() -> None:
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a bot prints goes to standard error, clear of answers and of --json
    requests: SimpleQueue[tuple[str, object]] = SimpleQueue()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    runner = _BotRunner()
    answer: dict[str, object]
    while True:
        method, argument = requests.get()
        try:
            answer = {"result": getattr(runner, method)(argument)}
        except (Exception, SystemExit) as error:
            answer = {"fault": _describe(error, runner.path)}
        outgoing.write(json.dumps(answer).encode() + b"\n")
        outgoing.flush()


if __name__ == "__main__":
    try:
        main()
    except (KeyboardInterrupt, BrokenPipeError):
        os._exit(1)
