"""The transactions of a reply. It is recorded as read in the same one as whatever it does."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.mail import actions, consent, decisions, store, transactions
from paperfleet.mail.addresses import hash_address
from paperfleet.mail.correspondents import Correspondent, Key, next_round
from paperfleet.mail.decisions import Decision, Reply
from paperfleet.mail.keywords import Word
from paperfleet.mail.notes import NO_NOTE, Note, Sentence
from paperfleet.mail.notifications import follow_to_rematch, when_bots_are_done
from paperfleet.mail.outbox_store import Kind, queue
from paperfleet.mail.replies.orders import Order, Switch, write_move
from paperfleet.rooms.limits import REMARKS
from paperfleet.rooms.room import with_rematch
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import DAY, Table

# In a day, to replies that fire nothing. It ends a loop with an unmarked auto-responder.
MAX_AUTO_REPLIES = 12
TEMPORARY_ERRORS = ("unavailable", "busy")


class AlreadyReadError(Exception):
    """This reply has been dealt with: by another server, or as an earlier copy."""


@dataclass
class ReplyHandler:
    services: RoomServices
    identity: str  # of the message
    player: Correspondent
    new_language: str | None = None  # that the message asks for

    async def act(
        self, key: Key, order: Order, remarks: Sequence[str], table: Table
    ) -> Decision | None:
        """What was decided, if it was the reply of someone at the table."""
        reply = Reply(order, key, self.player, remarks)
        self.new_language = order.language if isinstance(order, Switch) else None
        confirms = decisions.offered_in(key, self.player, table) if order is Word.YES else None
        with suppress(AlreadyReadError):
            if Word.STOP in (order, confirms):
                await self.stop(bool(remarks))
            elif self.player.state == "active":
                return await self._at_the_table(reply, table)
            else:
                await self._without_consent(reply, table)
        return None

    async def stop(self, with_remark: bool = False) -> None:
        with suppress(AlreadyReadError):
            await transactions.stop(self.services, self.player, self._mark_read, with_remark)

    async def send_latest(self, why: Note) -> None:
        """For a message that proves nothing: anyone can write a From line."""

        def record(connection: Connection) -> None:
            now, found = (
                time.time(),
                store.find(connection, lock=True, id=self.player.id, state="active"),
            )
            if not found or not store.note_reply(connection, self.identity):
                return
            if now - (found[0].asked_at or 0) > DAY:
                store.change(connection, self.player.id, asked_at=now)
                queue(connection, self.player.id, Kind.STATUS, Sentence.ANSWER() + why)

        await self.services.database.write(record)

    async def _without_consent(self, reply: Reply, table: Table) -> None:
        player, order = self.player, reply.order
        fleet = decisions.fleet_in(order, table) if player.state == "invited" else None
        agrees = bool(fleet) or order in (Word.YES, Word.START)
        answer = consent.answer_to(player, order, agrees)
        if agrees and actions.may_accept(reply.key, player):
            remarks, too_many = await self._within_rate(reply.remarks, player.id)
            try:
                return await transactions.accept(
                    self.services, player, self._mark_read, fleet, remarks, too_many
                )
            except PaperfleetError as error:
                if not (too_late := consent.too_late(error)):
                    raise
                answer = too_late

        def record(connection: Connection) -> None:
            self._mark_read(connection)
            store.change(connection, player.id, **answer.changes)
            if agrees:
                store.allow_invitations(connection, hash_address(player.address))
            if answer.note:
                note = answer.note + (Sentence.REMARK_WITHOUT_SEAT() if reply.remarks else NO_NOTE)
                queue(connection, player.id, answer.kind, Sentence.ANSWER() + note)

        return await self.services.database.write(record)

    async def _at_the_table(self, reply: Reply, table: Table) -> Decision:
        services, code = self.services, self.player.code
        if seat := actions.seat_of(table, reply.key):
            services.presence.see(table.room, seat.id)
        remarks, too_many = await self._within_rate(
            reply.remarks, f"{table.room} {seat and seat.id}"
        )
        invited = await services.database.read(partial(store.find, code=code, state="invited"))
        reply = replace(reply, remarks=remarks, unanswered=[p.name for p in invited if p.by_host])
        decision, changed = Decision(table), False

        async def step(now: Table) -> Table:
            nonlocal decision, changed
            current = replace(reply, absent=services.presence.absent(now))
            decision = await asyncio.to_thread(decisions.decide, now, current)
            if decision.rematch:
                decision = await self._with_rematch(decision)
            changed = decision.table is not now
            return decision.table

        def record(connection: Connection) -> None:
            self._record(
                connection, replace(decision, remark_note=too_many or decision.remark_note)
            )

        await services.games.change(code, step, record)
        if not changed:
            await services.database.write(record)
        return decision

    async def _within_rate(self, remarks: Sequence[str], who: str) -> tuple[Sequence[str], Note]:
        """The remarks that may be made, and a note if that is not all of them."""
        for made in range(len(remarks)):
            try:
                await self.services.limiter.spend(REMARKS, who)
            except PaperfleetError as error:
                if error.code != "rate_limited":
                    raise
                return remarks[:made], decisions.remark_refused(error)
        return remarks, NO_NOTE

    async def _with_rematch(self, decision: Decision) -> Decision:
        before = decision.table
        try:
            table = await with_rematch(
                self.services.limiter,
                hash_address(self.player.address),
                before,
            )
        except PaperfleetError as error:
            if error.code in TEMPORARY_ERRORS:
                raise
            why = (
                Sentence.TOO_MANY_GAMES()
                if error.code == "rate_limited"
                else Sentence.TEXT(text=error.message)
            )
            return replace(decision, kind=Kind.REFUSAL, note=why, rematch=False)
        return replace(decision, table=table, rematch=table.rematch != before.rematch)

    def _record(self, connection: Connection, decision: Decision) -> None:
        self._mark_read(connection)
        table, offer = decision.table, decision.read_back
        store.change(
            connection,
            self.player.id,
            offer_round=next_round(table),
            offer=offer and write_move(offer),
        )
        if decision.kind == Kind.FIRED:
            store.change(connection, self.player.id, auto_replies=0)
        notes, seat = (
            [(decision.kind, decision.note)],
            table.member_with(self.player.token_hash or ""),
        )
        if decision.rematch and table.rematch and seat:  # the new game's letter is the answer
            follow_to_rematch(connection, table.rematch, seat, self.player, Sentence.ANSWER())
            notes = []
        if decision.remark_note:
            notes.append((Kind.STATUS, decision.remark_note))
        self._answer(connection, notes, when_bots_are_done(table))

    def _mark_read(self, connection: Connection) -> None:
        still_there = store.find(connection, lock=True, id=self.player.id)
        if not still_there or not store.note_reply(connection, self.identity):
            raise AlreadyReadError
        language = self.new_language or still_there[0].language
        store.change(connection, self.player.id, problem=None, language=language)

    def _answer(
        self,
        connection: Connection,
        notes: Sequence[tuple[Kind, Note]],
        due_at: float | None,
    ) -> None:
        """It goes to the seat's own address, whoever the reply says that it is from."""
        for player in store.find(connection, id=self.player.id, state="active"):
            fresh_day = time.time() - player.auto_replies_since > DAY
            sent, since = (
                (0, time.time()) if fresh_day else (player.auto_replies, player.auto_replies_since)
            )
            store.change(connection, player.id, auto_replies=sent + 1, auto_replies_since=since)
            if sent >= MAX_AUTO_REPLIES:
                store.change(connection, player.id, problem="looping")
                return
            for kind, note in notes:
                queue(connection, player.id, kind, Sentence.ANSWER() + note, due_at)
            if sent == MAX_AUTO_REPLIES - 1:
                queue(connection, player.id, Kind.STATUS, Sentence.LAST_ANSWER(), due_at)
