"""`paperfleet move`."""

from typing import Annotated

import typer

from paperfleet.routing.command_line import (
    DatabaseOption,
    JsonOption,
    database_or_default,
    print_json,
)
from paperfleet.text import count_of


def move(
    target: Annotated[
        str, typer.Argument(help="An empty database, like postgresql://user@host:port/name.")
    ],
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy everything to another database, as from SQLite to PostgreSQL. Stop the server first."""
    from paperfleet.server.store import copying
    from paperfleet.server.store.location import Location

    source, destination = Location.parse(database_or_default(database)), Location.parse(target)
    games = copying.move(source, destination)
    if as_json:
        print_json({"database": str(destination), "games": games})
    else:
        print(f"Copied {count_of(games, 'game')}, and all else, to {destination}.")
        print(f"Serve it with --database. {source} is as it was.")
