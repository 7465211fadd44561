"""Players with no device. The host enters their fleet and calls their shots, but can't read it."""

from collections.abc import Sequence
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import Cell
from paperfleet.i18n import _
from paperfleet.rooms import lobby, play, roles
from paperfleet.rooms.table import Seat, Table


def add(table: Table, name: str) -> Table:
    table = lobby.join(table, name, None)
    return table.with_seat(replace(table.seats[-1], pencil=True))


def place(table: Table, caller_id: int, seat_id: int, fleet: Fleet) -> Table:
    """It is done and told even if the fleet is the same, or the answer would confirm a guess."""
    seat = _pencil_seat(table, caller_id, seat_id)
    play.check_room_for_notice(table)
    table = lobby.place(lobby.withdraw(table, seat_id), seat_id, fleet)
    return table.with_notice("pencil_fleet", player=seat.name, host=table.seat(caller_id).name)


def call_shots(
    table: Table, caller_id: int, seat_id: int, round_number: int, shots: Sequence[str]
) -> Table:
    _pencil_seat(table, caller_id, seat_id)
    noted = replace(table, callers=(*table.callers, (round_number, table.seat(caller_id).name)))
    after = play.fire(noted, seat_id, round_number, [Cell.parse(shot) for shot in shots])
    return table if after is noted else after


def take_back(table: Table, seat_id: int) -> Table:
    """From the bot that it was handed to. Anyone else comes back by their link."""
    seat = table.seat(seat_id)
    if not seat.pencil:
        raise _not_pencil(seat)
    if not seat.bot:
        return table
    play.check_replaceable(table, seat)
    play.check_room_for_notice(table)
    table = table.with_seat(play.taken_back(table, seat))
    return table.with_notice("came_back", player=seat.name, hosts=False)


def _pencil_seat(table: Table, caller_id: int, seat_id: int) -> Seat:
    roles.check_host_or_stand_in(table, caller_id)
    seat = table.seat(seat_id)
    if not seat.pencil or seat.bot:
        raise _not_pencil(seat)
    return seat


def _not_pencil(seat: Seat) -> PaperfleetError:
    return PaperfleetError(
        "not_pencil", _("{player} doesn't play with a pencil.", player=seat.name)
    )
