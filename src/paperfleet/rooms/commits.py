"""All that one change writes: its game, the room, and any other game that it touches."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from paperfleet.rooms import lobby, talk
from paperfleet.rooms.membership import in_room, room_of
from paperfleet.rooms.people import Room
from paperfleet.rooms.table import Table

Load = Callable[[str], Awaitable[Table]]
Change = tuple[Table | None, Table]  # a game before, unless it is new, and after


class Commit(NamedTuple):
    """A change to the room always changes its present game too.

    So a round need check only its own game's version, to know that its token still holds.
    """

    changes: list[Change]
    room: Room | None = None  # if it is new or has changed. It goes with the last of its games.
    deleted: Table | None = None


def of_new_room(table: Table, code: str) -> Commit:
    room = replace(room_of(table), code=code, games=(code,))
    return Commit([_stamped(None, replace(table, code=code, shared=room))], room)


async def of_step(before: Table, after: Table, load: Load) -> Commit:
    """The first of its changes is the step's own."""
    changes: list[Change] = [(before, after)]
    if after.remarks_made != before.remarks_made and (code := talk.also_heard_in(after)):
        other = await load(code)
        changes.append((other, talk.repeat(other, before, after)))
    if after.rematch != before.rematch and after.rematch:
        opened = replace(lobby.rematch(after), code=after.rematch, version=before.shared.version)
        changes.append((None, opened))
        room = replace(room_of(opened), games=(*before.shared.games, opened.code))
    elif after.seats is before.seats and after.bench is before.bench:
        room = after.shared
    else:
        room = room_of(after)
    if room is before.shared or room == before.shared:
        return Commit([_stamped(*change) for change in changes])
    return await _with_room(room, changes, load)


async def of_deletion(table: Table, load: Load) -> Commit:
    games = tuple(code for code in table.shared.games if code != table.code)
    results_version = table.shared.results_version + table.finished
    room = replace(table.shared, games=games, results_version=results_version)
    changes: list[Change] = []
    if games and not table.rematch:
        previous = await load(games[-1])
        changes.append((previous, _with_word_of_new_links(previous, table)))
    return (await _with_room(room, changes, load))._replace(deleted=table)


def _with_word_of_new_links(table: Table, deleted: Table) -> Table:
    """A link outlasts the game in which it was made, so its notice must too."""
    for notice in deleted.notices:
        if notice.kind == "new_link" and (player := dict(notice.arguments).get("player")):
            told = table.with_notice("new_link", player=player, host=None)
            if all(each.arguments != told.notices[-1].arguments for each in table.notices):
                table = told
    return table


async def _with_room(room: Room, changes: list[Change], load: Load) -> Commit:
    room = replace(room, version=room.version + 1)
    if room.games and all(after.code != room.games[-1] for _before, after in changes):
        present = await load(room.games[-1])
        changes = [*changes, (present, present)]
    return Commit([_stamped(before, in_room(after, room)) for before, after in changes], room)


def _stamped(before: Table | None, after: Table) -> Change:
    same_turn = before is not None and _turn(before) == _turn(after)
    return before, replace(
        after,
        version=(before.own_version if before else 0) + 1 + after.shared.version,
        turn_since=after.turn_since if same_turn else time.time(),
    )


def _turn(table: Table) -> tuple[object, ...]:
    """When this changes, the turn's clock starts again. It stops at the end of the game."""
    if table.finished:
        return ()
    seat, options = table.on_turn, table.options
    who = seat and (seat.id, seat.bot)
    return table.rounds_played, who, options.days_per_turn, options.deadline
