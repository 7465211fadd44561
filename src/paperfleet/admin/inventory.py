"""What a database holds: its games, series and hunts, with their sizes and last use."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Column, Connection, func, select

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.store import hunts
from paperfleet.geo.series.store import series
from paperfleet.rooms.store import games
from paperfleet.routing.tokens import hash_token, read_code
from paperfleet.server.store.schema import metadata
from paperfleet.server.store.sizes import size_of_row
from paperfleet.text import excerpt

Kind = Literal["game", "series", "hunt"]

# A hunt has no public code, so it goes by the start of its token's hash.
_HUNT_ID_LENGTH = 16


@dataclass(frozen=True, slots=True)
class Item:
    kind: Kind
    key: str
    name: str  # a title, or a game's players
    size: int
    used_at: float

    @property
    def id(self) -> str:
        return self.key[:_HUNT_ID_LENGTH] if self.kind == "hunt" else self.key


@dataclass(frozen=True, slots=True)
class _Columns:
    key: Column[str]
    used_at: Column[float]
    document: Column[str]
    name_in: Callable[[Any], str]


def _players(setup: Any) -> str:
    return ", ".join(seat["name"] for seat in setup["seats"])


def _title(document: Any) -> str:
    return str(document.get("title", ""))


_KINDS: dict[Kind, _Columns] = {
    "game": _Columns(games.c.code, games.c.turn_since, games.c.setup, _players),
    "series": _Columns(series.c.id, series.c.used_at, series.c.document, _title),
    "hunt": _Columns(hunts.c.token_hash, hunts.c.used_at, hunts.c.setup, _title),
}


def everything(connection: Connection) -> list[Item]:
    """The most recently used first."""
    items = [item for kind in _KINDS for item in _items(connection, kind)]
    return sorted(items, key=lambda item: -item.used_at)


def find(connection: Connection, typed: str) -> Item:
    """By its id in the list. A hunt is also found by the token in its link."""
    code, word = read_code(typed) or "", typed.strip().lower()
    start = word if len(word) == _HUNT_ID_LENGTH else hash_token(word)[:_HUNT_ID_LENGTH]
    has_id = func.substr(hunts.c.token_hash, 1, _HUNT_ID_LENGTH) == start
    hunt = connection.scalar(select(hunts.c.token_hash).where(has_id)) or ""
    keys: dict[Kind, str] = {"game": code, "series": code, "hunt": hunt}
    for kind, key in keys.items():
        if found := list(_items(connection, kind, key)):
            return found[0]
    raise PaperfleetError(
        "unknown_id",
        f"No game, series or hunt has the id {excerpt(typed)}. See: paperfleet admin list",
    )


def _items(connection: Connection, kind: Kind, only: str | None = None) -> Iterator[Item]:
    columns = _KINDS[kind]
    sizes = _sizes(connection, columns.key, only)
    query = select(columns.key, columns.used_at, columns.document)
    query = query if only is None else query.where(columns.key == only)
    for key, used_at, document in connection.execute(query.execution_options(yield_per=500)):
        yield Item(kind, key, columns.name_in(json.loads(document)), sizes[key], used_at or 0)


def _sizes(connection: Connection, key: Column[str], only: str | None) -> Counter[str]:
    """Of each row, with the rows of other tables that refer to it."""
    links = (link for table in metadata.tables.values() for link in table.foreign_keys)
    sizes: Counter[str] = Counter()
    for column in (key, *(link.parent for link in links if link.column is key)):
        query = select(column, func.sum(size_of_row(connection, column.table))).group_by(column)
        rows = connection.execute(query if only is None else query.where(column == only))
        sizes.update({owner: int(size) for owner, size in rows})
    return sizes
