"""Alerts in a running server: its hook into games, and the loop that sends what is due."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from importlib import import_module

from paperfleet.alerts import endpoints, keys, planning, store
from paperfleet.alerts.bodies import PushSubscription
from paperfleet.alerts.messages import message
from paperfleet.alerts.store import Alert, Device
from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, current_language, in_language
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import DAY, Seat, Table
from paperfleet.routing.tokens import hash_token
from paperfleet.server.services import every
from paperfleet.server.store.database import Effect

SWEEP_SECONDS = 0.5
FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 600
# A page that seems to be open has this long to say that it is in view: more than a heartbeat.
PAGE_PATIENCE_SECONDS = 20
_MOST_AT_ONCE = 100
_CLAIM_SECONDS = 15
_OTHER_SERVERS_SECONDS = 2  # for one of them to find that it has the player's page
_CLOCKS_APART_SECONDS = 60
_log = logging.getLogger(__name__)


class AlertService:
    def __init__(self, services: RoomServices) -> None:
        self._services = services
        self._database = services.database
        self._key = ""
        # The rooms that may have a device, so that a round in any other costs no query.
        # Until they have been read, any room may.
        self._rooms: set[str] = set()
        self._rooms_read_at = 0.0
        self._busy_devices: set[str] = set()
        services.games.effects.append(self._plan)

    async def start(self) -> None:
        await self._read_rooms()
        self._services.spawn(every(SWEEP_SECONDS, self._sweep))

    async def public_key(self) -> str:
        return keys.public_key_of(await self._private_key())

    async def subscribe(self, table: Table, seat: Seat, asked: PushSubscription) -> None:
        if not endpoints.is_allowed(asked.endpoint, self._services.settings.push_services):
            raise PaperfleetError(
                "bad_endpoint", _("This server can't send alerts to this browser. Try another.")
            )
        if not keys.is_public_key(asked.keys.p256dh):
            raise PaperfleetError("unreadable", _("The key for this browser's alerts is damaged."))
        device = Device(
            hash_token(f"{table.room} {seat.id} {asked.endpoint}")[:32],
            table.room,
            seat.id,
            seat.token_hash or "",
            asked.endpoint,
            asked.keys.p256dh,
            asked.keys.auth,
            current_language(),
            time.time(),
        )
        self._rooms.add(table.room)
        present = await self._services.games.get(table.shared.games[-1])
        await self._database.write(partial(planning.add_device, present=present, device=device))
        if self._database.shared:
            await asyncio.sleep(2 * SWEEP_SECONDS)  # by then the other servers know of the room

    async def change_language(self, asked: PushSubscription) -> None:
        browser, language = (asked.endpoint, asked.keys.auth), current_language()
        await self._database.write(lambda c: store.set_language(c, *browser, language))

    async def unsubscribe(self, table: Table, seat: Seat) -> None:
        await self._database.write(lambda c: store.remove_devices(c, table.room, seat.id))

    async def seats_reached(self, table: Table) -> set[int]:
        devices = await self._database.read(lambda c: store.devices_in(c, table.room))
        return {device.seat for device in devices if table.member_with(device.token_hash)}

    async def _private_key(self) -> str:
        if not self._key:
            keep = partial(store.keep_first_key, new_key=keys.new_private_key())
            self._key = await self._database.write(keep)
        return self._key

    def _plan(self, before: Table | None, after: Table) -> Effect | None:
        if before and (after.room in self._rooms or not self._rooms_read_at):
            return partial(planning.queue_for_change, before=before, after=after)
        return None

    async def _read_rooms(self) -> None:
        now, since = time.time(), self._rooms_read_at - _CLOCKS_APART_SECONDS
        self._rooms.update(await self._database.read(lambda c: store.rooms_with_devices(c, since)))
        self._rooms_read_at = now

    async def _sweep(self) -> None:
        if self._database.shared:
            await self._read_rooms()
        if not self._rooms:
            return
        find = partial(store.due, now=time.time(), most=_MOST_AT_ONCE)
        for alert, device in await self._database.read(find):
            if device.id not in self._busy_devices and len(self._busy_devices) < _MOST_AT_ONCE:
                self._busy_devices.add(device.id)
                self._services.spawn(self._take_up(alert, device))

    async def _take_up(self, alert: Alert, device: Device) -> None:
        try:
            with suppress(PaperfleetError):  # the database is away, and the alert is still in it
                if outcome := await self._deliver(alert, device):
                    await self._database.write(outcome)
        except Exception:
            _log.exception("An alert failed")
            await self._database.write(partial(store.finish, alert=alert))
        finally:
            self._busy_devices.discard(device.id)

    async def _deliver(self, alert: Alert, device: Device) -> Effect | None:
        """Gives what is then to be stored."""
        services, presence = self._services, self._services.presence
        finish: Effect = partial(store.finish, alert=alert)
        remove: Effect = partial(store.remove_device, device=device.id)
        if not await services.games.find(alert.code):
            return finish
        table = await services.games.as_stored(alert.code)
        seat = table.member_with(device.token_hash)
        if not seat and alert.kind == "replaced":  # the last alert, as the link has ended
            seat, finish = next((s for s in table.seats if s.id == device.seat), None), remove
        if not (seat and endpoints.is_allowed(device.endpoint, services.settings.push_services)):
            return remove
        with in_language(device.language):
            words = message(alert.kind, table, seat, presence.absent(table))
        now = time.time()
        seconds_left = int(alert.since + max(table.options.days_per_turn or 0, 1) * DAY - now)
        if not words or seconds_left <= 0 or presence.has_looked(table.room, seat.id, alert.since):
            return finish
        if now < alert.since + PAGE_PATIENCE_SECONDS and presence.may_be_looking(
            table.room, seat.id
        ):
            return partial(store.claim, alert=alert, until=now + SWEEP_SECONDS)
        if self._database.shared and now < alert.due_at + _OTHER_SERVERS_SECONDS:
            return None
        return await self._send(alert, device, words, seconds_left, finish)

    async def _send(
        self, alert: Alert, device: Device, words: dict[str, str], seconds_left: int, finish: Effect
    ) -> Effect | None:
        # Its libraries take a while to load, and most servers never need them.
        sending = await asyncio.to_thread(import_module, "paperfleet.alerts.sending")
        key, url = await self._private_key(), self._services.settings.url
        claim = partial(store.claim, alert=alert, until=time.time() + _CLAIM_SECONDS)
        if not await self._database.write(claim):
            return None
        status, wait = await sending.send(device, words, seconds_left, key, url)
        if status in (404, 410):
            return partial(store.remove_device, device=device.id)
        if not (200 <= status < 300 or alert.failures):
            service = endpoints.origin_of(device.endpoint)
            _log.warning("An alert was not taken by %s: %s.", service, status or "no answer")
        if status in (0, 408, 429) or status >= 500:
            pause = min(FIRST_RETRY_SECONDS * 2**alert.failures, LONGEST_RETRY_SECONDS)
            return partial(store.retry, alert=alert, when=time.time() + max(wait, pause))
        return finish
