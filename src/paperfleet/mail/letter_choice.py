"""Which one letter tells a person all that waits for them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from paperfleet.i18n import _
from paperfleet.mail import lateness, letters, questions
from paperfleet.mail.correspondents import Correspondent
from paperfleet.mail.keywords import Word
from paperfleet.mail.outbox_store import Item, Kind
from paperfleet.rooms.table import Table

_REFUSALS = {Kind.REFUSAL, Kind.QUESTION}


def letter_for(
    table: Table, player: Correspondent, items: Sequence[Item], absent: Collection[int]
) -> letters.Letter | None:
    """None if events have overtaken it."""
    letter = _letter_for(table, player, items, absent)
    return letter and replace(letter, is_answer=any(item.note.is_answer for item in items))


def _letter_for(
    table: Table, player: Correspondent, items: Sequence[Item], absent: Collection[int]
) -> letters.Letter | None:
    kinds = {item.kind for item in items}
    if player.state == "invited":
        if Kind.INVITATION not in kinds or (player.by_host and table.game and not items[-1].note):
            return None
        notes = _notes(table, items[-1:], Kind.INVITATION)
        return replace(letters.invitation(table, player), notes=notes)
    if player.state != "active":
        notes = _notes(table, items, Kind.FAREWELL)
        return letters.farewell(notes[-1:]) if notes else None
    if not (seat := table.member_with(player.token_hash or "")):
        return None
    news = kinds & {Kind.STATUS, Kind.FIRED, *_REFUSALS}
    notes = _news(table, items) if news else _notes(table, items, Kind.REMINDER)[-1:]
    advice = lateness.advice(table, seat, absent)
    if not (news or notes or (advice and Kind.LATE in kinds)):
        return None
    letter = letters.status(table, seat, notes)
    if advice and kinds & {Kind.LATE, Kind.QUESTION}:
        letter = replace(letter, todo=advice)
    if kinds == {Kind.QUESTION}:
        letter = questions.without_sheet(letter)
    move = player.offer_at(table)
    if move and (Kind.QUESTION in kinds or not isinstance(move, Word)):
        return questions.read_back(letter, table, seat, move)
    return questions.with_choices(letter) if Kind.QUESTION in kinds else letter


def _notes(table: Table, items: Sequence[Item], kind: Kind) -> list[str]:
    return [_worded(table, item) for item in items if item.kind == kind and item.note]


def _worded(table: Table, item: Item) -> str:
    return item.note.worded({notice.id: notice.text for notice in table.notices})


def _news(table: Table, items: Sequence[Item]) -> list[str]:
    """A salvo that fired settles the replies before it, so no letter says that nothing did."""
    last_fired = max((n for n, item in enumerate(items) if item.kind == Kind.FIRED), default=None)
    notes = []
    for place, item in enumerate(items):
        if item.kind in (Kind.STATUS, Kind.FIRED):
            notes.append(_worded(table, item))
        elif item.kind not in _REFUSALS:
            continue
        elif last_fired is None and table.game and item.kind == Kind.REFUSAL:
            notes.append(_("Nothing was fired.") + " " + _worded(table, item))
        elif last_fired is None:
            notes.append(_("Nothing was changed.") + " " + _worded(table, item))
        elif place > last_fired:
            notes.append(_("A later reply of yours changed nothing.") + " " + _worded(table, item))
    return list(dict.fromkeys(filter(None, notes)))
