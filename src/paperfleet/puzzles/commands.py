"""`paperfleet puzzle`."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.game.titles import ship_title
from paperfleet.i18n import in_language, translate
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.printing.paper import usual_paper
from paperfleet.routing.command_line import (
    JsonOption,
    LanguageOption,
    PaperOption,
    check_pdf_destination,
    print_json,
    write_pdf,
)
from paperfleet.routing.languages import read_language

if TYPE_CHECKING:
    from paperfleet.puzzles.puzzle import Puzzle

MAX_BOOKLET_PUZZLES = 100


def puzzle(
    level: Annotated[str, typer.Option(help="easy, medium or hard.")] = "easy",
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same puzzle.")] = None,
    answer: Annotated[
        bool, typer.Option("--answer", help="Print the steps that solve it.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="Write a PDF booklet, with the answers at the back."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_BOOKLET_PUZZLES, help="Puzzles in the booklet: 6 by default."),
    ] = None,
    paper: PaperOption = None,
    as_json: JsonOption = False,
    language: LanguageOption = None,
) -> None:
    """Find the fleet from a filled-in sheet. Exactly one fits, and no guess is needed."""
    from paperfleet.puzzles import actions
    from paperfleet.puzzles.generator import check_seed, make_puzzle
    from paperfleet.puzzles.puzzle import read_level

    chosen, language = read_level(level), read_language(language)
    seed = secrets.randbelow(100_000) if seed is None else seed
    if out:
        check_pdf_destination(out, as_json)
        count = count or actions.BOOKLET_PUZZLES
        paper = usual_paper(language) if paper is None else paper
        pdf = actions.booklet(chosen, seed, paper, count, language).content
        assert isinstance(pdf, bytes)
        write_pdf(out, pdf, as_json)
        return
    if count:
        raise PaperfleetError("usage", "--count is for a booklet. Add --out puzzles.pdf.")
    check_seed(seed)
    with in_language(language):
        made = make_puzzle(chosen, seed)
        if as_json:
            print_json(made.as_json() | {"level": chosen, "seed": seed})
            return
        _print_sheet(made)
        for number, step in enumerate(made.explanation.steps if answer else (), 1):
            print(f"{number:>2}. {step.text}")
    if not answer:
        again = f"--level {chosen} --seed {seed}" + f" --language {language}" * (
            language != ENGLISH
        )
        print(f"For the answer: paperfleet puzzle {again} --answer")


def _print_sheet(made: "Puzzle") -> None:
    import textwrap

    from paperfleet.puzzles.puzzle import HOW_TO_SOLVE

    grid, called = made.rules.grid, made.called
    print(textwrap.fill(translate(HOW_TO_SOLVE), 78), end="\n\n ")
    print("".join(f"{col + 1:>3}" for col in range(grid.cols)), end="")
    for cell in grid:
        row_label = "" if cell.col else f"\n{str(cell)[0]}"
        print(f"{row_label}{called.get(cell, '.'):>3}", end="")
    print("\n")
    width = max(11, *(len(ship_title(ship.name)) for ship in made.rules.ships))
    for ship in made.rules.ships:
        boxes = [*made.damage(ship.name), *" " * ship.length][: ship.length]
        print(f"{ship_title(ship.name):<{width}}", "".join(f"[{box}]" for box in boxes))
    print()
