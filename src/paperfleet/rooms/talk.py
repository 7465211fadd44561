"""Table talk: short remarks, kept with the round that they followed."""

from collections import Counter
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.names import is_printable, is_visible
from paperfleet.i18n import _
from paperfleet.rooms.table import Remark, Table

MAX_REMARK = 200  # characters
MAX_REMARKS = 400  # that a game keeps, as every view carries them all
MAX_REMARKS_EACH = 200
_UNSEEN_MARKS = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2066\u2067\u2068\u2069\ufeff\u00ad"))


def say(table: Table, seat_id: int, text: str) -> Table:
    if not table.options.remarks:
        raise PaperfleetError("remarks_off", _("The host has turned remarks off."))
    name, text = table.seat(seat_id).name, _one_line(text)
    if sum(remark.seat == seat_id for remark in table.remarks) >= MAX_REMARKS_EACH:
        raise PaperfleetError("too_large", _("You have used up your remarks for this game."))
    return _with_remark(table, Remark(name, text, table.rounds_played, seat_id))


def also_heard_in(table: Table) -> str | None:
    """People move on one by one from an ending to the next lobby, so the two hear each other."""
    games = table.shared.games
    if table.rematch:
        return games[-1]
    return games[-2] if len(games) > 1 and not table.game else None


def repeat(table: Table, before: Table, after: Table) -> Table:
    """Add the remarks that a change made in another game."""
    if table.options.remarks:
        for remark in after.remarks[before.remarks_made - after.remarks_made :]:
            table = _with_remark(table, replace(remark, after_round=table.rounds_played))
    return table


def _with_remark(table: Table, remark: Remark) -> Table:
    """To make room, someone who has left loses a remark, or else the most talkative person."""
    kept = list(table.remarks)
    if len(kept) >= MAX_REMARKS:
        here = {seat.id for seat in table.members if seat.is_member}
        made = Counter(each.seat for each in kept)
        kept.remove(max(kept, key=lambda each: (each.seat not in here, made[each.seat])))
    return replace(table, remarks=(*kept, remark), remarks_made=table.remarks_made + 1)


def _one_line(text: str) -> str:
    """Phones paste unseen marks along with text, so those are dropped and not refused."""
    text = " ".join(text.translate(_UNSEEN_MARKS).split())
    if len(text) > MAX_REMARK:
        raise PaperfleetError(
            "too_large", _("That remark is too long. Use up to {most} characters.", most=MAX_REMARK)
        )
    if not all(map(is_printable, text)):
        raise PaperfleetError("bad_remark", _("A remark can't hold hidden characters."))
    if not any(map(is_visible, text)):
        raise PaperfleetError("bad_remark", _("Type something to say."))
    return text
