"""When each seat was last heard from by this engine. Nothing of it is stored."""

import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paperfleet.rooms.table import Table

_ASLEEP_SECONDS = 60  # an open page is heard from more often


class EngineAttendance:
    def __init__(self) -> None:
        self._seen: dict[tuple[str, int], float] = {}
        self._awake_since = self._last_heard = time.time()

    def see(self, room: str, seat_id: int) -> None:
        now = time.time()
        # Nobody could be heard while the host's phone slept, so nobody is missed for that time.
        if now - self._last_heard > _ASLEEP_SECONDS:
            self._awake_since = now
        self._seen[room, seat_id] = self._last_heard = now

    hear_heartbeat = see

    def absent(self, table: "Table") -> set[int]:
        from paperfleet.rooms.hosting import is_absent

        now = time.time()
        return {
            seat.id
            for seat in table.members
            if is_absent(
                table, seat, max(self._awake_since, self._seen.get((table.room, seat.id), 0)), now
            )
        }
