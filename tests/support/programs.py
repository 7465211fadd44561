"""Programs that some tests need."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

from tests.support.quick import skip_if_a_process_was_refused

_SYSTEM_FOLDERS = [
    "/usr/sbin",
    *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
]


def missing(what, how_to_install):
    message = f"{what} is not installed. To get it: {how_to_install}"
    if os.environ.get("CI") == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def find(*names):
    path = os.pathsep.join([os.environ.get("PATH", ""), *_SYSTEM_FOLDERS])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def require(name, how_to_install):
    return find(name) or missing(name, how_to_install)


def free_port():
    """It is left in TIME_WAIT: a server can bind it, but for a minute nobody else is given it."""
    with (
        socket.create_server(("127.0.0.1", 0)) as probe,
        socket.create_connection(probe.getsockname()),
    ):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_for(condition, seconds=90):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        skip_if_a_process_was_refused()
        assert time.monotonic() < deadline, f"Gave up waiting for {condition}"
        time.sleep(0.03)
    return value
