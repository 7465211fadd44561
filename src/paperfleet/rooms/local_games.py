"""Games kept in a browser: finding one and its caller's seat, and storing a change."""

import json
import time
from collections.abc import MutableMapping
from dataclasses import dataclass, replace

from paperfleet.errors import PaperfleetError
from paperfleet.rooms.deleted_rematch import take_over
from paperfleet.rooms.roles import check_host
from paperfleet.rooms.serialising import StoredGame, StoredMove, from_stored, to_stored
from paperfleet.rooms.table import Seat, Table
from paperfleet.rooms.views import view_json
from paperfleet.routing.local_routes import Request
from paperfleet.routing.tokens import hash_token, new_code

Store = MutableMapping[str, str]

_FORMAT = 1
_PREFIX = "game:"
# The last table that was read or written, by its text, so that a move needn't replay the game.
_last: dict[str, Table] = {}


@dataclass(frozen=True, slots=True)
class Access:
    """A game, and the caller's seat at it. A spectator has none."""

    store: Store
    table: Table
    seat: Seat | None

    @property
    def player(self) -> Seat:
        if self.seat is None:
            raise PaperfleetError("no_token", "Only a player can do that.")
        return self.seat

    def save(self, after: Table) -> bytes:
        """Store a change, and give the caller's view of it."""
        table = self.table if after is self.table else save(self.store, self.table, after)
        seat = table.member_with(self.seat.token_hash or "") if self.seat else None
        return view_json(table, seat)


def find_access(request: Request) -> Access:
    table = load(request.store, request.params["code"])
    seat = table.member_with(hash_token(request.token)) if request.token else None
    if request.token and not seat:
        raise PaperfleetError("bad_token", "This link is not for a seat in this game any more.")
    return Access(request.store, table, seat)


def player_access(request: Request) -> Access:
    access = find_access(request)
    return replace(access, seat=access.player)


def host_access(request: Request) -> Access:
    access = find_access(request)
    check_host(access.table, access.player.id)
    return access


def exists(store: Store, code: str) -> bool:
    return _key(code) in store


def load(store: Store, code: str) -> Table:
    if (text := store.get(_key(code))) is None:
        raise _unknown_game()
    if text in _last and _last[text].code == code.upper():
        return _last[text]
    entry = json.loads(text)
    if entry["version"] > _FORMAT:
        raise PaperfleetError("conflict", "A newer paperfleet saved this game. Reload the page.")
    moves = [StoredMove(*move) for move in entry["moves"]]
    stored = StoredGame(code.upper(), entry["revision"], entry["setup"], entry["turn_since"], moves)
    return _remember(text, from_stored(stored))


def games_of_room(store: Store, code: str) -> list[Table]:
    """A run of rematches, the present game last. The room's code outlasts its first game."""
    room = load(store, code).room if exists(store, code) else code.upper()
    # Only the games that mention the room are worth replaying.
    keys = [key for key in store if key.startswith(_PREFIX) and room in key + store[key]]
    tables = (load(store, key.removeprefix(_PREFIX)) for key in keys)
    if not (in_room := [table for table in tables if table.room == room]):
        raise _unknown_game()
    return sorted(in_room, key=lambda table: (not table.rematch, table.turn_since))


def create(store: Store, table: Table, code: str | None = None) -> Table:
    while not code or exists(store, code):
        code = new_code()
    return save(store, None, replace(table, code=code.upper()))


def save(store: Store, before: Table | None, after: Table) -> Table:
    same_turn = before is not None and _turn_of(before) == _turn_of(after)
    table = replace(
        after,
        version=before.version + 1 if before else 1,
        turn_since=after.turn_since if same_turn else time.time(),
    )
    stored = to_stored(table)
    entry = {
        "version": _FORMAT,
        "revision": stored.version,
        "setup": stored.setup,
        "turn_since": stored.turn_since,
        "moves": stored.moves,
    }
    text = store[_key(table.code)] = json.dumps(entry)
    return _remember(text, table)


def delete(store: Store, table: Table) -> None:
    """The game before it leads on to the one after it, or else becomes the room's present game."""
    for other in games_of_room(store, table.code):
        if other.rematch == table.code:
            bridged = replace(other, rematch=table.rematch)
            save(store, other, bridged if table.rematch else take_over(other, table))
    del store[_key(table.code)]


def _unknown_game() -> PaperfleetError:
    return PaperfleetError(
        "unknown_game", "That game isn't on this device. A game stays where it was started."
    )


def _turn_of(table: Table) -> tuple[object, ...]:
    """When this changes, the turn's clock starts again. It stops at the end of the game."""
    return () if table.finished else (table.on_turn, table.rounds_played)


def _remember(text: str, table: Table) -> Table:
    _last.clear()
    _last[text] = table
    return table


def _key(code: str) -> str:
    return _PREFIX + code.upper()
