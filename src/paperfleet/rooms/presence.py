"""When each seat was last heard from. It is kept in memory, so a request costs no write.

Servers that share a database swap what they know at each sweep, in one row for each server.
"""

import secrets
import time
from functools import partial

import orjson
from sqlalchemy import Column, Connection, Double, Text, delete, insert, select
from sqlalchemy import Table as DatabaseTable

from paperfleet.rooms import hosting
from paperfleet.rooms.streams import Stream, Streams
from paperfleet.rooms.table import Table
from paperfleet.server.store.database import Database
from paperfleet.server.store.schema import metadata

SWEEP_SECONDS = 10
_BETWEEN_POLLS_SECONDS = 3

_shared = DatabaseTable(
    "presence",
    metadata,
    Column("server", Text, primary_key=True),
    Column("written_at", Double, nullable=False),
    Column("seen", Text, nullable=False),  # JSON: a room, a seat's id and a time, for each seat
)

_Times = dict[tuple[str, int], float]  # by a room's code and a seat's id


class Presence:
    def __init__(self, database: Database, streams: Streams) -> None:
        self._database = database
        self._streams = streams
        self._id = secrets.token_hex(8)
        self._started = time.time()  # nobody could be heard before this
        self._seen: _Times = {}
        self._seen_elsewhere: _Times = {}
        self._heartbeats: _Times = {}

    def see(self, room: str, seat_id: int) -> None:
        self._seen[room, seat_id] = time.time()

    def hear_heartbeat(self, room: str, seat_id: int) -> None:
        """A page says that it is open. From then on its stream proves nothing by itself.

        A phone that dies can't close its stream, which then looks open for a quarter of an hour.
        """
        self._heartbeats[room, seat_id] = time.time()

    def see_stream(self, stream: Stream) -> None:
        if stream.seat_id is None:
            return
        stream.is_page = stream.is_page or (stream.room, stream.seat_id) in self._heartbeats
        if not stream.is_page:
            self.see(stream.room, stream.seat_id)

    def _see_streams(self, codes: list[str]) -> None:
        for code in codes:
            for stream in self._streams.of(code):
                self.see_stream(stream)

    def absent(self, table: Table) -> set[int]:
        """The ids of those whom the table need wait for no longer."""
        self._see_streams(self._streams.watched_in(table.room))
        now = time.time()
        return {
            seat.id
            for seat in table.members
            if hosting.is_absent(table, seat, self._last_seen((table.room, seat.id)), now)
        }

    def has_looked(self, room: str, seat_id: int, since: float) -> bool:
        """Whether a page of theirs has been in view since then, or a program holds their stream."""
        by_program = any(not stream.is_page for stream in self._streams_of(room, seat_id))
        return by_program or self._heartbeats.get((room, seat_id), 0) >= since

    def may_be_looking(self, room: str, seat_id: int) -> bool:
        """Whether a page of theirs holds a stream or is polling, as far as this server can tell."""
        since_poll = time.time() - self._heartbeats.get((room, seat_id), 0)
        return since_poll < _BETWEEN_POLLS_SECONDS or bool(self._streams_of(room, seat_id))

    def _streams_of(self, room: str, seat_id: int) -> list[Stream]:
        self._see_streams(codes := self._streams.watched_in(room))
        streams = (stream for code in codes for stream in self._streams.of(code))
        return [stream for stream in streams if stream.seat_id == seat_id and not stream.closed]

    def _last_seen(self, key: tuple[str, int]) -> float:
        return max(self._started, self._seen.get(key, 0), self._seen_elsewhere.get(key, 0))

    async def sweep(self) -> None:
        self._see_streams(self._streams.watched())
        now = time.time()
        oldest = now - hosting.ABSENT_SECONDS
        self._seen = {key: when for key, when in self._seen.items() if when > oldest}
        self._heartbeats = {key: when for key, when in self._heartbeats.items() if when > oldest}
        if self._database.shared:
            swap = partial(_swap, server=self._id, seen=dict(self._seen), now=now)
            self._seen_elsewhere = await self._database.write(swap)


def _swap(connection: Connection, server: str, seen: _Times, now: float) -> _Times:
    stale = _shared.c.written_at < now - hosting.ABSENT_SECONDS
    connection.execute(delete(_shared).where(stale | (_shared.c.server == server)))
    theirs = [
        entry for row in connection.scalars(select(_shared.c.seen)) for entry in orjson.loads(row)
    ]
    if seen:
        ours = orjson.dumps([(*key, when) for key, when in seen.items()]).decode()
        connection.execute(insert(_shared).values(server=server, written_at=now, seen=ours))
    latest_last = sorted(theirs, key=lambda entry: entry[2])
    return {(room, seat_id): when for room, seat_id, when in latest_last}
