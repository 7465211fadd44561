"""Loading and saving the series that a command names."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from paperfleet.geo.series.folder import SERIES_FILE, keep_copy, series_path, write_folder
from paperfleet.routing.command_line import in_file, read_file, write_file

if TYPE_CHECKING:
    from paperfleet.geo.series.model import Series

_COPY_OF_HOSTED = (
    "Note: this is a copy of a series that is online, and may be out of date. A change made here "
    "reaches hunters only once you open this series.json on that server's /series page."
)
_EARLIER_COPY = "Note: this is an earlier copy of the series. Its cards may be out of date."


def load_series(given: Path) -> "Series":
    from paperfleet.geo.series.series_file import MAX_SERIES_BYTES, read_series

    path = series_path(given)
    with in_file(path):
        series = read_series(read_file(path, MAX_SERIES_BYTES))
    if series.links:
        print(_COPY_OF_HOSTED, file=sys.stderr)
    elif path.parent.name == "earlier":
        print(_EARLIER_COPY, file=sys.stderr)
    return series


def save_change(series: "Series", given: Path) -> str:
    """Save a changed series where it came from, and say what was written."""
    from paperfleet.geo.series.series_file import write_series

    path = series_path(given).resolve()
    if path.parts[-2:] == SERIES_FILE.parts:
        write_folder(series, path.parents[1])
        return "The files in private/ and public/ are up to date."
    data = write_series(series).encode()
    keep_copy(path, data)
    write_file(path, data)
    return f"For its other files: paperfleet geo files {given} --out FOLDER"
