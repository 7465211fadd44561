"""The tables of mail: who gets it, the secrets that it carried, and what waits to be sent."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    TypeDecorator,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.notes import Note
from paperfleet.server.store.schema import metadata


class _NoteAsJson(TypeDecorator[Note]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Note | None, dialect: object) -> str | None:
        return None if value is None else value.to_json()

    def process_result_value(self, value: str | None, dialect: object) -> Note | None:
        return None if value is None else Note.from_json(value)


def _player_column(name: str = "player", nullable: bool = False) -> Column[str]:
    owner = ForeignKey("mail_players.id", ondelete="CASCADE")
    return Column(name, Text, owner, nullable=nullable, index=True)


players = Table(
    "mail_players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, ForeignKey("games.code", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("address", Text, nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("by_host", Boolean, nullable=False),  # or the holder of a seat gave the address
    Column("token_hash", Text),  # the seat's; null until there is one
    Column("problem", Text),  # for the host to see
    Column("busy_until", Double, nullable=False),  # a server's claim, or the wait before a retry
    Column("failures", Integer, nullable=False),
    Column("answers", Integer, key="auto_replies", nullable=False),  # counted to break loops
    Column("answers_since", Double, key="auto_replies_since", nullable=False),
    Column("doubted_round", Integer, key="offer_round"),  # 0 in the lobby
    Column("doubted_shots", Text, key="offer"),  # the move that was read back, and waits for a yes
    Column("language", Text, nullable=False, server_default=ENGLISH),
    Column("asked_at", Double),  # when a message that answered no letter was last answered
)

# A letter is written when it is sent, so the queue holds no secret and nothing stale.
outbox = Table(
    "mail_outbox",
    metadata,
    Column("id", Text, primary_key=True),
    _player_column(),
    Column("kind", Text, nullable=False),
    Column("note", _NoteAsJson, nullable=False),
    Column("queued_at", Double, nullable=False),
    Column("due_at", Double, nullable=False, index=True),
)

# One row for each letter sent.
keys = Table(
    "mail_keys",
    metadata,
    Column("reference_hash", Text, primary_key=True),  # comes back in a reply
    Column("link_hash", Text, nullable=False, unique=True),
    _player_column(),
    Column("token_hash", Text),  # the seat's, when the letter was written
    Column("round", Integer),  # the round that a reply may fire
    Column("offer", Text),  # the move that the letter reads back
)

# Letters to addresses that no game holds any longer. Each row goes once it is sent.
last_letters = Table(
    "mail_last_letters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("note", _NoteAsJson, nullable=False),
    Column("queued_at", Double, nullable=False),
    Column("busy_until", Double, nullable=False),
    Column("language", Text, nullable=False, server_default=ENGLISH),
)

# The last day's letters, counted against the provider's limit.
sent = Table(
    "mail_sent",
    metadata,
    Column("id", Text, primary_key=True),
    Column("sent_at", Double, nullable=False),
)

# A hash for each message that was read. It outlives any game, as the message stays in the mailbox.
replies = Table("mail_replies", metadata, Column("identity", Text, primary_key=True))

# Addresses that may not be invited again. Only a hash outlives the game.
blocked_addresses = Table(
    "mail_holds",
    metadata,
    Column("address_hash", Text, primary_key=True),
    _player_column("unsent_for", nullable=True),  # an invitation that never left blocks nothing
)

cursors = Table(
    "mail_cursors",
    metadata,
    Column("mailbox", Text, primary_key=True),
    Column("validity", BigInteger, nullable=False),  # IMAP's UIDVALIDITY
    Column("last_uid", BigInteger, nullable=False),
)

# Messages behind the cursor that the IMAP server has not yet handed over.
unread = Table(
    "mail_unread",
    metadata,
    Column("mailbox", Text, primary_key=True),
    Column("validity", BigInteger, primary_key=True),
    Column("uid", BigInteger, primary_key=True),
    Column("found_at", Double, nullable=False),
    Column("tried_at", Double, nullable=False),
)


def add(connection: Connection, player: Correspondent) -> None:
    connection.execute(insert(players), player._asdict())


def change(connection: Connection, player: str, **values: object) -> None:
    connection.execute(update(players).where(players.c.id == player).values(**values))


def remove(connection: Connection, player: str) -> None:
    connection.execute(delete(players).where(players.c.id == player))


def find(connection: Connection, lock: bool = False, **wanted: object) -> list[Correspondent]:
    query = select(players).filter_by(**wanted).order_by(players.c.created_at, players.c.id)
    rows = connection.execute(query.with_for_update() if lock else query)
    return [Correspondent(*row) for row in rows]


def add_key(connection: Connection, key: Key) -> None:
    connection.execute(insert(keys), key._asdict())


def find_key(connection: Connection, **wanted: str) -> tuple[Key, Correspondent] | None:
    row = connection.execute(select(keys).filter_by(**wanted)).first()
    owners = find(connection, id=row.player) if row else []
    return (Key(*row), owners[0]) if row and owners else None


def give_seat(connection: Connection, player: str, token_hash: str) -> None:
    """An invitation is accepted, so its link now opens the seat."""
    change(connection, player, state="active", token_hash=token_hash, problem=None, auto_replies=0)
    unseated = (keys.c.player == player) & keys.c.token_hash.is_(None)
    connection.execute(update(keys).where(unseated).values(token_hash=token_hash))


def note_reply(connection: Connection, identity: str) -> bool:
    """False if the reply has been dealt with before."""
    return insert_new(connection, replies, identity=identity)


def has_reply(connection: Connection, identity: str) -> bool:
    return _exists(connection, replies.c.identity == identity)


def block_invitations(
    connection: Connection, address_hash: str, unsent_for: str | None = None
) -> bool:
    """False if the address was blocked already."""
    if insert_new(connection, blocked_addresses, address_hash=address_hash, unsent_for=unsent_for):
        return True
    if unsent_for is None:
        same = blocked_addresses.c.address_hash == address_hash
        connection.execute(update(blocked_addresses).where(same).values(unsent_for=None))
    return False


def confirm_block(connection: Connection, player: str) -> None:
    connection.execute(
        update(blocked_addresses)
        .where(blocked_addresses.c.unsent_for == player)
        .values(unsent_for=None)
    )


def is_blocked(connection: Connection, address_hash: str) -> bool:
    return _exists(connection, blocked_addresses.c.address_hash == address_hash)


def allow_invitations(connection: Connection, address_hash: str) -> bool:
    """False if the address was not blocked."""
    same = blocked_addresses.c.address_hash == address_hash
    return bool(connection.execute(delete(blocked_addresses).where(same)).rowcount)


def first_invited_at(connection: Connection) -> float | None:
    earliest: float | None = connection.scalar(select(func.min(players.c.created_at)))
    return earliest


def _exists(connection: Connection, condition: ColumnElement[bool]) -> bool:
    return connection.scalar(select(1).where(condition)) is not None


def insert_new(connection: Connection, table: Table, **values: Any) -> bool:
    dialect = postgresql if connection.dialect.name == "postgresql" else sqlite
    statement = dialect.insert(table).values(values).on_conflict_do_nothing()
    return connection.execute(statement.returning(*table.primary_key)).first() is not None
