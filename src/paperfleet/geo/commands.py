"""`paperfleet geo position` and `caches`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.routing.command_line import JsonOption, in_file, print_json, read_file

if TYPE_CHECKING:
    from paperfleet.geo.cache import Cache
    from paperfleet.geo.position import Position

CACHE_FILE = "GPX, a Pocket Query zip, .loc or CSV."


def tell(notes: Iterable[str]) -> None:
    """On standard error, so that it is seen beside any output."""
    for note in notes:
        print(note, file=sys.stderr)


def typed_position(text: str) -> "Position":
    from paperfleet.geo.position_reader import read_typed

    reading = read_typed(text)
    tell(reading.notes)
    return reading.position


def load_caches(path: Path, *, children: bool = False) -> "list[Cache]":
    from paperfleet.geo.cache import notes_on
    from paperfleet.geo.files.archives import MAX_CACHE_FILE_BYTES
    from paperfleet.geo.files.reader import read_caches

    with in_file(path):
        found = read_caches(read_file(path, MAX_CACHE_FILE_BYTES), children=children)
    tell(notes_on(found))
    return found


def position(
    text: Annotated[list[str], typer.Argument(help="Degrees, minutes, seconds or UTM.")],
    as_json: JsonOption = False,
) -> None:
    """Read a typed position."""
    place = typed_position(" ".join(text))
    if as_json:
        print_json(place.as_json())
    else:
        print(f"{place}\n{place.lat:.6f}, {place.lon:.6f}")


def caches(
    file: Annotated[Path, typer.Argument(help=CACHE_FILE)], as_json: JsonOption = False
) -> None:
    """List the caches in a file, with the cells in their names."""
    found = load_caches(file)
    if as_json:
        print_json({"caches": [cache.as_json() for cache in found]})
        return
    for cache in found:
        print(f"{cache.cell or '-'!s:4} {cache.position}  {cache.label}{'  (found)' * cache.found}")
    with_cells = sum(cache.cell is not None for cache in found)
    print(f"\nCaches: {len(found)}. With a cell: {with_cells}.")
