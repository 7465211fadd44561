"""What reaches across the games of a room: rematches, links, deletion and standings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import deleted_rematch, lobby, play, standings
from paperfleet.rooms.games import Games, NextGameExistsError, RoomGame
from paperfleet.rooms.limits import NEW_GAMES
from paperfleet.rooms.table import Seat, Table
from paperfleet.routing.answers import Json
from paperfleet.routing.limits import Limiter


def _after(room: Sequence[RoomGame], code: str) -> list[str]:
    """The codes of the games that followed this one, and still exist."""
    later = dropwhile(lambda game: game.code != code, room)
    return [game.code for game in later if game.exists and game.code != code]


async def with_rematch(games: Games, limiter: Limiter, caller: str, table: Table) -> Table:
    """A step for `Games.change`. Everyone gets the same rematch, or a new one if it was deleted.

    `caller` is what the rate limit counts by: a network address, or a mail address's hash.
    """
    rematch = lobby.rematch(table)
    while True:
        room = await games.in_room_of(table.code)
        if later := _after(room, table.code):
            return table if later[0] == table.rematch else replace(table, rematch=later[0])
        await limiter.spend(NEW_GAMES, caller)
        with suppress(NextGameExistsError):
            return replace(table, rematch=(await games.create(rematch, len(room) + 1)).code)


async def present_game(games: Games, table: Table) -> Table:
    later = _after(await games.in_room_of(table.code), table.code)
    return await games.get(later[-1]) if later else table


async def present_game_as_host(games: Games, table: Table, host: Seat) -> Table:
    """The host of an earlier game has no say in a room that has since changed hands."""
    present = await present_game(games, table)
    if present.host.token_hash != host.token_hash:
        raise PaperfleetError(
            "forbidden",
            _("The room has a newer game, so ask its host, {host}.", host=present.host.name),
        )
    return present


async def carry_link_on(games: Games, table: Table, seat_id: int, token_hash: str, by: str) -> None:
    """Make a seat's new link work in the games after `table` too."""

    def relink(game: Table) -> Table:
        if all(seat.id != seat_id for seat in game.members):
            return game
        return play.new_link(game, seat_id, token_hash, by)

    for code in _after(await games.in_room_of(table.code), table.code):
        await games.change(code, relink)


async def delete_game(games: Games, table: Table) -> None:
    """The game before it leads on to the one after it, or else becomes the room's present game."""
    room = await games.in_room_of(table.code)
    later = _after(room, table.code)
    earlier = _after(room[::-1], table.code)
    await games.delete(table.code)

    def bridge(previous: Table) -> Table:
        return (
            replace(previous, rematch=later[0])
            if later
            else deleted_rematch.take_over(previous, table)
        )

    if earlier:
        with suppress(PaperfleetError):  # a rematch finds its way without the pointer
            await games.change(earlier[0], bridge)


async def standings_of(games: Games, table: Table) -> Json:
    codes = [game.code for game in await games.in_room_of(table.code) if game.exists]
    results = await games.noted_results(table.room)
    unread = [code for code in codes if code not in results or code == codes[-1]]
    tables = [found for code in unread if (found := await games.find(code))]
    fresh = [r for t in tables if t.code not in results and (r := standings.result_of(t))]
    if fresh:
        await games.note_results(fresh)
    results |= {result.id: result for result in fresh}
    on_paper = await games.results_on_paper(table.room)
    played = [results[code] for code in codes if code in results]
    return standings.standings_json(played + on_paper, standings.names_now(tables[-1:]))
