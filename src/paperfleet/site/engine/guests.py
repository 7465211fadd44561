"""What a guest's phone may ask of the phone that hosts its table. See `js/peers/`."""

import json
from collections.abc import Callable, Hashable, Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, current_language
from paperfleet.routing.declaring import Route
from paperfleet.site.engine.services import DeviceServices, InPlace

T = TypeVar("T")

_GAME_PATHS = ("/api/games/{code}", "/ui/games/{code}")
_ROOM_PATH = "/api/games/{code}/room"
# These keep nothing and read nothing. The game page needs them.
_TOOLS = {"/ui/qr", "/api/rules", "/ui/companion/pdf"}
_ROOM, _ANSWERED = "room:", "answered:"  # then a room's code
_ANSWERS_KEPT = 60
_LONG_JOBS_KEPT = 32  # one for each guest, or jobs could push each other out for ever


@dataclass(frozen=True, slots=True)
class Guest:
    """The host's page fills in `room` and `peer`, so a guest can't choose them."""

    room: str
    peer: str
    request: str = ""  # the same each time that one request is sent
    resumed: bool = False  # the last answer was "unfinished", so its limits are already spent


def is_for_guests(route: Route) -> bool:
    """A game's routes that only the site has are the host's own: they make games and move bots."""
    return route.path in _TOOLS or (
        route.path.startswith(_GAME_PATHS) and "server" in route.editions
    )


async def admit(
    guest: Guest, route: Route, blanks: dict[str, str], services: DeviceServices
) -> dict[str, str]:
    """The path's blanks. Another room's game is refused just as one that doesn't exist."""
    if not is_for_guests(route):
        raise PaperfleetError("forbidden", _("A guest can only play at this table."))
    if route.path in _TOOLS:
        return blanks
    if route.path == _ROOM_PATH:  # the code may be that of a game since deleted
        await _check_room_is_kept(guest, services)
        return {"code": guest.room}
    table = await services.games.find(blanks.get("code", ""))
    if not (table and table.room == guest.room):
        await _check_room_is_kept(guest, services)
        raise _gone("unknown_game")
    return blanks


async def _check_room_is_kept(guest: Guest, services: DeviceServices) -> None:
    """Only this refusal makes a guest forget its seats, which outlive any one game."""
    try:
        await services.games.room_with(guest.room)
    except PaperfleetError as error:
        raise _gone("unknown_room") if error.code == "unknown_game" else error from None


def _gone(code: str) -> PaperfleetError:
    return PaperfleetError(code, _("That game isn't on the host's phone any more."))


class Answered:
    """A room's last requests that changed something. Each is stored with its change."""

    def __init__(self, entries: MutableMapping[str, str], room: str) -> None:
        self._entries, self._key = entries, _ANSWERED + room

    def _all(self) -> dict[str, tuple[int, str | None]]:
        return dict(json.loads(self._entries.get(self._key, "{}")).get("answers", {}))

    def find(self, request: str) -> tuple[int, str | None] | None:
        """The status and the content. None stands for a view, which is made afresh."""
        return self._all().get(request)

    def add(self, request: str, status: int, content: str | None) -> None:
        answers = [*self._all().items(), (request, (status, content))][-_ANSWERS_KEPT:]
        self._entries[self._key] = json.dumps({"version": 1, "answers": dict(answers)})


def forget_answers_of_deleted_rooms(
    entries: MutableMapping[str, str], changes: Mapping[str, str | None]
) -> None:
    """Answers hold tokens and names, so they go with their room."""
    for key, text in list(changes.items()):
        if text is None and key.startswith(_ROOM):
            entries.pop(_ANSWERED + key.removeprefix(_ROOM), None)


class UnfinishedError(Exception):
    """A long job has taken one step. The host's page asks again, after whoever else is waiting."""


class OneStepAtATime(InPlace):
    """Guests who ask for the same job share its progress and its result."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, tuple[Any, Any]] = {}

    async def run_in_steps(
        self, key: Hashable, step: Callable[..., tuple[Any, T | None]], *arguments: Any
    ) -> T:
        job = key, current_language()
        progress, result = self._jobs.get(job, (None, None))
        if result is None:
            progress, result = self._jobs[job] = step(*arguments, progress)
            self._jobs = dict([*self._jobs.items()][-_LONG_JOBS_KEPT:])
        if result is None:
            raise UnfinishedError
        return cast(T, result)
