"""What `paperfleet arena` shows, during a match and after it."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from paperfleet.arena.match import Match, Result
from paperfleet.arena.scores import Standing, share_of, shots_needed, standings
from paperfleet.text import listing

_FAULTS_SHOWN = 10
_GAMES_SUGGESTED = 5


def progress_bar() -> Progress:
    """With the time left. It is drawn only in a terminal."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        speed_estimate_period=600,  # bots differ so much that a short sample misleads
    )


def collect_results(match: Match, running: Iterable[Result]) -> list[Result]:
    """Gather the results in order, with a progress bar and the first faults as they happen."""
    results: list[Result] = []
    faults = 0
    with progress_bar() as progress:
        console = progress.console
        for result in progress.track(running, match.games, description="Playing"):
            results.append(result)
            for fault in result.faults:
                if (faults := faults + 1) <= _FAULTS_SHOWN:
                    console.print(f"Game {result.number}: {fault}")
    if faults > _FAULTS_SHOWN:
        console.print(f"And {faults - _FAULTS_SHOWN:,} more faults, which --json lists.")
    return sorted(results, key=lambda result: result.number)


def title(match: Match) -> str:
    games = f"{match.games:,} game{'s' * (match.games > 1)}"
    fleets = f", fleets: {match.fleets}" if match.fleets else ""
    return f"{match.rules.title}, {match.rules.grid}: {games}, seed {match.seed}{fleets}"


def print_match(match: Match, results: Sequence[Result]) -> None:
    counts = ("Faults",) if match.solo else ("Won", "Tied", "Lost", "Faults")
    table = Table("Bot", box=box.SIMPLE_HEAD)
    for heading in ("Mean shots" if match.solo else "Win rate", "95% interval", *counts):
        table.add_column(heading, justify="right")
    for standing in standings(match, results):
        table.add_row(*_row(standing, match.solo))
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(title(match), table, _what_to_study(match, results), sep="\n")


def _row(standing: Standing, solo: bool) -> list[str]:
    score, style = standing.score, ".2f" if solo else ".1%"
    counts = () if solo else (standing.wins, standing.ties, standing.losses)
    return [
        standing.name,
        f"{score.mean:{style}}",
        f"{score.low:{style}} to {score.high:{style}}",
        *(f"{count:,}" for count in (*counts, standing.faults)),
    ]


def _what_to_study(match: Match, results: Sequence[Result]) -> str:
    name = match.names[0]
    advice = "Add --record N for game N's record."
    if match.solo:
        shots, worst = max(
            zip(shots_needed(match, results), range(1, match.games + 1), strict=True)
        )
        return f"Its worst was game {worst}, at {shots} shots. {advice}"
    lost = [result.number for result in results if not share_of(result, name)]
    if not lost:
        return advice
    first = "first " * (len(lost) > _GAMES_SUGGESTED)
    return f"The {first}games that {name} lost: {listing(lost[:_GAMES_SUGGESTED])}.\n{advice}"


def match_to_json(match: Match, results: Sequence[Result]) -> dict[str, Any]:
    return {
        "rules": match.rules.base,
        "grid": str(match.rules.grid),
        "games": match.games,
        "seed": match.seed,
        "bots": [_standing_to_json(row, match.solo) for row in standings(match, results)],
        "results": [
            {"game": result.number, "winners": list(result.winners), "shots": dict(result.shots)}
            for result in results
        ],
        "faults": [
            {"game": result.number, "bot": fault.bot, "round": fault.round, "message": str(fault)}
            for result in results
            for fault in result.faults
        ],
    }


def _standing_to_json(standing: Standing, solo: bool) -> dict[str, Any]:
    counts = {"wins": standing.wins, "ties": standing.ties, "losses": standing.losses}
    return {
        "name": standing.name,
        "mean_shots" if solo else "win_rate": standing.score.mean,
        "interval": [standing.score.low, standing.score.high],
        **({} if solo else counts),
        "faults": standing.faults,
    }
