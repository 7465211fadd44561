"""The operator's changes. They take the same path as a host's, so all the same things follow."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path

from paperfleet.admin import inventory
from paperfleet.admin.inventory import Item
from paperfleet.alerts.service import AlertService
from paperfleet.game.names import find_player
from paperfleet.geo.hunt import store as hunt_store
from paperfleet.geo.hunt.hosting import is_won
from paperfleet.geo.series import store as series_store
from paperfleet.mail.service import MailService
from paperfleet.rooms import play, room_store
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import Table
from paperfleet.routing.tokens import hash_token, new_token
from paperfleet.server.services import Settings
from paperfleet.server.store import outside_changes
from paperfleet.server.store.database import Database
from paperfleet.server.store.location import Location

_OPERATOR = "The server's owner"


class Upkeep:
    def __init__(self, database: Database, data_dir: Path) -> None:
        self._database = database
        self._services = services = RoomServices(Settings(data_dir), database)
        # For their hooks: letters and alerts are queued here, and sent by a server.
        MailService(services, None)
        AlertService(services)
        self._changed: set[str] = set()
        services.games.listeners.append(lambda _before, table: self._changed.add(table.code))
        services.games.after_delete.append(self._changed.add)

    async def everything(self) -> list[Item]:
        return await self._database.read(inventory.everything)

    async def find(self, typed: str) -> Item:
        return await self._database.read(partial(inventory.find, typed=typed))

    async def new_link(self, code: str, name: str) -> tuple[str, str]:
        """Gives the game's code as it is stored, and the seat's new token."""
        table, token = await self._services.games.get(code), new_token()

        def relink(present: Table) -> Table:
            seats = {seat.name: seat.id for seat in present.members}
            # In an earlier game, they may have had another name.
            seats = {
                seat.name: seat.id for seat in table.seats if seat.id in seats.values()
            } | seats
            seat_id = seats[find_player(name, seats)]
            return play.replace_link(present, seat_id, hash_token(token), _OPERATOR)

        await self._services.games.change(table.code, relink, present=True)
        return table.code, token

    async def delete(self, item: Item) -> None:
        if item.kind == "game":
            if table := await self._services.games.find(item.key):
                await self._services.games.delete(table.code)
        else:
            remove = hunt_store.remove if item.kind == "hunt" else series_store.remove
            await self._database.write(lambda connection: remove(connection, item.key))
            await self._database.scrub()
            self._changed.add("")
        await self.announce()

    async def finished_before(self, moment: float) -> AsyncIterator[Item]:
        """Won hunts, and the games of rooms where play is over. A series is never finished."""
        old = {item.key: item for item in await self.everything() if item.used_at < moment}
        rooms = await self._database.read(partial(room_store.games_of_idle_rooms, before=moment))
        for codes in rooms:
            if await self._is_over(codes, moment):
                for code in filter(old.__contains__, codes):
                    yield old[code]
        for item in old.values():
            if item.kind == "hunt" and await self._database.read(partial(is_won, key=item.key)):
                yield item

    async def _is_over(self, codes: list[str], moment: float) -> bool:
        """A room's games make up its standings, so they go together or not at all."""
        tables = [table for code in codes if (table := await self._services.games.find(code))]
        played = [table for table in tables if table.game]  # a rematch may never have begun
        known = {None, *codes}  # or a rematch has been opened since the list was made
        return (
            bool(played)
            and all(table.finished for table in played)
            and all(table.turn_since < moment for table in tables)
            and (tables[-1].rematch in known or not await self._exists(tables[-1].rematch))
        )

    async def _exists(self, code: str | None) -> bool:
        return bool(code and await self._services.games.find(code))

    async def announce(self) -> None:
        while self._changed:
            await outside_changes.announce(self._database, self._changed.pop())


@asynccontextmanager
async def opened(location: Location, data_dir: Path) -> AsyncIterator[Upkeep]:
    """When this ends, a running server has taken up every change."""
    with closing(Database(location, guest=True)) as database:
        upkeep = Upkeep(database, data_dir)
        try:
            yield upkeep
        finally:
            await upkeep.announce()
        await outside_changes.wait_until_heard(database)
