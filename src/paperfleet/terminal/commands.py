"""`paperfleet play`."""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from paperfleet.game.names import check_name
from paperfleet.routing.command_line import (
    GridOption,
    RulesOption,
    check_writable,
    load_rules,
    write_file,
)

_BOTS = (
    "Your opponents: cadet (the default), captain, admiral or fleet-admiral. "
    "Paper Battleship takes up to 11."
)


def play(
    bots: Annotated[list[str] | None, typer.Argument(help=_BOTS, show_default=False)] = None,
    rules: RulesOption = "paper",
    grid: GridOption = None,
    name: Annotated[str, typer.Option(help="Your name in the game.")] = "Player",
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same game.")] = None,
    save: Annotated[Path | None, typer.Option(help="Write the game's record to this file.")] = None,
) -> None:
    """Play against bots, here in the terminal."""
    from paperfleet.terminal.session import Session

    if save:
        check_writable(save)
    session = Session(load_rules(rules, grid), check_name(name), bots or ["cadet"], Random(seed))
    session.run()
    if save and (record := session.record()):
        write_file(save, record.encode())
        print(f"The record is saved. To go over it: paperfleet review {save}")
