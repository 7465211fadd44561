"""Reading rooms, and reading and writing their results. `store.save` writes a room."""

import json

from sqlalchemy import Connection, delete, insert, select, update

from paperfleet.rooms.people import Room
from paperfleet.rooms.serialising import decode_room
from paperfleet.rooms.store import games, paper_results, room_games, rooms


def code_of_room(connection: Connection, code: str) -> str | None:
    row = connection.execute(select(room_games.c.room).where(room_games.c.code == code)).first()
    return row.room if row else None


def room_with(connection: Connection, code: str) -> Room | None:
    """Given the code of any game that it has had."""
    query = select(rooms).join(room_games, room_games.c.room == rooms.c.code)
    row = connection.execute(query.where(room_games.c.code == code)).first()
    return decode_room(*row) if row else None


def noted_results(connection: Connection, room: str) -> dict[str, str]:
    noted = select(room_games.c.code, room_games.c.result).where(
        room_games.c.room == room, room_games.c.result.is_not(None)
    )
    return {row.code: row.result for row in connection.execute(noted)}


def note_results(connection: Connection, results: dict[str, str]) -> None:
    for code, result in results.items():
        still_there = select(games.c.code).where(games.c.code == code)
        note = update(room_games).where(room_games.c.code.in_(still_there))
        connection.execute(note.values(result=result))


def results_on_paper(connection: Connection, room: str) -> dict[str, str]:
    entered = select(paper_results.c.id, paper_results.c.result).where(paper_results.c.room == room)
    rows = connection.execute(entered.order_by(paper_results.c.entered_at))
    return {row.id: row.result for row in rows}


def write_paper_result(
    connection: Connection, room: str, result_id: str, result: str | None, now: float
) -> None:
    """The transaction has changed the room's row, so no other is writing its results."""
    chosen = paper_results.c.room == room, paper_results.c.id == result_id
    if result is None:
        connection.execute(delete(paper_results).where(*chosen))
    elif not connection.execute(
        update(paper_results).where(*chosen).values(result=result)
    ).rowcount:
        row = {"room": room, "id": result_id, "entered_at": now, "result": result}
        connection.execute(insert(paper_results), row)


def games_of_idle_rooms(connection: Connection, before: float) -> list[list[str]]:
    """For each room in which nothing was played or opened since `before`: its codes, in order."""
    existing = room_games.join(games, games.c.code == room_games.c.code)
    busy = select(room_games.c.room).select_from(existing).where(games.c.turn_since >= before)
    entered = select(paper_results.c.room).where(paper_results.c.entered_at >= before)
    idle = select(rooms.c.state).where(rooms.c.code.not_in(busy), rooms.c.code.not_in(entered))
    return [json.loads(state)["games"] for state in connection.scalars(idle.order_by(rooms.c.code))]
