"""An open database, whose transactions run in threads, off the event loop."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, exc

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.server.store import migrations
from paperfleet.server.store.location import SQLITE_WAIT_SECONDS, Location, sqlite_of

T = TypeVar("T")
Effect = Callable[[Connection], object]

_SCRUB_WAIT_MS = 10
_FAILURES = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error)
_OUR_FAULT = (exc.IntegrityError, exc.ProgrammingError, exc.DataError)
_log = logging.getLogger(__name__)


class Database:
    """Opening one creates or upgrades its tables.

    A `guest` opens a database that exists, perhaps while a server is using it.
    """

    def __init__(self, location: Location, guest: bool = False) -> None:
        self.location = location
        self.shared = location.file is None  # whether other servers may be using it too
        self.engine = location.engine()
        self.wrap_write: (
            Callable[[Callable[[Connection], Any]], Callable[[Connection], Any]] | None
        ) = None
        self._needs_scrub = not self.shared  # the last server may have stopped before its scrub
        self._writer = self.engine.execution_options(writes=True)
        with explained(location), ExitStack() as stack:
            stack.callback(self.engine.dispose)
            if guest:
                self._prepare_as_guest()
            else:
                self._prepare(stack)
            self._reading = stack.enter_context(ThreadPoolExecutor(4, "read"))
            self._writing = stack.enter_context(ThreadPoolExecutor(4 if self.shared else 1))
            self._resources = stack.pop_all()

    def _prepare(self, stack: ExitStack) -> None:
        file = self.location.file
        if file:
            make_file(file)
        with self.engine.connect() as connection:
            current = migrations.check_ours(connection, str(self.location))
        if file:
            stack.enter_context(sole_use(file))
            with self.engine.connect() as connection:
                sqlite_of(connection).execute("PRAGMA journal_mode=WAL")
        if not current:
            self._upgrade()

    def _prepare_as_guest(self) -> None:
        location, file = self.location, self.location.file
        if file and not file.exists():
            raise PaperfleetError("bad_database", f"There is no database at {location}.")
        with self.engine.connect() as connection:
            if migrations.check_ours(connection, str(location)):
                return
            if migrations.revision_of(connection) is None:
                raise PaperfleetError("bad_database", f"The database {location} is empty.")
        if file is None or is_served(file):  # an older server must not have it change under it
            raise PaperfleetError(
                "older_format",
                f"The database {location} is from an older version of paperfleet, and was left "
                "as it is. Restart its servers with this version first.",
            )
        with sole_use(file):
            self._upgrade()

    def _upgrade(self) -> None:
        with self._writer.begin() as connection:
            migrations.upgrade(connection)

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.wrap_future(
            self._reading.submit(copy_context().run, _transact, self.engine, work)
        )

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Do `work` whole or not at all. It is on disk when this returns."""
        work = self.wrap_write(work) if self.wrap_write else work
        return await asyncio.wrap_future(
            self._writing.submit(copy_context().run, _transact, self._writer, work)
        )

    async def scrub(self) -> None:
        """Empty SQLite's log, where deleted rows would linger.

        A long reader, such as a backup, prevents that. Waiting would hold up every write, so it
        is then left to `finish_scrub`.
        """
        if not self.shared:
            await asyncio.wrap_future(self._writing.submit(self._checkpoint))

    async def finish_scrub(self) -> None:
        if self._needs_scrub:
            await self.scrub()

    def _checkpoint(self) -> None:
        self._needs_scrub = True
        with _as_unavailable(), self.engine.connect() as connection:
            sqlite = sqlite_of(connection)
            sqlite.execute(f"PRAGMA busy_timeout={_SCRUB_WAIT_MS}")
            try:
                [(blocked, _, _)] = sqlite.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                sqlite.execute(f"PRAGMA busy_timeout={SQLITE_WAIT_SECONDS * 1000}")
        self._needs_scrub = bool(blocked)

    def close(self) -> None:
        self._resources.close()


def _transact(engine: Engine, work: Callable[[Connection], T]) -> T:
    with _as_unavailable(), engine.begin() as connection:
        return work(connection)


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except _OUR_FAULT:
        raise
    except _FAILURES as error:
        _log.error("The database failed: %s", cause_of(error))
        full = "full" in cause_of(error) or "No space" in cause_of(error)
        raise PaperfleetError(
            "unavailable",
            _("The server's disk is full just now. Nothing is lost: try again in a moment.")
            if full
            else _(
                "The server can't use its database just now. "
                "Nothing is lost: try again in a moment."
            ),
        ) from None


@contextmanager
def explained(location: Location) -> Iterator[None]:
    """Turn a failure into a sentence for whoever runs the server."""
    try:
        yield
    except (*_FAILURES, OSError) as error:
        advice = "Check that it is running, and the address."
        if location.file:
            advice = "Check the file and its folder, or choose another with --database."
        raise PaperfleetError(
            "bad_database", f"Can't use the database {location}: {cause_of(error)}. {advice}"
        ) from None


def cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def make_file(file: Path) -> None:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)  # it holds fleets, hiding places and addresses


@contextmanager
def sole_use(file: Path) -> Iterator[None]:
    """Keep a second server off a SQLite file: it would not hear of this one's rounds."""
    if not os.access(file, os.W_OK):
        raise PermissionError(13, "it is read-only")
    with closing(sqlite3.connect(_lock_of(file), 3, check_same_thread=False)) as lock:
        if not _unless_locked(lock, "PRAGMA journal_mode=OFF", "BEGIN EXCLUSIVE"):
            raise PaperfleetError(
                "database_in_use",
                f"A paperfleet server is already using {file}. Stop it first, or choose another "
                "file with --database. Only PostgreSQL can be shared by several servers.",
            )
        yield


def is_served(file: Path) -> bool:
    if not _lock_of(file).exists():
        return False
    with closing(sqlite3.connect(_lock_of(file), 0)) as lock:
        return not _unless_locked(lock, "PRAGMA schema_version")


def _lock_of(file: Path) -> Path:
    """An open transaction on an empty side file is a portable lock that a crash releases."""
    return Path(f"{file.resolve()}-lock")


def _unless_locked(lock: sqlite3.Connection, *statements: str) -> bool:
    try:
        for statement in statements:
            lock.execute(statement)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
