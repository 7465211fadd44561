"""Dropping connections that would hold memory for ever. Uvicorn alone sets no such limits."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64_000
STALL_SECONDS = 60.0
MIN_BODY_PROGRESS_BYTES = 100_000  # in each STALL_SECONDS
MAX_BODY_SECONDS = 600.0
MAX_SELECT_CONNECTIONS = 480


class BoundedProtocol(HttpToolsProtocol):
    """A client gets so many bytes of headers, and so long to send a request or read an answer."""

    _header_bytes: int | None = 0  # None while a body is coming
    _stall_timer: asyncio.TimerHandle | None = None
    _reading = False
    _body_progress = 0
    _body_deadline = 0.0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_stall_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_stall_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._reading = True
        super().data_received(data)
        if not self._reading:
            return
        if self._header_bytes is None:
            self._note_body_progress(len(data))
        else:
            self._header_bytes += len(data)
            if self._header_bytes > MAX_HEADER_BYTES:
                self.send_400_response("The request's headers are too large.")
        self._start_stall_timer()

    def on_headers_complete(self) -> None:
        self._header_bytes, self._body_progress = None, 0
        self._body_deadline = self.loop.time() + MAX_BODY_SECONDS
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._header_bytes, self._reading = 0, False
        if not self.flow.write_paused:
            self._cancel_stall_timer()
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._start_stall_timer()
        super().pause_writing()

    def resume_writing(self) -> None:
        self._cancel_stall_timer()
        super().resume_writing()

    def _note_body_progress(self, size: int) -> None:
        """A slow upload gets more time while it really moves, up to its deadline."""
        self._body_progress += size
        has_time = self.loop.time() + STALL_SECONDS <= self._body_deadline
        if self._body_progress >= MIN_BODY_PROGRESS_BYTES and has_time:
            self._body_progress = 0
            self._cancel_stall_timer()

    def _start_stall_timer(self) -> None:
        self._stall_timer = self._stall_timer or self.loop.call_later(
            STALL_SECONDS, self.transport.abort
        )

    def _cancel_stall_timer(self) -> None:
        if self._stall_timer:
            self._stall_timer.cancel()
            self._stall_timer = None


class SelectProtocol(BoundedProtocol):
    """On Windows `select` takes 512 sockets, and one more would end the event loop."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.connections) > MAX_SELECT_CONNECTIONS:
            transport.abort()
