"""Reading a record for the commands that go on to solve it."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from paperfleet.errors import ImpossibleReportsError
from paperfleet.notation.reader import MAX_RECORD_BYTES, Record, read_record
from paperfleet.routing.command_line import read_file

if TYPE_CHECKING:
    from paperfleet.solver.analysis import Analysis


def spinner(text: str) -> AbstractContextManager[object]:
    """For a terminal only. House rules can take seconds, and more when they first compile."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(text, spinner="line")


def read_and_analyse(path: Path) -> tuple[Record, "dict[str, Analysis]"]:
    """The record, and an analysis of each fleet that it doesn't give."""
    data = read_file(path, MAX_RECORD_BYTES)
    try:
        record = read_record(data)
    except ImpossibleReportsError as error:
        # The reader only counts hits. An earlier report may already have fitted no fleet.
        _analyse(read_record(data, before_round=error.round_number))
        raise
    return record, _analyse(record)


def _analyse(record: Record) -> "dict[str, Analysis]":
    from paperfleet.solver.odds import analyse_all

    view = record.game.public
    try:
        with spinner("Counting layouts"):
            return analyse_all(view, (p for p in view.players if p not in record.game.fleets))
    except ImpossibleReportsError as error:
        error.line = record.lines.get((error.round_number, error.player))
        raise
