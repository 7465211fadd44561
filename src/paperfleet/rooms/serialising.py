"""A table as it is stored, and back. A key that an older release didn't write has a default."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import Move, Resignation, Round
from paperfleet.notation.cells import fleet_from_json, fleet_to_json
from paperfleet.notation.house_rules import rules_from_json, rules_to_json
from paperfleet.rooms.encoding import encode_json
from paperfleet.rooms.lobby import first_position
from paperfleet.rooms.table import Notice, Options, Remark, Seat, Table


class StoredMove(NamedTuple):
    seat: int
    shots: str | None  # None for a resignation


class StoredGame(NamedTuple):
    code: str
    version: int
    setup: str
    turn_since: float
    moves: Sequence[StoredMove]


def setup_of(table: Table) -> tuple[object, ...]:
    """All but the moves. It is equal before and after a plain round."""
    lobby = table.rules, table.seats, table.seats_made, table.host_id, table.game is None
    people = table.bench, table.stand_in_id, table.remarks, table.callers
    return *lobby, *people, table.options, table.notices, table.rematch


def to_stored(table: Table) -> StoredGame:
    """The whole table, for a store that doesn't save move by move."""
    setup, moves = _encode_setup(table), _moves_since(None, table)
    return StoredGame(table.code, table.version, setup, table.turn_since, moves)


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
        "seats_made": table.seats_made,
        "host": table.host_id,
        "options": asdict(table.options),
        "notices": [_notice_to_json(notice) for notice in table.notices],
        "rematch": table.rematch,
        "started": table.game is not None,
        "first_game": table.first_game,
        "bench": [_seat_to_json(seat) for seat in table.bench],
        "stand_in": table.stand_in_id,
        "remarks": [(each.player, each.text, each.after_round) for each in table.remarks],
        "callers": table.callers,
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
    fields = {name: getattr(seat, name) for name in Seat.__slots__}
    return fields | {"fleet": seat.fleet and fleet_to_json(seat.fleet)}


def _seat_from_json(rules: Rules, fields: dict[str, Any]) -> Seat:
    fleet = fields.pop("fleet")
    return Seat(**fields, fleet=fleet and fleet_from_json(rules, fleet))


def from_stored(stored: StoredGame) -> Table:
    setup = json.loads(stored.setup)
    rules = rules_from_json(setup["rules"])
    table = Table(
        stored.code,
        rules,
        seats=tuple(_seat_from_json(rules, seat) for seat in setup["seats"]),
        seats_made=setup["seats_made"],
        host_id=setup["host"],
        options=Options(**setup["options"]),
        notices=tuple(map(_notice_from_json, setup["notices"])),
        rematch=setup["rematch"],
        version=stored.version,
        turn_since=stored.turn_since,
        first_game=setup.get("first_game"),
        bench=tuple(_seat_from_json(rules, seat) for seat in setup.get("bench", ())),
        stand_in_id=setup.get("stand_in"),
        remarks=tuple(Remark(*remark) for remark in setup.get("remarks", ())),
        callers=tuple((number, caller) for number, caller in setup.get("callers", ())),
    )
    if not setup["started"]:
        return table
    game = first_position(rules, table.seats)
    for seat_id, shots in stored.moves:
        player = table.seat(seat_id).name
        cells = [Cell.parse(cell) for cell in shots.split()] if shots else None
        game = game.fire(player, cells) if cells else game.resign(player)
    return table.with_game(game)
