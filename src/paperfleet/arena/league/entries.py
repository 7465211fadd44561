"""Gathering a league's entrants from files, folders and built-in names."""

from collections.abc import Sequence
from pathlib import Path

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


def gather(specs: Sequence[str]) -> tuple[tuple[Entrant, ...], list[Path]]:
    """The entrants, in an order that doesn't depend on the given one, and what was left out."""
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
    entrants = named_apart([*named, *map(_read, sorted(files))])
    return tuple(sorted(entrants, key=lambda entrant: fold(entrant.name))), left_out


def _read(path: Path) -> Entrant:
    try:
        return read_entrant(str(path))
    except PaperfleetError as error:
        if error.code == "unknown_bot":
            raise
        reason = str(error).replace(str(path), path.name)
        return Entrant(name_of(path), Unreadable(str(path), reason))
