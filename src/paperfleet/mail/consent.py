"""What is said to someone who has not agreed to mail, or has stopped it: little, and not often.

For them `auto_replies` counts the answers since their state last changed.
"""

from collections.abc import Mapping
from typing import NamedTuple

from paperfleet.errors import PaperfleetError
from paperfleet.mail.correspondents import Correspondent
from paperfleet.mail.keywords import Word
from paperfleet.mail.notes import NO_NOTE, Note, Sentence
from paperfleet.mail.outbox_store import Kind
from paperfleet.mail.replies.orders import NOTHING, Confirm, Order, Switch, Unclear

_ASKS_ABOUT_AN_INVITATION = 2
_WITH_NEW_LANGUAGES = 4  # those asks may have been in a language that they can't read
_STILL = {
    "declined": Sentence.DECLINED(),
    "stopped": Sentence.STILL_STOPPED(),
    "ended": Sentence.STILL_ENDED(),
}
_TOO_LATE = {
    "already_started": Sentence.TOO_LATE_STARTED(),
    "table_full": Sentence.TOO_LATE_FULL(),
    "bad_token": Sentence.TOO_LATE_NEW_LINK(),
}


class Answer(NamedTuple):
    changes: Mapping[str, object]  # to the correspondent
    note: Note = NO_NOTE
    kind: Kind = Kind.FAREWELL


def answer_to(player: Correspondent, order: Order, agrees: bool) -> Answer:
    """To a reply that takes no seat."""
    counted = {"auto_replies": player.auto_replies + 1}
    if player.state != "invited":
        answered = player.auto_replies or not player.address
        return Answer(counted, NO_NOTE if answered else _STILL["ended" if agrees else player.state])
    if order is Word.NO:
        return Answer({"state": "declined", "auto_replies": 0}, Sentence.DECLINED())
    switches = isinstance(order, Switch)
    note = Sentence.NEW_LANGUAGE() if switches else Sentence.YES_OR_NO()
    if isinstance(order, Confirm) and order.move is Word.YES:
        note += Sentence.SIGNATURE()
    if isinstance(order, Unclear) and order != NOTHING:
        note = Sentence.NOT_JOINED() + order.reason + Sentence.YES_TO_JOIN()
    if player.auto_replies >= _ASKS_ABOUT_AN_INVITATION - 1:
        note += Sentence.LAST_ASKING()
    asks = player.auto_replies < (_WITH_NEW_LANGUAGES if switches else _ASKS_ABOUT_AN_INVITATION)
    problem = None if switches else "unclear"
    return Answer(counted | {"problem": problem}, note if asks else NO_NOTE, Kind.INVITATION)


def too_late(error: PaperfleetError) -> Answer | None:
    """To a yes that could not be given a seat."""
    note = _TOO_LATE.get(error.code)
    return Answer({"state": "ended", "auto_replies": 1}, note) if note else None
