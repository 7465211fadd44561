"""What can be known of a game from one seat. Bots and the solver see nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules, Ship


@dataclass(frozen=True, slots=True)
class Report:
    """What one player says after a salvo."""

    count: int = 0  # hits in all
    hits: Mapping[str, int] = field(default_factory=dict)  # by ship, unless reports only count
    sunk: tuple[str, ...] = ()
    cells: Mapping[Cell, str] = field(default_factory=dict)  # only if reports tell cells


NO_DAMAGE = Report()


@dataclass(frozen=True, slots=True)
class Round:
    """One turn. `reports` has an entry for every player whom the salvo was aimed at."""

    number: int
    player: str
    shots: tuple[Cell, ...]
    reports: Mapping[str, Report]


@dataclass(frozen=True, slots=True)
class Resignation:
    player: str


@dataclass(frozen=True, slots=True)
class AgreedTie:
    """At a table with no referee, those left have found that their last cells are the same."""


Move = Round | Resignation | AgreedTie


@dataclass(frozen=True, slots=True)
class View:
    """All that `me` knows. A spectator's view has no `me` and no `fleet`."""

    rules: Rules
    players: tuple[str, ...]
    moves: tuple[Move, ...]
    rounds: tuple[Round, ...]
    standing: tuple[str, ...]  # the players still in, in seat order
    afloat: Mapping[str, tuple[Ship, ...]]
    turn: str | None
    allowance: int | None
    winners: tuple[str, ...]
    me: str | None = None
    fleet: Fleet | None = None

    @property
    def finished(self) -> bool:
        return self.turn is None

    @property
    def opponents(self) -> tuple[str, ...]:
        """The other players who are still in."""
        return tuple(player for player in self.standing if player != self.me)

    @property
    def places(self) -> dict[str, int]:
        """Of a finished game, best first. Those who went out together share a place."""
        went_out: dict[str, int] = {}
        for moment, move in enumerate(self.moves):
            if isinstance(move, Resignation):
                went_out[move.player] = moment
            elif isinstance(move, Round):  # the last sinking is the one that counts
                went_out |= {name: moment for name, report in move.reports.items() if report.sunk}
        went_out |= dict.fromkeys(self.winners, len(self.moves))
        ranked = sorted(self.players, key=lambda name: -went_out[name])
        moments = [went_out[name] for name in ranked]
        return {name: moments.index(went_out[name]) + 1 for name in ranked}

    def called(self, by: str | None = None) -> dict[Cell, int]:
        """The cells closed to a shooter (by default `me`), each with the round that called it."""
        shooter = by or self.me or self.turn
        return {
            cell: played.number
            for played in self.rounds
            if self.rules.shared_grid or played.player == shooter
            for cell in played.shots
        }

    def uncalled(self, by: str | None = None) -> list[Cell]:
        """The cells that a shooter (by default `me`) may still call, in reading order."""
        called = self.called(by)
        return [cell for cell in self.rules.grid if cell not in called]

    def shots_of(self, player: str) -> int:
        """The shots that a player's ships give now."""
        return self.rules.shots_from(self.afloat[player]) if player in self.standing else 0

    def evidence(self, player: str) -> list[tuple[Round, Report]]:
        """Each round aimed at a player, with what they reported."""
        return [(r, r.reports[player]) for r in self.rounds if player in r.reports]

    def damage(self, player: str) -> dict[str, list[int]]:
        """A player's damage boxes: for each ship, a round's number once per reported hit."""
        boxes: dict[str, list[int]] = {ship.name: [] for ship in self.rules.ships}
        for played, report in self.evidence(player):
            for ship, hits in report.hits.items():
                boxes[ship] += [played.number] * hits
        return boxes
