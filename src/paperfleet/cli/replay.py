"""`paperfleet replay`."""

from pathlib import Path
from typing import Annotated

import typer

from paperfleet.cli.common import JsonOption, print_json, read_file
from paperfleet.game.engine import outcome
from paperfleet.game.view import Resignation, Round, View
from paperfleet.notation.cells import write_shots
from paperfleet.notation.reader import MAX_RECORD_BYTES, read_record
from paperfleet.notation.spoken import write_report
from paperfleet.notation.summary import game_to_json
from paperfleet.text import count_of, listing


def replay(
    record: Annotated[Path, typer.Argument(help="A game record, or - for standard input.")],
    as_json: JsonOption = False,
) -> None:
    """Referee a game record: check every move and report, and say how the game stands."""
    view = read_record(read_file(record, MAX_RECORD_BYTES)).game.public
    if as_json:
        print_json(game_to_json(view))
        return
    print(f"{view.rules.title}, {view.rules.grid}: {listing(view.players)}\n")
    for move in view.moves:
        if isinstance(move, Round):
            print(*describe_round(move), sep="\n")
        elif isinstance(move, Resignation):
            print(f"{move.player} resigns.")
    print(f"\n{describe_state(view)}")


def describe_round(played: Round) -> list[str]:
    lines = [f"Round {played.number}, {played.player}: {write_shots(played.shots)}"]
    for player, report in played.reports.items():
        sunk = f" Sunk: {listing(report.sunk)}." if report.sunk and report.hits else ""
        lines.append(f"  {player}: {write_report(report)}.{sunk}")
    return lines


def describe_state(view: View) -> str:
    if view.finished:
        return f"{outcome(view)}."
    return f"It is {view.turn}'s turn, with {count_of(view.allowance or 0, 'shot')}."
