"""The referee. A game and a move give a new game; a refused move changes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.names import check_name
from paperfleet.game.reports import agrees, true_report, trusted_report
from paperfleet.game.rules import Rules, Ship
from paperfleet.game.titles import game_title, ship_title
from paperfleet.game.view import NO_DAMAGE, AgreedTie, Move, Report, Resignation, Round, View
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing


@dataclass(frozen=True, slots=True)
class Game:
    """A game under way. Some fleets may be unknown, as in one player's notes."""

    public: View  # holds no secret, so every view is built from it
    fleets: Mapping[str, Fleet]
    unhit: Mapping[str, Mapping[Cell, str]]  # for each known fleet, the ship on each unhit cell
    closed: tuple[int, ...]  # the called cells as bits: one set for each grid in play

    @staticmethod
    def start(rules: Rules, players: Sequence[str], fleets: Mapping[str, Fleet]) -> "Game":
        if not 2 <= len(players) <= rules.max_players:
            code = "too_large" if len(players) > 2 else "too_few_players"
            if rules.max_players == 2:
                raise PaperfleetError(
                    code,
                    _(
                        "{game} is for two players, not {count}.",
                        game=game_title(rules.base),
                        count=len(players),
                    ),
                )
            raise PaperfleetError(
                code,
                _(
                    "{game} is for 2 to {most} players, not {count}.",
                    game=game_title(rules.base),
                    most=rules.max_players,
                    count=len(players),
                ),
            )
        for seat, name in enumerate(players):
            check_name(name, players[:seat])
        seated = tuple(players)
        allowance = min(rules.shots_from(rules.ships), len(rules.grid))
        afloat = dict.fromkeys(seated, rules.ships)
        unhit = {
            player: {cell: ship for ship, line in fleet.items() for cell in line}
            for player, fleet in fleets.items()
        }
        public = View(rules, seated, (), (), seated, afloat, seated[0], allowance, ())
        return Game(public, dict(fleets), unhit, (0,) if rules.shared_grid else (0, 0))

    def view(self, me: str | None) -> View:
        """The only way that a secret leaves the engine: a player's own fleet, to that player."""
        return self.public if me is None else replace(self.public, me=me, fleet=self.fleets.get(me))

    def check_salvo(self, player: str, shots: Sequence[Cell]) -> None:
        """Refuse a salvo that `player` may not fire now."""
        view = self.public
        self._check_running()
        if player != view.turn:
            raise PaperfleetError(
                "not_your_turn",
                _("It is {mover}'s turn, not {player}'s.", mover=view.turn, player=player),
            )
        if not shots:
            raise PaperfleetError("no_shots", _("Call at least one cell, like C3."))
        if len(shots) > (allowance := view.allowance or 0):
            raise PaperfleetError(
                "too_many_shots",
                ngettext(
                    "{player} has {spelled} shot but called {called}. Take back {extra}.",
                    "{player} has {spelled} shots but called {called}. Take back {extra}.",
                    allowance,
                    player=player,
                    called=len(shots),
                    extra=len(shots) - allowance,
                ),
            )
        grid, closed = view.rules.grid, self.closed[self._grid_of(player)]
        for position, cell in enumerate(shots):
            if closed >> grid.index(grid.check(cell)) & 1:
                when = view.called(player)[cell]
                raise PaperfleetError(
                    "already_called",
                    _("{cell} was already called in round {round}.", cell=cell, round=when),
                )
            if cell in shots[:position]:
                raise PaperfleetError(
                    "already_called", _("{cell} is in this salvo twice.", cell=cell)
                )

    def targets(self, shooter: str) -> tuple[str, ...]:
        """The players whom a salvo from `shooter` strikes."""
        view = self.public
        if view.rules.shared_grid:
            return view.standing
        return tuple(player for player in view.standing if player != shooter)

    def report(self, player: str, shots: Sequence[Cell], said: Report | None = None) -> Report:
        """A target's full report on a salvo about to land, checked against what they `said`."""
        if player not in self.unhit:
            return trusted_report(self.public, player, shots, said or NO_DAMAGE)
        truth = true_report(self.public.rules, self.unhit[player], shots)
        if said is not None and not agrees(said, truth):
            raise PaperfleetError("wrong_report", self._mismatch(player, shots))
        return truth

    def _mismatch(self, player: str, shots: Sequence[Cell]) -> str:
        unhit, number = self.unhit[player], len(self.public.rounds) + 1
        hit = [
            # Translators: An item of a list, after "the salvo hit" or "no room for every ship
            # with".
            _("the {ship} at {cell}", ship=ship_title(unhit[cell]), cell=cell)
            for cell in shots
            if cell in unhit
        ]
        if not hit:
            return _(
                "{player}'s report in round {round} doesn't match their fleet: the salvo hit "
                "nothing.",
                player=player,
                round=number,
            )
        return _(
            "{player}'s report in round {round} doesn't match their fleet: the salvo hit {ships}.",
            player=player,
            round=number,
            ships=listing(hit),
        )

    def fire(
        self, player: str, shots: Sequence[Cell], said: Mapping[str, Report] | None = None
    ) -> "Game":
        """Play a round. A player with an unknown fleet who `said` nothing took no damage."""
        self.check_salvo(player, shots)
        view = self.public
        reports = {
            target: self.report(target, shots, said.get(target) if said else None)
            for target in self.targets(player)
        }
        afloat, unhit = dict(view.afloat), dict(self.unhit)
        for target, report in reports.items():
            if report.sunk:
                afloat[target] = tuple(s for s in afloat[target] if s.name not in report.sunk)
            if report.count and target in unhit:
                unhit[target] = {c: ship for c, ship in unhit[target].items() if c not in shots}
        closed = list(self.closed)
        closed[self._grid_of(player)] |= sum(1 << view.rules.grid.index(cell) for cell in shots)
        played = Round(len(view.rounds) + 1, player, tuple(shots), reports)
        standing = tuple(name for name in view.standing if afloat[name])
        struck = Game(view, self.fleets, unhit, tuple(closed))
        return struck._after(played, standing, afloat, pass_turn=True)

    def resign(self, player: str) -> "Game":
        self._check_running()
        view = self.public
        if player not in view.standing:
            raise PaperfleetError(
                "already_out", _("{player} is already out of the game.", player=player)
            )
        standing = tuple(name for name in view.standing if name != player)
        return self._after(Resignation(player), standing, view.afloat, player == view.turn)

    def agree_tie(self) -> "Game":
        """End in the tie of overlapping ships, which notes can't see without every fleet."""
        self._check_running()
        view = self.public
        known = {frozenset(self.unhit[name]) for name in view.standing if name in self.unhit}
        hits_taken = {sum(r.count for _played, r in view.evidence(name)) for name in view.standing}
        if not view.rules.shared_grid or len(known) > 1 or len(hits_taken) > 1 or not view.moves:
            raise PaperfleetError(
                "wrong_report", _("That is not a tie: the players left don't have the same cells.")
            )
        moves = (*view.moves, AgreedTie())
        ended = replace(view, moves=moves, turn=None, allowance=None, winners=view.standing)
        return replace(self, public=ended)

    def apply(self, move: Move) -> "Game":
        """Play a move from another game's history, as when rebuilding it or stepping through."""
        if isinstance(move, Round):
            return self.fire(move.player, move.shots, move.reports)
        return self.resign(move.player) if isinstance(move, Resignation) else self.agree_tie()

    def _after(
        self,
        move: Move,
        standing: tuple[str, ...],
        afloat: Mapping[str, tuple[Ship, ...]],
        pass_turn: bool,
    ) -> "Game":
        view = self.public
        turn, allowance, winners = view.turn, view.allowance, view.winners
        if len(standing) < 2 or self._overlapping(standing):
            turn, allowance, winners = None, None, standing or view.standing
        elif pass_turn and turn:
            seat = view.players.index(turn) + 1
            turn = next(p for p in view.players[seat:] + view.players[:seat] if p in standing)
            uncalled = len(view.rules.grid) - self.closed[self._grid_of(turn)].bit_count()
            allowance = min(view.rules.shots_from(afloat[turn]), uncalled)
        rounds = (*view.rounds, move) if isinstance(move, Round) else view.rounds
        moves = (*view.moves, move)
        public = View(
            view.rules, view.players, moves, rounds, standing, afloat, turn, allowance, winners
        )
        return Game(public, self.fleets, self.unhit, self.closed)

    def _overlapping(self, standing: Sequence[str]) -> bool:
        if not self.public.rules.shared_grid or standing[0] not in self.unhit:
            return False
        cells = self.unhit[standing[0]].keys()
        return all(name in self.unhit and self.unhit[name].keys() == cells for name in standing[1:])

    def _grid_of(self, shooter: str) -> int:
        return 0 if len(self.closed) == 1 else self.public.players.index(shooter)

    def _check_running(self) -> None:
        if self.public.finished:
            names = listing(self.public.winners)
            if len(self.public.winners) == 1:
                raise PaperfleetError(
                    "game_over", _("The game is over: {player} won.", player=names)
                )
            raise PaperfleetError(
                "game_over", _("The game is over: {players} tied.", players=names)
            )


def outcome(view: View) -> str:
    """ "Red won" or "Red and Blue tied"."""
    if len(view.winners) == 1:
        return _("{player} won", player=view.winners[0])
    return _("{players} tied", players=listing(view.winners))
