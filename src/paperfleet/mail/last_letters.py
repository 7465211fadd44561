"""Letters to an address that no game holds any longer. The address goes with the letter."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from paperfleet.mail import store
from paperfleet.mail.correspondents import new_id
from paperfleet.mail.notes import Note, Sentence
from paperfleet.mail.store import last_letters

KEPT_SECONDS = 7 * 86_400  # if it can't be sent


class LastLetter(NamedTuple):
    id: str
    code: str
    address: str
    note: Note
    queued_at: float
    busy_until: float
    language: str


def queue(connection: Connection, code: str, address: str, language: str, note: Note) -> None:
    letter = LastLetter(new_id(), code, address, note, time.time(), 0, language)
    connection.execute(insert(last_letters), letter._asdict())


def game_deleted(connection: Connection, code: str) -> None:
    """Call this in the transaction that deletes a game, before its rows go."""
    players = store.find(connection, lock=True, code=code, state="active")
    for address, language in {player.address: player.language for player in players}.items():
        queue(connection, code, address, language, Sentence.DELETED(code=code))


def next_address(connection: Connection, now: float) -> str | None:
    due = select(last_letters.c.address).where(last_letters.c.busy_until <= now)
    address: str | None = connection.scalar(due.order_by(last_letters.c.busy_until).limit(1))
    return address


def claim(connection: Connection, address: str, now: float, until: float) -> list[LastLetter]:
    """All that waits for one address, as deleting many old games should send it one letter."""
    free = (last_letters.c.address == address) & (last_letters.c.busy_until <= now)
    taken = update(last_letters).where(free).values(busy_until=until).returning(last_letters)
    return sorted(map(LastLetter._make, connection.execute(taken)), key=lambda row: row.queued_at)


def hold(connection: Connection, letters: Sequence[LastLetter], until: float) -> None:
    these = last_letters.c.id.in_([letter.id for letter in letters])
    connection.execute(update(last_letters).where(these).values(busy_until=until))


def done(connection: Connection, letters: Sequence[LastLetter]) -> None:
    connection.execute(delete(last_letters).where(last_letters.c.id.in_([x.id for x in letters])))


def cancel(connection: Connection, address: str) -> None:
    connection.execute(delete(last_letters).where(last_letters.c.address == address))
