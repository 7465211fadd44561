"""Loading and saving hosted series, and their boards of finishers."""

import hmac
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.geo.series import store
from paperfleet.geo.series.checker import Checker
from paperfleet.geo.series.copies import check_replacement
from paperfleet.geo.series.model import Series
from paperfleet.geo.series.public import PublicSeries, publish
from paperfleet.geo.series.series_file import read_series
from paperfleet.geo.series.store import Finisher, Row
from paperfleet.i18n import _
from paperfleet.i18n.formats import number
from paperfleet.routing.tokens import hash_token, new_code, new_token, read_code
from paperfleet.server.store.database import Database
from paperfleet.text import fold

MAX_FINISHERS = 2_000

_ID_LENGTH = 10


@dataclass(frozen=True, slots=True)
class HostedSeries:
    row: Row
    series: Series
    public: PublicSeries

    def is_owner(self, token: str) -> bool:
        return hmac.compare_digest(self.row.token_hash, hash_token(token))

    @property
    def checker(self) -> Checker:
        return Checker(self.series, self.row.id, self.row.token_hash)


@lru_cache(maxsize=32)
def _parsed(document: str) -> tuple[Series, PublicSeries]:
    series = read_series(document, verified=True)
    return series, publish(series)


def _find(connection: Connection, public_id: str, *, lock: bool = False) -> Row:
    code = read_code(public_id)
    if row := code and store.find(connection, code, lock=lock):
        return row
    raise PaperfleetError(
        "unknown_series", _("There is no series at this address. Check the link.")
    )


async def find_hosted(database: Database, public_id: str) -> HostedSeries:
    def read(connection: Connection) -> HostedSeries:
        row = _find(connection, public_id)
        return HostedSeries(row, *_parsed(row.document))

    return await database.read(read)


async def host(database: Database, document: str) -> tuple[str, str]:
    """Host a verified series. Gives its public id and its owner's token."""
    token = new_token()
    row = Row(new_code(_ID_LENGTH), hash_token(token), 1, document, True, time.time())
    await database.write(lambda connection: store.create(connection, row))
    return row.id, token


async def owner_view(database: Database, row: Row) -> dict[str, object]:
    board = await finishers(database, row)
    return {
        "series": row.document,
        "version": row.version,
        "checker": row.checker,
        "finishers": [{"key": one.key, "name": one.name} for one in board],
    }


async def update(
    database: Database, old: Row, version: int, document: str | None, checker: bool | None
) -> int:
    """Change what is given, if `version` is still the latest. Gives the new version."""
    new_document = old.document if document is None else document
    check_replacement(_parsed(old.document)[0], _parsed(new_document)[0])
    new_checker = old.checker if checker is None else checker
    saved = await _change(
        database,
        replace(old, version=version),
        lambda row: replace(row, document=new_document, checker=new_checker),
    )
    return saved.version


async def replace_token(database: Database, seen: Row) -> str:
    token = new_token()
    await _change(database, seen, lambda row: replace(row, token_hash=hash_token(token)))
    return token


async def _change(database: Database, seen: Row, step: Callable[[Row], Row]) -> Row:
    """Change a series, unless it has changed since the owner saw it."""

    def write(connection: Connection) -> Row:
        row = _find(connection, seen.id, lock=True)
        if (row.version, row.token_hash) != (seen.version, seen.token_hash):
            raise PaperfleetError(
                "conflict", _("The series was changed elsewhere meanwhile. Reload, and try again.")
            )
        row = replace(step(row), version=row.version + 1)
        store.save(connection, row)
        return row

    return await database.write(write)


async def stop_hosting(database: Database, row: Row) -> None:
    await database.write(lambda connection: store.remove(connection, row.id))
    _parsed.cache_clear()
    await database.scrub()


async def finishers(database: Database, row: Row) -> list[Finisher]:
    return await database.read(lambda connection: store.board(connection, row.id))


async def sign_board(
    database: Database, hosted: HostedSeries, name: str, proofs: list[str]
) -> None:
    """To sign again under the same name changes nothing."""
    name = hosted.checker.finisher_name(name, proofs)
    finisher = Finisher(hash_token(fold(name))[:16], name, time.time())

    def write(connection: Connection) -> None:
        signed = store.board(connection, _find(connection, hosted.row.id, lock=True).id)
        if any(other.key == finisher.key for other in signed):
            return
        if len(signed) >= MAX_FINISHERS:
            raise PaperfleetError(
                "too_large", _("The board is full, at {most} names.", most=number(MAX_FINISHERS))
            )
        store.add_finisher(connection, hosted.row.id, finisher)

    await database.write(write)


async def remove_finisher(database: Database, row: Row, key: str) -> None:
    await database.write(lambda connection: store.remove_finisher(connection, row.id, key))
