"""When a room's present game is deleted, the finished game before it takes over its people."""

from dataclasses import replace

from paperfleet.i18n import in_language
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.rooms.lobby import free_name
from paperfleet.rooms.table import Seat, Table
from paperfleet.text import fold


def take_over(previous: Table, deleted: Table) -> Table:
    """The host, the links, newcomers and departures stay as they were in the deleted game."""
    table = replace(previous, rematch=None, seats_made=max(previous.seats_made, deleted.seats_made))
    people = {seat.id: seat for seat in deleted.members if seat.is_member}
    departed = [seat for seat in previous.members if seat.is_member and seat.id not in people]
    for seat in departed:
        gone = replace(seat, token_hash=None, pencil=False, away=False, sits_out=True)
        table = table.with_seat(gone)
    vacated = {fold(seat.name): seat.id for seat in departed}
    ids: dict[int | None, int] = {}
    for person in people.values():
        is_known = any(seat.id == person.id for seat in previous.members)
        ids[person.id] = person.id if is_known else vacated.get(fold(person.name), person.id)
        if is_known and person.token_hash != previous.seat(person.id).token_hash:
            table = _with_word_of_new_link(table, table.seat(person.id))
        table = _with_person(table, ids[person.id], person, deleted.plays(person))
    return replace(
        table,
        bench=tuple(seat for seat in table.bench if seat.is_member),
        host_id=ids[deleted.host_id],
        stand_in_id=ids.get(deleted.stand_in_id),
    )


def _with_word_of_new_link(table: Table, seat: Seat) -> Table:
    """The link outlasts the deleted game, so its notice must too."""
    told = table.with_notice("new_link", player=seat.name, host=None)
    with in_language(ENGLISH):  # an older release stored the words alone
        is_told = any(notice.text == told.notices[-1].text for notice in table.notices)
    return table if is_told else told


def _with_person(table: Table, seat_id: int, person: Seat, played: bool) -> Table:
    if all(seat.id != seat_id for seat in table.members):
        newcomer = Seat(seat_id, free_name(table, person.name))
        table = replace(table, bench=(*table.bench, newcomer))
    seat = replace(
        table.seat(seat_id),
        token_hash=person.token_hash,
        bot=None,
        pencil=person.pencil,
        away=person.away,
        sits_out=person.sits_out or not played,
    )
    return table.with_seat(seat)
