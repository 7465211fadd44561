import time

import pytest

from paperfleet.rooms import commits, presence


class Clock:
    """The time as games and presence read it, which a test can move on."""

    def __init__(self):
        self.ahead = 0

    def time(self):
        return time.time() + self.ahead

    def wait(self, seconds=0, days=0):
        self.ahead += seconds + days * 86_400


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (commits, presence):
        monkeypatch.setattr(module, "time", clock)
    return clock
