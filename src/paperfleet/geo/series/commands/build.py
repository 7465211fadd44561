"""`paperfleet geo build` and `demo`."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Grid
from paperfleet.geo.commands import CACHE_FILE, load_caches, tell
from paperfleet.geo.series.folder import refuse_to_overwrite, write_folder
from paperfleet.notation.cells import read_fleet
from paperfleet.printing.paper import read_paper
from paperfleet.routing.command_line import (
    GridOption,
    JsonOption,
    LanguageOption,
    in_file,
    print_json,
    read_file,
    write_file,
)
from paperfleet.routing.languages import read_language

if TYPE_CHECKING:
    from paperfleet.geo.series.advice import Advice
    from paperfleet.geo.series.model import Series


class SplitChoice(StrEnum):
    digits = "digits"
    sums = "sums"


OutOption = Annotated[Path, typer.Option("--out", "-o", help="The folder to write.")]
SplitOption = Annotated[
    SplitChoice | None,
    typer.Option(
        case_sensitive=False,
        help="digits: coordinates with blanks. sums: numbers to add; one short tells nothing. "
        "By default digits, or sums for a draft.",
    ),
]
SeedOption = Annotated[
    int | None, typer.Option(help="Repeat a build. Whoever guesses the seed knows the fleet.")
]
ReplaceOption = Annotated[
    bool, typer.Option("--replace", help="Write over a series. Its series.json is kept aside.")
]
OwnPaperOption = Annotated[
    str | None, typer.Option("--paper", help="letter or a4. By default, as is usual at the caches.")
]

OtherLanguageOption = Annotated[
    str | None,
    typer.Option("--language", metavar="LL", help="By default, the one that the series is in."),
]


def build(
    caches: Annotated[
        Path, typer.Argument(help=f"A draft, or one cache for each cell: {CACHE_FILE}")
    ],
    out: OutOption,
    secrets: Annotated[
        Path | None,
        typer.Option(help='A cache file with a waypoint named after each ship, and "final".'),
    ] = None,
    split: SplitOption = None,
    fleet: Annotated[
        str | None, typer.Option(help='Place it by hand: "aircraft carrier A1-A5, battleship …".')
    ] = None,
    title: Annotated[str, typer.Option(help="The series' name. By default, Battleship.")] = "",
    owner: Annotated[str, typer.Option(help="Your caching name, for the GPX.")] = "",
    grid: GridOption = None,
    ships: Annotated[
        str | None, typer.Option(help='Another fleet: "destroyer 3, patrol boat 2".')
    ] = None,
    no_final: Annotated[bool, typer.Option("--no-final", help="Leave out the final.")] = False,
    final_spot: Annotated[
        int | None, typer.Option(help="In a draft, the number of the mystery that is the final.")
    ] = None,
    seed: SeedOption = None,
    paper: OwnPaperOption = None,
    replace: ReplaceOption = False,
    as_json: JsonOption = False,
    language: LanguageOption = None,
) -> None:
    """Make a series' cards, listings and lists from your caches and secret positions."""
    from paperfleet.geo.cache import notes_on
    from paperfleet.geo.files.archives import MAX_CACHE_FILE_BYTES
    from paperfleet.geo.files.reader import read_caches
    from paperfleet.geo.hunt.entry_reader import read_ships
    from paperfleet.geo.series.build import Plan, build_series, lay_out, usual_split
    from paperfleet.geo.series.model import rules_for
    from paperfleet.geo.series.mysteries import read_secrets
    from paperfleet.geo.series.planning.build import build_draft
    from paperfleet.geo.series.planning.draft import is_draft, read_draft, with_final

    language = read_language(language)
    fleet_ships = read_ships(ships, language) if ships else None
    rules = rules_for(Grid.parse(grid) if grid else None, fleet_ships)
    placed = None if fleet is None else read_fleet(rules, fleet)
    size = read_paper(paper) if paper else None
    if not replace:
        refuse_to_overwrite(out)
    with in_file(caches):
        data = read_file(caches, MAX_CACHE_FILE_BYTES)
        draft = read_draft(data) if is_draft(data) else None
    kind = split.value if split else usual_split(draft is not None)
    title = title or (draft.title if draft else "")
    has_final = not no_final and (not draft or draft.has_final or final_spot is not None)
    if final_spot is not None:
        if not draft or no_final:
            raise PaperfleetError("usage", "--final-spot is for a draft, built with a final.")
        draft = with_final(draft, final_spot)
    plan = Plan(title, owner, rules, has_final, kind, placed, seed, language)
    if draft and not secrets:
        series, advice = build_draft(draft, plan)
    elif secrets and not draft:
        with in_file(caches):
            lay_out(found := read_caches(data), plan)
        tell(notes_on(found))
        with in_file(secrets):
            hidden = read_secrets(load_caches(secrets, children=True), plan.targets)
        series, advice = build_series(found, hidden, plan)
    elif draft:
        raise PaperfleetError("usage", "A draft holds its own mysteries. Leave out --secrets.")
    else:
        raise PaperfleetError("usage", "Say where the mysteries are, with --secrets FILE.")
    write_folder(series, out, size)
    _print_result(series, advice, out, as_json)
    if draft and not as_json:
        hide = shlex.join(["paperfleet", "geo", "move", str(out), "CACHE", "POSITION", "--hidden"])
        print(f"The draft no longer reaches these cards. As you hide each cache: {hide}")


def demo(
    out: OutOption = Path("sample-series"),
    split: SplitOption = None,
    seed: SeedOption = None,
    replace: ReplaceOption = False,
    as_json: JsonOption = False,
    language: LanguageOption = None,
) -> None:
    """Make a complete sample series, with the two files that it was built from."""
    from paperfleet.geo.series.sample import build_sample, sample_files

    if not replace:
        refuse_to_overwrite(out)
    series, advice = build_sample(split.value if split else "digits", seed, read_language(language))
    caches, secrets = sample_files(series.rules.grid, list(series.mysteries), title=series.title)
    write_folder(series, out)
    write_file(out / "private/sample-caches.csv", caches)
    write_file(out / "private/sample-secrets.csv", secrets)
    _print_result(series, advice, out, as_json)
    if not as_json:
        print("It was built from sample-caches.csv and sample-secrets.csv, which are in private/.")


def _print_result(series: "Series", advice: "list[Advice]", out: Path, as_json: bool) -> None:
    from paperfleet.geo.series.reports import report, report_json

    if as_json:
        print_json(report_json(series, advice))
        return
    print(report(series, advice))
    print(f"{out / 'private'}: cards, packing list, answer grid, map, note for the reviewer")
    print(f"{out / 'public'}: listings, GPX, tracking sheet")
    print("Keep a copy of private/series.json somewhere safe: all the rest is made from it.")
