"""Who plays in the arena: built-in bots, and classes and programs in their authors' files."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from paperfleet.bots import BUILT_IN_BOTS
from paperfleet.errors import PaperfleetError
from paperfleet.game.names import MAX_NAME, check_name, is_printable, is_visible
from paperfleet.text import decode, excerpt, fold, listing

MAX_SOURCE_BYTES = 10_000_000
MAX_EXECUTABLE_BYTES = 50_000_000
_SOURCE_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".java")
# A script, and the programs of Linux, Windows and macOS.
_EXECUTABLE_STARTS = (b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe")


@dataclass(frozen=True, slots=True)
class BotFile:
    """An author's bot. It carries its source, as a cluster's machines don't have the file."""

    path: str
    source: str
    class_name: str | None  # None for the only bot in the file

    @property
    def content(self) -> bytes:
        return self.source.encode()


@dataclass(frozen=True, slots=True)
class Program:
    """An author's bot that speaks JSON lines, in any language."""

    path: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Unreadable:
    """One file among many, which forfeits its games rather than stop the others'."""

    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    bot: str | BotFile | Program | Unreadable  # a built-in bot's name, or a file


def read_entrants(specs: Sequence[str]) -> tuple[Entrant, ...]:
    """Read "captain", "mybot.py:MyBot" or a file's path."""
    return named_apart([read_entrant(spec) for spec in specs])


def named_apart(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """A name that repeats gets a number."""
    names = distinct_names([entrant.name for entrant in entrants])
    return tuple(replace(entrant, name=name) for entrant, name in zip(entrants, names, strict=True))


def distinct_names(wanted: Sequence[str]) -> list[str]:
    names: list[str] = []
    for stem in wanted:
        name, number = stem, 1
        while fold(name) in map(fold, names):
            number += 1
            name = f"{stem[: MAX_NAME - 3]} {number}"
        names.append(check_name(name))
    return names


def read_entrant(spec: str) -> Entrant:
    if fold(spec) in BUILT_IN_BOTS:
        return Entrant(fold(spec), fold(spec))
    file, _, class_name = spec.rpartition(":")
    if file.endswith(".py"):
        return Entrant(class_name[:MAX_NAME] or name_of(Path(file)), _read(Path(file), class_name))
    if is_bot_file(path := Path(spec)):
        return Entrant(name_of(path), _read(path))
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise PaperfleetError(
            "unknown_bot",
            f"{path} is not a bot's file. Its name must end in .py, .js or .java, unless it is a "
            "compiled program, or a script with a first line like #!/bin/sh.",
        )
    raise PaperfleetError(
        "unknown_bot",
        f"There is no bot called {excerpt(spec, 80)}. Choose {listing(BUILT_IN_BOTS, 'or')}, "
        "or name a .py, .js or .java file, an executable, or a class, like mybot.py:MyBot.",
    )


def is_bot_file(path: Path) -> bool:
    """An executable is known by its start, as a zip or a memory stick loses its permissions."""
    if path.suffix.lower() in _SOURCE_SUFFIXES:
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4).startswith(_EXECUTABLE_STARTS)
    return False


def name_of(path: Path) -> str:
    name = "".join(char if is_printable(char) else "?" for char in path.stem)[:MAX_NAME].strip()
    return name if any(map(is_visible, name)) else "bot"


def _read(path: Path, class_name: str = "") -> BotFile | Program:
    is_source = path.suffix.lower() in _SOURCE_SUFFIXES
    from paperfleet.routing.command_line import read_file  # late: a bot's process needs no Typer

    data = read_file(path, MAX_SOURCE_BYTES if is_source else MAX_EXECUTABLE_BYTES)
    if not is_source:
        if data.startswith(b"#!") and b"\0" not in data:  # a script that was saved on Windows
            data = data.replace(b"\r\n", b"\n")
        return Program(str(path.absolute()), data)
    source = decode(data)
    if path.suffix.lower() == ".py" and (class_name or not _speaks_json_lines(source)):
        return BotFile(str(path.absolute()), source, class_name or None)
    return Program(str(path.absolute()), source.encode())


def _speaks_json_lines(python: str) -> bool:
    """It reads its own input and names a key of the messages. A class may do either one."""
    reads_input = re.search(r"(sys\.|/dev/|import .*\b)stdin\b|\binput\(|\bopen\(0", python)
    names_a_key = re.search(r"""["'](type|uncalled|shots)\\?["']""", python)
    has_subclass = re.search(r"^class \w+\(.*(Bot|Cadet|Captain|Admiral)\b", python, re.MULTILINE)
    return bool(reads_input and names_a_key and not (has_subclass and "paperfleet" in python))
