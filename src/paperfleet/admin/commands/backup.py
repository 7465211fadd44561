"""`paperfleet backup`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.routing.command_line import (
    DatabaseOption,
    JsonOption,
    database_or_default,
    print_json,
)
from paperfleet.text import count_of


def backup(
    out: Annotated[Path, typer.Argument(help="The file to write.")],
    database: DatabaseOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Copy the whole database to one SQLite file. The server can keep running."""
    from paperfleet.server.store.copying import back_up
    from paperfleet.server.store.location import Location

    if out.is_dir():
        raise PaperfleetError("usage", f"{out} is a folder. Name a file, like {out / 'backup.db'}.")
    if out.exists() and not (force and out.is_file()):
        raise PaperfleetError("exists", f"{out} already exists. Add --force to replace it.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the draft is removed
    games = back_up(Location.parse(database_or_default(database)), out)
    if as_json:
        print_json({"file": str(out), "games": games})
    else:
        print(f"Backed up {count_of(games, 'game')}, and all else, to {out}.")
        print("To restore it, serve a copy of that file with --database.")
