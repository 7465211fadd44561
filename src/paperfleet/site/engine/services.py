"""What the engine passes to the routes: stores over the browser's entries, and no other process."""

from collections.abc import Callable, Hashable, MutableMapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from paperfleet.geo.hunt.hunts import Hunts
    from paperfleet.rooms.access import Attendance
    from paperfleet.rooms.games import Games

T = TypeVar("T")


class DeviceServices:
    """Each store is imported at its first use, so that a game doesn't wait for the hunts."""

    def __init__(self, entries: MutableMapping[str, str], presence: "Attendance") -> None:
        self._entries = entries
        self.presence = presence

    @cached_property
    def games(self) -> "Games":
        from paperfleet.rooms.device_games import DeviceGames

        return DeviceGames(self._entries)

    @cached_property
    def hunts(self) -> "Hunts":
        from paperfleet.geo.hunt.device_hunts import DeviceHunts

        return DeviceHunts(self._entries)


class InPlace:
    """The engine is already off the page's thread."""

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        return function(*arguments)

    run_in_thread = run

    async def run_in_steps(
        self, key: Hashable, step: Callable[..., tuple[Any, T | None]], *arguments: Any
    ) -> T:
        progress, result = step(*arguments, None)
        while result is None:
            progress, result = step(*arguments, progress)
        return result
