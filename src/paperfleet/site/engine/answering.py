"""Answers a page's request from the features' `local.py`, as the server would have."""

import json
import traceback
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from urllib.parse import parse_qsl, unquote

from paperfleet.errors import PaperfleetError
from paperfleet.routing.answers import Download
from paperfleet.routing.local_routes import Handler, Request
from paperfleet.routing.refusals import status_of

_JSON = "application/json"


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    content: bytes = b""
    media_type: str = _JSON
    changes: dict[str, str | None] = field(default_factory=dict)  # None deletes an entry


class Router:
    def __init__(self, routes: Iterable[Sequence[str]]) -> None:
        """A route is a method, a path and a module. The module is imported at its first use."""
        self._routes = sorted(routes, key=lambda route: route[1].count("{"))

    def answer(
        self,
        method: str,
        address: str,
        token: str | None,
        content: bytes,
        entries: Mapping[str, str] | None,
    ) -> Answer:
        """`entries` is what the browser has stored, or None if it won't say."""
        path, _, query = address.partition("?")
        store = _Draft(entries)
        try:
            handler, params = self._find(method, path)
            result = handler(Request(params, dict(parse_qsl(query)), token, content, store))
            return _success(result, store.changes)
        except PaperfleetError as error:
            return _refusal(error)
        except Exception:
            traceback.print_exc()
            return _refusal(PaperfleetError("server_error", "Something went wrong. Try again."))

    def _find(self, method: str, path: str) -> tuple[Handler, dict[str, str]]:
        for its_method, pattern, module in self._routes:
            if its_method == method and (params := _match(pattern, path)) is not None:
                return import_module(module).routes.handlers[method, pattern], params
        raise PaperfleetError("needs_server", "That needs a paperfleet server, and this has none.")


def _match(pattern: str, path: str) -> dict[str, str] | None:
    wanted, given = pattern.split("/"), path.split("/")
    if len(wanted) != len(given):
        return None
    params = {}
    for part, text in zip(wanted, given, strict=True):
        if part.startswith("{"):
            params[part.strip("{}")] = unquote(text)
        elif part != text:
            return None
    return params


def _success(result: object, changes: dict[str, str | None]) -> Answer:
    match result:
        case None:
            return Answer(204, changes=changes)
        case bytes():
            return Answer(200, result, changes=changes)
        case Download(content=content):
            encoded = content.encode() if isinstance(content, str) else content
            return Answer(200, encoded, result.media_type, changes)
    return Answer(200, json.dumps(result, allow_nan=False).encode(), changes=changes)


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
            raise PaperfleetError("storage_blocked", "This browser won't store anything.")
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
        return sum(1 for _ in self)
