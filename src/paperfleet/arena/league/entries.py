"""Gathering a league's entrants from files, folders and built-in names."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from paperfleet.arena.entrants import (
    Entrant,
    Unreadable,
    is_bot_file,
    name_of,
    named_apart,
    read_entrant,
)
from paperfleet.bots import BUILT_IN_BOTS
from paperfleet.errors import PaperfleetError
from paperfleet.text import fold

MAX_ENTRANTS = 1000


class Entries(NamedTuple):
    entrants: tuple[Entrant, ...]  # in an order that doesn't depend on the given one
    left_out: list[Path]
    renamed: list[tuple[Path, str]]  # files whose names were taken, and the names that they got


def gather(specs: Sequence[str]) -> Entries:
    named: list[Entrant] = []
    files: dict[Path, None] = {}
    left_out: list[Path] = []
    for spec in specs:
        path = Path(spec)
        if fold(spec) in BUILT_IN_BOTS or not path.exists():  # or a class in a file, or a slip
            named.append(read_entrant(spec))
        elif path.is_dir():
            inside = [file for file in sorted(path.iterdir()) if not file.name.startswith(".")]
            bots = {
                file.absolute(): None for file in inside if file.is_file() and is_bot_file(file)
            }
            if not bots:
                raise PaperfleetError(
                    "unknown_bot", f"{path} has no .py, .js or .java file, and no executable."
                )
            files |= bots
            left_out += [file for file in inside if file.absolute() not in bots]
        else:
            files[path.absolute()] = None
    if len(named) + len(files) > MAX_ENTRANTS:
        raise PaperfleetError("too_large", f"A league has at most {MAX_ENTRANTS:,} entrants.")
    wanted = [*named, *map(_read, sorted(files))]
    entrants = named_apart(wanted)
    renamed = [
        (Path(entrant.bot.path), entrant.name)
        for before, entrant in zip(wanted, entrants, strict=True)
        if entrant.name != before.name and not isinstance(entrant.bot, str)
    ]
    return Entries(tuple(sorted(entrants, key=lambda each: fold(each.name))), left_out, renamed)


def _read(path: Path) -> Entrant:
    try:
        return read_entrant(str(path))
    except PaperfleetError as error:
        if error.code == "unknown_bot":
            raise
        reason = str(error).replace(str(path), path.name)
        return Entrant(name_of(path), Unreadable(str(path), reason))
