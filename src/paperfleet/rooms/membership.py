"""A table shows a game together with its room. This takes the two apart, and joins them."""

from dataclasses import replace

from paperfleet.rooms.people import Person, Room
from paperfleet.rooms.table import Seat, Table


def room_of(table: Table) -> Room:
    """The room, with whatever has been done to its people at this table."""
    names = {person.id: person.name for person in table.shared.people} if table.game else {}
    people = tuple(
        Person(s.id, names.get(s.id, s.name), s.token_hash, s.pencil, s.away, s.sits_out)
        for s in sorted(table.members, key=lambda seat: seat.id)
        if s.is_member
    )
    return table.shared if people == table.shared.people else replace(table.shared, people=people)


def in_room(table: Table, room: Room) -> Table:
    """The same game, with the people and roles of `room`. Whoever has no seat sits out."""
    people = {person.id: person for person in room.people}
    by_mail = {seat.id for seat in table.bench if seat.by_mail}
    seats = tuple(_held_by(seat, people.pop(seat.id, None)) for seat in table.seats)
    bench = tuple(
        _held_by(Seat(each.id, each.name, by_mail=each.id in by_mail), each)
        for each in people.values()
    )
    return replace(
        table,
        seats=seats,
        bench=bench,
        shared=room,
        rematch=room.game_after(table.code) if room.games else None,
        version=table.own_version + room.version,
    )


def _held_by(seat: Seat, person: Person | None) -> Seat:
    if person is None:
        return Seat(
            seat.id,
            seat.name,
            bot=seat.bot,
            seed=seat.seed,
            fleet=seat.fleet,
            is_person=seat.is_person,
            finished_by=seat.finished_by,
            has_left=seat.is_person,
        )
    is_back = person.token_hash and not person.away  # perhaps only since a later game
    return Seat(
        seat.id,
        seat.name,
        person.token_hash,
        None if is_back else seat.bot,
        seat.seed,
        seat.fleet,
        seat.by_mail,
        person.pencil,
        person.away,
        person.sits_out,
        finished_by=seat.finished_by if seat.is_person else seat.bot,
    )
