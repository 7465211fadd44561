"""Sending what is queued, until it has gone."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import in_language
from paperfleet.mail import last_letters, letters, outbox_store, store, troubles
from paperfleet.mail.backoff import LONGEST_WAIT_SECONDS, Backoff, wait_after
from paperfleet.mail.carriers import Carrier
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.last_letters import LastLetter
from paperfleet.mail.letter_choice import letter_for
from paperfleet.mail.mime import Secrets, to_last_message, to_message
from paperfleet.mail.outbox_store import Item
from paperfleet.mail.settings import MailSettings
from paperfleet.mail.transport import in_background
from paperfleet.rooms.services import RoomServices
from paperfleet.routing.tokens import hash_token

CLAIM_SECONDS = 180
_SHARE_FOR_INVITATIONS = 0.8  # of the daily limit, with reminders. The rest is kept for turns.
_PROBLEMS = {troubles.REFUSED: "refused", troubles.REJECTED: "rejected"}
_log = logging.getLogger(__name__)


class Outbox:
    def __init__(self, services: RoomServices, settings: MailSettings | None) -> None:
        self.backoff = Backoff()  # for the whole account
        self._services = services
        self._database = services.database
        self._settings = settings
        self._limit = settings.daily_limit if settings else None

    async def is_sending(self) -> bool:
        return not self.backoff.failures and await self._share_used() < _SHARE_FOR_INVITATIONS

    async def flush(self) -> None:
        """Try each letter that is due. Other servers may be doing the same."""
        now, carrier = time.time(), Carrier(self._settings, self._services.settings.data_dir)
        try:
            while not self.backoff.waiting and await self._attempt_next(carrier, now):
                pass
        except Exception:
            await in_background(carrier.close)
            raise
        if carrier.connected:
            await in_background(carrier.close)

    async def _share_used(self) -> float:
        if not self._limit:
            return 0
        return await self._database.read(outbox_store.sent_in_a_day) / self._limit

    async def _attempt_next(self, carrier: Carrier, now: float) -> bool:
        """False if nothing more may go now."""
        if (used := await self._share_used()) >= 1:
            return False
        urgent_only = used >= _SHARE_FOR_INVITATIONS

        def find(connection: Connection) -> tuple[str | None, str | None]:
            player = outbox_store.next_player(connection, now, urgent_only)
            return player, None if urgent_only else last_letters.next_address(connection, now)

        player, address = await self._database.read(find)
        until = time.time() + CLAIM_SECONDS
        if player:
            claim = partial(outbox_store.claim, player=player, now=now, until=until)
            if claimed := await self._database.write(claim):
                await self._attempt(carrier, *claimed)
        elif address:
            claim_last = partial(last_letters.claim, address=address, now=now, until=until)
            if waiting := await self._database.write(claim_last):
                await self._attempt_last(carrier, waiting)
        return bool(player or address)

    async def _attempt(self, carrier: Carrier, player: Correspondent, items: list[Item]) -> None:
        problem = None
        try:
            with in_language(player.language):
                sent = await self._send(carrier, player, items)
        except Exception as error:
            if isinstance(error, PaperfleetError) and error.code == "unknown_game":
                return None
            if not (problem := self._final_problem(error)):
                return await self._retry_later(player, after_the_others=carrier.connected)
            sent = False

        def finish(connection: Connection) -> None:
            store.change(connection, player.id, busy_until=0, failures=0)
            if problem or (sent and player.problem != "unclear"):
                store.change(connection, player.id, problem=problem)
            if sent and self._settings:
                store.confirm_block(connection, player.id)
            outbox_store.done(connection, items)

        return await self._database.write(finish)

    def _final_problem(self, error: Exception) -> str | None:
        """Note a failure. None if the letter is worth another try."""
        if not isinstance(error, PaperfleetError):
            _log.error("A letter could not be written", exc_info=error)
            return None
        _log.warning("Mail was not sent. %s", error)
        if error.code == troubles.ACCOUNT:
            self.backoff.fail()
        return _PROBLEMS.get(error.code)

    async def _retry_later(self, player: Correspondent, after_the_others: bool) -> None:
        """The fault may lie with this letter alone, so it must not always be the first tried."""
        retry_at = time.time() + wait_after(player.failures)
        if after_the_others and self.backoff.waiting:
            retry_at = max(retry_at, self.backoff.until + 2)
        later = {"busy_until": retry_at, "failures": player.failures + 1}
        await self._database.write(lambda c: store.change(c, player.id, **later))

    async def _send(self, carrier: Carrier, player: Correspondent, items: Sequence[Item]) -> bool:
        """A letter's secrets are stored before it leaves, so that no reply can outrun them."""
        services, secret = self._services, Secrets()
        table = await self._services.games.as_stored(player.code)
        if not (letter := letter_for(table, player, items, services.presence.absent(table))):
            return False
        await in_background(carrier.connect)
        hashes = hash_token(secret.reference), hash_token(secret.link)
        key = Key(*hashes, player.id, player.token_hash, letter.round, letter.offer)
        if not await self._database.write(partial(_store_key, key=key, state=player.state)):
            return False
        url = services.settings.url
        await self._deliver(
            lambda: carrier.send(
                to_message(letter, player, secret, carrier.sender, url), table.code
            ),
            lambda connection, until: store.change(connection, player.id, busy_until=until),
        )
        return True

    async def _attempt_last(self, carrier: Carrier, waiting: Sequence[LastLetter]) -> None:
        first = waiting[0]

        def hold(connection: Connection, until: float) -> None:
            last_letters.hold(connection, waiting, until)

        try:
            if not self._settings:  # a deleted game must leave no address in the folder
                await self._services.games.as_stored(first.code)
            with in_language(first.language):
                letter = letters.farewell([each.note.worded() for each in waiting])
                letter = replace(letter, is_answer=first.note.is_answer)
                message = to_last_message(letter, first.code, first.address, carrier.sender)
            await self._deliver(partial(carrier.send, message, first.code), hold)
        except Exception as error:
            age = time.time() - first.queued_at
            if (
                self._settings
                and not self._final_problem(error)
                and age < last_letters.KEPT_SECONDS
            ):
                retry_at = time.time() + min(age + 1, LONGEST_WAIT_SECONDS)
                return await self._database.write(partial(hold, until=retry_at))
        await self._database.write(partial(last_letters.done, letters=waiting))
        return await self._database.scrub()

    async def _deliver(
        self, send: Callable[[], None], hold: Callable[[Connection, float], None]
    ) -> None:
        """Send, renewing the claim for as long as the mail server takes to answer."""
        sending = asyncio.create_task(in_background(send))
        try:
            while not (await asyncio.wait([sending], timeout=CLAIM_SECONDS / 3))[0]:
                await self._database.write(lambda c: hold(c, time.time() + CLAIM_SECONDS))
        finally:
            sending.cancel()
        sending.result()
        self.backoff.succeed()
        if self._limit:
            await self._database.write(outbox_store.count_sent)


def _store_key(connection: Connection, key: Key, state: str) -> bool:
    """False if the invitation was withdrawn, or the game deleted, since the claim."""
    if not store.find(connection, lock=True, id=key.player, state=state):
        return False
    store.add_key(connection, key)
    return True
