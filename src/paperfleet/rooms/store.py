"""Reading and writing games. A game is its set-up and its moves; the rest is derived."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    any_,
    bindparam,
    delete,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.exc import IntegrityError

from paperfleet.rooms.games import ConflictError
from paperfleet.rooms.serialising import StoredGame, StoredMove
from paperfleet.server.store.database import Effect
from paperfleet.server.store.schema import metadata

games = Table(
    "games",
    metadata,
    Column("code", Text, primary_key=True),
    Column("version", Integer, nullable=False),  # goes up by one with every change
    Column("setup", Text, nullable=False),  # JSON: rules, seats, fleets and options
    Column("turn_since", Double, nullable=False),
    Column("due_at", Double),  # when the server must act: a bot's turn, or a deadline
    Index(
        "games_due",
        "due_at",
        sqlite_where=text("due_at IS NOT NULL"),
        postgresql_where=text("due_at IS NOT NULL"),
    ),
)

moves = Table(
    "moves",
    metadata,
    Column("code", Text, ForeignKey("games.code", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),  # the game's, after this move
    Column("seat", Integer, nullable=False),
    Column("shots", Text),  # "C3 C8", or null for a resignation
    sqlite_with_rowid=False,
)

# A row outlives its game for as long as the room has another.
room_games = Table(
    "room_games",
    metadata,
    Column("code", Text, primary_key=True),
    Column("room", Text, nullable=False),  # the code of the room's first game
    Column("number", Integer, nullable=False),  # from 1
    Column("result", Text),  # JSON, once worked out, so that standings need not replay every game
    Index("room_games_in_order", "room", "number", unique=True),
)

paper_results = Table(
    "paper_results",
    metadata,
    Column("room", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("entered_at", Double, nullable=False),
    Column("result", Text, nullable=False),  # JSON
)

CHANNEL = "paperfleet_games"
DELETED = -1  # announced as the version of a game that is no more


class Change(NamedTuple):
    """The step from `version - 1` to `version`. Version 1 makes the game."""

    code: str
    version: int
    setup: str | None  # None if it is as it was
    move: StoredMove | None
    turn_since: float
    due_at: float | None
    effects: Sequence[Effect] = ()


_ADVANCE = update(games).where(
    games.c.code == bindparam("game"), games.c.version == bindparam("previous")
)
_ADD_MOVE = insert(moves)
_VERSIONS = select(games.c.code, games.c.version).where(games.c.code == any_(bindparam("codes")))
_ANNOUNCE = text("SELECT pg_notify(:channel, note) FROM unnest(CAST(:notes AS text[])) AS note")


def save(connection: Connection, changes: Sequence[Change]) -> None:
    """Apply changes to different games, in a few statements however many there are."""
    changes = sorted(changes, key=lambda change: change.code)  # so that servers can't deadlock
    if new := [change for change in changes if change.version == 1]:
        try:
            connection.execute(insert(games), [_columns(c) | {"code": c.code} for c in new])
            rooms = [{"code": change.code, "room": change.code, "number": 1} for change in new]
            connection.execute(insert(room_games), rooms)
        except IntegrityError:
            raise ConflictError from None
    if later := [change for change in changes if change.version > 1]:
        _advance(connection, later)
    if played := [
        {"code": change.code, "version": change.version, **change.move._asdict()}
        for change in changes
        if change.move
    ]:
        connection.execute(_ADD_MOVE, played)
    for change in changes:
        for effect in change.effects:
            effect(connection)
    _announce(connection, [(change.code, change.version) for change in later])


def _advance(connection: Connection, changes: Sequence[Change]) -> None:
    rows = [_columns(c, setup=False) | {"game": c.code, "previous": c.version - 1} for c in changes]
    if connection.execute(_ADVANCE, rows).rowcount != len(rows):
        raise ConflictError
    if rows := [
        {"setup": change.setup, "game": change.code, "previous": change.version}
        for change in changes
        if change.setup
    ]:
        connection.execute(_ADVANCE, rows)


def _columns(change: Change, setup: bool = True) -> dict[str, object]:
    columns = {"version": change.version, "turn_since": change.turn_since, "due_at": change.due_at}
    return {**columns, "setup": change.setup} if setup else {**columns}


def _announce(connection: Connection, versions: Sequence[tuple[str, int]]) -> None:
    """Tell the other servers. PostgreSQL holds a notification back until the commit."""
    if versions and connection.dialect.name == "postgresql":
        notes = [f"{code} {version}" for code, version in versions]
        connection.execute(_ANNOUNCE, {"channel": CHANNEL, "notes": notes})


def versions_of(connection: Connection, codes: Collection[str]) -> dict[str, int]:
    return {row.code: row.version for row in connection.execute(_VERSIONS, {"codes": list(codes)})}


def load(connection: Connection, code: str) -> StoredGame | None:
    game = connection.execute(select(games).where(games.c.code == code)).first()
    if game is None:
        return None
    played = connection.execute(
        select(moves.c.seat, moves.c.shots)
        .where(moves.c.code == code, moves.c.version <= game.version)  # not one made meanwhile
        .order_by(moves.c.version)
    )
    history = [StoredMove(seat, shots) for seat, shots in played]
    return StoredGame(code, game.version, game.setup, game.turn_since, history)


def remove(connection: Connection, code: str) -> None:
    """A room goes with the last of its games."""
    room = connection.scalar(select(room_games.c.room).where(room_games.c.code == code))
    connection.execute(delete(games).where(games.c.code == code))
    connection.execute(update(room_games).where(room_games.c.code == code).values(result=None))
    others = select(games.c.code).join(room_games, room_games.c.code == games.c.code)
    if not connection.scalar(others.where(room_games.c.room == room).limit(1)):
        for table in (room_games, paper_results):
            connection.execute(delete(table).where(table.c.room == room))
    _announce(connection, [(code, DELETED)])


def due(connection: Connection, by: float) -> list[str]:
    return list(connection.scalars(select(games.c.code).where(games.c.due_at <= by)))


def claim_due(connection: Connection, by: float, until: float) -> list[str]:
    """Take overdue games for this server. If it dies, they fall due again at `until`."""
    overdue = select(games.c.code).where(games.c.due_at <= by).with_for_update(skip_locked=True)
    claim = update(games).where(games.c.code.in_(overdue)).values(due_at=until)
    return list(connection.scalars(claim.returning(games.c.code)))
