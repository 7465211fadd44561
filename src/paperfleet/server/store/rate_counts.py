"""Counting recent requests for rate limits, in a database that servers share.

Each method gives the seconds to wait if `most` requests already count, and otherwise 0.
"""

import time
from hashlib import sha256

from sqlalchemy import Connection, delete, func, insert, select

from paperfleet.server.store.database import Database
from paperfleet.server.store.schema import rate_hits


class DatabaseCounts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._full_until: dict[str, float] = {}  # keeps a flood away from the database

    async def wait(self, key: str, most: int) -> float:
        return self._known_wait(key) or self._remember_wait(
            key, await self._database.read(lambda connection: _wait(connection, key, most))
        )

    async def add(self, key: str, most: int, seconds: float) -> float:
        def add(connection: Connection) -> float:
            connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(_hashed(key)))))
            if not (wait := _wait(connection, key, most)):
                row = {"key": _hashed(key), "expires_at": time.time() + seconds}
                connection.execute(insert(rate_hits), row)
            return wait

        return self._known_wait(key) or self._remember_wait(key, await self._database.write(add))

    async def forget_old(self) -> None:
        now = time.time()
        self._full_until = {key: end for key, end in self._full_until.items() if end > now}
        old = delete(rate_hits).where(rate_hits.c.expires_at <= now)
        await self._database.write(lambda connection: connection.execute(old))

    def _known_wait(self, key: str) -> float:
        return max(0, self._full_until.get(key, 0) - time.time())

    def _remember_wait(self, key: str, wait: float) -> float:
        if wait:
            self._full_until[key] = time.time() + wait
        return wait


def _wait(connection: Connection, key: str, most: int) -> float:
    newest_first = (
        select(rate_hits.c.expires_at)
        .where(rate_hits.c.key == _hashed(key))
        .order_by(rate_hits.c.expires_at.desc())
    )
    expiry: float | None = connection.scalar(newest_first.offset(most - 1).limit(1))
    return max(0, expiry - time.time()) if expiry else 0


def _hashed(key: str) -> str:
    """Keys hold network and mail addresses."""
    return sha256(key.encode(errors="replace")).hexdigest()[:32]
