"""One game between bots. A bot that commits a fault resigns, and the others play on."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperfleet.arena.faults import BotFaultError, Fault
from paperfleet.arena.fleets import deal
from paperfleet.arena.messages import Opening
from paperfleet.arena.players import Player
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.notation.writer import write_record


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    player: Player | None  # None for a lone bot's target, which never hits back
    bot_seed: int
    fleet_seed: int  # for a fleet that is dealt
    dealt: str | None = None  # one of FLEET_KINDS, or None for the bot to place its own


@dataclass(frozen=True, slots=True)
class Played:
    game: Game
    faults: tuple[Fault, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        at_fault = {fault.bot for fault in self.faults}
        return tuple(name for name in self.game.public.winners if name not in at_fault)

    @property
    def record(self) -> str:
        comments = "".join(f"# {fault}\n" for fault in self.faults)
        return write_record(self.game.public, self.game.fleets) + comments


def play_game(rules: Rules, seats: Sequence[Seat]) -> Played:
    return _Referee(rules, seats).play()


class _Referee:
    def __init__(self, rules: Rules, seats: Sequence[Seat]) -> None:
        self.rules, self.names = rules, tuple(seat.name for seat in seats)
        self.players = {seat.name: seat.player for seat in seats if seat.player}
        self.faults: dict[str, Fault] = {}
        self._uninspected = list(self.players)
        fleets = {seat.name: self._fleet_for(seat) for seat in seats}
        self.game = Game.start(rules, self.names, fleets)
        self._target_shots = iter(self._harmless_cells() if len(self.players) == 1 else ())

    def play(self) -> Played:
        self._resign_those_at_fault()
        while name := self.game.public.turn:
            after = self._after_turn(name)
            if after and after.public.finished:
                self._inspect()  # while a bot can still resign
            if not self._resign_those_at_fault() and after:
                self.game = after
        self._inspect()
        played = Played(self.game, tuple(self.faults.values()))
        for player in self.players.values():
            player.end(played.winners)
        return played

    def _fleet_for(self, seat: Seat) -> Fleet:
        opening = Opening(self.rules, self.names, seat.name, seat.bot_seed, not seat.dealt)
        try:
            if seat.player and (fleet := seat.player.start(opening)):
                return fleet
        except BotFaultError as fault:
            self.faults[seat.name] = Fault(seat.name, 0, str(fault))
        return deal(seat.dealt or "random", self.rules, seat.fleet_seed)

    def _harmless_cells(self) -> list[Cell]:
        """Water first: moving second, a target runs out of turns before it can sink a fleet."""
        return sorted(self.rules.grid, key=self.game.unhit[self.names[0]].__contains__)

    def _after_turn(self, name: str) -> Game | None:
        if name not in self.players:
            return self.game.fire(name, [next(self._target_shots)])
        try:
            salvo = self.players[name].fire(self.game.view(name))
        except BotFaultError as fault:
            self._blame(name, fault)
            return None
        try:
            return self.game.fire(name, salvo)
        except PaperfleetError as error:
            self._blame(name, BotFaultError(f"fired illegally: {error}"))
            return None

    def _inspect(self) -> None:
        """Each bot once, so that a game doesn't pay for it twice."""
        while self._uninspected:
            name = self._uninspected.pop()
            try:
                self.players[name].inspect()
            except BotFaultError as fault:
                self._blame(name, fault)

    def _blame(self, name: str, fault: BotFaultError) -> None:
        self.faults.setdefault(name, Fault(name, len(self.game.public.rounds) + 1, str(fault)))

    def _resign_those_at_fault(self) -> bool:
        before = self.game
        for name in self.faults:
            if name in self.game.public.standing and not self.game.public.finished:
                self.game = self.game.resign(name)
        return self.game is not before
