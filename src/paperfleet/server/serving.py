"""Running the application under uvicorn."""

import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from paperfleet.errors import PaperfleetError
from paperfleet.server.connections import BoundedProtocol, SelectProtocol
from paperfleet.server.garbage_collection import Collector

# There, the default loop closes the listening socket for good if a client drops while it is being
# accepted: https://github.com/python/cpython/issues/93821
_ON_WINDOWS = sys.platform == "win32"
_SHUTDOWN_SECONDS = 3
_TICKS_A_SECOND = 10
_KEEP_ALIVE_SECONDS = 75  # longer than a proxy keeps its end, so that the proxy closes first


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PaperfleetError(
                "port_busy",
                f"Port {port} is in use, perhaps by another paperfleet. "
                f"Stop that, or choose another port: --port {port % 65535 + 1}",
            ) from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise PaperfleetError(
            "port_busy", f"Can't listen on port {port} of {host}: {reason}. Try another."
        ) from None


def lan_address() -> str | None:
    """This machine's address on its network, even one with no way to the internet."""
    for somewhere in ("192.0.2.1", "192.168.255.254", "10.255.255.254"):
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect((somewhere, 9))  # only looks up the route: nothing is sent
            if not (address := str(probe.getsockname()[0])).startswith(("127.", "0.")):
                return address
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((address for address in addresses if not address.startswith("127.")), None)
    return None


def run(
    app: ASGIApp,
    listener: socket.socket,
    proxies: Sequence[str],
    ready: Callable[[], None],
    end_streams: Callable[[], None],
) -> None:
    """Serve until told to stop. There is no access log: it would be a list of room codes."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                self.collector = Collector()
                ready()

        async def on_tick(self, counter: int) -> bool:
            if counter % _TICKS_A_SECOND == 0:
                self.collector.collect_if_grown()
            return await super().on_tick(counter)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            end_streams()  # uvicorn would wait for them
            await super().shutdown(sockets)

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("paperfleet").setLevel(logging.INFO)
    _allow_many_connections()
    config = uvicorn.Config(
        app,
        loop="asyncio:SelectorEventLoop" if _ON_WINDOWS else "auto",
        http=SelectProtocol if _ON_WINDOWS else BoundedProtocol,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=4096,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    # Uvicorn raises the signal again once it has stopped, and we still have files to close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _allow_many_connections() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
