"""The commands that work on a series once it is built."""

from enum import StrEnum
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.commands import load_caches, typed_position
from paperfleet.geo.series.commands.build import OtherLanguageOption, OutOption, OwnPaperOption
from paperfleet.geo.series.commands.storage import load_series, save_change
from paperfleet.geo.series.folder import (
    SERIES_FILE,
    refuse_to_overwrite,
    series_path,
    write_folder,
)
from paperfleet.printing.paper import read_paper
from paperfleet.routing.command_line import JsonOption, in_file, print_json, write_file
from paperfleet.text import count_of

if TYPE_CHECKING:
    from paperfleet.geo.series.upkeep import Change

SeriesArgument = Annotated[
    Path, typer.Argument(metavar="SERIES", help="series.json, or the folder that holds it.")
]


class StageChoice(StrEnum):
    planned = "planned"
    hidden = "hidden"
    submitted = "submitted"
    published = "published"


def cards(path: SeriesArgument, as_json: JsonOption = False) -> None:
    """List the cards, each with the cache that it goes in."""
    series = load_series(path)
    if as_json:
        print_json({"cards": [card.as_json() for card in series.cards]})
    else:
        print("\n".join(card.log_line for card in series.cards))


def report(path: SeriesArgument, as_json: JsonOption = False) -> None:
    """Show the warnings, and what a hunter who is one card short can guess."""
    from paperfleet.geo.series import reports
    from paperfleet.geo.series.advice import advise

    series = load_series(path)
    if as_json:
        print_json(reports.report_json(series, advise(series)))
    else:
        print(reports.report(series, advise(series)), end="")


def reprint(
    path: SeriesArgument,
    caches: Annotated[list[str], typer.Argument(help="Cells, or a ship for its mystery's card.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="By default, reprint.pdf beside the series.")
    ] = None,
    paper: OwnPaperOption = None,
    as_json: JsonOption = False,
    language: OtherLanguageOption = None,
) -> None:
    """Print a lost card again, exactly as it was."""
    from paperfleet.geo.series.language import with_language
    from paperfleet.geo.series.outputs import reprint_pdf

    series = with_language(load_series(path), language)
    places = series.card_places(caches)
    out = out or series_path(path).with_name("reprint.pdf")
    write_file(out, reprint_pdf(series, read_paper(paper) if paper else series.usual_paper, places))
    if as_json:
        print_json({"file": str(out), "caches": list(map(str, places))})
    else:
        print(f"Wrote {count_of(len(places), 'card')} to {out}.")


def move(
    path: SeriesArgument,
    cache: Annotated[str, typer.Argument(help='A ship, "final", or a cell.')],
    position: Annotated[list[str], typer.Argument(help="Where it is hidden now.")],
    posted: Annotated[str | None, typer.Option(help="A mystery's new posted position.")] = None,
    hidden: Annotated[bool, typer.Option("--hidden", help="Tick it off as hidden there.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Move a mystery or a cache, and learn which cards change."""
    from paperfleet.geo.series import upkeep

    series = load_series(path)
    where, false = typed_position(" ".join(position)), typed_position(posted) if posted else None
    step = upkeep.hide if hidden else upkeep.move
    change = step(series, series.place(cache), where, false, SystemRandom())
    saved = "Nothing was saved." if dry_run else save_change(change.series, path)
    if change.to_print and not dry_run:
        names = " ".join(f'"{place}"' if " " in place else place for place in change.to_print)
        saved += f"\nTo print only the new cards: paperfleet geo reprint {path} {names}"
    _print_result(change, saved, as_json)


def retire(
    path: SeriesArgument,
    cell: Annotated[str, typer.Argument(help="The cell whose cache is gone.")],
    undo: Annotated[bool, typer.Option("--undo", help="The cache is back.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Retire a cache, and publish its card instead."""
    from paperfleet.geo.series import upkeep

    change = upkeep.retire(load_series(path), Cell.parse(cell), not undo)
    _print_result(change, save_change(change.series, path), as_json)


def refresh(
    path: SeriesArgument,
    download: Annotated[Path, typer.Argument(help="A fresh GPX or Pocket Query of the series.")],
    as_json: JsonOption = False,
) -> None:
    """Take up the caches' codes, once they are listed."""
    from paperfleet.geo.series import upkeep

    series = load_series(path)
    with in_file(download):
        change = upkeep.refresh(series, load_caches(download))
    _print_result(change, save_change(change.series, path), as_json)


def _print_result(change: "Change", saved: str, as_json: bool) -> None:
    if as_json:
        print_json(change.as_json())
    else:
        warnings = [f"Warning: {advice.message}" for advice in change.warnings]
        print("\n".join([*change.steps, *warnings, saved]))


def checklist(
    path: SeriesArgument,
    caches: Annotated[
        list[str] | None, typer.Argument(help='Cells, ships, "final", or "all".')
    ] = None,
    mark: Annotated[
        StageChoice | None, typer.Option(case_sensitive=False, help="How far those caches are.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show which caches are hidden, submitted and published, or tick some off."""
    from paperfleet.geo.series.checklist import checklist, set_stages

    if bool(caches) != bool(mark):
        raise PaperfleetError("usage", "Name the caches and their stage: A1 A2 --mark hidden")
    series = load_series(path)
    if caches and mark:
        places = series.in_play if caches == ["all"] else map(series.place, caches)
        series = set_stages(series, dict.fromkeys(places, mark.value))
        save_change(series, path)
    if as_json:
        print_json({"stages": {str(place): series.stage_of(place) for place in series.in_play}})
    else:
        print(checklist(series), end="")


def health(
    path: SeriesArgument,
    download: Annotated[Path, typer.Argument(help="A fresh GPX or Pocket Query, with logs.")],
    as_json: JsonOption = False,
) -> None:
    """List the caches that need a visit, worst first."""
    from paperfleet.geo.series.health import check_health

    series = load_series(path)
    with in_file(download):
        found = check_health(series, load_caches(download))
    if as_json:
        print_json(found.as_json())
        return
    for trouble in found.troubles:
        print(f"{trouble.place} {trouble.code}".strip() + f": {trouble.message}")
    if found.to_read:
        print("These logs speak of a card. Judge them yourself:")
    for one in found.to_read:
        print(f"{one.place} {one.code}, {one.log.finder}, {one.log.date}:\n    {one.log.words}")
    print("\n".join([*found.notes, found.summary]))


def spoilers(
    path: SeriesArgument,
    logs: Annotated[Path, typer.Argument(help="A fresh GPX or Pocket Query, with logs.")],
    as_json: JsonOption = False,
) -> None:
    """Find the logs that seem to give a hit away."""
    from paperfleet.geo.series.spoilers import find_spoilers

    series = load_series(path)
    with in_file(logs):
        found, read, notes = find_spoilers(series, load_caches(logs))
    if as_json:
        print_json(
            {"logs": read, "spoilers": [spoiler.as_json() for spoiler in found], "notes": notes}
        )
        return
    for one in found:
        print(f"{one.place} {one.code}, {one.log.finder}, {one.log.date}: {one.verdict}")
        print(f"    {one.words}")
    print("\n".join([*notes, f"Logs read: {read}. Worth a look: {len(found)}."]))


def files(
    path: SeriesArgument,
    out: OutOption,
    paper: OwnPaperOption = None,
    as_json: JsonOption = False,
    language: OtherLanguageOption = None,
) -> None:
    """Write all of a series' files again, from its series.json."""
    from paperfleet.geo.series.language import with_language

    series = load_series(path)
    if not (out / SERIES_FILE).exists() or load_series(out / SERIES_FILE) != series:
        refuse_to_overwrite(out, "Choose another --out.")
    write_folder(with_language(series, language), out, read_paper(paper) if paper else None)
    if as_json:
        print_json({"folder": str(out)})
    else:
        print(f"Wrote {out / 'private'} and {out / 'public'}.")
