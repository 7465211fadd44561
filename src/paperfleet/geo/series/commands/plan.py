"""`paperfleet geo plan`."""

import math
import shlex
from pathlib import Path
from random import Random, SystemRandom
from typing import Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.geo.commands import load_caches
from paperfleet.i18n import call_in_language
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.routing.command_line import (
    JsonOption,
    LanguageOption,
    in_file,
    print_json,
    read_file,
    write_file,
)
from paperfleet.routing.languages import read_language


def plan(
    trails: Annotated[
        Path, typer.Argument(help="GPX, KML, KMZ, GeoJSON, TCX or FIT, zipped or not.")
    ],
    avoid: Annotated[
        list[Path] | None,
        typer.Option(help="A Pocket Query of other people's caches. Repeat it for more files."),
    ] = None,
    count: Annotated[int, typer.Option(help="How many caches, besides the mysteries.")] = 100,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="Save the draft, such as draft.json.")
    ] = None,
    gpx: Annotated[Path | None, typer.Option(help="Save the spots as GPX, for your GPS.")] = None,
    seed: Annotated[
        int | None, typer.Option(help="Repeat a plan. With the seed, the trails give it all away.")
    ] = None,
    no_final: Annotated[bool, typer.Option("--no-final", help="Leave out the final.")] = False,
    as_json: JsonOption = False,
    language: LanguageOption = None,
) -> None:
    """Propose spots for the caches and the mysteries, along your trails."""
    from paperfleet.geo.files.trails import survey_trails
    from paperfleet.geo.series.planning.draft import draft_gpx, write_draft
    from paperfleet.geo.series.planning.propose import SMALLEST_SIDE, propose
    from paperfleet.geo.series.reports import FINAL_CAUTION

    language = read_language(language)
    for path in out, gpx:
        if path and path.is_file():
            raise PaperfleetError(
                "exists",
                f"{path} is there already, and may hold hidden spots. Choose another name.",
            )
    with in_file(trails):
        survey = survey_trails(read_file(trails))
    others = [waypoint for path in avoid or () for waypoint in load_caches(path, children=True)]
    rng = SystemRandom() if seed is None else Random(seed)
    draft, advice = propose(survey, others, count, rng, not no_final)
    if out:
        write_file(out, write_draft(draft).encode())
    if gpx:
        write_file(gpx, call_in_language(language, draft_gpx, draft))
    if as_json:
        print_json(
            {
                "caches": [spot.position.as_json() for spot in draft.caches],
                "mysteries": [spot.position.as_json() for spot in draft.mysteries],
                "warnings": [one.as_json() for one in advice],
                "caution": "" if no_final else FINAL_CAUTION,
            }
        )
        return
    if not no_final:
        print(f"{FINAL_CAUTION} For that, add: --no-final", end="\n\n")
    print("\n".join(f"{spot.title:12} {spot.position}" for spot in draft.spots), end="\n\n")
    for one in advice:
        print(f"Warning: {one.message}")
    print("Keep the mysteries and the trails to yourself.")
    if out:
        print(f"To adjust it, open {out} on the page /series/plan.")
        if (side := math.isqrt(count)) >= SMALLEST_SIDE:
            options = _game_options(side) + ["--language", language] * (language != ENGLISH)
            command = shlex.join(["paperfleet", "geo", "build", str(out), *options])
            print(f"To make the cards: {command} --out FOLDER")
    else:
        print("Nothing was saved, and each plan differs. To keep one, add: --out draft.json")


def _game_options(side: int) -> list[str]:
    """For a square grid, with a fleet that leaves most of it open water."""
    options = [] if side == 10 else ["--grid", f"{side}x{side}"]
    if side < 7:
        options += ["--ships", "battleship 4, " * (side > 4) + "destroyer 3, patrol boat 2"]
    return options
