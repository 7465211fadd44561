"""Reading a request's body, within bounds on its size and on memory."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.requests import Request

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.routing.json_bodies import MAX_BODY_BYTES
from paperfleet.routing.refusals import too_large

MAX_HELD_BYTES = 64_000_000
MAX_HELD_BYTES_OF_AN_ADDRESS = 32_000_000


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
                    "busy", _("The server is busy with other uploads. Try again in a moment.")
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
        raise too_large(limit)
    content = bytearray()
    while True:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise PaperfleetError("unreadable", _("The request was cut off."))
        chunk, more = message.get("body", b""), message.get("more_body", False)
        content += chunk
        if len(content) > limit:
            raise too_large(limit)
        if more or len(content) > MAX_BODY_BYTES:
            hold(len(chunk))
        if not more:
            return bytes(content)
