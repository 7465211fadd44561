"""One player's side of a game by link: their secrets, and every link that has passed.

The invitation holds no salvo, or the guest could place ships around it. So the guest fires first.
A player's last link has an ending, which opens their seal. To resign out of turn is to add an
ending to the link already made, so it doesn't matter whether that one arrived or was answered.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from paperfleet.companion.by_link.codes import altered
from paperfleet.companion.by_link.messages import (
    GAME_BITS,
    Ending,
    Heading,
    Message,
    next_heading,
    read_message,
    write_message,
)
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.game.names import check_name
from paperfleet.game.rules import Rules
from paperfleet.game.view import Report, Resignation
from paperfleet.i18n import _
from paperfleet.notation.reveals import Reveals
from paperfleet.notation.seals import new_key, seal_of


@dataclass(frozen=True)
class LinkGame:
    me: str
    is_guest: bool
    fleet: Fleet
    key: str
    links: tuple[str, ...]  # both players', in order

    @staticmethod
    def invite(rules: Rules, name: str, fleet: Fleet) -> "LinkGame":
        name, key, heading = check_name(name), new_key(), Heading(secrets.randbits(GAME_BITS), 0)
        invitation = Message(heading, rules, name, seal_of(fleet, key))
        return LinkGame(name, False, fleet, key, (write_message(invitation, None),))

    @staticmethod
    def join(invitation: Message, name: str, fleet: Fleet) -> "LinkGame":
        name = check_name(name, [invitation.name])
        return LinkGame(name, True, fleet, new_key(), (write_message(invitation, None),))

    @cached_property
    def messages(self) -> list[Message]:
        messages: list[Message] = []
        for link in self.links:
            messages.append(read_message(link, messages[-1] if messages else None))
        return messages

    @property
    def rules(self) -> Rules:
        return self.messages[0].rules

    @property
    def opponent(self) -> str | None:
        """Nobody, until the invitation is answered."""
        theirs = [message for message in self.messages[:2] if not self.is_mine(message.heading)]
        return theirs[0].name if theirs else None

    def is_mine(self, heading: Heading) -> bool:
        return heading.number % 2 == self.is_guest

    def sender(self, message: Message) -> str:
        return self.me if self.is_mine(message.heading) else self.opponent or ""

    @property
    def seals(self) -> dict[str, str]:
        sent = {self.sender(message): message.seal for message in self.messages[:2]}
        return sent | {self.me: seal_of(self.fleet, self.key)}

    @property
    def endings(self) -> dict[str, Ending]:
        return {self.sender(each): each.ending for each in self.messages if each.ending}

    @property
    def game(self) -> Game:
        """As far as both reports are known, with the opponent's taken on trust."""
        return self._played[0]

    @property
    def in_flight(self) -> Message | None:
        """This player's salvo, while the opponent's report on it has yet to come."""
        return self._played[1]

    @property
    def is_my_turn(self) -> bool:
        return bool(self.opponent) and not self.in_flight and self.game.public.turn == self.me

    @property
    def link_to_send(self) -> str | None:
        """This player's latest link, unless it is their turn."""
        mine = self.links[self.is_guest :: 2]
        return None if self.is_my_turn else mine[-1]

    def fire(self, shots: Sequence[Cell]) -> "LinkGame":
        self._check_running()
        if self.in_flight:
            raise PaperfleetError(
                "not_your_turn", _("You have fired. It is {player}'s turn.", player=self.opponent)
            )
        self.game.check_salvo(self.me, shots)
        damage = self.game.report(self.me, shots) if self.rules.shared_grid else None
        return self.with_message(replace(self._reply(), shots=tuple(shots), own_damage=damage))

    def resign(self) -> "LinkGame":
        self._check_running()
        return self._ended(resigns=True)

    def with_message(self, message: Message) -> "LinkGame":
        """Add a message, or put it in the place of the one with its number."""
        at = message.heading.number
        link = write_message(message, self.messages[at - 1])
        changed = replace(self, links=(*self.links[:at], link, *self.links[at + 1 :]))
        if changed.game.public.finished and self.me not in changed.endings:
            return changed._ended(resigns=False)
        return changed

    def _check_running(self) -> None:
        if not self.opponent:
            raise PaperfleetError("not_started", _("Nobody has answered your invitation yet."))
        if self.me in self.endings:
            raise PaperfleetError("game_over", _("The game is over."))

    def _reply(self) -> Message:
        """The next message, with the report that this player owes."""
        reply = Message(next_heading(self.messages), self.rules)
        if len(self.messages) == 1:
            return replace(reply, name=self.me, seal=self.seals[self.me])
        if self.messages[-1].shots:
            return replace(reply, answer=self.game.public.rounds[-1].reports[self.me])
        return reply

    def _ended(self, resigns: bool) -> "LinkGame":
        last = self.messages[-1]
        message = last if self.is_mine(last.heading) else self._reply()
        return self.with_message(replace(message, ending=Ending(self.fleet, self.key, resigns)))

    @cached_property
    def _played(self) -> tuple[Game, Message | None]:
        self._check_messages()
        players = (self.me, self.opponent or "")[:: 1 if self.is_guest else -1]
        game = Game.start(self.rules, players, {self.me: self.fleet})
        fired: Message | None = None
        for message in self.messages[1:]:
            if fired:
                game, fired = self._landed(game, fired, message.answer), None
            resigns = bool(message.ending and message.ending.resigns)
            # A salvo that crossed the other's resignation doesn't count.
            crossed = any(isinstance(move, Resignation) for move in game.public.moves[-1:])
            if message.shots and not crossed:
                game.check_salvo(self.sender(message), message.shots)
                fired = message
            elif resigns and not game.public.finished:
                game = game.resign(self.sender(message))
            if not ((resigns or game.public.finished) if message.ending else message.shots):
                raise altered()
        if fired and not self.is_mine(fired.heading):
            return self._landed(game, fired, None), None
        return game, fired

    def _check_messages(self) -> None:
        Reveals(seals=self.seals)  # refuses a copied seal
        if any(message.ending for message in self.messages[:-2]):
            raise PaperfleetError("game_over", _("The game is over."))

    def _landed(self, game: Game, fired: Message, answer: Report | None) -> Game:
        shooter = self.sender(fired)
        [other] = set(game.public.players) - {shooter}
        said = {shooter: fired.own_damage, other: answer}
        game = game.fire(shooter, fired.shots, {name: it for name, it in said.items() if it})
        if fired.ending and fired.ending.resigns and not game.public.finished:
            return game.resign(shooter)
        return game
