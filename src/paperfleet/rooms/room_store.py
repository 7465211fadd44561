"""Reading and writing rooms: the order of their games, and their results."""

import json
from itertools import groupby

from sqlalchemy import Connection, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from paperfleet.rooms.games import NextGameExistsError, RoomGame
from paperfleet.rooms.limits import check_room_for_result
from paperfleet.rooms.standings import Result, encode_result, result_from_json
from paperfleet.rooms.store import games, paper_results, room_games


def games_in_room_of(connection: Connection, code: str) -> list[RoomGame]:
    """Every game that the room has had, oldest first."""
    room = select(room_games.c.room).where(room_games.c.code == code).scalar_subquery()
    found = connection.execute(
        select(room_games.c.room, room_games.c.code, games.c.code.is_not(None))
        .outerjoin(games, games.c.code == room_games.c.code)
        .where(room_games.c.room == room)
        .order_by(room_games.c.number)
    )
    return [RoomGame(room, code, bool(exists)) for room, code, exists in found]


def add_game(connection: Connection, code: str, room: str, number: int) -> None:
    """Move a game that was just stored, and so has a room of its own, into `room`."""
    move = update(room_games).where(room_games.c.code == code).values(room=room, number=number)
    try:
        connection.execute(move)
    except IntegrityError:
        raise NextGameExistsError from None


def noted_results(connection: Connection, room: str) -> dict[str, Result]:
    """The results of hosted games that have been worked out before, by code."""
    noted = select(room_games.c.result).where(
        room_games.c.room == room, room_games.c.result.is_not(None)
    )
    results = (result_from_json(json.loads(text)) for text in connection.scalars(noted))
    return {result.id: result for result in results}


def note_results(connection: Connection, results: list[Result]) -> None:
    for result in results:
        still_there = select(games.c.code).where(games.c.code == result.id)
        note = update(room_games).where(room_games.c.code.in_(still_there))
        connection.execute(note.values(result=encode_result(result)))


def results_on_paper(connection: Connection, room: str) -> list[Result]:
    entered = select(paper_results.c.result).where(paper_results.c.room == room)
    texts = connection.scalars(entered.order_by(paper_results.c.entered_at))
    return [result_from_json(json.loads(text)) for text in texts]


def put_paper_result(connection: Connection, room: str, result: Result, now: float) -> None:
    """Correct the result with this id, or add it."""
    in_room, text = paper_results.c.room == room, encode_result(result)
    correct = update(paper_results).where(in_room, paper_results.c.id == result.id)
    if connection.execute(correct.values(result=text)).rowcount:
        return
    check_room_for_result(connection.execute(select(func.count()).where(in_room)).scalar_one())
    connection.execute(
        insert(paper_results).values(room=room, id=result.id, entered_at=now, result=text)
    )


def remove_paper_result(connection: Connection, room: str, result_id: str) -> None:
    chosen = paper_results.c.room == room, paper_results.c.id == result_id
    connection.execute(delete(paper_results).where(*chosen))


def games_of_idle_rooms(connection: Connection, before: float) -> list[list[str]]:
    """For each room in which nothing was played or opened since `before`: its codes, in order."""
    existing = room_games.join(games, games.c.code == room_games.c.code)
    busy = select(room_games.c.room).select_from(existing).where(games.c.turn_since >= before)
    entered = select(paper_results.c.room).where(paper_results.c.entered_at >= before)
    idle = connection.execute(
        select(room_games.c.room, room_games.c.code)
        .select_from(existing)
        .where(room_games.c.room.not_in(busy.correlate(None)), room_games.c.room.not_in(entered))
        .order_by(room_games.c.room, room_games.c.number)
    )
    return [[row.code for row in rows] for _, rows in groupby(idle, lambda row: row.room)]
