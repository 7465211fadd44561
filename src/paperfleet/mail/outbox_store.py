"""The outbox. A server claims all that waits for one person, and sends it as one letter."""

import time
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from paperfleet.mail.correspondents import Correspondent, new_id
from paperfleet.mail.notes import NO_NOTE, Note
from paperfleet.mail.store import last_letters, outbox, players, sent


class Kind(StrEnum):
    """The values are stored."""

    INVITATION = "invitation"
    STATUS = "news"  # how the game stands
    FIRED = "fired"
    REFUSAL = "refusal"  # why a reply changed nothing
    QUESTION = "question"  # what was meant by a reply that had neither shots nor ships?
    REMINDER = "reminder"
    LATE = "late"  # someone else holds the game up
    FAREWELL = "farewell"


TIMED = (Kind.REMINDER, Kind.LATE)
_CAN_WAIT = (Kind.INVITATION, *TIMED)
_DAY = 86_400


class Item(NamedTuple):
    id: str
    player: str
    kind: Kind
    note: Note
    queued_at: float
    due_at: float


def queue(
    connection: Connection,
    player: str,
    kind: Kind,
    note: Note = NO_NOTE,
    due_at: float | None = None,
) -> None:
    now = time.time()
    item = Item(new_id(), player, kind, note, now, due_at or now)
    connection.execute(insert(outbox), item._asdict())


def cancel(connection: Connection, player: str, *kinds: Kind) -> None:
    """Of these kinds, or of all."""
    theirs = delete(outbox).where(outbox.c.player == player)
    connection.execute(theirs.where(outbox.c.kind.in_(kinds)) if kinds else theirs)


def next_player(connection: Connection, now: float, urgent_only: bool) -> str | None:
    """Turns and answers go ahead of invitations and reminders."""
    can_wait = outbox.c.kind.in_(_CAN_WAIT)
    waiting = (
        select(outbox.c.player)
        .join(players)
        .where(outbox.c.due_at <= now, players.c.busy_until <= now)
        .order_by(can_wait, players.c.failures, outbox.c.due_at)
    )
    if urgent_only:
        waiting = waiting.where(~can_wait)
    player: str | None = connection.scalar(waiting.limit(1))
    return player


def count_sent(connection: Connection) -> None:
    connection.execute(delete(sent).where(sent.c.sent_at <= time.time() - _DAY))
    connection.execute(insert(sent).values(id=new_id(), sent_at=time.time()))


def sent_in_a_day(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(sent.c.sent_at > time.time() - _DAY)) or 0


def claim(
    connection: Connection, player: str, now: float, until: float
) -> tuple[Correspondent, list[Item]] | None:
    """None if another server was first. If this one dies, the claim lapses at `until`."""
    free = (players.c.id == player) & (players.c.busy_until <= now)
    taken = update(players).where(free).values(busy_until=until).returning(players)
    if not (row := connection.execute(taken).first()):
        return None
    ready = outbox.c.kind.not_in(TIMED) | (outbox.c.due_at <= now)
    items = select(outbox).where(outbox.c.player == player, ready).order_by(outbox.c.queued_at)
    return Correspondent._make(row), [Item(*item) for item in connection.execute(items)]


def done(connection: Connection, items: Iterable[Item]) -> None:
    connection.execute(delete(outbox).where(outbox.c.id.in_([item.id for item in items])))


def drop_claims(connection: Connection) -> None:
    connection.execute(update(players).where(players.c.busy_until > 0).values(busy_until=0))
    connection.execute(update(last_letters).values(busy_until=0))


def waiting_in(connection: Connection, code: str, now: float) -> set[str]:
    """The people of one game who have a letter due."""
    due = (
        select(outbox.c.player).join(players).where(players.c.code == code, outbox.c.due_at <= now)
    )
    return set(connection.scalars(due))
