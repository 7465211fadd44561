"""Simulated tables of players."""

import asyncio
import time
from random import Random
from typing import Any

from benchmarks.server.client import Caller, Watcher
from paperfleet.game.fleet import random_fleet
from paperfleet.game.rules import PAPER
from paperfleet.notation.cells import fleet_to_json

NAMES = ("Red", "Blue", "Green", "Gold")
_CELLS = [str(cell) for cell in PAPER.grid]


class FourPlayers:
    """Paper Battleship at random cells. Each player has a stream of events."""

    def __init__(self, port: int, caller: Caller, rng: Random) -> None:
        self.port, self.caller, self.rng = port, caller, rng
        self.watchers: list[Watcher] = []
        self.view: dict[str, Any] = {}

    @property
    def playing(self) -> bool:
        return self.view.get("status") == "playing"

    async def new_game(self) -> None:
        self.vanish()
        call = self.caller.call
        made = await call("POST", "/api/games", body={"rules": "paper", "name": NAMES[0]})
        self.path, self.tokens = f"/api/games/{made['code']}", {NAMES[0]: made["token"]}
        for name in NAMES[1:]:
            joined = await call("POST", f"{self.path}/players", body={"name": name})
            self.tokens[name] = joined["token"]
        for token in self.tokens.values():
            ships = fleet_to_json(random_fleet(PAPER, self.rng))
            await call("PUT", f"{self.path}/fleet", token, {"ships": ships})
        self.view = await call("POST", f"{self.path}/start", made["token"])
        self.uncalled = self.rng.sample(_CELLS, len(_CELLS))
        everyone = self._expect(None)
        for token in self.tokens.values():
            self.watchers.append(await Watcher.open(self.port, self._hear))
            self.watchers[-1].send("GET", f"{self.path}/events", token)
        await everyone

    async def play_round(self) -> float:
        """The seconds from sending a salvo until it is acknowledged and all four have it."""
        number, token = self.view["next_round"], self.tokens[self.view["turn"]]
        salvo = {
            "round": number,
            "shots": [self.uncalled.pop() for _ in range(self.view["allowance"])],
        }
        began, everyone = time.perf_counter(), self._expect(number)
        self.view = await self.caller.call("POST", f"{self.path}/rounds", token, salvo)
        await everyone
        return time.perf_counter() - began

    def vanish(self) -> None:
        for watcher in self.watchers:
            watcher.transport.abort()
        self.watchers = []

    def _expect(self, number: int | None) -> "asyncio.Future[None]":
        self._number, self._heard = number, 0
        self._everyone = asyncio.get_running_loop().create_future()
        return self._everyone

    def _hear(self, event: dict[str, Any]) -> None:
        if event.get("round") == self._number:
            self._heard += 1
            if self._heard == len(NAMES) and not self._everyone.done():
                self._everyone.set_result(None)


async def keep_bots_playing(port: int, rounds: list[float]) -> None:
    """Three admirals play each other as fast as they can, game after game."""
    caller = await Caller.open(port)
    while True:
        made = await caller.call(
            "POST", "/api/games", body={"name": "Red", "bots": ["admiral"] * 3}
        )
        path, token, over = f"/api/games/{made['code']}", made["token"], asyncio.Event()

        def hear(event: dict[str, Any], over: asyncio.Event = over) -> None:
            if "round" in event:
                rounds.append(time.perf_counter())
            if event["status"] == "finished":
                over.set()

        watcher = await Watcher.open(port, hear)
        watcher.send("GET", f"{path}/events", "")
        await caller.call("PUT", f"{path}/fleet", token, {"ships": "random"})
        await caller.call("POST", f"{path}/start", token)
        await caller.call("POST", f"{path}/resign", token)
        await over.wait()
        watcher.transport.abort()
