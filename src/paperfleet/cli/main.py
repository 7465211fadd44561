"""The `paperfleet` command."""

import io
import json
import os
import sys
from collections.abc import Callable
from typing import Annotated, NoReturn

import typer

from paperfleet.admin.commands import upkeep
from paperfleet.admin.commands.backup import backup
from paperfleet.admin.commands.move import move
from paperfleet.arena.commands import arena
from paperfleet.arena.league.commands import check_bot, league
from paperfleet.cli import geo
from paperfleet.cli.serve import serve
from paperfleet.coach.commands.review import review
from paperfleet.coach.commands.solve import solve
from paperfleet.companion.commands import replay, seal, sheet
from paperfleet.errors import PaperfleetError
from paperfleet.mail import commands as mail
from paperfleet.puzzles.commands import puzzle
from paperfleet.site.commands import site
from paperfleet.terminal.commands import play

app = typer.Typer(
    help="Play, host and study Battleship: Paper, Classic and Geocaching.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Play": (serve, site, play),
    "On paper": (sheet, seal, replay),
    "Study": (puzzle, solve, review, arena, league, check_bot),
    "Keep a server": (backup, move),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(geo.app, name="geo", rich_help_panel="Geocaching")
app.add_typer(upkeep.app, name="admin", rich_help_panel="Keep a server")
app.add_typer(mail.app, name="mail", rich_help_panel="Keep a server")


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib.metadata import version as version_of

        print(f"paperfleet {version_of('paperfleet')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    _keep_names_whole()
    try:
        status = app(prog_name="paperfleet", standalone_mode=False)
    except PaperfleetError as error:
        _fail(error, 1)
    except typer.Abort:
        sys.exit(130)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(PaperfleetError("system_error", f"{place}{error.strerror or error}."), 1)
    except Exception as error:
        if not hasattr(error, "format_message"):  # Typer doesn't export its usage errors
            raise
        if not (message := error.format_message().strip()):
            sys.exit(0)
        ended = message if message.endswith((".", "?", ")")) else f"{message}."
        _fail(PaperfleetError("usage", f"{ended} See --help."), 2)
    sys.exit(status if isinstance(status, int) else 0)


def _keep_names_whole() -> None:
    """A record sent to a file is UTF-8 in any locale, and no name crashes an ASCII terminal."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")


def _fail(error: PaperfleetError, status: int) -> NoReturn:
    print(error, file=sys.stderr)
    if "--json" in sys.argv:
        print(json.dumps(error.as_json()))
    sys.exit(status)
