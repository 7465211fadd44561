"""`paperfleet solve`."""

from collections.abc import Collection, Mapping
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.coach.commands.records import read_and_analyse
from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.names import find_player
from paperfleet.game.view import View
from paperfleet.notation.cells import write_shots
from paperfleet.routing.command_line import JsonOption, image_format_of, print_json, write_file

if TYPE_CHECKING:
    from paperfleet.solver import Odds
    from paperfleet.solver.analysis import Analysis

_NOTES = "A player's notes or a game record, or - for standard input."
_ME = "Solve for this player's opponents, ignoring their fleets if those are given."
_IMAGE = "Also draw the heat maps in this .png, .svg or .pdf file."
_COLD, _HOT = (255, 253, 246), (232, 144, 42)


def solve(
    notes: Annotated[Path, typer.Argument(help=_NOTES)],
    me: Annotated[str | None, typer.Option(help=_ME)] = None,
    image: Annotated[Path | None, typer.Option(help=_IMAGE)] = None,
    as_json: JsonOption = False,
) -> None:
    """Work out where the unknown fleets may be: a heat map for each, and a salvo to fire."""
    from paperfleet.solver.analysis import analyse
    from paperfleet.solver.odds import odds_from

    image_format = image and image_format_of(image)
    record, analysed = read_and_analyse(notes)
    game = record.game
    if me is None:
        view = game.view(next(iter(game.fleets)) if len(game.fleets) == 1 else None)
        targets = [player for player in view.standing if player in analysed]
    else:
        view = game.view(find_player(me, game.public.players))
        targets = list(view.opponents)
    analyses = {player: analysed.get(player) or analyse(view, player) for player in targets}
    odds = {player: odds_from(analysis, player) for player, analysis in analyses.items()}
    called = {p: {cell for r, _ in view.evidence(p) for cell in r.shots} for p in targets}
    if image and image_format:
        from paperfleet.coach.images import heat_map_image

        if not odds:
            raise PaperfleetError("usage", _nothing_to_solve(view))
        write_file(image, heat_map_image(view.rules.grid, odds, called, image_format))
    if as_json:
        print_json({"players": {player: _odds_to_json(theirs) for player, theirs in odds.items()}})
    elif odds:
        _print_heat_maps(view.rules.grid, odds, called)
        _print_hint(view, analyses)
    else:
        print(_nothing_to_solve(view))


def _odds_to_json(odds: "Odds") -> dict[str, object]:
    return {"layouts": odds.layouts, "exact": odds.exact, "cells": odds.cells}


def _nothing_to_solve(view: View) -> str:
    if view.finished:
        return "There is nothing to solve: the game is over. Try paperfleet review."
    return "There is nothing to solve: every fleet is given. Add --me NAME for one player's view."


def _print_heat_maps(
    grid: Grid, odds: "Mapping[str, Odds]", called: Mapping[str, Collection[Cell]]
) -> None:
    from rich.console import Console
    from rich.text import Text

    from paperfleet.coach.heat_maps import CALLED_KEY, describe, highest_share, label_for

    console = Console(soft_wrap=True)
    width = 4 if 2 + 4 * grid.cols <= console.width else 3
    for player, theirs in odds.items():
        console.print(Text.assemble((player, "bold"), f": {describe(theirs)}"))
        console.print(Text("  " + "".join(_boxed(str(n + 1), width) for n in range(grid.cols))))
        rows = [Text(f"{letter} ") for letter in ascii_uppercase[: grid.rows]]
        most = highest_share(grid, theirs, called[player])
        for cell in grid:
            is_called = cell in called[player]
            shade = "" if is_called else _shade(theirs.cells[str(cell)] / most)
            rows[cell.row].append(_boxed(label_for(theirs, cell, is_called), width), shade)
        console.print(*rows, "", sep="\n")
    print("The numbers are the chance of a ship, in per cent.")
    if any(called.values()):
        print(CALLED_KEY)


def _boxed(label: str, width: int) -> str:
    return label.rjust(3).ljust(width)


def _shade(warmth: float) -> str:
    mixed = (round(cold + (hot - cold) * warmth) for cold, hot in zip(_COLD, _HOT, strict=True))
    return f"#1b2f5e on #{bytes(mixed).hex()}"


def _print_hint(view: View, analyses: "Mapping[str, Analysis]") -> None:
    from paperfleet.bots.seat import Seat
    from paperfleet.coach.chances import Chances
    from paperfleet.coach.hints import hint_from

    if view.me in view.standing and not view.finished:
        hint = hint_from(Chances.of(Seat.of(view), analyses))
        print(f"\nA salvo for {view.me}: {write_shots(hint.salvo)}", end=" ")
        print(f"({hint.expected:.2f} hits to be expected)\n{hint.reason}")
