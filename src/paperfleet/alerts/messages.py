"""What an alert says. It shows on a locked screen, so it holds no token and no ship."""

import time
from collections.abc import Collection

from paperfleet.i18n import _, current_language, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.rooms import hosting
from paperfleet.rooms.table import Seat, Table


def message(kind: str, table: Table, seat: Seat, absent: Collection[int]) -> dict[str, str] | None:
    """For `js/alerts/push-worker.js`. None if events have overtaken it."""
    if not (title := _title(kind, table, seat, absent)):
        return None
    others = listing(each.name for each in table.seats if each.id != seat.id)
    return {
        "title": title,
        "body": _("{player}, in your game with {others}.", player=seat.name, others=others),
        "lang": current_language(),
        "tag": f"{table.room}-{seat.id}",
        "path": f"/g/{table.code}",
    }


def _title(kind: str, table: Table, seat: Seat, absent: Collection[int]) -> str | None:
    on_turn = table.on_turn
    if kind == "replaced":
        return _("A bot has taken your seat") if seat.bot else None
    if not on_turn:
        return _outcome(table.started.public.winners, seat.name) if kind == "end" else None
    if kind == "start":
        return _("The game has begun")
    if kind == "late":
        in_charge = seat.id in (table.host_id, table.stand_in_id)
        can_act = on_turn.id in absent and (in_charge or hosting.needs_stand_in(table, absent))
        return _("{player} is late", player=on_turn.name) if can_act else None
    if table.calls_for_pencil(seat):
        return _("Call {player}’s shots", player=on_turn.name)
    return _own_turn(kind, table) if on_turn.id == seat.id else None


def _own_turn(kind: str, table: Table) -> str:
    if kind == "turn":
        return _("Your turn")
    if kind == "deadline" and table.late_at:
        return ngettext(
            "Fire within {count} hour, or a bot takes your seat",
            "Fire within {count} hours, or a bot takes your seat",
            max(1, round((table.late_at - time.time()) / 3600)),
        )
    return _("It is still your turn")


def _outcome(winners: Collection[str], reader: str) -> str:
    if len(winners) > 1:
        return _("{players} tie!", players=listing(winners))
    return _("You win!") if reader in winners else _("{player} wins!", player=listing(winners))
