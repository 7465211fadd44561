"""Who must be told of a change to a game. Their mail is queued in the change's own transaction."""

import time
from functools import partial

from sqlalchemy import Connection

from paperfleet.mail import store
from paperfleet.mail.addresses import hash_address
from paperfleet.mail.correspondents import Correspondent, new_id
from paperfleet.mail.notes import NO_NOTE, Note, Sentence
from paperfleet.mail.outbox_store import TIMED, Kind, cancel, queue
from paperfleet.rooms.reminders import reminders_to_come
from paperfleet.rooms.table import Seat, Table
from paperfleet.server.store.database import Effect

BOTS_GRACE_SECONDS = 30


def plan(before: Table | None, after: Table) -> Effect | None:
    if before and (any(seat.by_mail for seat in before.members) or _given_back(before, after)):
        return partial(_notify_everyone, before=before, after=after)
    return None


def _given_back(before: Table, after: Table) -> list[Seat]:
    """Those whose link ended with a hand-over to a bot, and who now have a new one."""
    lost = {seat.id for seat in before.members if seat.needs_link}
    return [seat for seat in after.members if seat.id in lost and seat.token_hash]


def when_bots_are_done(table: Table) -> float | None:
    """A status letter waits a moment for bots to fire, so as to tell of the next turn too."""
    seat = table.on_turn
    return time.time() + BOTS_GRACE_SECONDS if seat and seat.bot else None


def _notify_everyone(connection: Connection, before: Table, after: Table) -> None:
    for player in store.find(connection, lock=True, code=after.code, state="active"):
        if not (was := before.member_with(player.token_hash or "")):
            continue  # this change seats them
        seat = next((seat for seat in after.members if seat.id == was.id), None)
        if farewell_note := _farewell_note(after, seat, player):
            store.change(connection, player.id, state="ended", name=was.name, auto_replies=0)
            cancel(connection, player.id, *TIMED)
            queue(connection, player.id, Kind.FAREWELL, farewell_note)
        elif seat:
            _notify(connection, before, after, seat, player)
    for seat in _given_back(before, after):
        _tell_of_seat_given_back(connection, after, seat)


def _farewell_note(table: Table, seat: Seat | None, player: Correspondent) -> Note | None:
    host = table.host.name
    if seat is None:
        return Sentence.SEAT_GONE()
    if seat.bot and not seat.away:
        told = [notice.id for notice in table.notices if notice.kind == "handed_to_bot"]
        return Sentence.NOTICE(notice=told[-1]) + Sentence.ASK_FOR_SEAT(host=host)
    if seat.token_hash != player.token_hash and not (player.by_host and seat.token_hash):
        # Whoever held the old link may have given this address.
        return Sentence.NEW_LINK_ENDS_MAIL()
    return None


def _tell_of_seat_given_back(connection: Connection, table: Table, seat: Seat) -> None:
    player = _last_correspondent(connection, table, seat)
    if not (player and player.state == "ended" and player.address):
        return
    if store.is_blocked(connection, hash_address(player.address)):
        return
    cancel(connection, player.id)
    if not player.by_host:
        note = Sentence.SEAT_BACK() + Sentence.ASK_FOR_LINK(host=table.host.name)
        queue(connection, player.id, Kind.FAREWELL, note)
        return
    store.change(connection, player.id, state="active", token_hash=seat.token_hash)
    if player.code == table.code:
        queue(connection, player.id, Kind.STATUS, Sentence.SEAT_BACK())
        plan_reminders(connection, table, seat, player.id)
    else:
        follow_to_rematch(connection, table.code, seat, player, Sentence.SEAT_BACK())


def _last_correspondent(connection: Connection, table: Table, seat: Seat) -> Correspondent | None:
    """It goes by name, so earlier games are searched only for a seat that had mail."""
    for code in reversed(table.shared.games if seat.by_mail else (table.code,)):
        for player in reversed(store.find(connection, lock=True, code=code, name=seat.name)):
            if player.token_hash:
                return player
    return None


def _notify(
    connection: Connection, before: Table, after: Table, seat: Seat, player: Correspondent
) -> None:
    if seat.token_hash != player.token_hash:
        # In the room's earlier games too, as one of them may become the present game again.
        for each in store.find(connection, address=player.address, token_hash=player.token_hash):
            store.change(connection, each.id, token_hash=seat.token_hash)
        queue(connection, player.id, Kind.STATUS, Sentence.NEW_LINK())
    if after.rematch and after.rematch != before.rematch:
        has_just_left = seat.sits_out and after.plays(seat)
        follow_to_rematch(
            connection, after.rematch, seat, player, None if has_just_left else NO_NOTE
        )
    if (note := _status_note(before, after, seat)) is not None:
        queue(connection, player.id, Kind.STATUS, note, when_bots_are_done(after))
    if after.turn_since != before.turn_since or (not after.game and after.seats != before.seats):
        plan_reminders(connection, after, seat, player.id)


def follow_to_rematch(
    connection: Connection, code: str, seat: Seat, player: Correspondent, note: Note | None
) -> None:
    """With no `note`, they get no letter."""
    if store.find(connection, code=code, address=player.address):
        return  # their own reply opened it, or the game between was deleted
    address, now = player.address, time.time()
    fresh = Correspondent(
        new_id(), code, seat.name, address, "active", now, player.by_host, seat.token_hash
    )
    store.add(connection, fresh._replace(language=player.language))
    if note is not None:
        queue(connection, fresh.id, Kind.STATUS, note + Sentence.REMATCH())


def _status_note(before: Table, after: Table, seat: Seat) -> Note | None:
    """None for no letter; otherwise its opening note, if it needs one."""
    if seat.away != before.seat(seat.id).away:
        return NO_NOTE if seat.away else Sentence.SEAT_BACK()
    if after.plays(seat) != before.plays(seat):
        return NO_NOTE
    if not after.plays(seat):
        return None
    if seat.id == after.host_id != before.host_id:
        return Sentence.NOW_HOST()
    if not after.game:
        if after.rules != before.rules:
            return Sentence.NEW_RULES()
        in_charge = seat.id in (after.host_id, after.stand_in_id)
        return NO_NOTE if in_charge and _ready(after) and not _ready(before) else None
    if not before.game:
        return Sentence.BEGUN()
    now, then = after.game.public, before.game.public
    turn_came = now.turn == seat.name and after.turn_since != before.turn_since and not seat.away
    went_out = seat.name in then.standing and seat.name not in now.standing
    return NO_NOTE if turn_came or went_out or now.finished != then.finished else None


def _ready(table: Table) -> bool:
    return len(table.seats) > 1 and all(seat.fleet for seat in table.people)


def plan_reminders(connection: Connection, table: Table, seat: Seat, player: str) -> None:
    cancel(connection, player, *TIMED)
    notes = {
        "first": Sentence.FIRST_REMINDER,
        "last": Sentence.LAST_REMINDER,
        "deadline": Sentence.DEADLINE_REMINDER,
    }
    for reminder, due in reminders_to_come(table, seat):
        if reminder == "late":
            queue(connection, player, Kind.LATE, NO_NOTE, due)
        else:
            queue(connection, player, Kind.REMINDER, notes[reminder](), due)
