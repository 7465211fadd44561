"""Players kept between games and batches, as a process takes far longer to start than to play."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer, get_ident

import psutil

from paperfleet.arena.entrants import Entrant
from paperfleet.arena.players import Limits, Player, make_player
from paperfleet.game.rules import MAX_PLAYERS

MOST_KEPT = 48  # each has four pipes, and some systems allow 256
_IDLE_SECONDS = 3
_USUAL_PROCESS_BYTES = 64 * 2**20


class KeptPlayers:
    """The most recently used, in about a quarter of one core's share of the memory."""

    def __init__(self) -> None:
        share = psutil.virtual_memory().total // (os.cpu_count() or 1) // 4
        self._room = max(MAX_PLAYERS, min(share // _USUAL_PROCESS_BYTES, MOST_KEPT))
        self._players: dict[tuple[Entrant, Limits], Player] = {}

    def get(self, entrant: Entrant, limits: Limits) -> Player:
        player = self._players.pop((entrant, limits), None) or make_player(entrant, limits)
        self._players[entrant, limits] = player
        if len(self._players) > self._room:
            self._players.pop(next(iter(self._players))).close()
        return player

    def close(self) -> None:
        while self._players:
            self._players.popitem()[1].close()


_idle: dict[int, tuple[KeptPlayers, Timer]] = {}


@contextmanager
def kept_players() -> Iterator[KeptPlayers]:
    """This thread's players, which wait a little for its next batch."""
    thread = get_ident()
    if idle := _idle.pop(thread, None):
        idle[1].cancel()
    players = idle[0] if idle else KeptPlayers()
    try:
        yield players
    except BaseException:
        players.close()
        raise
    timer = Timer(_IDLE_SECONDS, _close_idle, [thread])
    timer.daemon = True
    _idle[thread] = players, timer
    timer.start()


def _close_idle(thread: int) -> None:
    if idle := _idle.pop(thread, None):
        idle[0].close()


@atexit.register
def _close_all() -> None:
    for thread in list(_idle):
        _close_idle(thread)
