"""A stream of a game's events, over HTTP. On the site, `js/site/game-events.js` makes it."""

import asyncio
from typing import cast

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from paperfleet.rooms.access import Access, visitor
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.streams import Stream
from paperfleet.routing.declaring import SERVER_ONLY, Routes

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold events back
]


routes = Routes(editions=SERVER_ONLY)


@routes.get("/api/games/{code}/events", caller=visitor, gives="text/event-stream")
async def watch_game(access: Access) -> Response:
    """Server-sent events of JSON. One whose `event` is `view` is a whole view: it comes first,
    and after any change but a plain round. One whose `event` is `round` has the keys of a round
    and the keys of a view that a round changes."""
    return EventStream(access)


class EventStream(Response):
    """Lighter than a StreamingResponse, as thousands are open at once."""

    def __init__(self, access: Access) -> None:
        super().__init__()
        self._services = cast(RoomServices, access.call.services)
        self._stream = self._services.streams.open(access.table, access.caller, access.call.address)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        stream = self._stream
        hang_up = asyncio.create_task(_close_on_disconnect(stream, receive))
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            await self._services.games.catch_up(stream.code)  # it may have moved on meanwhile
            while events := await stream.take():
                await send({"type": "http.response.body", "body": events, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            hang_up.cancel()
            self._services.presence.see_stream(stream)
            self._services.streams.release(stream)


async def _close_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.close()
