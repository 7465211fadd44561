"""Reading a request's body, within bounds on its size, on memory and on the cost of parsing."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from fastapi import Request

from paperfleet.errors import PaperfleetError
from paperfleet.text import decode

MAX_BODY_BYTES = 64_000
MAX_HELD_BYTES = 64_000_000
MAX_HELD_BYTES_OF_AN_ADDRESS = 32_000_000
MAX_JSON_DEPTH = 32
MAX_JSON_VALUES = 50_000


Hold = Callable[[int], None]


class HeldBodies:
    """Counts the bytes of bodies in memory, from their arrival until they are answered."""

    def __init__(self) -> None:
        self.total = 0
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def holding(self, address: str) -> Iterator[Hold]:
        held = 0

        def hold(size: int) -> None:
            nonlocal held
            if (
                self.total + size > MAX_HELD_BYTES
                or self._by_address[address] + size > MAX_HELD_BYTES_OF_AN_ADDRESS
            ):
                raise PaperfleetError(
                    "busy", "The server is busy with other uploads. Try again in a moment."
                )
            held += size
            self.total += size
            self._by_address[address] += size

        try:
            yield hold
        finally:
            if held:
                self.total -= held
                self._by_address[address] -= held
                if not self._by_address[address]:
                    del self._by_address[address]


def declared_size(request: Request) -> int | None:
    declared = request.headers.get("content-length", "")
    return int(declared[:20]) if declared.isdecimal() else None


async def read_body(request: Request, limit: int, hold: Hold) -> bytes:
    """A small body that comes in one piece is not counted, so uploads never keep out a move."""
    if (declared_size(request) or 0) > limit:
        raise _too_large(limit)
    content = bytearray()
    while True:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise PaperfleetError("unreadable", "The request was cut off.")
        chunk, more = message.get("body", b""), message.get("more_body", False)
        content += chunk
        if len(content) > limit:
            raise _too_large(limit)
        if more or len(content) > MAX_BODY_BYTES:
            hold(len(chunk))
        if not more:
            return bytes(content)


def _too_large(limit: int) -> PaperfleetError:
    return PaperfleetError("too_large", f"That is too much to send. The limit is {limit:,} bytes.")


def read_json(content: bytes) -> Any:
    # Nearly every body is plain ASCII, and decoding would cost as much as a round does.
    text = content.decode() if content.isascii() and 0 not in content else decode(content)
    if len(text) > MAX_BODY_BYTES and _has_too_many_values(text):
        raise PaperfleetError("too_large", f"JSON may hold at most {MAX_JSON_VALUES:,} values.")
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise _too_deep() from None
        raise PaperfleetError(
            "unreadable",
            f"The body is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno}).",
        ) from None
    if content.count(b"[") + content.count(b"{") > MAX_JSON_DEPTH:
        _check_depth(document)
    return document


def _has_too_many_values(text: str) -> bool:
    """Counted before parsing, as a value of three bytes becomes an object of sixty."""
    if _count_values(text) <= MAX_JSON_VALUES:
        return False
    most_quotes = 4 * MAX_JSON_VALUES  # around each value, and around its key
    pieces = text.replace("\\\\", "").replace('\\"', "").split('"', most_quotes + 1)
    return len(pieces) > most_quotes + 1 or _count_values("".join(pieces[::2])) > MAX_JSON_VALUES


def _count_values(text: str) -> int:
    """Each value in an array or an object follows one of these marks."""
    return sum(map(text.count, ",[{"))


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(MAX_JSON_DEPTH + 1):
        if not (nested := [value for value in level if isinstance(value, list | dict)]):
            return
        level = [v for item in nested for v in (item.values() if isinstance(item, dict) else item)]
    raise _too_deep()


def _too_deep() -> PaperfleetError:
    return PaperfleetError("too_large", f"JSON may be nested at most {MAX_JSON_DEPTH} deep.")
