"""Table talk: short remarks, kept with the round that they followed."""

from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.names import is_printable, is_visible
from paperfleet.i18n import _
from paperfleet.rooms.table import Remark, Table

MAX_REMARK = 200  # characters
MAX_REMARKS = 400  # in a game, shared equally, as every view carries them all
_UNSEEN_MARKS = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2066\u2067\u2068\u2069\ufeff\u00ad"))


def say(table: Table, seat_id: int, text: str) -> Table:
    if not table.options.remarks:
        raise PaperfleetError("remarks_off", _("The host has turned remarks off."))
    name, text = table.seat(seat_id).name, _one_line(text)
    share = MAX_REMARKS // max(2, sum(bool(seat.token_hash) for seat in table.members))
    made = sum(remark.player == name for remark in table.remarks)
    if made >= share or len(table.remarks) >= MAX_REMARKS:
        raise PaperfleetError("too_large", _("You have used up your remarks for this game."))
    return replace(table, remarks=(*table.remarks, Remark(name, text, table.rounds_played)))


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
