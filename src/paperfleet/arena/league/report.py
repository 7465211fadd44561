"""What `paperfleet league` prints, while it runs and at the end."""

from collections.abc import Iterable, Iterator, Sequence
from math import floor

from rich import box
from rich.console import Console
from rich.table import Table

from paperfleet.arena.league.games import FinishedGame
from paperfleet.arena.league.standings import Standing
from paperfleet.arena.report import progress_bar


def with_progress(running: Iterable[FinishedGame], games: int) -> Iterator[FinishedGame]:
    """With the time left, and each bot's first fault as it happens."""
    at_fault: set[str] = set()
    with progress_bar() as progress:
        for game in progress.track(running, games, description="Playing"):
            yield game
            for fault in game.outcome.faults:
                if fault.bot not in at_fault:
                    at_fault.add(fault.bot)
                    progress.console.print(str(fault))


def print_standings(title: str, table: Sequence[Standing]) -> None:
    shown = Table(box=box.SIMPLE_HEAD)
    shown.add_column("", justify="right")
    shown.add_column("Bot", overflow="fold")
    for heading in ("Rating", "95% interval", "Games", "Won", "Tied", "Faults"):
        shown.add_column(heading, justify="right", no_wrap=True)
    for row in table:
        counts = (f"{count:,}" for count in (row.games, row.wins, row.ties, row.faults))
        rating, low, high = (floor(x + 0.5) for x in (row.rating, *row.interval))  # as on the page
        shown.add_row(str(row.rank), row.name, str(rating), f"{low} to {high}", *counts)
    Console(markup=False, emoji=False, highlight=False).print(title, shown, sep="\n")
