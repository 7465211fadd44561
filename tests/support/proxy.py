"""A proxy on loopback, with the faults of real networks."""

import socket
import threading
from contextlib import suppress


class Proxy:
    """With `holds_streams`, no event gets through."""

    def __init__(self, port, holds_streams=False):
        self._port, self._holds_streams = port, holds_streams
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._dead = [], set()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def drop_silently(self):
        """Every connection so far stays open, and carries nothing more."""
        self._dead.update(self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.socket()
                ends[1].connect(("127.0.0.1", self._port))
                self._sockets += ends
                for pair in ends, ends[::-1]:
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if self._holds_streams and b"content-type: text/event-stream" in data:
                    self._dead.add(source)
                if source not in self._dead:
                    target.sendall(data)
            if source not in self._dead:
                target.shutdown(socket.SHUT_WR)

    def close(self):
        for each in self._listener, *self._sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)
