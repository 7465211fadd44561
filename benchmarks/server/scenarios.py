"""The loads. Each is bounded in time, and gives its figures as a dictionary."""

import asyncio
import os
import time
from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from random import Random
from statistics import quantiles
from typing import Any

from benchmarks.server.client import Caller, Watcher
from benchmarks.server.process import Served
from benchmarks.server.tables import FourPlayers, keep_bots_playing

WARM_UP_SECONDS = 3
Figures = dict[str, Any]


async def _tables(server: Served, count: int) -> list[FourPlayers]:
    port = server.port
    return [FourPlayers(port, await Caller.open(port), Random(seed)) for seed in range(count)]


async def _measure(
    server: Served, work: Iterable[Coroutine[Any, Any, None]], seconds: int, times: list[float]
) -> Figures:
    """Run `work`, which appends each round's time to `times`."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in work]
        await asyncio.sleep(WARM_UP_SECONDS)
        times.clear()
        began, cpu, memory = time.perf_counter(), server.cpu_seconds(), []
        for _ in range(seconds):
            await asyncio.sleep(1)
            memory.append(server.megabytes())
        elapsed, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
        percentiles, rounds = quantiles(times, n=100), len(times)
        for task in tasks:
            task.cancel()
    return {
        "rounds_per_s": round(rounds / elapsed),
        "p50_ms": round(percentiles[49] * 1000, 1),
        "p99_ms": round(percentiles[98] * 1000, 1),
        "server_cpu_ms_per_round": round(cpu / rounds * 1000, 3),
        "peak_mb": max(memory),
        "mb_by_tenths": memory[seconds // 10 - 1 :: seconds // 10] if seconds >= 100 else None,
        "load": round(os.getloadavg()[0], 1),
    }


async def flat_out(server: Served, seconds: int, games: int = 50) -> Figures:
    """Setting up the next game takes time in the window, but only rounds are counted."""
    times: list[float] = []

    async def play(table: FourPlayers) -> None:
        while True:
            await table.new_game()
            while table.playing:
                times.append(await table.play_round())

    return await _measure(server, map(play, await _tables(server, games)), seconds, times)


async def live(server: Served, seconds: int, games: int = 1000, bot_games: int = 0) -> Figures:
    """A round every five seconds in each game, with the games at every stage."""
    times: list[float] = []
    bot_rounds: list[float] = []
    tables = await _tables(server, games)

    async def get_under_way(table: FourPlayers) -> None:
        await table.new_game()
        for _ in range(table.rng.randrange(25)):
            if table.playing:
                await table.play_round()

    async def play(table: FourPlayers) -> None:
        due = time.perf_counter() + table.rng.uniform(0, 5)
        while True:
            if not table.playing:
                await table.new_game()
            await asyncio.sleep(due - time.perf_counter())
            times.append(await table.play_round())
            due += 5

    for first in range(0, games, 50):
        await asyncio.gather(*map(get_under_way, tables[first : first + 50]))
    bots = [keep_bots_playing(server.port, bot_rounds) for _ in range(bot_games)]
    figures = await _measure(server, [*map(play, tables), *bots], seconds, times)
    return figures | {"bot_rounds_per_s": round(len(bot_rounds) / (seconds + WARM_UP_SECONDS))}


async def soak(server: Served, seconds: int) -> Figures:
    """A third of the games are abandoned, and each has a spectator who never reads."""
    times: list[float] = []
    deaf: deque[Watcher] = deque()

    async def play(table: FourPlayers) -> None:
        while True:
            await table.new_game()
            deaf.append(await Watcher.open(server.port, lambda _: None))
            deaf[-1].send("GET", f"{table.path}/events", "")
            deaf[-1].transport.pause_reading()
            if len(deaf) > 500:
                deaf.popleft().transport.abort()
            for _ in range(table.rng.choice((10, 200, 200))):
                if table.playing:
                    times.append(await table.play_round())

    return await _measure(server, map(play, await _tables(server, 50)), seconds, times)


Scenario = Callable[[Served, int], Coroutine[Any, Any, Figures]]
