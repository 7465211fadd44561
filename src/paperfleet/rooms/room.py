"""What reaches across the games of a room: rematches, results and standings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import lobby, standings
from paperfleet.rooms.games import Games
from paperfleet.rooms.limits import NEW_GAMES, check_room_for_game, check_room_for_result
from paperfleet.rooms.roles import check_may_erase
from paperfleet.rooms.table import Table
from paperfleet.routing.calls import Workers
from paperfleet.routing.limits import Limiter
from paperfleet.routing.tokens import new_code

T = TypeVar("T")

_MOST_READ_IN_PLACE = 10_000  # characters of results: a few milliseconds of work at worst


async def with_rematch(limiter: Limiter, caller: str, table: Table) -> Table:
    """A step for `Games.change`, which opens the game that it names. Everyone gets the same one.

    `caller` is what the rate limit counts by: a network address, or a mail address's hash.
    """
    if table.rematch:
        return table
    lobby.check_finished(table)
    check_room_for_game(len(table.shared.games))
    await limiter.spend(NEW_GAMES, caller)
    return replace(table, rematch=new_code())


async def with_paper_result(
    games: Games, result_id: str, result: str | None, table: Table
) -> Table:
    """The step that goes with `Games.writing_paper_result`."""
    room, entered = table.shared, await games.results_on_paper(table.room)
    if entered.get(result_id) == result:
        return table
    own = [each for each in room.elected_results if each != result_id]
    if result_id not in entered:
        check_room_for_result(len(entered))
    elif result_id not in room.elected_results:
        check_may_erase(table)
    if room.former_host_id and result:
        own.append(result_id)
    return table.with_room(elected_results=tuple(own), results_version=room.results_version + 1)


async def results_of_games(games: Games, table: Table) -> list[str]:
    """Encoded, for each of the room's finished games, oldest first."""
    noted, fresh = await games.noted_results(table.room), {}
    for code in table.shared.games:
        if code not in noted and (game := await games.find(code)) and game.finished:
            fresh[code] = standings.encode_result(standings.result_of(game))
    try:
        if fresh:
            await games.note_results(fresh)
    except PaperfleetError as error:  # they can be worked out again, as on a full disk
        if error.code != "unavailable":
            raise
    noted |= fresh
    return [noted[code] for code in table.shared.games if code in noted]


async def standings_of(games: Games, workers: Workers, table: Table) -> bytes:
    results = await results_of_games(games, table)
    results += (await games.results_on_paper(table.room)).values()
    names = {person.id: person.name for person in table.shared.people}
    return await read_results(workers, standings.standings_json, results, names)


async def read_results(
    workers: Workers, read: Callable[..., T], results: Sequence[str], *arguments: Any
) -> T:
    """A long history is read in a worker, so that it holds up no game."""
    if sum(map(len, results)) <= _MOST_READ_IN_PLACE:
        return read(results, *arguments)
    return await workers.run(read, results, *arguments)
