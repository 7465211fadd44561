"""Games kept in a browser. The engine commits all of a request's changes together."""

import json
import time
from collections.abc import MutableMapping
from contextlib import AbstractAsyncContextManager, nullcontext

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms.games import ConflictError, Effect, Games, RoomGame
from paperfleet.rooms.hosting import is_absent
from paperfleet.rooms.limits import check_room_for_result
from paperfleet.rooms.serialising import StoredGame, StoredMove, from_stored, to_stored
from paperfleet.rooms.standings import Result, encode_result, result_from_json
from paperfleet.rooms.table import Seat, Table
from paperfleet.rooms.views import view_json
from paperfleet.routing.answers import Json
from paperfleet.routing.tokens import tidy_code

_FORMAT = 1
_GAME, _DELETED, _RESULTS = "game:", "deleted:", "results:"  # the last is by room, not by game
# The last table that was read or written, by its text, so that a move needn't replay the game.
_last: dict[str, Table] = {}


class DeviceGames(Games):
    def __init__(self, entries: MutableMapping[str, str]) -> None:
        super().__init__()
        self._entries = entries

    def view(self, table: Table, seat: Seat | None) -> bytes:
        return view_json(table, seat)

    async def get(self, code: str) -> Table:
        return await self._current(tidy_code(code))

    async def delete(self, code: str) -> None:
        first, *others = await self.in_room_of(code)
        del self._entries[_GAME + code]
        signpost = self._entries[_DELETED + code] = json.dumps(
            {"version": _FORMAT, "room": first.room}
        )
        if not others:
            for key in [key for key, text in self._entries.items() if text == signpost]:
                del self._entries[key]
            self._entries.pop(_RESULTS + first.room, None)

    async def in_room_of(self, code: str) -> list[RoomGame]:
        if table := await self.find(code := tidy_code(code)):
            room = table.room
        else:
            signpost = self._entries.get(_DELETED + code)
            room = _read(signpost)["room"] if signpost else code
        games = {
            key.removeprefix(_GAME): json.loads(json.loads(text)["setup"])
            for key, text in self._entries.items()
            if key.startswith(_GAME) and room in key + text
        }
        rematches = {
            code: setup["rematch"]
            for code, setup in games.items()
            if (setup.get("first_game") or code) == room
        }
        if not rematches:
            raise _unknown_game()
        return [RoomGame(room, code, True) for code in _oldest_first(rematches)]

    async def noted_results(self, room: str) -> dict[str, Result]:
        return {}

    async def note_results(self, results: list[Result]) -> None:
        """Looking at the standings should store nothing."""

    async def results_on_paper(self, room: str) -> list[Result]:
        return [result_from_json(json.loads(text)) for text in self._results(room).values()]

    async def put_paper_result(self, room: str, result: Result) -> None:
        if result.id not in (results := self._results(room)):
            check_room_for_result(len(results))
        self._save_results(room, results | {result.id: encode_result(result)})

    async def remove_paper_result(self, room: str, result_id: str) -> None:
        if (results := self._results(room)).pop(result_id, None):
            self._save_results(room, results)

    def _results(self, room: str) -> dict[str, str]:
        text = self._entries.get(_RESULTS + room)
        return dict(_read(text)["results"]) if text else {}

    def _save_results(self, room: str, results: dict[str, str]) -> None:
        self._entries[_RESULTS + room] = json.dumps({"version": _FORMAT, "results": results})

    def _lock(self, code: str) -> AbstractAsyncContextManager[object]:
        return nullcontext()  # the engine answers one request at a time

    async def _current(self, code: str) -> Table:
        if (text := self._entries.get(_GAME + code)) is None:
            raise _unknown_game()
        if text in _last and _last[text].code == code:
            return _last[text]
        entry = _read(text)
        moves = [StoredMove(*move) for move in entry["moves"]]
        stored = StoredGame(code, entry["revision"], entry["setup"], entry["turn_since"], moves)
        return _remember(text, from_stored(stored))

    async def _add(self, table: Table, number: int) -> None:
        if _GAME + table.code in self._entries:
            raise ConflictError
        await self._save(None, table, None)

    async def _save(self, before: Table | None, after: Table, effect: Effect | None) -> None:
        stored = to_stored(after)
        entry = {
            "version": _FORMAT,
            "revision": stored.version,
            "setup": stored.setup,
            "turn_since": stored.turn_since,
            "moves": stored.moves,
        }
        text = self._entries[_GAME + after.code] = json.dumps(entry)
        _remember(text, after)


class SharedDevice:
    """The attendance of people who share one device: they are all here."""

    def see(self, code: str, seat_id: int) -> None:
        pass

    def hear_heartbeat(self, code: str, seat_id: int) -> None:
        pass

    def absent(self, table: Table) -> set[int]:
        now = time.time()
        return {seat.id for seat in table.members if is_absent(table, seat, now, now)}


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
    _last[text] = table
    return table
