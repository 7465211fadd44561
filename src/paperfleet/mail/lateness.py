"""Going on by reply when someone is gone, even the host."""

from collections.abc import Collection

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.i18n.formats import listing
from paperfleet.mail.keywords import keywords
from paperfleet.rooms import hosting
from paperfleet.rooms.table import Seat, Table

_BOT = "captain"


def hand_to_bot(table: Table, seat: Seat, absent: Collection[int]) -> Table:
    """Hand over the seat that holds the game up, standing in for the host if need be."""
    late = table.on_turn
    if not late or late.bot or late.id == seat.id or late.id not in absent:
        raise PaperfleetError(
            "not_absent", _("{BOT} is for when another player is late. Nobody is.", **keywords())
        )
    table = hosting.stand_in(table, seat.id, absent)
    return hosting.hand_to_bot(table, seat.id, late.id, _BOT, absent)


def left_out(table: Table, seat: Seat, absent: Collection[int]) -> list[Seat]:
    """Those in the lobby who are gone, and have placed no ships."""
    return [each for each in table.people if each.id in absent and not each.fleet and each != seat]


def ready_to_start(table: Table, seat: Seat, absent: Collection[int]) -> Table:
    """The lobby with this person in charge, and without those who are gone."""
    table = hosting.stand_in(table, seat.id, absent)
    for gone in left_out(table, seat, absent):
        table = hosting.sit_out(table, seat.id, gone.id, absent)
    return table


def advice(table: Table, seat: Seat, absent: Collection[int]) -> str | None:
    """What this person can do about a game that waits for someone else, if anything."""
    try:
        if late := table.on_turn:
            hand_to_bot(table, seat, absent)
            return _(
                "{player} is late. You can wait, or reply {BOT} to hand that seat to a bot.",
                player=late.name,
                **keywords(),
            )
        seats = [] if table.game else ready_to_start(table, seat, absent).people
    except PaperfleetError:
        return None
    if seat not in seats or not all(each.fleet for each in seats):
        return None
    if gone := listing(each.name for each in left_out(table, seat, absent)):
        return _(
            "The game waits for {names}. You can wait too, or reply {START} to begin anyway.",
            names=gone,
            **keywords(),
        )
    return _(
        "Everyone is ready, but the game has not been started. Reply {START} to begin.",
        **keywords(),
    )
