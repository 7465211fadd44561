"""A second table: a room of its own with the same rules, for a crowd that is too large for one."""

from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import lobby
from paperfleet.rooms.games import Games
from paperfleet.rooms.table import Table

CROWD = 8  # players, from which on two tables give a better game


async def with_seat_at_second_table(
    games: Games, name: str, token_hash: str, table: Table
) -> Table:
    """A step for `Games.change`. Everyone is sent to the same table, until it starts or fills."""
    if len(table.seats) < min(CROWD, table.rules.max_players) and not table.second_table:
        raise PaperfleetError("not_full", _("There is still room at this table."))
    try:
        if table.second_table:
            await games.change(
                table.second_table, lambda other: lobby.join(other, name, token_hash)
            )
            return table
    except PaperfleetError as error:
        if error.code not in ("unknown_game", "already_started", "table_full"):
            raise
    empty = Table("", table.rules, options=table.options)
    opened = await games.create(lobby.join(empty, name, token_hash))
    told = table.with_notice("second_table", player=opened.host.name, code=opened.code)
    return replace(told, second_table=opened.code)
