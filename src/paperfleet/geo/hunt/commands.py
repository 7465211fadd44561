"""`paperfleet geo hunt`, `finds` and `outing`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.geo.commands import load_caches, tell
from paperfleet.geo.titles import series_title, target_title
from paperfleet.i18n import _, call_in_language, in_language
from paperfleet.routing.command_line import (
    JsonOption,
    LanguageOption,
    in_file,
    print_json,
    read_file,
    write_file,
)
from paperfleet.routing.languages import read_language
from paperfleet.text import count_of, listing, percent

if TYPE_CHECKING:
    from paperfleet.game.rules import Rules
    from paperfleet.geo.cache import Cache
    from paperfleet.geo.hunt.entries import Hunt
    from paperfleet.geo.hunt.odds import Odds
    from paperfleet.geo.hunt.status import Status, Target

_NEXT_PRINTED = 5
_CACHES_HELP = "The series' caches: GPX, a Pocket Query zip, .loc or CSV."


def hunt(
    log: Annotated[Path, typer.Argument(help='Lines like "C6: miss", or - for standard input.')],
    gpx: Annotated[
        Path | None, typer.Option(help="Save the positions that are complete, as waypoints.")
    ] = None,
    as_json: JsonOption = False,
    language: LanguageOption = None,
) -> None:
    """Put a hunter's cards together, and say which cache to try next."""
    from paperfleet.geo.files.gpx import write_waypoints
    from paperfleet.geo.hunt.report import hunt_to_json, unused_words, warnings

    language = read_language(language)
    status, odds = _status_and_odds(_read_log(log), log)
    targets = [*status.ships.values(), *([status.final] if status.hunt.has_final else [])]
    for target in targets:
        if notes := unused_words(target):
            read = target.position or target.assembly.progress or "no position yet"
            tell([" ".join([f"The {target.name}'s cards give {read}.", *notes])])
    if gpx:
        solved = {target.name: target.position for target in targets if target.position}
        if not solved:
            raise PaperfleetError("incomplete", "No position is complete yet, so none was saved.")
        with in_language(language):
            named = {target_title(name): position for name, position in solved.items()}
            waypoints = write_waypoints(status.hunt.title or series_title(), named)
        _save(gpx, waypoints, log)
    if as_json:
        print_json(hunt_to_json(status, odds))
        return
    width = max(len(target.name) for target in targets)
    print(*_grid(status), "", sep="\n")
    for target in targets:
        print(f"{target.name:{width}}  {_progress(target, target is status.final)}".rstrip())
    print("", *(message for _code, message in warnings(status, odds)), sep="\n")
    print(_advice(status, odds))


def finds(
    file: Annotated[Path, typer.Argument(help="Field notes, or a GPX with your finds marked.")],
    log: Annotated[Path, typer.Option(help="The log to add them to. It is made if need be.")],
    caches: Annotated[Path | None, typer.Option(help=_CACHES_HELP)] = None,
    as_json: JsonOption = False,
) -> None:
    """Add finds to a hunter's log. At a terminal, ask what each cache held."""
    from paperfleet.geo.hunt.actions import new_finds
    from paperfleet.geo.hunt.entries import Hunt
    from paperfleet.geo.hunt.finds import read_finds
    from paperfleet.geo.hunt.log import add_to_log
    from paperfleet.geo.hunt.prompts import ask_about

    so_far = _read_log(log) if log.exists() and log.stat().st_size else Hunt()
    series = _read_series(caches, so_far.rules) if caches else []
    with in_file(file):
        found = read_finds(read_file(file), so_far.rules, series)
    new = new_finds(so_far, found)
    asks = sys.stdin.isatty() and not as_json
    for entry in new:  # saved one by one, so that Ctrl+C loses no answer
        answer = ask_about(entry, so_far) if asks else entry
        write_file(log, add_to_log(read_file(log) if log.exists() else b"", answer))
    if as_json:
        print_json({"added": [entry.label for entry in new], "others": found.others})
        return
    print(f"Added {count_of(len(new), 'find')} to {log}.")
    if found.others:
        print(f"Left out {count_of(found.others, 'find')} from outside the series.")
    if not asks and any(entry.cell for entry in new):
        print('Change each "found" there to "miss", or to the ship and its card.')


def outing(
    caches: Annotated[Path, typer.Argument(help=_CACHES_HELP)],
    start: Annotated[str, typer.Option("--from", help="A position, or a cell to start beside.")],
    finish: Annotated[str | None, typer.Option("--to", help="If not back to the start.")] = None,
    log: Annotated[Path | None, typer.Option(help="The hunt so far.")] = None,
    count: Annotated[int, typer.Option(help="How many caches to visit.")] = 10,
    favour: Annotated[str, typer.Option(help="odds, distance or both.")] = "both",
    one_way: Annotated[bool, typer.Option("--one-way", help="End at the last cache.")] = False,
    gpx: Annotated[Path | None, typer.Option(help="Save the caches and the route.")] = None,
    map_file: Annotated[Path | None, typer.Option("--map", help="Save a map, as SVG.")] = None,
    trails: Annotated[Path | None, typer.Option(help="A file of trails, for the map.")] = None,
    as_json: JsonOption = False,
    language: LanguageOption = None,
) -> None:
    """Plan a day's caches, weighing the odds against the distance."""
    from paperfleet.geo.files.gpx import write_caches
    from paperfleet.geo.files.trails import simplified, survey_trails
    from paperfleet.geo.hunt.actions import closed_among, with_finds
    from paperfleet.geo.hunt.entries import Hunt
    from paperfleet.geo.hunt.finds import by_cell
    from paperfleet.geo.hunt.outing import plan_outing, read_end
    from paperfleet.geo.hunt.outing_map import draw_outing
    from paperfleet.geo.hunt.report import left_out, outing_to_json
    from paperfleet.geo.position import write_distance

    language = read_language(language)
    paths, notes = [], {}
    if trails and not map_file:
        raise PaperfleetError("usage", "Trails are drawn on the map, so give --map too.")
    if trails:
        with in_file(trails):
            survey = survey_trails(read_file(trails))
        paths, notes = [simplified(trail) for trail in survey.trails], survey.left_out
    so_far = _read_log(log) if log else Hunt()
    cells = by_cell(so_far.rules, _read_series(caches, so_far.rules))
    status, odds = _status_and_odds(with_finds(so_far, cells.values()), log or caches)
    places = {cell: cache.position for cell, cache in cells.items()}
    first, last = read_end(start, places), None if one_way else read_end(finish or start, places)
    tell(dict.fromkeys(first.notes + (last.notes if last else [])))
    ends = first.position, last.position if last else None
    plan = plan_outing(status, odds, places, *ends, count, favour, closed_among(cells))
    stops = [cells[stop.cell] for stop in plan.stops]
    if gpx:
        with in_language(language):
            # Translators: The name of a route in a GPS.
            title = _("Battleship outing")
        _save(gpx, write_caches(title, stops, route=True), caches, log, trails)
    if map_file:
        drawn = call_in_language(language, draw_outing, plan, places, paths)
        _save(map_file, drawn.encode(), caches, log, trails)
    if as_json:
        answer = outing_to_json(plan, cells)
        answer["warnings"] += [{"code": code, "message": text} for code, text in notes.items()]
        print_json(answer)
        return
    chances = {
        stop: "again" if stop.again else percent(stop.chance, plan.exact) for stop in plan.stops
    }
    width = max(map(len, (percent(1), *chances.values())))
    for number, (stop, cache) in enumerate(zip(plan.stops, stops, strict=True), 1):
        way = write_distance(stop.metres)
        where = f"{cache.position}  {cache.label}"
        print(f"{number:2}. {stop.cell!s:3} {chances[stop]:>{width}} {way:>9}  {where}")
    print(
        f"\n{write_distance(plan.metres)} in all, in straight lines. Expect {plan.cards:.1f} cards."
    )
    for sentence in (*left_out(plan, cells), *notes.values()):
        print(sentence)


def _read_log(path: Path) -> "Hunt":
    from paperfleet.geo.hunt.actions import read_consistent_log
    from paperfleet.geo.hunt.log import MAX_LOG_BYTES

    with in_file(path):
        return read_consistent_log(read_file(path, MAX_LOG_BYTES))


def _read_series(path: Path, rules: "Rules") -> "list[Cache]":
    from paperfleet.geo.hunt.finds import series_in

    found = load_caches(path)
    with in_file(path):
        return series_in(rules, found)


def _status_and_odds(so_far: "Hunt", source: Path) -> "tuple[Status, Odds]":
    from paperfleet.geo.hunt.actions import status_and_odds

    with in_file(source):
        return status_and_odds(so_far)


def _save(path: Path, data: bytes, *inputs: Path | None) -> None:
    if any(source and source.resolve() == path.resolve() for source in inputs):
        raise PaperfleetError("unwritable", f"That would overwrite {path}. Choose another name.")
    write_file(path, data)


def _grid(status: "Status") -> list[str]:
    grid = status.hunt.rules.grid
    marks = {"miss": "o", "hit": "X", "found": "?", "missing": "-"}
    rows = [f"{chr(ord('A') + row)} " for row in range(grid.rows)]
    for cell in grid:
        entry = status.cells.get(cell)
        rows[cell.row] += f"{marks[entry.kind] if entry else '.':>3}"
    key = "   o miss   X hit   ? result unknown   - missing"
    return ["  " + "".join(f"{col + 1:3}" for col in range(grid.cols)), *rows, key]


def _progress(target: "Target", is_final: bool) -> str:
    stage = {"sunk": "found", "hit": "hidden"}.get(target.stage) if is_final else None
    tally = f"{len(target.sources)} of {target.needs}"
    return f"{stage or target.stage:8} {tally}  {target.position or target.assembly.progress}"


def _advice(status: "Status", odds: "Odds") -> str:

    if status.won:
        return "You have won."
    targets = (*status.ships.values(), status.final)
    located = [
        "the final" if target is status.final else f"the {target.name}'s mystery"
        for target in targets
        if target.stage == "located"
    ]
    lines = [f"Go and find {listing(located)}."] if located else []
    if best := list(odds.chances.items())[:_NEXT_PRINTED]:
        lines.append(
            f"Try next: {', '.join(f'{cell} ({percent(p, odds.exact)})' for cell, p in best)}."
        )
    return "\n".join(lines) or "No other cache holds a card that you need."
