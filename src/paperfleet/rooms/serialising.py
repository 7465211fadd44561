"""A game and a room as they are stored, and back. `old_format` reads older formats."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import Move, Resignation, Round
from paperfleet.notation.cells import fleet_from_json, fleet_to_json
from paperfleet.notation.house_rules import rules_from_json, rules_to_json
from paperfleet.rooms.encoding import encode_json
from paperfleet.rooms.lobby import first_position
from paperfleet.rooms.membership import in_room
from paperfleet.rooms.people import Person, Room
from paperfleet.rooms.table import Notice, Options, Remark, Seat, Table

_OF_A_SEAT = "id", "name", "bot", "seed", "by_mail", "is_person", "finished_by"
_OF_A_ROOM = [name for name in Room.__slots__ if name not in ("code", "version")]


class StoredMove(NamedTuple):
    seat: int
    shots: str | None  # None for a resignation


class StoredGame(NamedTuple):
    code: str
    version: int
    setup: str
    turn_since: float
    moves: Sequence[StoredMove]


def encode_room(room: Room) -> str:
    people = [{name: getattr(each, name) for name in Person.__slots__} for each in room.people]
    state = {name: getattr(room, name) for name in _OF_A_ROOM}
    return encode_json(state | {"people": people}).decode()


def decode_room(code: str, version: int, text: str) -> Room:
    state = json.loads(text)
    state["people"] = [Person(**person) for person in state["people"]]
    state["votes"] = [tuple(vote) for vote in state.get("votes", ())]
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in state.items()}
    return Room(code, version, **fields)


def setup_of(table: Table) -> tuple[object, ...]:
    """All of a game but its moves. It is equal before and after a plain round."""
    lobby = table.rules, table.seats, table.bench, table.game is None, table.second_table
    return *lobby, table.remarks, table.callers, table.options, table.notices


def to_stored(table: Table) -> StoredGame:
    """The whole game, for a store that doesn't save move by move."""
    setup, moves = _encode_setup(table), _moves_since(None, table)
    return StoredGame(table.code, table.own_version, setup, table.turn_since, moves)


def changed_setup(before: Table | None, after: Table) -> str | None:
    return None if before and setup_of(before) == setup_of(after) else _encode_setup(after)


def new_move(before: Table | None, after: Table) -> StoredMove | None:
    moves = _moves_since(before, after)
    if len(moves) > 1:
        raise ValueError("A change holds at most one round or resignation.")
    return moves[0] if moves else None


def _moves_since(before: Table | None, after: Table) -> list[StoredMove]:
    known = len(before.game.public.moves) if before and before.game else 0
    moves = after.game.public.moves[known:] if after.game else ()
    return [_stored_move(after, move) for move in moves]


def _stored_move(table: Table, move: Move) -> StoredMove:
    match move:
        case Round(player=player, shots=shots):
            return StoredMove(table.seat_named(player).id, " ".join(map(str, shots)))
        case Resignation(player=player):
            return StoredMove(table.seat_named(player).id, None)
    raise ValueError("A table's moves are rounds and resignations.")


def _encode_setup(table: Table) -> str:
    setup = {
        "rules": rules_to_json(table.rules),
        "seats": [_seat_to_json(seat) for seat in table.seats],
        "options": {name: getattr(table.options, name) for name in Options.__slots__},
        "notices": [_notice_to_json(notice) for notice in table.notices],
        "started": table.game is not None,
        "first_game": table.room,
        "sitting_out_by_mail": [seat.id for seat in table.bench if seat.by_mail],
        "remarks": [(r.player, r.text, r.after_round, r.seat) for r in table.remarks],
        "remarks_made": table.remarks_made,
        "callers": table.callers,
        "hosted_by": table.hosted_by,
        "seats_made": table.seats_made_at_start,
        "second_table": table.second_table,
    }
    return encode_json(setup).decode()


def _notice_to_json(notice: Notice) -> dict[str, object]:
    said = {"text": notice.old_text} if notice.old_text else {"arguments": dict(notice.arguments)}
    return {"id": notice.id, "kind": notice.kind, **said, "after_round": notice.after_round}


def _notice_from_json(fields: dict[str, Any]) -> Notice:
    arguments = tuple(fields.get("arguments", {}).items())
    return Notice(
        fields["id"], fields["kind"], fields["after_round"], arguments, fields.get("text")
    )


def _seat_to_json(seat: Seat) -> dict[str, object]:
    fields = {name: getattr(seat, name) for name in _OF_A_SEAT}
    return fields | {"fleet": seat.fleet and fleet_to_json(seat.fleet)}


def _seat_from_json(rules: Rules, fields: dict[str, Any]) -> Seat:
    fleet = fields.pop("fleet")
    return Seat(**fields, fleet=fleet and fleet_from_json(rules, fleet))


def from_stored(stored: StoredGame, room: Room) -> Table:
    setup = json.loads(stored.setup)
    rules = rules_from_json(setup["rules"])
    alone = Table(
        stored.code,
        rules,
        seats=tuple(_seat_from_json(rules, seat) for seat in setup["seats"]),
        bench=tuple(Seat(each, "", by_mail=True) for each in setup["sitting_out_by_mail"]),
        options=Options(**setup["options"]),
        notices=tuple(map(_notice_from_json, setup["notices"])),
        version=stored.version,
        turn_since=stored.turn_since,
        remarks=tuple(Remark(*remark) for remark in setup["remarks"]),
        remarks_made=setup["remarks_made"],
        callers=tuple((number, caller) for number, caller in setup["callers"]),
        hosted_by=setup["hosted_by"],
        seats_made_at_start=setup["seats_made"],
        second_table=setup["second_table"],
    )
    table = in_room(alone, room)
    if not setup["started"]:
        return table
    game = first_position(rules, table.seats)
    for seat_id, shots in stored.moves:
        player = table.seat(seat_id).name
        cells = [Cell.parse(cell) for cell in shots.split()] if shots else None
        game = game.fire(player, cells) if cells else game.resign(player)
    return table.with_game(game)
