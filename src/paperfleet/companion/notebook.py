"""A paper game as one player has entered it, played through the engine as far as it is legal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import NO_DAMAGE, AgreedTie, Move, Round, View
from paperfleet.i18n import _
from paperfleet.notation.reader import is_hidden_tie
from paperfleet.notation.reveals import Reveals
from paperfleet.notation.writer import write_moves_as_record


@dataclass(frozen=True)
class FalseReport:
    """The first of a player's reports that their revealed fleet disproves."""

    player: str
    round: int
    message: str


@dataclass(frozen=True)
class Notebook:
    """A correction can make a later move impossible. That move and the rest wait, and are kept."""

    rules: Rules
    players: tuple[str, ...]
    me: str
    reveals: Reveals
    moves: tuple[Move, ...]

    @cached_property
    def _played(self) -> tuple[Game, PaperfleetError | None, list[FalseReport]]:
        """A fleet that disproves a report is set aside, so the game stands as it was played."""
        fleets = dict(self.reveals.fleets)
        false_reports: list[FalseReport] = []
        while True:
            game, fault = self._play(fleets)
            if not (fault and (false_report := self._false_report(game, fault))):
                return game, fault, false_reports
            false_reports.append(false_report)
            del fleets[false_report.player]

    def _false_report(self, game: Game, fault: PaperfleetError) -> FalseReport | None:
        """The keeper's own reports were worked out here, so a false one is a slip in the fleet."""
        refused = self.moves[len(game.public.moves)]
        if fault.code != "wrong_report" or not isinstance(refused, Round):
            return None
        for player in game.targets(refused.player):
            if player == self.me or player not in game.fleets:
                continue
            try:
                game.report(player, refused.shots, refused.reports.get(player, NO_DAMAGE))
            except PaperfleetError as error:
                return FalseReport(player, refused.number, error.message)
        return None

    def _play(self, fleets: Mapping[str, Fleet]) -> tuple[Game, PaperfleetError | None]:
        game = Game.start(self.rules, self.players, fleets)
        for move in self.moves:
            if is_hidden_tie(game, self.reveals):
                break  # the fleets show a tie that their seals hid, so the rest does not count
            if isinstance(move, AgreedTie) and len(game.public.winners) > 1:
                continue
            try:
                game = game.apply(_with_all_reports(game, move))
            except PaperfleetError as fault:
                return game, fault
        return game, None

    @property
    def game(self) -> Game:
        """The game up to the first move that can't be played."""
        return self._played[0]

    @property
    def fault(self) -> PaperfleetError | None:
        return self._played[1]

    @property
    def false_reports(self) -> list[FalseReport]:
        return self._played[2]

    @property
    def view(self) -> View:
        return self.game.view(self.me)

    @property
    def waiting(self) -> tuple[Move, ...]:
        return self.moves[len(self.game.public.moves) :]

    def answer(self, shots: Sequence[Cell]) -> Round:
        """The next round, with the report that this player must give and no other."""
        view, game = self.view, self.game
        if not view.fleet:
            raise PaperfleetError("not_ready", _("Enter your own fleet first."))
        shooter = view.turn or ""
        game.check_salvo(shooter, shots)
        struck = self.me in game.targets(shooter)
        reports = {self.me: game.report(self.me, shots)} if struck else {}
        return Round(len(view.rounds) + 1, shooter, tuple(shots), reports)

    def record(self) -> str:
        """All that was said, true or not. Silence is written out, or a reader would correct it."""
        played = self.game.public.moves
        said = [
            self._spelled_out(move, played[at] if at < len(played) else None)
            for at, move in enumerate(self.moves)
        ]
        reveals = self.reveals.write(self.players)
        return write_moves_as_record(self.rules, self.players, reveals, said)

    def _spelled_out(self, move: Move, played: Move | None) -> Move:
        if not isinstance(move, Round):
            return move
        if isinstance(played, Round):
            asked = list(played.reports)
        else:
            asked = [name for name in self.players if self.rules.shared_grid or name != move.player]
        return replace(move, reports=dict.fromkeys(asked, NO_DAMAGE) | dict(move.reports))


def _with_all_reports(game: Game, move: Move) -> Move:
    """A player who gives no report has no damage, and is checked like any report."""
    if not isinstance(move, Round):
        return move
    targets = game.targets(move.player)
    if stray := [
        name for name, said in move.reports.items() if said != NO_DAMAGE and name not in targets
    ]:
        raise PaperfleetError(
            "wrong_report",
            _(
                "Round {round} can't have hit {player}, who was not fired at.",
                round=move.number,
                player=stray[0],
            ),
        )
    return replace(move, reports=dict.fromkeys(targets, NO_DAMAGE) | dict(move.reports))
