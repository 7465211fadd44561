"""`paperfleet admin`."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.routing.command_line import (
    DatabaseOption,
    JsonOption,
    data_dir,
    database_or_default,
    print_json,
)
from paperfleet.text import excerpt, listing

if TYPE_CHECKING:
    from paperfleet.admin.inventory import Item
    from paperfleet.admin.upkeep import Upkeep

T = TypeVar("T")

_PLURALS = {"game": "games", "series": "series", "hunt": "hunts"}

app = typer.Typer(
    help="See and mend what a server holds, even while it runs.", no_args_is_help=True
)


@app.command("list")
def list_all(database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """List the games, series and hunts, with their size and last use."""
    items = _run(database, lambda upkeep: upkeep.everything())
    if as_json:
        print_json(_by_kind(items))
    else:
        _print_table(items)
        print(f"In all: {_totals(items)}.")


@app.command()
def link(
    code: Annotated[str, typer.Argument(help="The game's room code.")],
    name: Annotated[str, typer.Argument(help="The player's name.")],
    database: DatabaseOption = None,
    url: Annotated[
        str, typer.Option(envvar="PAPERFLEET_URL", help="The address that people use.")
    ] = "http://127.0.0.1:8000",
    _as_json: JsonOption = False,
) -> None:
    """Print a new link for a seat, as JSON. The old one stops, and the table is told."""
    from paperfleet.server.services import check_url

    root = check_url(url)
    code, token = _run(database, lambda upkeep: upkeep.new_link(code, name))
    print_json({"token": token, "link": f"{root}/g/{code}#{token}"})


@app.command()
def delete(
    identifier: Annotated[str, typer.Argument(metavar="ID", help="An id from the list.")],
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Delete one game, series or hunt, for good."""

    async def find_and_delete(upkeep: "Upkeep") -> list["Item"]:
        item = await upkeep.find(identifier)
        await upkeep.delete(item)
        return [item]

    _report(_run(database, find_and_delete), dry_run=False, as_json=as_json)


@app.command()
def prune(
    before: Annotated[str, typer.Option(metavar="DATE", help="Like 2026-01-31, in local time.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what would go.")] = False,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Delete the finished games and won hunts that were last used before a date."""
    moment = _read_date(before)

    async def delete_finished(upkeep: "Upkeep") -> list["Item"]:
        items = []
        async for item in upkeep.finished_before(moment):
            if not dry_run:
                await upkeep.delete(item)
            items.append(item)
        return items

    _report(_run(database, delete_finished), dry_run, as_json)


def _run(database: str | None, work: Callable[["Upkeep"], Awaitable[T]]) -> T:
    import asyncio

    from paperfleet.admin.upkeep import opened
    from paperfleet.server.store.location import Location

    location = Location.parse(database_or_default(database))

    async def run() -> T:
        async with opened(
            location, location.file.parent if location.file else data_dir()
        ) as upkeep:
            return await work(upkeep)

    return asyncio.run(run())


def _read_date(text: str) -> float:
    try:
        return datetime.fromisoformat(text.strip()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise PaperfleetError(
            "usage", f"--before takes a date like 2026-01-31, not {excerpt(text)}."
        ) from None


def _report(items: Sequence["Item"], dry_run: bool, as_json: bool) -> None:
    if as_json:
        print_json({"deleted": not dry_run, **_by_kind(items)})
        return
    _print_table(items)
    if not items:
        print("Nothing that is finished is that old.")
    elif dry_run:
        print(f"Nothing was deleted. Without --dry-run, these go: {_totals(items)}.")
    else:
        print(f"Deleted: {_totals(items)}.")


def _by_kind(items: Sequence["Item"]) -> dict[str, list[dict[str, object]]]:
    return {
        plural: [
            {
                "id": item.id,
                "name": item.name,
                "bytes": item.size,
                "last_used": _last_use(item).isoformat(timespec="seconds"),
            }
            for item in items
            if item.kind == kind
        ]
        for kind, plural in _PLURALS.items()
    }


def _print_table(items: Sequence["Item"]) -> None:
    row = "{:6}  {:16}  {:>11}  {:16}  {}".format
    if items:
        print(row("Kind", "Id", "Bytes", "Last used", "Title or players"))
    for item in items:
        name = "".join(char if char.isprintable() else " " for char in item.name)
        print(row(item.kind, item.id, f"{item.size:,}", f"{_last_use(item):%Y-%m-%d %H:%M}", name))


def _last_use(item: "Item") -> datetime:
    return datetime.fromtimestamp(item.used_at).astimezone()


def _totals(items: Sequence["Item"]) -> str:
    found = [
        f"{count:,} {kind if count == 1 else plural}"
        for kind, plural in _PLURALS.items()
        if (count := sum(item.kind == kind for item in items))
    ]
    return f"{listing(found)}, {sum(item.size for item in items):,} bytes" if found else "nothing"
