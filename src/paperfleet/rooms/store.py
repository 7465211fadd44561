"""Reading and writing games and rooms. A game is its set-up and its moves; the rest is derived."""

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
    func,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.exc import IntegrityError

from paperfleet.rooms.commits import Commit
from paperfleet.rooms.games import ConflictError
from paperfleet.rooms.people import Room
from paperfleet.rooms.serialising import (
    StoredGame,
    StoredMove,
    changed_setup,
    decode_room,
    encode_room,
    new_move,
)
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

rooms = Table(
    "rooms",
    metadata,
    Column("code", Text, primary_key=True),  # that of its first game
    Column("version", Integer, nullable=False),  # from 0
    Column("state", Text, nullable=False),  # JSON: people, tokens, roles and the order of games
)

# A row outlives its game for as long as the room has another.
room_games = Table(
    "room_games",
    metadata,
    Column("code", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("result", Text),  # JSON, once worked out, so that standings need not replay every game
    Index("room_games_by_room", "room"),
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
ROOM_CHANGED = -2  # announced with the code of a room that has several games


class _GameRow(NamedTuple):
    """The step from `version - 1` to `version`. Version 1 makes the game."""

    code: str
    room: str
    version: int
    setup: str | None  # None if it is as it was
    move: StoredMove | None
    turn_since: float
    due_at: float | None


class Rows(NamedTuple):
    """A commit, ready to be written."""

    games: Sequence[_GameRow]
    room: Room | None
    deleted: str | None  # a game's code
    effects: Sequence[Effect]


def to_rows(commit: Commit, effects: Sequence[Effect]) -> Rows:
    changed = [
        _GameRow(
            after.code,
            after.room,
            after.own_version,
            changed_setup(before, after),
            new_move(before, after),
            after.turn_since,
            after.due_at,
        )
        for before, after in commit.changes
    ]
    if gone := commit.deleted:  # advanced like the others first, so that it is locked in its turn
        changed.append(_GameRow(gone.code, gone.room, gone.own_version + 1, None, None, 0, None))
    return Rows(changed, commit.room, gone.code if gone else None, effects)


_ADVANCE = (
    update(games)
    .where(games.c.code == bindparam("game"), games.c.version == bindparam("previous"))
    .values(setup=func.coalesce(bindparam("new_setup", type_=Text), games.c.setup))
)
_ADVANCE_ROOM = update(rooms).where(
    rooms.c.code == bindparam("room"), rooms.c.version == bindparam("previous")
)
_ADD_MOVE, _ADD_GAME, _ADD_ROOM, _ADD_CODE = map(insert, (moves, games, rooms, room_games))
_WITH_ROOMS = games.join(room_games, room_games.c.code == games.c.code).join(
    rooms, rooms.c.code == room_games.c.room
)
_VERSION = select(games.c.code, (games.c.version + rooms.c.version).label("version"))
_VERSIONS = _VERSION.select_from(_WITH_ROOMS).where(games.c.code == any_(bindparam("codes")))
_ANNOUNCE = text("SELECT pg_notify(:channel, note) FROM unnest(CAST(:notes AS text[])) AS note")


def save(connection: Connection, commits: Sequence[Rows]) -> None:
    """Apply commits to different rooms, in a few statements however many there are."""
    # Rooms come before games, and each in order, so that servers can't deadlock.
    changed_rooms = sorted((each.room for each in commits if each.room), key=lambda r: r.code)
    changed = sorted((game for each in commits for game in each.games), key=lambda g: g.code)
    later_rooms = [room for room in changed_rooms if room.version]
    later = [game for game in changed if game.version > 1]
    if later_rooms:
        _advance_rooms(connection, later_rooms)
    if new := [game for game in changed if game.version == 1]:
        _add(connection, new, [room for room in changed_rooms if not room.version])
    if later:
        _advance(connection, later)
    if played := [
        {"code": game.code, "version": game.version, **game.move._asdict()}
        for game in changed
        if game.move
    ]:
        connection.execute(_ADD_MOVE, played)
    news = [(game.code, game.version) for game in later]
    news += [(room.code, ROOM_CHANGED) for room in later_rooms if len(room.games) > 1]
    for each in commits:
        for effect in each.effects:
            effect(connection)
        if each.deleted and each.room:
            _remove(connection, each.deleted, each.room)
            news.append((each.deleted, DELETED))
    _announce(connection, news)


def _add(connection: Connection, new: Sequence[_GameRow], new_rooms: Sequence[Room]) -> None:
    try:
        connection.execute(_ADD_CODE, [{"code": game.code, "room": game.room} for game in new])
        connection.execute(
            _ADD_GAME, [_columns(g) | {"code": g.code, "setup": g.setup} for g in new]
        )
        if new_rooms:
            rows = [{"code": r.code, "version": 0, "state": encode_room(r)} for r in new_rooms]
            connection.execute(_ADD_ROOM, rows)
    except IntegrityError:
        raise ConflictError from None


def _advance_rooms(connection: Connection, changed: Sequence[Room]) -> None:
    rows = [
        {"room": r.code, "previous": r.version - 1, "version": r.version, "state": encode_room(r)}
        for r in changed
    ]
    if connection.execute(_ADVANCE_ROOM, rows).rowcount != len(rows):
        raise ConflictError


def _advance(connection: Connection, changed: Sequence[_GameRow]) -> None:
    rows = [
        _columns(game) | {"game": game.code, "previous": game.version - 1, "new_setup": game.setup}
        for game in changed
    ]
    if connection.execute(_ADVANCE, rows).rowcount != len(rows):
        raise ConflictError


def _columns(game: _GameRow) -> dict[str, object]:
    return {"version": game.version, "turn_since": game.turn_since, "due_at": game.due_at}


def _remove(connection: Connection, code: str, room: Room) -> None:
    connection.execute(delete(games).where(games.c.code == code))
    connection.execute(update(room_games).where(room_games.c.code == code).values(result=None))
    if not room.games:
        for key in rooms.c.code, room_games.c.room, paper_results.c.room:
            connection.execute(delete(key.table).where(key == room.code))


def _announce(connection: Connection, versions: Sequence[tuple[str, int]]) -> None:
    """Tell the other servers. PostgreSQL holds a notification back until the commit."""
    if versions and connection.dialect.name == "postgresql":
        notes = [f"{code} {version}" for code, version in versions]
        connection.execute(_ANNOUNCE, {"channel": CHANNEL, "notes": notes})


def versions_of(connection: Connection, codes: Collection[str]) -> dict[str, int]:
    """As a `Table` has them. Only for PostgreSQL."""
    return {row.code: row.version for row in connection.execute(_VERSIONS, {"codes": list(codes)})}


def version_of(connection: Connection, code: str) -> int | None:
    row = connection.execute(_VERSION.select_from(_WITH_ROOMS).where(games.c.code == code)).first()
    return row.version if row else None


def load(connection: Connection, code: str) -> tuple[StoredGame, Room] | None:
    """In one statement, so that the game and its room are of the same moment."""
    both = select(games.c.version, games.c.setup, games.c.turn_since, rooms).select_from(
        _WITH_ROOMS
    )
    row = connection.execute(both.where(games.c.code == code)).first()
    if row is None:
        return None
    version, setup, turn_since, *room = row
    played = connection.execute(
        select(moves.c.seat, moves.c.shots)
        .where(moves.c.code == code, moves.c.version <= version)  # not one made meanwhile
        .order_by(moves.c.version)
    )
    history = [StoredMove(seat, shots) for seat, shots in played]
    return StoredGame(code, version, setup, turn_since, history), decode_room(*room)


def due(connection: Connection, by: float) -> list[str]:
    return list(connection.scalars(select(games.c.code).where(games.c.due_at <= by)))


def claim_due(connection: Connection, by: float, until: float) -> list[str]:
    """Take overdue games for this server. If it dies, they fall due again at `until`."""
    overdue = select(games.c.code).where(games.c.due_at <= by).with_for_update(skip_locked=True)
    claim = update(games).where(games.c.code.in_(overdue)).values(due_at=until)
    return list(connection.scalars(claim.returning(games.c.code)))
