"""A hosted game: who sits where, under which options, and how the play stands.

A table also shows its room's people, in its seats and on its bench: see `membership`.
"""

from dataclasses import dataclass, replace
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.fleet import Fleet
from paperfleet.game.rules import Rules
from paperfleet.game.view import Resignation, Round, View
from paperfleet.i18n import _
from paperfleet.notation.summary import round_to_json
from paperfleet.rooms.encoding import encode_json
from paperfleet.rooms.people import Room
from paperfleet.wording.notices import Argument, describe_notice

MAX_PASSING_NOTICES = 100
# Who could see or play another's fleet. No later notice pushes these out.
LASTING_NOTICES = frozenset({"new_link", "handed_to_bot", "came_back", "pencil_fleet"})
DAY = 86_400
_NEW_ROOM = Room()


@dataclass(frozen=True, slots=True)
class Seat:
    id: int  # never reused, and the same wherever the seat is moved
    name: str
    token_hash: str | None = None  # None if no link opens the seat
    bot: str | None = None
    seed: int = 0  # a bot's secret
    fleet: Fleet | None = None
    by_mail: bool = False
    pencil: bool = False  # has no device, so the host calls their shots
    away: bool = False  # set aside by a stand-in, and theirs again when they come back
    sits_out: bool = False  # is not seated in the next game
    is_person: bool = True  # or it was added as a bot
    finished_by: str | None = None  # the bot that took over, unless it gave the seat back in time
    has_left: bool = False  # is no longer in the room, but played in this game

    @property
    def is_member(self) -> bool:
        """Whether this is one of the room's people, even if a bot plays for them just now."""
        return self.is_person and not self.has_left

    @property
    def needs_link(self) -> bool:
        """Whether their link was ended when their seat went to a bot."""
        return self.is_member and not self.token_hash and not self.pencil

    @property
    def has_link(self) -> bool:
        """Whether a person can act for this seat now."""
        return bool(self.token_hash) and not self.bot and not self.away


@dataclass(frozen=True, slots=True)
class Options:
    hints: bool = False
    days_per_turn: float | None = None  # set in a slow game
    deadline: bool = False  # whether a bot takes a late player's seat
    bot_pause: float = 0  # seconds before a bot fires, so that people can follow
    remarks: bool = True


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the whole table is told."""

    id: int
    kind: str
    after_round: int
    arguments: tuple[tuple[str, Argument], ...] = ()
    old_text: str | None = None  # the English that an older release stored, with no arguments

    @property
    def text(self) -> str:
        """In the language of the work in hand."""
        return self.old_text or describe_notice(self.kind, dict(self.arguments))


@dataclass(frozen=True, slots=True)
class Remark:
    player: str
    text: str
    after_round: int
    seat: int | None


@dataclass(frozen=True, slots=True)
class Table:
    code: str
    rules: Rules
    seats: tuple[Seat, ...] = ()
    shared: Room = _NEW_ROOM  # its `people` are as they were stored, before any change to the seats
    options: Options = Options()
    notices: tuple[Notice, ...] = ()
    rematch: str | None = None  # the room's next game. A step opens one by naming it.
    game: Game | None = None  # None in the lobby
    version: int = 0  # the game's own and the room's, added up
    turn_since: float = 0
    rounds_json: bytes = b""  # kept encoded, as every view carries every round
    bench: tuple[Seat, ...] = ()  # the room's people who sit this game out
    remarks: tuple[Remark, ...] = ()
    remarks_made: int = 0  # with those that have been dropped
    hosted_by: int | None = None  # the host, if they started the game themselves
    seats_made_at_start: int = 0  # whoever joined the room later did not sit this game out
    second_table: str | None = None  # the code of a game for those who found no seat here
    callers: tuple[tuple[int, str], ...] = ()  # a round, and who called it for a pencil player

    @property
    def room(self) -> str:
        return self.shared.code

    @property
    def own_version(self) -> int:
        return self.version - self.shared.version

    @property
    def seats_made(self) -> int:
        return self.shared.seats_made

    @property
    def host_id(self) -> int:
        return self.shared.host_id

    @property
    def stand_in_id(self) -> int | None:
        return self.shared.stand_in_id

    @property
    def members(self) -> tuple[Seat, ...]:
        return self.seats + self.bench

    @property
    def host(self) -> Seat:
        return self.seat(self.host_id)

    def seat(self, seat_id: int) -> Seat:
        """Anyone in the room, whether or not they play in this game."""
        for seat in self.members:
            if seat.id == seat_id:
                return seat
        raise PaperfleetError("unknown_seat", _("That seat is not at this table."))

    def seat_named(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def member_with(self, token_hash: str) -> Seat | None:
        return next((seat for seat in self.members if seat.token_hash == token_hash), None)

    def plays(self, seat: Seat) -> bool:
        return any(seated.id == seat.id for seated in self.seats)

    def calls_for_pencil(self, seat: Seat) -> bool:
        """Whether the game waits for this person to call a pencil player's shots."""
        waits_for, in_charge = self.on_turn, self.stand_in_id or self.host_id
        return bool(waits_for and waits_for.pencil and not waits_for.bot and seat.id == in_charge)

    def is_in(self, seat: Seat) -> bool:
        """Whether a seat plays in this game, and has neither sunk nor resigned."""
        return self.plays(seat) and (not self.game or seat.name in self.game.public.standing)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.bot]

    @property
    def started(self) -> Game:
        if self.game is None:
            raise PaperfleetError("not_started", _("The game has not started yet."))
        return self.game

    @property
    def finished(self) -> bool:
        return self.game is not None and self.game.public.finished

    @property
    def by_resignation(self) -> bool:
        """Whether the game ended because its last loser resigned."""
        return self.finished and isinstance(self.started.public.moves[-1], Resignation)

    @property
    def remarks_shown(self) -> tuple[Remark, ...]:
        return self.remarks if self.options.remarks else ()

    @property
    def rounds_played(self) -> int:
        return len(self.game.public.rounds) if self.game else 0

    @property
    def on_turn(self) -> Seat | None:
        turn = self.game.public.turn if self.game else None
        return None if turn is None else self.seat_named(turn)

    @property
    def hints_allowed(self) -> bool:
        return self.options.hints or (self.game is not None and len(self.people) == 1)

    @property
    def late_at(self) -> float | None:
        """In a slow game, when the person whose turn it is becomes late."""
        days = self.options.days_per_turn
        if days and (seat := self.on_turn) and not seat.bot:
            return self.turn_since + days * DAY
        return None

    @property
    def due_at(self) -> float | None:
        """When the server must act by itself: to fire for a bot, or to keep a deadline."""
        if (seat := self.on_turn) and seat.bot:
            return self.turn_since + self.options.bot_pause
        if seat and self.options.deadline:
            others_remain = any(other.has_link and other is not seat for other in self.members)
            return self.late_at if others_remain else None
        return None

    def view(self, seat: Seat | None) -> View:
        """What a seat, or a spectator, knows of the game under way."""
        return self.started.view(seat.name if seat else None)

    def with_seat(self, changed: Seat) -> "Table":
        seats = tuple(changed if seat.id == changed.id else seat for seat in self.seats)
        bench = tuple(changed if seat.id == changed.id else seat for seat in self.bench)
        return replace(self, seats=seats, bench=bench)

    def with_room(self, **changes: Any) -> "Table":
        return replace(self, shared=replace(self.shared, **changes))

    def with_host(self, host_id: int, former_host_id: int | None) -> "Table":
        """Whatever was under way for want of a host ends. A former host who is back is no more."""
        former_host_id = None if former_host_id == host_id else former_host_id
        return self.with_room(
            host_id=host_id,
            former_host_id=former_host_id,
            stand_in_id=None,
            missed_game=None,
            votes=(),
            elected_results=self.shared.elected_results if former_host_id else (),
        )

    def with_notice(self, kind: str, **arguments: Argument) -> "Table":
        number = self.notices[-1].id + 1 if self.notices else 1
        notices = (
            *self.notices,
            Notice(number, kind, self.rounds_played, tuple(arguments.items())),
        )
        passing = [notice for notice in notices if notice.kind not in LASTING_NOTICES]
        dropped = passing[:-MAX_PASSING_NOTICES]
        return replace(self, notices=tuple(notice for notice in notices if notice not in dropped))

    def with_game(self, game: Game) -> "Table":
        """The table after more moves."""
        encoded = [self.rounds_json] if self.rounds_json else []
        encoded += [
            encode_json(self.round_to_json(played))
            for played in game.public.rounds[self.rounds_played :]
        ]
        return replace(self, game=game, rounds_json=b",".join(encoded))

    def round_to_json(self, played: Round) -> dict[str, Any]:
        summary = round_to_json(played, self.rules.reports)
        if self.callers and (caller := dict(self.callers).get(played.number)):
            summary["called_by"] = caller
        return summary
