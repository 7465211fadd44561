"""A bot's turn, once its pause is over."""

from collections.abc import Awaitable, Callable

from paperfleet.game.grid import Cell
from paperfleet.rooms import play
from paperfleet.rooms.bot_jobs import choose_salvo
from paperfleet.rooms.games import Games
from paperfleet.rooms.table import Table


async def fire_for_bot(
    games: Games, table: Table, in_worker: Callable[..., Awaitable[list[Cell]]]
) -> None:
    if (seat := table.on_turn) and seat.bot:
        shots = await in_worker(choose_salvo, seat.bot, seat.seed, table.view(seat))
        await games.replace(table, play.fire(table, seat.id, table.rounds_played + 1, shots))
