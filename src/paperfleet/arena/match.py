"""A match, and its games. Each game follows from the match and the game's number alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from paperfleet.arena.entrants import Entrant, distinct_names
from paperfleet.arena.faults import Fault
from paperfleet.arena.fleets import FLEET_KINDS
from paperfleet.arena.kept_players import KeptPlayers, kept_players
from paperfleet.arena.players import Limits
from paperfleet.arena.referee import Played, Seat, play_game
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.rules import Rules
from paperfleet.text import excerpt, listing

MAX_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class Match:
    """Games come in sets that share their seeds, with the bots moved on one seat each game.

    A lone bot fires at a target that never hits back, and its shots are counted.
    """

    rules: Rules
    entrants: tuple[Entrant, ...]
    games: int
    seed: int = 0
    fleets: str | None = None  # one of FLEET_KINDS, or None for each bot to place its own
    move_seconds: float = 5

    def __post_init__(self) -> None:
        if not 1 <= self.games <= MAX_GAMES:
            code = "too_large" if self.games > 0 else "usage"
            raise PaperfleetError(code, f"A match has 1 to {MAX_GAMES:,} games.")
        Limits(self.move_seconds)  # refuses a time out of range
        if self.solo and self.rules.shared_grid:
            raise PaperfleetError(
                "too_few_players", f"{self.rules.title} needs an opponent. Add one, like captain."
            )
        if self.fleets not in (None, *FLEET_KINDS):
            kinds = listing(FLEET_KINDS, "or")
            raise PaperfleetError("usage", f"Fleets are {kinds}, not {excerpt(self.fleets or '')}.")
        if self.fleets == "touching" and not self.rules.touching:
            raise PaperfleetError("bad_rules", "Under these rules ships may not touch.")
        Game.start(self.rules, self.seats(1), {})  # refuses too many players

    @property
    def solo(self) -> bool:
        return len(self.entrants) == 1

    @property
    def limits(self) -> Limits:
        return Limits(self.move_seconds)

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def seats(self, number: int) -> list[str]:
        if self.solo:
            return distinct_names([*self.names, "target"])
        first = (number - 1) % len(self.names)
        return self.names[first:] + self.names[:first]

    def set_of(self, number: int) -> int:
        return (number - 1) // len(self.entrants)

    def seed_for(self, number: int, seat: int, purpose: str) -> int:
        return Random(f"{self.seed}/{self.set_of(number)}/{seat}/{purpose}").getrandbits(63)


@dataclass(frozen=True, slots=True)
class Result:
    number: int
    winners: tuple[str, ...]
    shots: Mapping[str, int]  # how many each bot fired
    faults: tuple[Fault, ...]


def play_games(match: Match, numbers: Sequence[int]) -> list[Result]:
    with kept_players() as players:
        return [_result(match, number, _play(match, players, number)) for number in numbers]


def record_of(match: Match, number: int) -> str:
    """Play one game again, and write it down."""
    with kept_players() as players:
        return _play(match, players, number).record


def _play(match: Match, kept: KeptPlayers, number: int) -> Played:
    players = {entrant.name: kept.get(entrant, match.limits) for entrant in match.entrants}
    seats = []
    for seat, name in enumerate(match.seats(number)):
        player = players.get(name)
        unharmed = match.solo and player and match.fleets
        seeds = match.seed_for(number, seat, "bot"), match.seed_for(number, seat, "fleet")
        seats.append(Seat(name, player, *seeds, "random" if unharmed else match.fleets))
    return play_game(match.rules, seats)


def _result(match: Match, number: int, played: Played) -> Result:
    rounds = played.game.public.rounds
    shots = {name: sum(len(r.shots) for r in rounds if r.player == name) for name in match.names}
    return Result(number, played.winners, shots, played.faults)
