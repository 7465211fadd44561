"""`paperfleet review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.coach.commands.records import read_and_analyse, spinner
from paperfleet.notation.verdicts import describe_state
from paperfleet.routing.command_line import JsonOption, image_format_of, print_json, write_file
from paperfleet.text import count_of, listing

if TYPE_CHECKING:
    from rich.table import Table

    from paperfleet.coach.review import Review, RoundReview

_IMAGE = "Also draw a chart of the game in this .png, .svg or .pdf file."
_CHART_WIDTH = 50
_KEY = """\
Accuracy: how near the salvos came to the strongest, on what the player knew then.
Expected: the hits that the shots would make on average. Best: the same for the likeliest cells.
Skill: expected as a share of best. Luck: hits made, less expected.
Wasted: shots at cells where no opponent's ship could be."""


def review(
    record: Annotated[Path, typer.Argument(help="A game record, or - for standard input.")],
    image: Annotated[Path | None, typer.Option(help=_IMAGE)] = None,
    as_json: JsonOption = False,
) -> None:
    """Review a game: how good each salvo was, which shots were wasted, and who was lucky."""
    from rich.console import Console

    from paperfleet.coach.review import review as review_game

    image_format = image and image_format_of(image)
    game = read_and_analyse(record)[0].game
    with spinner("Reviewing"):
        reviewed = review_game(game)
    if image and image_format:
        from paperfleet.coach.images import review_image

        write_file(image, review_image(reviewed, image_format))
    if as_json:
        print_json(reviewed.as_json())
    elif reviewed.rounds:
        console = Console(markup=False, emoji=False, highlight=False)
        if key_rounds := _key_rounds(reviewed):
            console.print("The rounds that mattered most:", *key_rounds, "", sep="\n")
        for table in _rounds(reviewed), _chart(reviewed, console.encoding), _players(reviewed):
            console.print(table, "")
        estimated = "" if reviewed.exact else "\nFigures marked ~ are estimates."
        print(f"{_KEY}{estimated}\n\n{describe_state(game.public)}")
    else:
        print("There is nothing to review: no round has been played.")


def _key_rounds(reviewed: "Review") -> list[str]:
    numbers = (number for did in reviewed.players.values() for number in did.key_rounds)
    return [
        f"Round {played.round}, {played.player}: {played.flaw} "
        f"The strongest salvo was {', '.join(played.strongest_salvo)}."
        for played in (reviewed.rounds[number - 1] for number in numbers)
    ]


def _table(*headings: str, words: tuple[int, ...]) -> "Table":
    """Columns hold numbers, except those in `words`."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="left" if column in words else "right", overflow="fold")
    return table


def _rounds(reviewed: "Review") -> "Table":
    headings = "Round", "Player", "Expected", "Best", "Hits", "Accuracy", "Salvo"
    table = _table(*headings, words=(1, 6))
    for played in reviewed.rounds:
        rough = "" if played.exact else "~"
        figures = f"{rough}{played.expected:.2f}", f"{rough}{played.best:.2f}", str(played.hits)
        accuracy = f"{rough}{played.accuracy:.0%}"
        table.add_row(str(played.round), played.player, *figures, accuracy, _remarks(played))
    return table


def _remarks(played: "RoundReview") -> str:
    remarks = [played.rating]
    if played.wasted:
        remarks.append(f"{listing(played.wasted)} could not hit")
    if played.overlooked:
        remarks.append(f"{listing(played.overlooked)} would surely have hit")
    if played.own_hits:
        remarks.append(f"{count_of(played.own_hits, 'hit')} on their own fleet")
    return "; ".join(remarks)


def _chart(reviewed: "Review", encoding: str) -> "Table":
    bars = "▁▂▃▄▅▆▇█" if encoding.startswith("utf") else "_.:-=+*#"
    rounds = reviewed.rounds
    width = min(_CHART_WIDTH, 2 * len(rounds))
    shown = [rounds[((column + 1) * len(rounds) - 1) // width] for column in range(width)]
    table = _table("Player", f"Cells not yet hit, rounds 1 to {len(rounds)}", "Left", words=(0, 1))
    for player in reviewed.players:
        heights = (-(-played.unhit[player] * 8 // reviewed.fleet_cells) for played in shown)
        line = "".join(f" {bars}"[height] for height in heights)
        table.add_row(player, line, str(rounds[-1].unhit[player]))
    return table


def _players(reviewed: "Review") -> "Table":
    headings = "Player", "Accuracy", "Shots", "Wasted", "Expected", "Hits", "Skill", "Luck"
    table = _table(*headings, words=(0,))
    for player, did in reviewed.players.items():
        accuracy, skill = ("-" if x is None else f"{x:.0%}" for x in (did.accuracy, did.skill))
        counts = str(did.shots), str(did.wasted), f"{did.expected:.1f}", str(did.hits)
        table.add_row(player, accuracy, *counts, skill, f"{did.luck:+z.1f}")
    return table
