"""Server-sent events for everyone who is watching a game."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

import orjson

from paperfleet.errors import PaperfleetError
from paperfleet.game.view import Round
from paperfleet.i18n import _, current_language, in_language
from paperfleet.rooms.lobby import first_position
from paperfleet.rooms.serialising import setup_of
from paperfleet.rooms.table import Seat, Table
from paperfleet.rooms.views import round_json, view_json
from paperfleet.routing.limits import RateLimitedError

MAX_STREAMS = 20_000
MAX_STREAMS_PER_ADDRESS = 1_000
MAX_BACKLOG_BYTES = 512_000
# A page polls unless it hears these: see js/rooms/connection.js.
FIRST_HEARTBEAT_SECONDS = 1.0
HEARTBEAT_SECONDS = 5.0
_RETRY_SECONDS = 15


class Stream:
    """One watcher's events. A watcher who falls far behind is dropped, and will reconnect."""

    __slots__ = (
        "_backlog",
        "_heartbeat",
        "_waiter",
        "address",
        "closed",
        "code",
        "is_page",
        "language",
        "room",
        "seat_id",
        "token_hash",
    )

    def __init__(self, table: Table, seat: Seat | None, address: str) -> None:
        self.code = table.code
        self.room = table.room
        self.token_hash = seat.token_hash if seat else None
        self.seat_id = seat.id if seat else None
        self.is_page = False  # as `Presence` finds out
        self.address = address
        self.language = current_language()
        self.closed = False
        self._backlog = b""
        self._waiter: asyncio.Future[None] | None = None
        self._heartbeat = asyncio.get_running_loop().call_later(
            min(FIRST_HEARTBEAT_SECONDS, HEARTBEAT_SECONDS), self._send_heartbeat
        )

    def _send_heartbeat(self) -> None:
        self._heartbeat = asyncio.get_running_loop().call_later(
            HEARTBEAT_SECONDS, self._send_heartbeat
        )
        self.push(b": \n\n")

    def push(self, event: bytes) -> None:
        if len(self._backlog) > MAX_BACKLOG_BYTES:
            self._backlog = b""
            self.close()
        elif not self.closed:
            self._backlog += event
            self._wake()

    def close(self) -> None:
        self.closed = True
        self._heartbeat.cancel()
        self._wake()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def take(self) -> bytes:
        """All that is waiting to be sent. Empty once the stream has ended."""
        if not self._backlog and not self.closed:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        events, self._backlog = self._backlog, b""
        return events


@dataclass(slots=True)
class _WatchedGame:
    table: Table  # as it was last sent to them
    streams: set[Stream] = field(default_factory=set)


class Streams:
    def __init__(self, limit_addresses: bool) -> None:
        self._per_address = MAX_STREAMS_PER_ADDRESS if limit_addresses else MAX_STREAMS
        self._games: dict[str, _WatchedGame] = {}
        self._rooms: dict[str, set[str]] = {}  # the codes of each one's watched games
        self._by_address: Counter[str] = Counter()
        self._count = 0
        self._stopping = False

    def __len__(self) -> int:
        return self._count

    def watched(self) -> list[str]:
        return list(self._games)

    def watched_in(self, room: str) -> list[str]:
        return list(self._rooms.get(room, ()))

    def of(self, code: str) -> Collection[Stream]:
        watched = self._games.get(code)
        return watched.streams if watched else ()

    def last_sent(self, code: str) -> Table | None:
        watched = self._games.get(code)
        return watched.table if watched else None

    def open(self, table: Table, seat: Seat | None, address: str) -> Stream:
        """A stream that starts with the present view. Give it back with `release`."""
        if self._count >= MAX_STREAMS or self._stopping:
            raise PaperfleetError("busy", _("The server can't take another watcher just now."))
        if self._by_address[address] >= self._per_address:
            raise RateLimitedError(_("Too many games are open from your network."), _RETRY_SECONDS)
        self.publish(table)
        watched = self._games.setdefault(table.code, _WatchedGame(table))
        stream = Stream(table, seat, address)
        watched.streams.add(stream)
        self._rooms.setdefault(table.room, set()).add(table.code)
        self._by_address[address] += 1
        self._count += 1
        _send_view(watched.table, stream, {})
        return stream

    def release(self, stream: Stream) -> None:
        stream.close()
        watched = self._games[stream.code]
        watched.streams.remove(stream)
        if not watched.streams:
            del self._games[stream.code]
            self._rooms[watched.table.room].remove(stream.code)
            if not self._rooms[watched.table.room]:
                del self._rooms[watched.table.room]
        self._count -= 1
        self._by_address[stream.address] -= 1
        if not self._by_address[stream.address]:
            del self._by_address[stream.address]

    def publish(self, table: Table) -> None:
        """Bring a game's watchers up to `table`, which is on disk."""
        watched = self._games.get(table.code)
        if watched is None or table.version <= watched.table.version:
            return
        before, watched.table = watched.table, table
        one_step = table.version == before.version + 1
        if one_step and table.rounds_played > before.rounds_played:
            events = _round_event(table)
        else:
            events = b"".join(map(_round_event, _missed_rounds(before, table)))
        if events:
            for stream in watched.streams:
                stream.push(events)
        if not (one_step and events) or table.finished or setup_of(before) != setup_of(table):
            views: dict[tuple[str | None, str], bytes] = {}
            for stream in watched.streams:
                _send_view(table, stream, views)

    def end(self, code: str) -> None:
        if watched := self._games.get(code):
            for stream in watched.streams:
                stream.close()

    def end_all(self) -> None:
        self._stopping = True
        for code in self._games:
            self.end(code)


def _missed_rounds(before: Table, after: Table) -> Iterator[Table]:
    """The table after each round between two versions, as when another server played them."""
    if after.game is None:
        return
    step = replace(before, callers=after.callers)
    if step.game is None:
        step = replace(after, game=first_position(after.rules, after.seats), rounds_json=b"")
    for move in after.game.public.moves[len(step.started.public.moves) :]:
        step = step.with_game(step.started.apply(move))
        if isinstance(move, Round):
            yield step


def _send_view(table: Table, stream: Stream, views: dict[tuple[str | None, str], bytes]) -> None:
    seat = table.member_with(stream.token_hash) if stream.token_hash else None
    if stream.token_hash and not seat:  # the link no longer works
        stream.close()
        return
    if (reader := (stream.token_hash, stream.language)) not in views:
        with in_language(stream.language):
            views[reader] = _event(view_json(table, seat, orjson.dumps, event="view"))
    stream.push(views[reader])


def _round_event(table: Table) -> bytes:
    return _event(round_json(table, orjson.dumps))


def _event(data: bytes) -> bytes:
    return b"data: " + data + b"\n\n"
