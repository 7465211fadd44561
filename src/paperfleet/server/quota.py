"""How much one address may add to the database in a day.

It is counted in the transaction that stores it, so a refusal leaves nothing behind.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, Insert, Table, Update, delete, event, func, select
from sqlalchemy.dialects import postgresql, sqlite

from paperfleet.i18n import _
from paperfleet.routing.limits import RateLimitedError
from paperfleet.routing.tokens import hash_token
from paperfleet.server.callers import current_caller
from paperfleet.server.store.schema import quotas
from paperfleet.server.store.sizes import size_of_row, size_of_values

T = TypeVar("T")

QUOTA_BYTES = 50_000_000
QUOTA_SECONDS = 24 * 3600


def charge(connection: Connection, address: str, size: int) -> None:
    key, now = hash_token(address)[:32], time.time()
    connection.execute(delete(quotas).where(quotas.c.key == key, quotas.c.expires_at <= now))
    dialect = postgresql if connection.dialect.name == "postgresql" else sqlite
    first = dialect.insert(quotas).values(key=key, used=size, expires_at=now + QUOTA_SECONDS)
    add = first.on_conflict_do_update(index_elements=["key"], set_={"used": quotas.c.used + size})
    used, expires_at = connection.execute(add.returning(quotas.c.used, quotas.c.expires_at)).one()
    if used > QUOTA_BYTES:
        raise RateLimitedError(
            _(
                "One network may store {most} MB a day on this server, "
                "and this would go over that.",
                most=QUOTA_BYTES // 10**6,
            ),
            expires_at - now,
        )


def forget_old(connection: Connection) -> None:
    connection.execute(delete(quotas).where(quotas.c.expires_at <= time.time()))


def charged_to_caller(work: Callable[[Connection], T]) -> Callable[[Connection], T]:
    """The same work, which also charges what it adds to the tables marked `UNDER_QUOTA`."""
    caller = current_caller()
    return partial(_measure_and_charge, work, caller.address) if caller else work


def _measure_and_charge(work: Callable[[Connection], T], address: str, connection: Connection) -> T:
    added = replaced = 0

    @event.listens_for(connection, "before_execute")
    def before(_connection: Any, statement: Any, many: Any, parameters: Any, _options: Any) -> None:
        nonlocal replaced
        if (table := _table_under_quota(statement)) is not None:
            one_update = isinstance(statement, Update) and not many
            replaced = _size_now(connection, table, statement, parameters) if one_update else 0

    @event.listens_for(connection, "after_execute")
    def after(_connection: Any, statement: Any, *rest: Any) -> None:
        nonlocal added
        if _table_under_quota(statement) is not None:
            rows = rest[-1].context.compiled_parameters
            added += max(0, sum(size_of_values(row.values()) for row in rows) - replaced)

    result = work(connection)
    if added:
        charge(connection, address, added)
    return result


def _table_under_quota(statement: object) -> Table | None:
    table = statement.table if isinstance(statement, Insert | Update) else None
    return table if isinstance(table, Table) and table.info.get("quota") else None


def _size_now(connection: Connection, table: Table, statement: Update, parameters: Any) -> int:
    size = select(func.sum(size_of_row(connection, table))).select_from(table)
    if statement.whereclause is not None:
        size = size.where(statement.whereclause)
    return int(connection.scalar(size, parameters) or 0)
