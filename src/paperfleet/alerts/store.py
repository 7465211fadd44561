"""The server's key, each seat's devices, and the alerts that wait to be sent."""

import secrets
from typing import NamedTuple

from sqlalchemy import (
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from paperfleet.server.store.schema import UNDER_QUOTA, metadata

MAX_DEVICES = 5

_keys = Table(
    "alert_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("private_key", Text, nullable=False),
)

_devices = Table(
    "alert_devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room", Text, ForeignKey("rooms.code", ondelete="CASCADE"), nullable=False, index=True),
    Column("seat", Integer, nullable=False),
    Column("token_hash", Text, nullable=False),  # of the link that asked
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("asked_at", Double, nullable=False, index=True),
    info=UNDER_QUOTA,
)

_queue = Table(
    "alert_queue",
    metadata,
    Column("id", Text, primary_key=True),
    Column(
        "device",
        Text,
        ForeignKey("alert_devices.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    Column("code", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("since", Double, nullable=False),  # when it was first due
    Column("due_at", Double, nullable=False, index=True),
    Column("failures", Integer, nullable=False),
)


class Device(NamedTuple):
    id: str
    room: str
    seat: int
    token_hash: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    asked_at: float


class Alert(NamedTuple):
    id: str
    device: str
    code: str
    kind: str
    since: float
    due_at: float
    failures: int


def keep_first_key(connection: Connection, new_key: str) -> str:
    dialect = postgresql if connection.dialect.name == "postgresql" else sqlite
    first = dialect.insert(_keys).values(name="vapid", private_key=new_key)
    connection.execute(first.on_conflict_do_nothing())
    return str(connection.scalar(select(_keys.c.private_key)))


def put_device(connection: Connection, device: Device) -> None:
    dialect = postgresql if connection.dialect.name == "postgresql" else sqlite
    values = device._asdict()
    add = dialect.insert(_devices).values(values)
    connection.execute(add.on_conflict_do_update(index_elements=["id"], set_=values))
    own = [each for each in devices_in(connection, device.room) if each.seat == device.seat]
    for oldest in own[:-MAX_DEVICES]:
        remove_device(connection, oldest.id)


def set_language(connection: Connection, endpoint: str, auth: str, language: str) -> None:
    its_own = _devices.update().where(_devices.c.endpoint == endpoint, _devices.c.auth == auth)
    connection.execute(its_own.values(language=language))


def devices_in(connection: Connection, room: str, lock: bool = False) -> list[Device]:
    """The oldest first. With `lock`, none can be removed until the transaction ends."""
    found = select(_devices).where(_devices.c.room == room).order_by(_devices.c.asked_at)
    return [Device(*row) for row in connection.execute(found.with_for_update() if lock else found)]


def rooms_with_devices(connection: Connection, asked_after: float) -> list[str]:
    return list(
        connection.scalars(select(_devices.c.room).where(_devices.c.asked_at > asked_after))
    )


def remove_device(connection: Connection, device: str) -> None:
    connection.execute(delete(_devices).where(_devices.c.id == device))


def remove_devices(connection: Connection, room: str, seat: int) -> None:
    connection.execute(delete(_devices).where(_devices.c.room == room, _devices.c.seat == seat))


def queue(connection: Connection, device: str, code: str, kind: str, due: float) -> None:
    alert = Alert(secrets.token_hex(8), device, code, kind, due, due, 0)
    connection.execute(insert(_queue).values(alert._asdict()))


def cancel(connection: Connection, device: str, but: tuple[str, ...] = ()) -> None:
    connection.execute(delete(_queue).where(_queue.c.device == device, _queue.c.kind.not_in(but)))


def due(connection: Connection, now: float, most: int) -> list[tuple[Alert, Device]]:
    found = select(_queue, _devices).join(_devices).where(_queue.c.due_at <= now)
    rows = connection.execute(found.order_by(_queue.c.due_at).limit(most))
    width = len(Alert._fields)
    return [(Alert(*row[:width]), Device(*row[width:])) for row in rows]


def claim(connection: Connection, alert: Alert, until: float) -> bool:
    """False if it was cancelled, or another server has taken it."""
    unchanged = update(_queue).where(_queue.c.id == alert.id, _queue.c.due_at == alert.due_at)
    return bool(connection.execute(unchanged.values(due_at=until)).rowcount)


def retry(connection: Connection, alert: Alert, when: float) -> None:
    again = update(_queue).values(due_at=when, failures=alert.failures + 1)
    connection.execute(again.where(_queue.c.id == alert.id))


def finish(connection: Connection, alert: Alert) -> None:
    connection.execute(delete(_queue).where(_queue.c.id == alert.id))
