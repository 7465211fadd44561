"""The league table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from paperfleet.arena.league.games import Outcome
from paperfleet.arena.league.ratings import rate


@dataclass(frozen=True, slots=True)
class Standing:
    """Its fields are the keys of `--json`."""

    rank: int
    name: str
    rating: float
    interval: tuple[float, float]
    games: int
    wins: int
    ties: int
    faults: int
    first_fault: str | None


def standings(names: Sequence[str], outcomes: Sequence[Outcome]) -> list[Standing]:
    """Best first. Equal ratings share a rank."""
    number = {name: index for index, name in enumerate(names)}
    finishes = (([number[name] for name in game.players], game.places) for game in outcomes)
    estimates = rate(len(names), finishes)
    games = Counter(name for game in outcomes for name in game.players)
    wins = Counter(game.winners[0] for game in outcomes if len(game.winners) == 1)
    ties = Counter(name for game in outcomes if len(game.winners) > 1 for name in game.winners)
    faults = [fault for game in outcomes for fault in game.faults]
    fault_counts = Counter(fault.bot for fault in faults)
    first_faults = {fault.bot: fault for fault in reversed(faults)}
    ratings = [round(estimate.mean, 1) for estimate in estimates]
    table = [
        Standing(
            rank=1 + sum(other > rating for other in ratings),
            name=name,
            rating=rating,
            interval=(round(estimate.low, 1), round(estimate.high, 1)),
            games=games[name],
            wins=wins[name],
            ties=ties[name],
            faults=fault_counts[name],
            first_fault=str(first_faults[name]) if name in first_faults else None,
        )
        for name, rating, estimate in zip(names, ratings, estimates, strict=True)
    ]
    return sorted(table, key=lambda standing: standing.rank)
