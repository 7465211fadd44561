"""One interface to built-in bots and authors' bots: they place, fire, or commit a fault."""

import json
import pickle
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from paperfleet.arena.bot_output import as_cells, as_fleet
from paperfleet.arena.entrants import BotFile, Entrant, Program, Unreadable
from paperfleet.arena.faults import JAVA_DID_NOT_COMPILE, BotFaultError, OutOfTimeError
from paperfleet.arena.messages import Messages, Opening
from paperfleet.arena.processes.launching import Confinement
from paperfleet.arena.processes.process import BotProcess
from paperfleet.bots import load_bot
from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.view import View
from paperfleet.text import excerpt

ARENA_START_SECONDS, LEAGUE_START_SECONDS = 60, 15
MAX_MOVE_SECONDS = 86_400
_MAX_COMPILE_SECONDS = 600

_File = TypeVar("_File", BotFile, Program)


@dataclass(frozen=True, slots=True)
class Limits:
    move_seconds: float
    confinement: Confinement | None = None

    def __post_init__(self) -> None:
        if not 0 < self.move_seconds <= MAX_MOVE_SECONDS:
            raise PaperfleetError("usage", "The time for a move is above zero and at most a day.")

    @property
    def start_seconds(self) -> float:
        usual = LEAGUE_START_SECONDS if self.confinement else ARENA_START_SECONDS
        return max(usual, self.move_seconds)


class Player(ABC):
    """Any method but `end` and `close` may raise BotFaultError."""

    @abstractmethod
    def start(self, opening: Opening) -> Fleet | None:
        """Begin a game. None asks for a fleet to be dealt."""

    @abstractmethod
    def fire(self, view: View) -> list[Cell]: ...

    def inspect(self) -> None:  # noqa: B027
        """Just before a game ends."""

    def end(self, winners: Sequence[str]) -> None:  # noqa: B027
        """Just after."""

    def close(self) -> None:  # noqa: B027
        """Free what it holds. It may be started again."""


class BuiltInPlayer(Player):
    def __init__(self, name: str) -> None:
        self._name = name
        if name != "cadet":
            from paperfleet.solver import warm_up

            warm_up()

    def start(self, opening: Opening) -> Fleet | None:
        self._bot = load_bot(self._name, opening.seed)
        return self._bot.place(opening.rules) if opening.placing else None

    def fire(self, view: View) -> list[Cell]:
        return self._bot.fire(view)


class AbsentPlayer(Player):
    def __init__(self, file: Unreadable) -> None:
        self._words = f"wasn't entered. {file.reason}"

    def start(self, opening: Opening) -> Fleet | None:
        raise BotFaultError(self._words)

    def fire(self, view: View) -> list[Cell]:
        raise BotFaultError(self._words)


class ProcessPlayer(Player, Generic[_File]):
    """An author's bot, in a process that is kept between games and started anew when needed."""

    def __init__(self, file: _File, limits: Limits) -> None:
        self._file: _File = file
        self.limits = limits
        self._process: BotProcess | None = None
        self._cannot_start: str | None = None  # so that its every game doesn't wait to find out
        self.printed = b""  # the last that it printed, as of `close`

    def inspect(self) -> None:
        try:
            if self._process:
                self._process.inspect()
        except BotFaultError:
            self.close()
            raise

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()
            self.printed = process.printed

    def _launch(self) -> BotProcess:
        if self._cannot_start:
            raise BotFaultError(self._cannot_start)
        self._process = BotProcess(self._file, self.limits.confinement)
        return self._process

    def _ask(self, message: bytes, seconds: float, task: str) -> tuple[dict[str, Any], str]:
        """The answer, and its line. It is only ever read as JSON, as a bot is not trusted."""
        assert self._process
        try:
            line = self._process.ask(message, seconds, task).decode(errors="replace")
            with suppress(ValueError, RecursionError):
                if isinstance(answer := json.loads(line.removeprefix("\ufeff")), dict):
                    return answer, line
            raise BotFaultError(
                f"answered {excerpt(line, 60)}, which is not a JSON object. "
                "Print anything else to standard error."
            )
        except BotFaultError:
            self.close()
            raise


class PythonPlayer(ProcessPlayer[BotFile]):
    """A class, which `bot_process` runs."""

    def load(self, prepare: bool = True) -> None:
        process = self._launch()
        try:
            self._call("prepare", self._file.source if prepare else "", _MAX_COMPILE_SECONDS)
            self._call("load", replace(self._file, path=process.file), self.limits.start_seconds)
        except BotFaultError as fault:
            self.close()
            self._cannot_start = str(fault)
            raise

    def start(self, opening: Opening) -> Fleet | None:
        if self._process is None:
            self.load()
        self._moves_sent = 0
        self._call("start", opening.seed, self.limits.move_seconds)
        if not opening.placing:
            return None
        with _legally("placed"):
            ships = self._call("place", opening.rules, self.limits.move_seconds)
            return as_fleet(opening.rules, ships)

    def fire(self, view: View) -> list[Cell]:
        update = replace(view, moves=view.moves[self._moves_sent :], rounds=())
        self._moves_sent = len(view.moves)
        with _legally("fired"):
            return as_cells(self._call("fire", update, self.limits.move_seconds))

    def _call(self, method: str, argument: object, seconds: float) -> object:
        answer, _line = self._ask(pickle.dumps((method, argument)), seconds, method)
        if fault := answer.get("fault"):
            with suppress(BotFaultError):  # what it holds must not cost it the next game too
                self.inspect()
            raise BotFaultError(str(fault))
        return answer.get("result")


class ProgramPlayer(ProcessPlayer[Program]):
    """A program that speaks JSON lines."""

    last_message = b""

    def start(self, opening: Opening) -> Fleet | None:
        self._messages = Messages(opening)
        ships = self._ships(self._messages.game())
        if ships == "random" or not opening.placing:
            return None
        with _legally("placed"):
            return as_fleet(opening.rules, ships)

    def _ships(self, message: bytes) -> object:
        if self._process:
            try:
                return self._get("ships", message, self.limits.move_seconds, "place")
            except OutOfTimeError:
                raise
            except BotFaultError:
                pass  # it may have been written to play one game and exit, so it gets a new start
        self._launch()
        try:
            return self._get("ships", message, self.limits.start_seconds, "start and answer")
        except OutOfTimeError as fault:
            self._cannot_start = f"{fault} Does it end each line, and flush it?"
            raise BotFaultError(self._cannot_start) from None
        except BotFaultError as fault:
            if JAVA_DID_NOT_COMPILE.encode() in self.printed:
                self._cannot_start = str(fault)
            raise

    def fire(self, view: View) -> list[Cell]:
        shots = self._get("shots", self._messages.turn(view), self.limits.move_seconds, "fire")
        with _legally("fired"):
            return as_cells(shots)

    def end(self, winners: Sequence[str]) -> None:
        try:
            if self._process:
                message = self._messages.end(winners)
                self._process.ask(message, self.limits.move_seconds, "read", answered=False)
        except BotFaultError:
            self.close()

    def _get(self, key: str, message: bytes, seconds: float, task: str) -> object:
        self.last_message = message
        answer, line = self._ask(message, seconds, task)
        if key not in answer:
            self.close()  # its answers are out of step with the messages
            raise BotFaultError(f'answered {excerpt(line, 60)}, which has no "{key}".')
        return answer[key]


@contextmanager
def _legally(did: str) -> Iterator[None]:
    try:
        yield
    except PaperfleetError as error:
        raise BotFaultError(f"{did} illegally: {error}") from None


def make_player(entrant: Entrant, limits: Limits) -> Player:
    bot = entrant.bot
    if isinstance(bot, BotFile):
        return PythonPlayer(bot, limits)
    if isinstance(bot, Program):
        return ProgramPlayer(bot, limits)
    return AbsentPlayer(bot) if isinstance(bot, Unreadable) else BuiltInPlayer(bot)


def check_loads(entrant: Entrant) -> None:
    """Refuse a class that would lose every game of a match, before any is played."""
    if not isinstance(entrant.bot, BotFile):
        return
    player = PythonPlayer(entrant.bot, Limits(ARENA_START_SECONDS))
    try:
        player.load(prepare=False)
    except BotFaultError as fault:
        raise PaperfleetError("bad_bot", f"{Path(entrant.bot.path).name} {fault}") from None
    finally:
        player.close()
