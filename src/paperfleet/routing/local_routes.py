"""How a feature's `local.py` lists its pages, and the routes that a browser answers by itself."""

import json
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from paperfleet.errors import PaperfleetError
from paperfleet.routing.refusals import invalid_body

if TYPE_CHECKING:
    from pydantic import BaseModel

Value = TypeVar("Value")
Model = TypeVar("Model", bound="BaseModel")


@dataclass(frozen=True, slots=True)
class Request:
    """The writes to `store` are committed together before the page hears the answer.

    A request runs again if another tab wrote first, so it must have no other effect.
    """

    params: Mapping[str, str]
    query: Mapping[str, str]
    token: str | None
    content: bytes
    store: MutableMapping[str, str]

    def body(self, model: type[Model]) -> Model:
        from pydantic import ValidationError

        try:
            return model.model_validate(self._json())
        except ValidationError as error:
            fault = error.errors()[0]
            raise invalid_body(fault, fault["loc"]) from None

    def value(self, key: str, kind: type[Value]) -> Value:
        """One key of the body, for a route that can't wait the second that pydantic takes."""
        value = self._json().get(key)
        if kind is float and isinstance(value, int):
            value = float(value)
        if not isinstance(value, kind):
            raise PaperfleetError("unreadable", f"The request needs {key}.")
        return value

    def _json(self) -> dict[str, object]:
        with suppress(ValueError):
            if isinstance(document := json.loads(self.content), dict):
                return document
        raise PaperfleetError("unreadable", "Send a JSON object as the body.")

    def number(self, name: str) -> int:
        """A parameter of the path that counts something."""
        if not (text := self.params[name]).isdecimal():
            raise PaperfleetError("not_found", "There is nothing at this address. Check the link.")
        return int(text)


# It gives data for JSON, bytes that are JSON already, a Download, or None for no content.
Handler = Callable[[Request], Any]
AnyHandler = TypeVar("AnyHandler", bound=Handler)


@dataclass(frozen=True, slots=True)
class Page:
    path: str
    template: str
    context: Mapping[str, object]
    kept_by_server: bool = False  # whether it opens with no signal in the hosted edition too


class Routes:
    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.handlers: dict[tuple[str, str], Handler] = {}

    def page(
        self, path: str, template: str, kept_by_server: bool = False, **context: object
    ) -> None:
        self.pages.append(Page(path, template, context, kept_by_server))

    def action(
        self, path: str, action: Callable[[Any], Any], model: "type[BaseModel] | None" = None
    ) -> None:
        """A POST whose body, as a `model` or else as bytes, is the action's one argument."""
        self.post(path)(lambda request: action(request.body(model) if model else request.content))

    def get(self, path: str) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("GET", path)

    def post(self, path: str) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("POST", path)

    def put(self, path: str) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("PUT", path)

    def patch(self, path: str) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("PATCH", path)

    def delete(self, path: str) -> Callable[[AnyHandler], AnyHandler]:
        return self._route("DELETE", path)

    def _route(self, method: str, path: str) -> Callable[[AnyHandler], AnyHandler]:
        def add(handler: AnyHandler) -> AnyHandler:
            self.handlers[method, path] = handler
            return handler

        return add
