"""A league's folder. A hidden database has the seed and every game; the rest is made from it."""

import json
import re
import secrets
import sqlite3
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from anyascii import anyascii

from paperfleet.arena.faults import Fault
from paperfleet.arena.league.games import FinishedGame, Outcome
from paperfleet.errors import PaperfleetError
from paperfleet.routing.command_line import write_file

_PRIVATE = ".league"
_PUBLISHED = ("index.html", "results.json", "standings.csv", "games.csv", "games", "replays")
_FORMAT = 1
_SCHEMA = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS league (format INTEGER, seed TEXT, typed INTEGER);
    CREATE TABLE IF NOT EXISTS games (key TEXT PRIMARY KEY, outcome TEXT, record BLOB, replay BLOB);
    COMMIT;
"""


@contextmanager
def open_folder(path: Path) -> Iterator["Folder"]:
    """For one league at a time."""
    private = path / _PRIVATE
    if path.exists() and not path.is_dir():
        raise PaperfleetError("unwritable", f"{path} is a file. Give a folder's name.")
    if not private.exists() and (taken := [name for name in _PUBLISHED if (path / name).exists()]):
        raise PaperfleetError(
            "unwritable", f"{path} has a {taken[0]} that is not a league's. Choose another folder."
        )
    private.mkdir(mode=0o700, parents=True, exist_ok=True)
    (private / ".gitignore").write_text("*\n")  # results are often published from a repository
    for name in "games", "replays":
        (path / name).mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(private / "league.db", timeout=0)) as database:
            database.executescript(_SCHEMA)
            yield Folder(path, database)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise PaperfleetError("unwritable", f"Another league is running in {path}.") from None
        raise PaperfleetError(
            "unreadable", f"Can't use {private / 'league.db'}: {error}."
        ) from None


def record_path(outcome: Outcome) -> str:
    """Within the folder. It stays the same for as long as the game counts."""
    names = (re.sub("[^a-z0-9]+", "_", anyascii(name).lower())[:12] for name in outcome.players)
    return f"games/{'-'.join(names)}-{outcome.key}.txt"


class Folder:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self._database = path, database

    def seed(self, typed: int | None) -> tuple[int, bool]:
        """The seed, and whether it was typed, now or when this league began."""
        kept = self._database.execute("SELECT format, seed, typed FROM league").fetchone()
        if kept is None:
            seed = secrets.randbits(128) if typed is None else typed
            with self._database:
                values = _FORMAT, str(seed), typed is not None
                self._database.execute("INSERT INTO league VALUES (?, ?, ?)", values)
            return seed, typed is not None
        if kept[0] > _FORMAT:
            raise PaperfleetError("unreadable", f"{self.path} is from a newer paperfleet.")
        if typed not in (None, int(kept[1])):
            raise PaperfleetError(
                "usage",
                f"The league in {self.path} has another seed. Leave out --seed to carry on with "
                "it, or choose another folder.",
            )
        return int(kept[1]), bool(kept[2]) or typed is not None

    def outcomes(self) -> dict[str, Outcome]:
        """Of every game ever played here, as an entrant may be put back as it was."""
        rows = self._database.execute("SELECT key, outcome FROM games")
        return {key: _read_outcome(outcome) for key, outcome in rows}

    def add(self, game: FinishedGame) -> None:
        outcome = game.outcome
        files = game.record.encode(), game.replay.encode()
        with self._database:
            values = outcome.key, json.dumps(asdict(outcome)), *map(zlib.compress, files)
            self._database.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", values)
        self._write(outcome, *files)

    def shown(self) -> set[str]:
        """The keys of the games that have their files here."""
        return {path.stem for path in (self.path / "replays").glob("*.js")}

    def show_only(self, keys: Collection[str]) -> None:
        """Leave just these games' files, and write any that are missing."""
        for key, outcome in self.outcomes().items():
            if key not in keys:
                for path in self._paths(outcome):
                    path.unlink(missing_ok=True)
            elif not all(path.exists() for path in self._paths(outcome)):
                query = "SELECT record, replay FROM games WHERE key = ?"
                stored = self._database.execute(query, [key]).fetchone()
                self._write(outcome, *map(zlib.decompress, stored))

    def _paths(self, outcome: Outcome) -> tuple[Path, Path]:
        return self.path / record_path(outcome), self.path / "replays" / f"{outcome.key}.js"

    def _write(self, outcome: Outcome, record: bytes, replay: bytes) -> None:
        # A page in a plain folder may run a script beside it, but may not fetch a file.
        script = f"document.currentScript.replay = JSON.parse({json.dumps(replay.decode())});\n"
        for path, content in zip(self._paths(outcome), (record, script.encode()), strict=True):
            write_file(path, content)


def _read_outcome(text: str) -> Outcome:
    kept = json.loads(text)
    players, places, winners = (tuple(kept[key]) for key in ("players", "places", "winners"))
    faults = tuple(Fault(**fault) for fault in kept["faults"])
    return Outcome(kept["key"], players, places, winners, kept["rounds"], faults)
