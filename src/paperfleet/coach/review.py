"""A game reviewed round by round, on what each shooter knew at the time."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from paperfleet.bots.seat import Seat
from paperfleet.coach.accuracy import accuracy_of, grade_of, judge
from paperfleet.coach.chances import Chances
from paperfleet.coach.hints import Hint, hint_from
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.grid import Cell
from paperfleet.game.view import Round, View
from paperfleet.i18n import _
from paperfleet.solver.odds import analyse_all

# A whole review may work as hard as this many solves, so a long one estimates sooner.
REVIEW_EFFORT = 8
MAX_ESTIMATES = 300
KEY_ROUNDS = 3


@dataclass(frozen=True)
class RoundReview:
    round: int
    player: str
    shots: list[str]
    hits: int  # on opponents
    own_hits: int
    expected: float  # the hits to be expected of the salvo fired
    best: float  # and of the likeliest cells
    best_salvo: list[str]
    grade: str  # of expected / best
    allowance: int
    strongest_salvo: list[str]
    stake: float  # this and the next four are the salvo's `Verdict`
    lost: float
    accuracy: float
    rating: str
    flaw: str | None
    wasted: list[str]  # shots that could not have hit an opponent
    overlooked: list[str]  # sure hits of the strongest salvo that a flawed one left out
    unhit: dict[str, int]  # each player's cells after the round
    exact: bool


@dataclass(frozen=True)
class PlayerReview:
    shots: int
    hits: int
    own_hits: int
    wasted: int
    expected: float
    best: float
    skill: float | None  # expected / best; None for a player who never fired
    luck: float  # hits - expected
    accuracy: float | None  # the rounds' mean, by their stakes; None for a player who never fired
    key_rounds: list[int]  # those that lost most, the worst first


@dataclass(frozen=True)
class Review:
    players: dict[str, PlayerReview]
    rounds: list[RoundReview]
    fleet_cells: int
    exact: bool

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Progress:
    """A review that is under way."""

    rounds: tuple[RoundReview, ...] = ()
    estimates: int = 0


def review(game: Game) -> Review:
    """Review a whole game, or the rounds so far."""
    return summary(game, review_more(game, Progress()))


def review_more(game: Game, progress: Progress, seconds: float = math.inf) -> Progress:
    """Review the next round, and then more until `seconds` have passed."""
    rounds, estimates, effort = list(progress.rounds), progress.estimates, _effort(game.public)
    fleet_cells, deadline = _fleet_cells(game.public), None
    for before, played in _games_before_rounds(game, skip=len(rounds)):
        deadline = deadline or time.monotonic() + seconds
        chances = _chances(before, played, effort)
        estimates += sum(not analysis.exact for analysis in chances.targets.values())
        if estimates > MAX_ESTIMATES:
            raise PaperfleetError(
                "too_large",
                _(
                    "This game is too large to review: more than {most} of its positions "
                    "have too many layouts to count.",
                    most=MAX_ESTIMATES,
                ),
            )
        unhit = rounds[-1].unhit if rounds else dict.fromkeys(game.public.players, fleet_cells)
        unhit = unhit | {name: unhit[name] - said.count for name, said in played.reports.items()}
        rounds.append(_review_round(chances, played, unhit))
        if time.monotonic() >= deadline:
            break
    return Progress(tuple(rounds), estimates)


def summary(game: Game, progress: Progress) -> Review:
    rounds = list(progress.rounds)
    players = {
        player: _sum_up([played for played in rounds if played.player == player])
        for player in game.public.players
    }
    exact = all(played.exact for played in rounds)
    return Review(players, rounds, _fleet_cells(game.public), exact)


def hint_before_round(game: Game, number: int) -> Hint:
    return hint_from(_position_before(game, number)[1])


def likeliest_before_round(game: Game, number: int) -> Hint:
    """As `hint_before_round`, but for the round's `best_salvo`."""
    chances = _position_before(game, number)[1]
    return hint_from(chances, _best_salvo(chances, game.public.rounds[number - 1]))


def retry_round(game: Game, number: int, shots: Sequence[Cell]) -> dict[str, Any]:
    """The verdict on another salvo in a round's place."""
    before, chances = _position_before(game, number)
    before.check_salvo(chances.seat.me, shots)
    return asdict(judge(chances, shots))


def _position_before(game: Game, number: int) -> tuple[Game, Chances]:
    for before, played in _games_before_rounds(game):
        if played.number == number:
            return before, _chances(before, played, _effort(game.public))
    raise PaperfleetError("unknown_round", _("This game has no round {round}.", round=number))


def _chances(before: Game, played: Round, effort: float) -> Chances:
    view = before.view(played.player)
    return Chances.of(Seat.of(view), analyse_all(view, view.opponents, effort))


def _games_before_rounds(game: Game, skip: int = 0) -> Iterator[tuple[Game, Round]]:
    """Each round after the first `skip`, with the game as it stood before it."""
    now = Game.start(game.public.rules, game.public.players, game.fleets)
    for move in game.public.moves:
        if isinstance(move, Round) and move.number > skip:
            yield now, move
        now = now.apply(move)


def _effort(view: View) -> float:
    return min(1, REVIEW_EFFORT / max(1, sum(len(played.reports) for played in view.rounds)))


def _fleet_cells(view: View) -> int:
    return sum(ship.length for ship in view.rules.ships)


def _best_salvo(chances: Chances, played: Round) -> list[Cell]:
    """Nobody is faulted for sparing their own ships. The shots fired come first, to win ties."""
    return chances.likeliest(dict.fromkeys([*played.shots, *chances.seat.safe_cells]))


def _review_round(chances: Chances, played: Round, unhit: dict[str, int]) -> RoundReview:
    best_salvo = _best_salvo(chances, played)
    expected, best = chances.expected(played.shots), chances.expected(best_salvo)
    counts = {name: report.count for name, report in played.reports.items()}
    own_hits = counts.pop(played.player, 0)
    verdict = judge(chances, played.shots)
    sure = chances.sure_hits(sorted(chances.valuation.salvo)) if verdict.flaw else []
    # With nothing to hit, a player must still call one cell.
    forced = 0 if best_salvo else 1
    wasted = [cell for cell in played.shots if not chances.hits[cell]][forced:]
    return RoundReview(
        round=played.number,
        player=played.player,
        shots=[str(cell) for cell in played.shots],
        hits=sum(counts.values()),
        own_hits=own_hits,
        expected=expected,
        best=best,
        best_salvo=[str(cell) for cell in best_salvo],
        grade=grade_of(expected / best if best else 1),
        allowance=chances.seat.allowance,
        strongest_salvo=[str(cell) for cell in chances.valuation.salvo],
        **asdict(verdict),
        wasted=[str(cell) for cell in wasted if chances.exact],
        overlooked=[str(cell) for cell in sure if cell not in played.shots],
        unhit=unhit,
        exact=chances.exact,
    )


def _sum_up(rounds: list[RoundReview]) -> PlayerReview:
    hits = sum(played.hits for played in rounds)
    expected = sum(played.expected for played in rounds)
    best = sum(played.best for played in rounds)
    lost, stake = sum(played.lost for played in rounds), sum(played.stake for played in rounds)
    flawed = sorted((played for played in rounds if played.flaw), key=lambda played: -played.lost)
    return PlayerReview(
        shots=sum(len(played.shots) for played in rounds),
        hits=hits,
        own_hits=sum(played.own_hits for played in rounds),
        wasted=sum(len(played.wasted) for played in rounds),
        expected=expected,
        best=best,
        skill=min(1, expected / best) if best else None,
        luck=hits - expected,
        accuracy=accuracy_of(lost, stake) if rounds else None,
        key_rounds=[played.round for played in flawed[:KEY_ROUNDS]],
    )
