"""Who is alerted to a change, and of what. It is queued in the change's own transaction."""

import time

from sqlalchemy import Connection

from paperfleet.alerts import store
from paperfleet.alerts.store import Device
from paperfleet.rooms.reminders import reminders_to_come
from paperfleet.rooms.table import Seat, Table

_OUTLAST_A_TURN = ("start", "end", "replaced")


def queue_for_change(connection: Connection, before: Table, after: Table) -> None:
    for device in store.devices_in(connection, after.room, lock=True):
        if not (was := before.member_with(device.token_hash)):
            continue
        seat = after.member_with(device.token_hash)
        if seat and seat.id != device.seat:  # renamed as someone else, who has not asked
            seat = None
        if kind := _news(before, after, was, seat):
            store.cancel(connection, device.id)
            store.queue(connection, device.id, after.code, kind, time.time())
        elif not seat:
            store.remove_device(connection, device.id)
        elif after.turn_since != before.turn_since:
            store.cancel(connection, device.id, but=_OUTLAST_A_TURN)
        if seat and after.turn_since != before.turn_since:
            _queue_reminders(connection, after, seat, device)


def add_device(connection: Connection, present: Table, device: Device) -> None:
    """Its reminders are of the room's present game, whichever game's page asked."""
    if seat := present.member_with(device.token_hash):
        store.put_device(connection, device)
        store.cancel(connection, device.id, but=(*_OUTLAST_A_TURN, "turn"))
        _queue_reminders(connection, present, seat, device)


def _news(before: Table, after: Table, was: Seat, seat: Seat | None) -> str | None:
    if seat and after.calls_for_pencil(seat) and after.turn_since != before.turn_since:
        return "turn"
    if not after.game or not after.plays(was):
        return None
    if after.seat(was.id).bot and not was.bot:
        missed_deadline = before.on_turn == was and time.time() >= (before.due_at or float("inf"))
        return "replaced" if seat or missed_deadline else None
    if not seat:
        return None
    if after.finished:
        return None if before.finished else "end"
    if after.on_turn == seat and not seat.bot and after.turn_since != before.turn_since:
        return "turn"
    return None if before.game else "start"


def _queue_reminders(connection: Connection, table: Table, seat: Seat, device: Device) -> None:
    if table.game and table.options.days_per_turn and table.plays(seat):
        for kind, due in reminders_to_come(table, seat):
            store.queue(connection, device.id, table.code, kind, due)
