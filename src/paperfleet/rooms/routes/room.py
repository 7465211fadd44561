"""Routes about a room as a whole: its games, its standings, and results on paper."""

from typing import Annotated

from paperfleet.rooms import room, standings
from paperfleet.rooms.access import Access, Rooms, host, visitor
from paperfleet.rooms.bodies import PaperResult
from paperfleet.rooms.limits import WRITING
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Routes
from paperfleet.routing.values import Key

ResultId = Annotated[
    str, Key(pattern="^[A-Za-z0-9_-]{1,40}$", description="Chosen by whoever enters the result.")
]

routes = Routes("/api/games/{code}")


@routes.get("/room", gives="Room")
async def get_room(call: Call[Rooms], code: str) -> Json:
    """Any code that the room has had will do, even that of a game since deleted."""
    async with call.limiter.guarding_guesses(call.address, has_token=False):
        games = await call.services.games.in_room_of(code)
    return {"room": games[0].room, "games": [game.code for game in games if game.exists]}


@routes.get("/standings", gives="Standings", caller=visitor)
async def get_standings(access: Access) -> Json:
    """Over the finished games of this game's room, and its results on paper."""
    return await room.standings_of(access.games, access.table)


@routes.put("/results/{result}", limit=WRITING, gives="Standings", caller=host)
async def put_paper_result(access: Access, result: ResultId, body: PaperResult) -> Json:
    """Host only. Enter the result of a game played on paper, or correct the one with this id."""
    table = await room.present_game_as_host(access.games, access.table, access.member)
    entered = standings.paper_result(table, result, body.players, body.winners, body.date)
    await access.games.put_paper_result(table.room, entered)
    return await room.standings_of(access.games, table)


@routes.delete("/results/{result}", gives="Standings", caller=host)
async def delete_paper_result(access: Access, result: ResultId) -> Json:
    """Host only."""
    table = await room.present_game_as_host(access.games, access.table, access.member)
    await access.games.remove_paper_result(table.room, result)
    return await room.standings_of(access.games, table)
