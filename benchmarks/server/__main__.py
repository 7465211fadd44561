"""Load the server on loopback: python -m benchmarks.server [SCENARIO ...] [--peer COMMAND]"""

import argparse
import json
import resource
import shlex
import sqlite3
import subprocess
import tempfile
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

import uvloop

from benchmarks.server import scenarios, waits
from benchmarks.server.process import serving
from paperfleet.routing.tokens import new_code

SCENARIOS: dict[str, tuple[scenarios.Scenario, int]] = {
    "flat-out": (scenarios.flat_out, 15),
    "live": (scenarios.live, 30),
    "live-with-bots": (partial(scenarios.live, bot_games=20), 30),
    "stored": (scenarios.flat_out, 15),
    "soak": (scenarios.soak, 180),
    "fair-shares": (waits.fair_shares, 20),
}
NAMES = [*SCENARIOS, "first-reply"]


def run(name: str, database: object, seconds: int | None, **labels: object) -> None:
    if name == "first-reply":
        figures = waits.first_reply(database)
    else:
        scenario, usual_seconds = SCENARIOS[name]
        with serving(database) as server:
            figures = uvloop.run(scenario(server, seconds or usual_seconds))
    shown = {key: value for key, value in figures.items() if value is not None}
    print(json.dumps({"scenario": name, **labels, **shown}), flush=True)


def fill(database: Path, games: int) -> int:
    """Copy one whole game until so many are stored. Gives the bytes that each takes."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("PRAGMA cache_size=-500000")
        [(have,)] = connection.execute("SELECT count(*) FROM games")
        by_length = "SELECT code FROM games ORDER BY version LIMIT 1 OFFSET ?"
        [(model,)] = connection.execute(by_length, (have // 2,))
        copies = [(new_code(9), model) for _ in range(games - have)]
        connection.executemany(
            "INSERT INTO games SELECT ?, version, setup, turn_since, due_at FROM games "
            "WHERE code = ?",
            copies,
        )
        connection.executemany(
            "INSERT INTO moves SELECT ?, version, seat, shots FROM moves WHERE code = ?", copies
        )
        connection.executemany(
            "INSERT INTO rooms SELECT ?, version, state FROM rooms WHERE code = ?",
            copies,
        )
        connection.executemany(
            "INSERT INTO room_games VALUES (?, ?, NULL)", [(code, code) for code, _ in copies]
        )
    return database.stat().st_size // games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"Any of {', '.join(NAMES)}.")
    parser.add_argument("--seconds", type=int, help="How long to measure each.")
    parser.add_argument("--database", help="An empty PostgreSQL database, instead of SQLite.")
    parser.add_argument("--peer", action="append", default=[], help="A command to run beside.")
    parser.add_argument("--busy", action="store_true", help="Keep every core busy meanwhile.")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(NAMES):
        parser.error(f"There is no scenario called {unknown.pop()}.")
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )

    for name in options.scenarios or ["flat-out"]:
        # Not in the system's temporary folder, which may be in memory and never sync.
        with (
            tempfile.TemporaryDirectory(dir=".", prefix=".benchmark-") as folder,
            waits.busy_machine() if options.busy else nullcontext(),
        ):
            database = Path(folder, "load.db")
            if name != "stored":
                run(name, options.database or database, options.seconds)
                continue
            run(name, database, 5, stored_games=0)
            for games in (10_000, 100_000):
                size = fill(database, games)
                run(name, database, options.seconds, stored_games=games, bytes_per_game=size)
    for command in options.peer:
        subprocess.run(shlex.split(command), check=True, timeout=120)


if __name__ == "__main__":
    main()
