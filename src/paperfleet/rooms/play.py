"""Changes to a table during play. Each gives a new table, or refuses."""

from collections.abc import Sequence
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.view import Resignation
from paperfleet.i18n import _
from paperfleet.rooms.lobby import check_bot, check_plays, new_seed
from paperfleet.rooms.roles import give_up_roles
from paperfleet.rooms.table import Options, Seat, Table

MAX_LINKS_AND_FLEETS = 200  # in one game, as their notices are kept for good


def fire(table: Table, seat_id: int, round_number: int, shots: Sequence[Cell]) -> Table:
    """Play a round. The same salvo sent again, however late, changes nothing."""
    game, player = table.started, table.seat(seat_id).name
    rounds = game.public.rounds
    if 1 <= round_number <= len(rounds):
        past = rounds[round_number - 1]
        if past.player == player and sorted(past.shots) == sorted(shots):
            return table
        raise PaperfleetError(
            "stale_round",
            _(
                "Round {round} has already been played, by {player}. Look at the game again "
                "before you fire.",
                round=round_number,
                player=past.player,
            ),
        )
    if round_number != len(rounds) + 1 and not table.finished:
        raise PaperfleetError(
            "stale_round",
            _(
                "The game is at round {round}, not round {given_round}.",
                round=len(rounds) + 1,
                given_round=round_number,
            ),
        )
    return table.with_game(game.fire(player, shots))


def resign(table: Table, seat_id: int) -> Table:
    game, player = table.started, table.seat(seat_id).name
    if Resignation(player) in game.public.moves:
        return table
    return table.with_game(game.resign(player)).with_notice("resigned", player=player)


def new_link(table: Table, seat_id: int, token_hash: str, by: str | None = None) -> Table:
    """Give a seat a new token. A seat that went to a bot goes back to a person."""
    seat, maker = table.seat(seat_id), by or table.host.name
    check_room_for_notice(table)
    table = table.with_seat(
        replace(seat, token_hash=token_hash, bot=None, seed=0, pencil=False, away=False)
    )
    return table.with_notice("new_link", player=seat.name, host=maker)


def check_room_for_notice(table: Table) -> None:
    made = sum(notice.kind in ("new_link", "pencil_fleet") for notice in table.notices)
    if made >= MAX_LINKS_AND_FLEETS:
        raise PaperfleetError(
            "too_large",
            _(
                "One game allows {most} new links and pencil players' fleets.",
                most=MAX_LINKS_AND_FLEETS,
            ),
        )


def hand_to_bot(table: Table, seat_id: int, bot: str, late: bool = False) -> Table:
    """A bot plays on under the player's name, with their fleet. Their link stops working."""
    seat, bot = table.seat(seat_id), check_bot(bot)
    if seat.bot:
        return table
    check_replaceable(table, seat)
    told = table.with_notice(
        "handed_to_bot", player=seat.name, bot=bot, cause="late" if late else "left"
    )
    table = give_up_roles(told, seat)
    # `by_mail` is kept, so that letters start again if the seat is given back.
    return table.with_seat(
        Seat(seat.id, seat.name, None, bot, new_seed(), seat.fleet, seat.by_mail)
    )


def check_replaceable(table: Table, seat: Seat) -> None:
    check_plays(table, seat)
    if table.finished:
        raise PaperfleetError("game_over", _("The game is over, so there is nothing left to play."))


def change_options(table: Table, options: Options) -> Table:
    if options.deadline and not options.days_per_turn:
        raise PaperfleetError("bad_options", _("A deadline needs a number of days for each turn."))
    before, host = table.options, table.host.name
    table = replace(table, options=options)
    if options.hints != before.hints:
        table = table.with_notice("hints", host=host, on=options.hints)
    if (options.days_per_turn, options.deadline) != (before.days_per_turn, before.deadline):
        table = table.with_notice("pace", days=options.days_per_turn, deadline=options.deadline)
    if options.remarks != before.remarks:
        table = table.with_notice("remarks", host=host, on=options.remarks)
    return table
