"""Routes about a room as a whole: its games, standings, results on paper and elections."""

from functools import partial
from typing import Annotated

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import election, room, standings
from paperfleet.rooms.access import Access, Rooms, host, member, visitor
from paperfleet.rooms.bodies import PaperResult
from paperfleet.rooms.limits import STANDINGS, WRITING
from paperfleet.rooms.table import Table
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
        found = await call.services.games.room_with(code)
    return {"room": found.code, "games": found.games}


@routes.get("/standings", gives="Standings", caller=visitor)
async def get_standings(access: Access) -> bytes:
    """Over the finished games of this game's room, and its results on paper."""
    await _count_reading(access)
    return await room.standings_of(access.games, access.call.workers, access.table)


async def _count_reading(access: Access) -> None:
    try:
        await access.call.spend(STANDINGS)
    except PaperfleetError as error:  # servers count in their database, whose disk may be full
        if error.code != "unavailable":
            raise


@routes.put("/results/{result}", limit=WRITING, gives="Standings", caller=host)
async def put_paper_result(access: Access, result: ResultId, body: PaperResult) -> bytes:
    """Host only. Enter the result of a game played on paper, or correct the one with this id."""
    entered = standings.paper_result(access.table, result, body.players, body.winners, body.date)
    return await _write_result(access, result, standings.encode_result(entered))


@routes.delete("/results/{result}", gives="Standings", caller=host)
async def delete_paper_result(access: Access, result: ResultId) -> bytes:
    """Host only."""
    await _count_reading(access)
    return await _write_result(access, result, None)


async def _write_result(access: Access, result_id: str, result: str | None) -> bytes:
    games = access.games
    step = partial(room.with_paper_result, games, result_id, result)
    write = games.writing_paper_result(access.table.room, result_id, result)
    return await room.standings_of(
        games, access.call.workers, await access.change_room(step, write)
    )


@routes.get("/election", gives="Ballot", caller=visitor)
async def get_ballot(access: Access) -> Json:
    """Who can elect a host, and how they have voted."""
    present = await access.games.get(access.table.shared.games[-1])
    return election.ballot_json(present, await _companions_of_host(access))


@routes.post("/seats/{seat}/vote", gives="View", caller=member)
async def vote_for_host(access: Access, seat: int) -> bytes:
    """Once the host has been away for a whole game. A majority of the voters elects this seat."""
    companions, host_id = await _companions_of_host(access), access.table.host_id

    def vote(table: Table) -> Table:
        voters = companions if table.host_id == host_id else ()
        return election.vote(table, access.member.id, seat, voters)

    return access.view(await access.change_room(vote))


async def _companions_of_host(access: Access) -> set[int]:
    await _count_reading(access)
    results, workers = await room.results_of_games(access.games, access.table), access.call.workers
    host_id, missed_game = access.table.host_id, access.table.shared.missed_game
    return await room.read_results(workers, election.companions_of, results, host_id, missed_game)
