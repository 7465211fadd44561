"""What reaches across the games of a room: its present game, its links, and its standings."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import deleted_rematch, play, room_store, standings
from paperfleet.rooms.games import unknown_game
from paperfleet.rooms.room_store import RoomGame
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import Seat, Table
from paperfleet.routing.answers import Json
from paperfleet.routing.tokens import read_code


async def games_of(services: RoomServices, code: str) -> list[RoomGame]:
    """The room's games, oldest first, given the code of any that it has had."""
    find = partial(room_store.games_in_room_of, code=read_code(code) or "")
    room = await services.database.read(find)
    if not room:
        raise unknown_game()
    return room


async def present_game(services: RoomServices, table: Table) -> Table:
    later = room_store.after(await games_of(services, table.code), table.code)
    return await services.games.get(later[-1]) if later else table


async def present_game_as_host(services: RoomServices, table: Table, host: Seat) -> Table:
    """The host of an earlier game has no say in a room that has since changed hands."""
    present = await present_game(services, table)
    if present.host.token_hash != host.token_hash:
        raise PaperfleetError(
            "forbidden", f"The room has a newer game, so ask its host, {present.host.name}."
        )
    return present


async def carry_link_on(
    services: RoomServices, table: Table, seat_id: int, token_hash: str, by: str
) -> None:
    """Make a seat's new link work in the games after `table` too."""

    def relink(game: Table) -> Table:
        if all(seat.id != seat_id for seat in game.members):
            return game
        return play.new_link(game, seat_id, token_hash, by)

    for code in room_store.after(await games_of(services, table.code), table.code):
        await services.games.change(code, relink)


async def delete_game(services: RoomServices, table: Table) -> None:
    """The game before it leads on to the one after it, or else becomes the room's present game."""
    room = await games_of(services, table.code)
    later = room_store.after(room, table.code)
    earlier = room_store.after(room[::-1], table.code)
    await services.games.delete(table.code)

    def bridge(previous: Table) -> Table:
        return (
            replace(previous, rematch=later[0])
            if later
            else deleted_rematch.take_over(previous, table)
        )

    if earlier:
        with suppress(PaperfleetError):  # a rematch finds its way without the pointer
            await services.games.change(earlier[0], bridge)


async def standings_of(services: RoomServices, table: Table) -> Json:
    database, room = services.database, table.room
    codes = [game.code for game in await games_of(services, table.code) if game.exists]
    results = await database.read(partial(room_store.noted_results, room=room))
    unread = [code for code in codes if code not in results or code == codes[-1]]
    tables = [found for code in unread if (found := await services.games.find(code))]
    fresh = [r for t in tables if t.code not in results and (r := standings.result_of(t))]
    if fresh:
        await database.write(partial(room_store.note_results, results=fresh))
    results |= {result.id: result for result in fresh}
    on_paper = await database.read(partial(room_store.results_on_paper, room=room))
    played = [results[code] for code in codes if code in results]
    return standings.standings_json(played + on_paper, standings.names_now(tables[-1:]))
