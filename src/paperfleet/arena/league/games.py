"""A league's games: their secret seeds, and playing them."""

import hashlib
import hmac
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

from paperfleet.arena.entrants import BotFile, Entrant, Unreadable
from paperfleet.arena.faults import Fault
from paperfleet.arena.kept_players import kept_players
from paperfleet.arena.league.schedule import Table
from paperfleet.arena.parallel import batch_size, spread
from paperfleet.arena.players import Limits
from paperfleet.arena.referee import Played, Seat, play_game
from paperfleet.game.rules import Rules
from paperfleet.game.view import Resignation, Round
from paperfleet.notation.cells import fleet_to_json
from paperfleet.notation.house_rules import rules_to_json
from paperfleet.notation.summary import round_to_json

_LARGEST_BATCH = 20  # all that a worker loses when the league is killed


@dataclass(frozen=True, slots=True)
class PlannedGame:
    """All that a worker needs. The league's seed can't be worked out from it."""

    key: str  # changes with anything that could change the game
    entrants: tuple[Entrant, ...]  # in seat order
    secret: bytes

    def seed_for(self, seat: int, purpose: str) -> int:
        return int.from_bytes(_derive(self.secret, seat, purpose)[:8]) >> 1


@dataclass(frozen=True, slots=True)
class Outcome:
    key: str
    players: tuple[str, ...]
    places: tuple[int, ...]  # in seat order
    winners: tuple[str, ...]
    rounds: int
    faults: tuple[Fault, ...]


@dataclass(frozen=True, slots=True)
class FinishedGame:
    outcome: Outcome
    record: str
    replay: str  # JSON, for the page


def plan_games(
    seed: int, rules: Rules, limits: Limits, entrants: Sequence[Entrant], tables: Iterable[Table]
) -> list[PlannedGame]:
    """A game's secret follows one way from the seed, the rules, and its own entrants' files."""
    league = _derive(str(seed).encode(), rules_to_json(rules))
    identities = [(entrant.name, _digest(entrant)) for entrant in entrants]
    confinement = limits.confinement and (limits.confinement.megabytes, limits.confinement.sandbox)
    repeats: Counter[Table] = Counter()
    games = []
    for table in tables:
        repeats[table] += 1
        secret = _derive(league, [identities[entrant] for entrant in table], repeats[table])
        key = _derive(secret, "key", float(limits.move_seconds), confinement).hex()[:16]
        games.append(PlannedGame(key, tuple(entrants[entrant] for entrant in table), secret))
    return games


def schedule_seed(seed: int) -> int:
    return int.from_bytes(_derive(str(seed).encode(), "schedule"))


def _derive(secret: bytes, *facts: object) -> bytes:
    return hmac.digest(secret, json.dumps(facts).encode(), "sha256")


def _digest(entrant: Entrant) -> str:
    bot = entrant.bot
    if isinstance(bot, str):
        return f"{bot} {version('paperfleet')}"
    if isinstance(bot, Unreadable):
        return bot.reason
    chosen_class = bot.class_name if isinstance(bot, BotFile) else None
    return f"{hashlib.sha256(bot.content).hexdigest()} {chosen_class}"


def run_games(
    rules: Rules, limits: Limits, games: Sequence[PlannedGame], jobs: int | None, dask: str | None
) -> Iterator[FinishedGame]:
    def batches(workers: int) -> list[Sequence[PlannedGame]]:
        size = batch_size(len(games), workers, _LARGEST_BATCH)
        return [games[first : first + size] for first in range(0, len(games), size)]

    return spread(partial(_play_batch, rules, limits), batches, jobs, dask) if games else iter(())


def _play_batch(rules: Rules, limits: Limits, games: Sequence[PlannedGame]) -> list[FinishedGame]:
    finished = []
    with kept_players() as players:
        for game in games:
            seats = [
                Seat(
                    entrant.name,
                    players.get(entrant, limits),
                    game.seed_for(seat, "bot"),
                    game.seed_for(seat, "fleet"),
                )
                for seat, entrant in enumerate(game.entrants)
            ]
            played = play_game(rules, seats)
            replay = json.dumps(_replay(played), separators=(",", ":"))
            finished.append(FinishedGame(_outcome(game.key, played), played.record, replay))
    return finished


def _outcome(key: str, played: Played) -> Outcome:
    """Those at fault share the last place, however long they lasted."""
    view, at_fault = played.game.public, {fault.bot for fault in played.faults}
    order = [
        (name in at_fault, 0 if name in at_fault else view.places[name]) for name in view.players
    ]
    places = tuple(1 + sum(other < own for other in order) for own in order)
    first = (name for name, place in zip(view.players, places, strict=True) if place == 1)
    winners = tuple(name for name in first if name not in at_fault)
    return Outcome(key, view.players, places, winners, len(view.rounds), played.faults)


def _replay(played: Played) -> dict[str, Any]:
    view = played.game.public
    resigned, rounds = {}, 0
    for move in view.moves:
        rounds += isinstance(move, Round)
        if isinstance(move, Resignation):
            resigned[move.player] = rounds
    return {
        "fleets": {name: fleet_to_json(fleet) for name, fleet in played.game.fleets.items()},
        "rounds": [round_to_json(each, view.rules.reports) for each in view.rounds],
        "resigned": resigned,
    }
