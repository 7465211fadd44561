"""`paperfleet arena`."""

from pathlib import Path
from typing import Annotated

import typer

from paperfleet.routing.command_line import (
    GridOption,
    JsonOption,
    check_writable,
    image_format_of,
    load_rules,
    print_json,
    write_file,
)

MAX_JOBS = 1024

_BOTS = "cadet, captain, admiral, fleet-admiral, or your own, like mybot.py:MyBot or mybot.js."
_RULES = "paper, classic, salvo, or a TOML file. By default paper, or classic for one bot."
_FLEETS = "Deal the fleets: random, edges, touching, or as a built-in bot places them."
_DASK = 'Run on the Dask scheduler at this address, or on a "local" cluster.'

JobsOption = Annotated[
    int | None, typer.Option(min=1, max=MAX_JOBS, help="Processes. By default, one a core.")
]
DaskOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help=_DASK)]


def arena(
    bots: Annotated[list[str], typer.Argument(help=_BOTS, show_default=False)],
    games: Annotated[int, typer.Option(help="How many games to play.")] = 200,
    rules: Annotated[str | None, typer.Option(help=_RULES)] = None,
    grid: GridOption = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    fleets: Annotated[str | None, typer.Option(help=_FLEETS)] = None,
    move_seconds: Annotated[float, typer.Option(help="A bot that takes longer loses.")] = 5,
    jobs: JobsOption = None,
    dask: DaskOption = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the result: PNG, SVG or PDF.")] = None,
    record: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Play only game N, and print its record.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Match bots against each other for win rates, or count the shots that one bot needs."""
    from paperfleet.arena import report
    from paperfleet.arena.entrants import read_entrants
    from paperfleet.arena.match import Match, record_of
    from paperfleet.arena.parallel import run_on_cores, run_on_dask
    from paperfleet.arena.players import check_loads

    game = load_rules(rules or ("classic" if len(bots) == 1 else "paper"), grid)
    match = Match(game, read_entrants(bots), games, seed, fleets, move_seconds)
    if plot:
        image_format_of(plot)
        check_writable(plot)
    for entrant in match.entrants:
        check_loads(entrant)
    if record:
        _print_record(record, record_of(match, record), as_json)
        return
    running = run_on_dask(match, dask, jobs) if dask else run_on_cores(match, jobs)
    results = report.collect_results(match, running)
    if plot:
        from paperfleet.arena.plot import plot_match

        write_file(plot, plot_match(match, results, report.title(match), image_format_of(plot)))
    if as_json:
        print_json(report.match_to_json(match, results))
    else:
        report.print_match(match, results)


def _print_record(number: int, text: str, as_json: bool) -> None:
    if as_json:
        print_json({"game": number, "record": text})
    else:
        print(text, end="")
