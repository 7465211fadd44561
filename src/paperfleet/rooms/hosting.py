"""Keeping a table going when someone is gone: standing in, setting seats aside, coming back."""

from collections.abc import Collection
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import lobby, play, roles
from paperfleet.rooms.table import DAY, Seat, Table

ABSENT_SECONDS = 120  # with no request and no stream
MAIL_DAYS = 2  # the time allowed to a player by mail, in a game that sets none
# While another player is late, the host has this many turns' time to decide about them.
_TURNS_TO_DECIDE = 3


def is_absent(table: Table, seat: Seat, last_seen: float, now: float) -> bool:
    """Whether the others need wait no longer for this person."""
    if is_awaited(table, seat) or seat.pencil:
        return True
    if seat.bot:
        return False
    # Nobody is missed in a lobby until they have had time to reach it.
    unseen = now - max(last_seen, 0 if table.game else table.turn_since) >= ABSENT_SECONDS
    days = table.options.days_per_turn or (seat.by_mail and MAIL_DAYS)
    if not days:
        return unseen
    turns_waited = (now - table.turn_since) / (days * DAY)
    if seat == table.on_turn:
        return turns_waited >= 1
    in_charge = seat.id in (table.host_id, table.stand_in_id)
    if not table.game:
        return (in_charge or not seat.fleet) and unseen and turns_waited >= 1
    return in_charge and unseen and turns_waited >= _TURNS_TO_DECIDE


def needs_stand_in(table: Table, absent: Collection[int]) -> bool:
    return (table.stand_in_id or table.host_id) in absent


def stand_in(table: Table, seat_id: int, absent: Collection[int]) -> Table:
    if seat_id in (table.host_id, table.stand_in_id):
        return table
    if not needs_stand_in(table, absent):
        in_charge = table.seat(table.stand_in_id or table.host_id)
        raise PaperfleetError(
            "not_absent",
            _("{host} has not been away for long enough. Wait a little.", host=in_charge.name),
        )
    return table.with_room(stand_in_id=seat_id).with_notice(
        "stand_in", host=table.host.name, player=table.seat(seat_id).name
    )


def hand_to_bot(
    table: Table, caller_id: int, seat_id: int, bot: str, absent: Collection[int]
) -> Table:
    """The host's choice ends the link. A stand-in's lasts until the seat's owner comes back."""
    roles.check_host_or_stand_in(table, caller_id)
    if caller_id == table.host_id:
        return play.hand_to_bot(table, seat_id, bot, "left" if seat_id == caller_id else "replaced")
    handed = play.hand_to_bot(table, seat_id, bot, "away")
    if handed is not table:
        _check_absent(table.seat(seat_id), absent)
    return handed


def sit_out(table: Table, caller_id: int, seat_id: int, absent: Collection[int]) -> Table:
    seat = table.seat(seat_id)
    if caller_id in (seat_id, table.host_id):
        return lobby.sit_out(table, seat)
    roles.check_host_or_stand_in(table, caller_id)
    _check_absent(seat, absent)
    return lobby.sit_out(table, replace(seat, away=bool(seat.token_hash)))


def sit_in(table: Table, caller_id: int, seat_id: int) -> Table:
    if caller_id != seat_id:
        roles.check_host_or_stand_in(table, caller_id)
    return lobby.sit_in(table, table.seat(seat_id))


def _check_absent(seat: Seat, absent: Collection[int]) -> None:
    if seat.id not in absent:
        raise PaperfleetError(
            "not_absent",
            _(
                "A stand-in can only do that to someone who is away. {player} isn't.",
                player=seat.name,
            ),
        )


def is_awaited(table: Table, seat: Seat) -> bool:
    """Whether a seat or a role is being kept for this person."""
    return seat.away or _role_awaits(table, seat.id)


def _role_awaits(table: Table, seat_id: int) -> bool:
    room = table.shared
    if seat_id == room.host_id:
        return bool(room.stand_in_id or room.missed_game)
    return seat_id == room.former_host_id


def come_back(table: Table, seat_id: int) -> Table:
    """Give back what a stand-in or an election took. A game that began without them goes on.

    It is for the room's present game, where the others hear of it.
    """
    seat, former = table.seat(seat_id), table.shared.former_host_id
    if table.rematch or not is_awaited(table, seat):
        return table
    table = table.with_seat(back := play.taken_back(table, seat))
    if seat.away:
        table = lobby.sit_in_if_free(table, back)
    if hosts := seat_id in (table.host_id, former):
        table = table.with_host(seat_id, former)
    # Only the end of a bot's spell is kept for good: the rest can be repeated without limit.
    return table.with_notice("came_back" if seat.bot else "present", player=seat.name, hosts=hosts)


def leave(table: Table, seat_id: int, code: str) -> Table:
    """Resign if need be, give up any role, and sit the next games out. The link still works.

    `code` is the game that they are looking at. A stale page must not resign a later one.
    """
    seat = table.seat(seat_id)
    table = roles.give_up_roles(table, seat)
    if not table.game:
        return lobby.sit_out(table, seat)
    if table.is_in(seat) and not table.finished:
        if code != table.code:
            raise PaperfleetError(
                "already_started", _("You are playing in the next game. Open it to leave.")
            )
        table = play.resign(table, seat_id)
    return table if seat.sits_out else table.with_seat(replace(seat, sits_out=True))
