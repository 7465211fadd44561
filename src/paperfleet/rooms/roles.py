"""Who hosts a table, who stands in for them, and what each may do."""

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms.table import Seat, Table


def check_host(table: Table, caller_id: int) -> None:
    if caller_id != table.host_id:
        raise PaperfleetError(
            "forbidden", _("Only the host, {host}, can do that.", host=table.host.name)
        )


def check_host_or_stand_in(table: Table, caller_id: int) -> None:
    if caller_id != table.stand_in_id:
        check_host(table, caller_id)


def check_may_erase(table: Table) -> None:
    if former := table.shared.former_host_id:
        raise PaperfleetError(
            "forbidden",
            _(
                "An elected host can't delete earlier games or results. Only {host} can.",
                host=table.seat(former).name,
            ),
        )


def check_may_delete(table: Table) -> None:
    if table.finished or len(table.shared.games) == 1:  # results on paper go with the last game
        check_may_erase(table)


def check_not_former_host(table: Table, seat: Seat) -> None:
    """Their token takes the role back, so an elected host must neither end it nor hold it."""
    if seat.id == table.shared.former_host_id:
        raise PaperfleetError(
            "forbidden",
            _("An elected host can't remove {player}, or replace their link.", player=seat.name),
        )


def make_host(table: Table, seat_id: int) -> Table:
    seat = table.seat(seat_id)
    if seat_id == table.host_id:
        return table
    if not seat.has_link:
        raise PaperfleetError(
            "cannot_host",
            _("{player} can't open the game, and so can't be the host.", player=seat.name),
        )
    # An elected host passes on no more than they have.
    table = table.with_host(seat_id, table.shared.former_host_id)
    return table.with_notice("host", player=seat.name)


def next_host(table: Table, leaving: Seat) -> Seat | None:
    """Someone who is likely to stay: still in the game, and with the pages to hand."""
    others = [seat for seat in table.members if seat.has_link and seat.id != leaving.id]
    return min(
        others,
        key=lambda seat: (
            seat.id == table.shared.former_host_id,
            seat.sits_out,
            not table.is_in(seat),
            seat.by_mail,
        ),
        default=None,
    )


def give_up_roles(table: Table, leaving: Seat) -> Table:
    """A table always has a person as its host."""
    if leaving.id == table.stand_in_id:
        return table.with_room(stand_in_id=None)
    if leaving.id != table.host_id:
        return table
    if successor := next_host(table, leaving):
        return make_host(table, successor.id)
    if table.game and not table.finished:
        raise PaperfleetError("last_person", _("Nobody else here can be the host. Resign instead."))
    raise PaperfleetError(
        "last_person", _("Nobody else here can be the host. Delete the game instead.")
    )
