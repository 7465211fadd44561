"""When a person is reminded of a slow game, whether by mail or by an alert."""

import time
from typing import Literal

from paperfleet.rooms.hosting import MAIL_DAYS
from paperfleet.rooms.table import DAY, Seat, Table

# "late" is word that someone else is. The others are of the reader's own turn.
Reminder = Literal["first", "last", "deadline", "late"]


def reminders_to_come(table: Table, seat: Seat) -> list[tuple[Reminder, float]]:
    """Each with its time."""
    now, allowed = time.time(), (table.options.days_per_turn or MAIL_DAYS) * DAY
    since = table.turn_since if table.game else now
    times = [(kind, since + share * allowed) for kind, share in _shares(table, seat).items()]
    return [(kind, due) for kind, due in times if due > now]


def _shares(table: Table, seat: Seat) -> dict[Reminder, float]:
    """The share of a turn's time after which each is sent.

    Word that someone is late is sent only if by then its reader can do something about it.
    """
    waits_for = table.on_turn
    if table.finished or seat.away or (waits_for and waits_for.bot):
        return {}
    if not waits_for or waits_for.id != seat.id:
        in_charge = table.stand_in_id or table.host_id
        can_act_soon = not waits_for or in_charge in (seat.id, waits_for.id)
        return {"late": 2 if can_act_soon else 4}
    if not table.late_at:
        return {}
    return {"deadline": 2 / 3} if table.options.deadline else {"first": 1, "last": 3}
