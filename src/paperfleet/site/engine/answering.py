"""Answers a page's request from the declared routes, as a server would."""

import json
import traceback
from collections.abc import Coroutine, Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, TypeVar, cast
from urllib.parse import unquote

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, in_language
from paperfleet.i18n.catalogues import ENGLISH, best_language
from paperfleet.routing.answering import answer
from paperfleet.routing.answers import Download
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Route
from paperfleet.routing.limits import Limiter, MemoryCounts
from paperfleet.routing.paths import Paths
from paperfleet.routing.refusals import status_of, too_large, wrong_method
from paperfleet.site.engine.attendance import EngineAttendance
from paperfleet.site.engine.guests import (
    Answered,
    Guest,
    OneStepAtATime,
    UnfinishedError,
    admit,
    forget_answers_of_deleted_rooms,
)
from paperfleet.site.engine.services import DeviceServices, InPlace

T = TypeVar("T")

_JSON = "application/json"
_UNFINISHED = 202


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    content: bytes = b""
    media_type: str = _JSON
    changes: dict[str, str | None] = field(default_factory=dict)  # None deletes an entry


class Router:
    def __init__(self, routes: Iterable[Sequence[str]]) -> None:
        """A route is a method, a path and a module. The module is imported at its first use."""
        self._paths = Paths((method, path, (module, path)) for method, path, module in routes)
        self._limiter = Limiter(MemoryCounts(), enabled=False)  # the device's owner has no limits
        self._guests_limiter = Limiter(MemoryCounts(), enabled=True)
        self._guests_workers = OneStepAtATime()
        self._attendance = EngineAttendance()

    def answer(
        self,
        method: str,
        address: str,
        token: str | None,
        content: bytes,
        entries: Mapping[str, str] | None,
        language: str = ENGLISH,
        guest: Guest | None = None,
    ) -> Answer:
        """`entries` is what the browser has stored, or None if it won't say.

        The request runs again if another tab wrote first, so it must have no other effect.
        """
        path, _mark, query = address.partition("?")
        authorization = f"Bearer {token}" if token else ""
        services = DeviceServices(draft := _Draft(entries), self._attendance)
        with in_language(best_language(language)):
            try:
                route, blanks = self._find(method, unquote(path))
                if len(content) > route.max_body:
                    raise too_large(route.max_body)
                call = Call(
                    method, blanks, query, authorization, "", self._limiter, InPlace(), services
                )
                if guest:
                    given = self._answer_guest(guest, route, call, content, draft)
                else:
                    given = _run(route, call, content, draft)
                forget_answers_of_deleted_rooms(draft, draft.changes)
                return given
            except UnfinishedError:
                return Answer(_UNFINISHED)
            except PaperfleetError as error:
                return _refusal(error)
            except Exception:
                traceback.print_exc()
                message = _("Something went wrong. Try again.")
                return _refusal(PaperfleetError("server_error", message))

    def _answer_guest(
        self,
        guest: Guest,
        route: Route,
        call: Call[DeviceServices],
        content: bytes,
        draft: "_Draft",
    ) -> Answer:
        """Within the guest's room and a server's limits. A request that is sent again acts once."""
        answered = Answered(draft, guest.room)
        if guest.request and (before := answered.find(guest.request)):
            status, text = before
            if text is not None:
                return Answer(status, text.encode())
            route, content = replace(self._find("GET", "/api/games/_")[0], status=status), b""
        call = replace(
            call,
            blanks=_finish(admit(guest, route, dict(call.blanks), call.services)),
            address=guest.peer,
            limiter=self._limiter if guest.resumed else self._guests_limiter,
            workers=self._guests_workers,
        )
        given = _run(route, call, content, draft)
        if guest.request and draft.changes:
            text = None if route.gives == "View" else given.content.decode()
            answered.add(guest.request, given.status, text)
        return given

    def _find(self, method: str, path: str) -> tuple[Route, dict[str, str]]:
        if found := self._paths.find(method, path):
            (module, pattern), blanks = found
            declared = import_module(module).routes.routes
            return next(r for r in declared if (r.method, r.path) == (method, pattern)), blanks
        if self._paths.methods_at(path):
            raise wrong_method()
        raise PaperfleetError(
            "needs_server", _("That needs a paperfleet server, and this has none.")
        )


def _run(route: Route, call: Call[DeviceServices], content: bytes, draft: "_Draft") -> Answer:
    return _success(_finish(answer(route, call, content)), route.status, draft.changes)


def _finish(work: Coroutine[Any, Any, T]) -> T:
    """The engine's stores and workers never wait, so a handler needs no event loop."""
    try:
        work.send(None)
    except StopIteration as finished:
        return cast(T, finished.value)
    raise RuntimeError("A route of the site may wait only for what its call gives it.")


def _success(result: object, status: int, changes: dict[str, str | None]) -> Answer:
    match result:
        case None:
            return Answer(204, changes=changes)
        case bytes():
            return Answer(status, result, changes=changes)
        case Download(content=content):
            encoded = content.encode() if isinstance(content, str) else content
            return Answer(status, encoded, result.media_type, changes)
    return Answer(status, json.dumps(result, allow_nan=False).encode(), changes=changes)


def _refusal(error: PaperfleetError) -> Answer:
    return Answer(status_of(error), json.dumps(error.as_json()).encode())


class _Draft(MutableMapping[str, str]):
    """The stored entries with one request's changes, which the worker then commits."""

    def __init__(self, entries: Mapping[str, str] | None) -> None:
        self._entries = entries
        self.changes: dict[str, str | None] = {}

    @property
    def _stored(self) -> Mapping[str, str]:
        if self._entries is None:
            raise PaperfleetError("storage_blocked", _("This browser won't store anything."))
        return self._entries

    def __getitem__(self, key: str) -> str:
        value = self.changes[key] if key in self.changes else self._stored.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        if self.get(key) != value:
            self.changes[key] = value

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self.changes[key] = None

    def __iter__(self) -> Iterator[str]:
        return (key for key in dict.fromkeys([*self._stored, *self.changes]) if key in self)

    def __len__(self) -> int:
        return sum(1 for _key in self)
