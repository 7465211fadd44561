"""`paperfleet sheet`, `seal` and `replay`."""

from pathlib import Path
from random import SystemRandom
from typing import Annotated

import typer

from paperfleet.companion.refereeing import referee
from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import random_fleet
from paperfleet.game.names import check_name
from paperfleet.game.view import Resignation, Round
from paperfleet.i18n import in_language
from paperfleet.notation.cells import fleet_to_json, read_fleet, write_shots
from paperfleet.notation.players import read_table
from paperfleet.notation.reader import MAX_RECORD_BYTES, read_notes
from paperfleet.notation.reveals import seal_lines
from paperfleet.notation.seals import new_key, read_key, seal_of
from paperfleet.notation.summary import game_to_json
from paperfleet.notation.verdicts import describe_seals, describe_state, seals_to_json
from paperfleet.printing.paper import Lettering, read_paper, usual_paper
from paperfleet.routing.command_line import (
    GridOption,
    JsonOption,
    LanguageOption,
    PaperOption,
    RulesOption,
    check_pdf_destination,
    load_rules,
    print_json,
    read_file,
    write_pdf,
)
from paperfleet.routing.languages import read_language
from paperfleet.text import fold, listing
from paperfleet.wording.reports import describe_report


def sheet(
    record: Annotated[
        Path | None, typer.Argument(help="A game record, to print that game as it stands.")
    ] = None,
    me: Annotated[
        str | None, typer.Option("--me", help="With a record: draw this player's ships too.")
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(help="paper (the default), classic, salvo, or a TOML file of house rules."),
    ] = None,
    grid: GridOption = None,
    players: Annotated[
        str | None,
        typer.Option(help='How many play, or names like "Ann, Bo, Cy" for a sheet each.'),
    ] = None,
    paper: PaperOption = None,
    out: Annotated[
        Path, typer.Option("--out", "-o", help="The PDF to write, or - for standard output.")
    ] = Path("sheet.pdf"),
    as_json: JsonOption = False,
    large_print: Annotated[
        bool, typer.Option("--large-print", help="Larger type and boxes, on more pages.")
    ] = False,
    language: LanguageOption = None,
) -> None:
    """Make a PDF to play on with a pencil: a blank sheet, or a game as it stands."""
    from paperfleet.companion.sheets.pdf import blank_sheets, game_sheet

    language = read_language(language)
    size = usual_paper(language) if paper is None else read_paper(paper)
    lettering: Lettering = "large" if large_print else "usual"
    if record and (rules or grid or players):
        raise _usage("A record has its own rules, grid and players. Leave out those options.")
    if me is not None and not record:
        raise _usage("--me needs a game record. For blank sheets with names, use --players.")
    check_pdf_destination(out, as_json)
    if record:
        view = read_notes(read_file(record, MAX_RECORD_BYTES), me)
        with in_language(language):
            pdf = game_sheet(view, size, lettering)
    else:
        game = load_rules(rules or "paper", grid)
        table = read_table(players) if players else min(4, game.max_players)
        pdf = blank_sheets(game, table, size, lettering, language)
    write_pdf(out, pdf, as_json)


def _usage(message: str) -> PaperfleetError:
    return PaperfleetError("usage", message)


def seal(
    fleet: Annotated[
        list[str],
        typer.Argument(help='Your ships, like "battleship A1-A5, cruiser C4-F7, …", or "random".'),
    ],
    name: Annotated[str, typer.Option(help="Your name in the game's record.")] = "Me",
    key: Annotated[
        str | None, typer.Option(help="Work out the seal again, from a key that was made before.")
    ] = None,
    rules: RulesOption = "paper",
    grid: GridOption = None,
    as_json: JsonOption = False,
) -> None:
    """Seal a fleet for a game by post: a code to send first, and a key to reveal at the end."""
    game, name, words = load_rules(rules, grid), check_name(name), " ".join(fleet)
    dealt = fold(words) == "random"
    if dealt and key is not None:
        raise PaperfleetError("usage", "A key belongs to one fleet. Give that fleet's ships.")
    ships = random_fleet(game, SystemRandom()) if dealt else read_fleet(game, words)
    key = new_key() if key is None else read_key(key)
    if as_json:
        print_json({"seal": seal_of(ships, key), "key": key, "fleet": fleet_to_json(ships)})
        return
    sent, kept = seal_lines(name, ships, key)
    print(f"Copy this line into your first letter:\n\n    {sent}\n")
    print("Keep these two lines secret and safe, and send them when the game is over:\n")
    print(*(f"    {line}" for line in kept), sep="\n")


def replay(
    record: Annotated[Path, typer.Argument(help="A game record, or - for standard input.")],
    as_json: JsonOption = False,
) -> None:
    """Referee a game record: check every move, report and seal, and say how the game stands."""
    read = referee(read_file(record, MAX_RECORD_BYTES))
    view = read.game.public
    if as_json:
        print_json(game_to_json(view) | seals_to_json(read))
        return
    print(f"{view.rules.title}, {view.rules.grid}: {listing(view.players)}\n")
    for move in view.moves:
        if isinstance(move, Round):
            print(*_describe_round(move), sep="\n")
        elif isinstance(move, Resignation):
            print(f"{move.player} resigns.")
    print(f"\n{describe_state(view)}", *describe_seals(read), sep="\n")


def _describe_round(played: Round) -> list[str]:
    lines = [f"Round {played.number}, {played.player}: {write_shots(played.shots)}"]
    return lines + [f"  {who}: {describe_report(said)}" for who, said in played.reports.items()]
