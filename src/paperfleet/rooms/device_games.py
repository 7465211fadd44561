"""Games kept in a browser. The engine commits all of a request's changes together."""

import json
from collections.abc import MutableMapping
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import old_format
from paperfleet.rooms.commits import Commit
from paperfleet.rooms.games import ConflictError, Effect, Games
from paperfleet.rooms.people import Room
from paperfleet.rooms.serialising import (
    StoredGame,
    StoredMove,
    decode_room,
    encode_room,
    from_stored,
    to_stored,
)
from paperfleet.rooms.table import Seat, Table
from paperfleet.rooms.views import view_json
from paperfleet.routing.answers import Json
from paperfleet.routing.tokens import tidy_code

_FORMAT = 2  # of games and rooms. In format 1 there were no rooms, and each game held its people.
_GAME, _DELETED = "game:", "deleted:"  # by a game's code
_ROOM, _RESULTS = "room:", "results:"  # by a room's
# The last table that was read or written, so that a move needn't replay the game.
_last: dict[tuple[str, str, Room], Table] = {}


class DeviceGames(Games):
    """An older format is upgraded as it is read, and stored with the room's next change."""

    def __init__(self, entries: MutableMapping[str, str]) -> None:
        super().__init__()
        self._entries = entries

    def view(self, table: Table, seat: Seat | None) -> bytes:
        return view_json(table, seat)

    async def get(self, code: str) -> Table:
        return await self._current(tidy_code(code))

    async def room_with(self, code: str) -> Room:
        if table := await self.find(code := tidy_code(code)):
            return table.shared
        signpost = self._entries.get(_DELETED + code)
        return self._room(_read(signpost)["room"] if signpost else code)

    async def noted_results(self, room: str) -> dict[str, str]:
        return {}

    async def note_results(self, results: dict[str, str]) -> None:
        """Looking at the standings should store nothing."""

    async def results_on_paper(self, room: str) -> dict[str, str]:
        return self._results(room)

    def writing_paper_result(self, room: str, result_id: str, result: str | None) -> Effect:
        def write(_connection: None) -> None:
            results = {
                k: text for k, text in (self._results(room) | {result_id: result}).items() if text
            }
            self._entries[_RESULTS + room] = json.dumps({"version": 1, "results": results})

        return write

    def _results(self, room: str) -> dict[str, str]:
        text = self._entries.get(_RESULTS + room)
        return dict(_read(text)["results"]) if text else {}

    async def _room_code(self, code: str) -> str:
        return code  # it is only for the lock

    def _lock(self, room: str) -> AbstractAsyncContextManager[object]:
        return nullcontext()  # the engine answers one request at a time

    async def _current(self, code: str) -> Table:
        if (text := self._entries.get(_GAME + code)) is None:
            raise _unknown_game()
        entry = _read(text)
        room = self._room(_room_named_in(entry, code))
        if code not in room.games:  # it came from a saved copy
            room = replace(room, games=(code, *room.games))
        if table := _last.get((code, text, room)):
            return table
        entry = _upgraded(entry, room.code)
        moves = [StoredMove(*move) for move in entry["moves"]]
        stored = StoredGame(code, entry["revision"], entry["setup"], entry["turn_since"], moves)
        return _remember(text, from_stored(stored, room))

    def _room(self, code: str) -> Room:
        if text := self._entries.get(_ROOM + code):
            entry = _read(text)
            room = decode_room(code, entry["revision"], entry["room"])
            # A copy that was restored in part may lack a game that its room lists.
            return replace(room, games=tuple(c for c in room.games if _GAME + c in self._entries))
        setups = {each: json.loads(entry["setup"]) for each, entry in self._old_games(code).items()}
        if not setups:
            raise _unknown_game()
        codes = _oldest_first({each: setup["rematch"] for each, setup in setups.items()})
        return decode_room(code, 0, json.dumps(old_format.room_from(codes, setups[codes[-1]])))

    def _old_games(self, room: str) -> dict[str, Json]:
        entries = {
            key.removeprefix(_GAME): json.loads(text)
            for key, text in self._entries.items()
            if key.startswith(_GAME) and room in key + text
        }
        return {
            code: entry
            for code, entry in entries.items()
            if entry["version"] == 1 and _room_named_in(entry, code) == room
        }

    async def _save(self, commit: Commit, effect: Effect | None) -> None:
        new = [after.code for before, after in commit.changes if not before]
        if any(kind + code in self._entries for code in new for kind in (_GAME, _DELETED)):
            raise ConflictError
        room = commit.room or commit.changes[0][1].shared
        if room.code not in new and _ROOM + room.code not in self._entries:
            for code, entry in self._old_games(room.code).items():
                self._entries[_GAME + code] = json.dumps(_upgraded(entry, room.code))
        self._entries[_ROOM + room.code] = json.dumps(
            {"version": _FORMAT, "revision": room.version, "room": encode_room(room)}
        )
        for _before, after in commit.changes:
            self._save_game(after)
        if effect:
            effect(None)
        if commit.deleted:
            self._remove(commit.deleted.code, room)

    def _save_game(self, table: Table) -> None:
        stored = to_stored(table)
        entry = {
            "version": _FORMAT,
            "revision": stored.version,
            "setup": stored.setup,
            "turn_since": stored.turn_since,
            "moves": stored.moves,
        }
        text = self._entries[_GAME + table.code] = json.dumps(entry)
        _remember(text, table)

    def _remove(self, code: str, room: Room) -> None:
        del self._entries[_GAME + code]
        signpost = self._entries[_DELETED + code] = json.dumps({"version": 1, "room": room.code})
        if not room.games:
            for key in [key for key, text in self._entries.items() if text == signpost]:
                del self._entries[key]
            del self._entries[_ROOM + room.code]
            self._entries.pop(_RESULTS + room.code, None)


def _room_named_in(game: Json, code: str) -> str:
    return json.loads(game["setup"]).get("first_game") or code


def _upgraded(game: Json, room: str) -> Json:
    if game["version"] == _FORMAT:
        return game
    setup = json.dumps(old_format.setup_from(json.loads(game["setup"]), room))
    return game | {"version": _FORMAT, "setup": setup}


def _oldest_first(rematches: dict[str, str | None]) -> list[str]:
    """By the rematches that follow each, as a device's clock may have been put back."""

    def games_after(code: str) -> int:
        seen = [code]
        while (later := rematches.get(seen[-1])) and later not in seen:
            seen.append(later)
        return len(seen)

    return sorted(rematches, key=games_after, reverse=True)


def _read(text: str) -> Json:
    entry: Json = json.loads(text)
    if entry["version"] > _FORMAT:
        raise PaperfleetError("conflict", _("A newer paperfleet saved this game. Reload the page."))
    return entry


def _unknown_game() -> PaperfleetError:
    return PaperfleetError(
        "unknown_game", _("That game isn't on this device. A game stays where it was started.")
    )


def _remember(text: str, table: Table) -> Table:
    _last.clear()
    _last[table.code, text, table.shared] = table
    return table
