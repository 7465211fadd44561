"""Changes to a table during play. Each gives a new table, or refuses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.view import Resignation
from paperfleet.i18n import _
from paperfleet.rooms.lobby import check_bot, check_plays, new_seed, sit_in_if_free
from paperfleet.rooms.roles import check_not_former_host, give_up_roles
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


def new_link(table: Table, seat_id: int, token_hash: str) -> Table:
    check_not_former_host(table, table.seat(seat_id))
    check_room_for_notice(table)
    return replace_link(table, seat_id, token_hash, table.host.name)


def replace_link(table: Table, seat_id: int, token_hash: str, by: str) -> Table:
    """Give a seat a new token. A seat that went to a bot goes back to a person."""
    seat = table.seat(seat_id)
    linked = replace(
        taken_back(table, seat),
        token_hash=token_hash,
        pencil=False,
        is_person=True,
        has_left=False,
    )
    table = table.with_seat(linked)
    if seat.needs_link or seat.away:
        table = sit_in_if_free(table, linked)
    return table.with_notice("new_link", player=seat.name, host=by)


def taken_back(table: Table, seat: Seat) -> Seat:
    """The seat without its bot, which has finished it if nothing is left to play."""
    plays_on = table.is_in(seat) and not table.finished
    finished_by = None if plays_on else seat.finished_by if seat.is_person else seat.bot
    return replace(seat, bot=None, seed=0, away=False, finished_by=finished_by)


def check_room_for_notice(table: Table) -> None:
    made = sum(notice.kind in ("new_link", "pencil_fleet", "came_back") for notice in table.notices)
    if made >= MAX_LINKS_AND_FLEETS:
        raise PaperfleetError(
            "too_large",
            _(
                "One game allows {most} new links and pencil players' fleets.",
                most=MAX_LINKS_AND_FLEETS,
            ),
        )


def hand_to_bot(
    table: Table, seat_id: int, bot: str, cause: Literal["left", "replaced", "late", "away"]
) -> Table:
    """A bot plays out this game under the player's name, with their fleet.

    Their link stops working, unless they are only "away", or it could take the host's role back.
    """
    seat, bot = table.seat(seat_id), check_bot(bot)
    if seat.bot:
        return table
    check_replaceable(table, seat)
    if seat_id == table.shared.former_host_id:
        cause = "away"
    table = table.with_notice("handed_to_bot", player=seat.name, bot=bot, cause=cause)
    finished_by = bot if table.is_in(seat) else seat.finished_by
    # `by_mail` is kept, so that letters start again if the seat is given back.
    handed = replace(seat, bot=bot, seed=new_seed(), finished_by=finished_by)
    if cause == "away":
        return table.with_seat(replace(handed, away=not seat.pencil))
    return give_up_roles(table, seat).with_seat(replace(handed, token_hash=None, away=False))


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
