"""The database transactions of mail: inviting, accepting, resending, stopping and withdrawing."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.i18n import N_, _
from paperfleet.mail import actions, last_letters, outbox_store, store
from paperfleet.mail.addresses import hash_address, read_address
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.decisions import Decision, with_remarks
from paperfleet.mail.keywords import keywords
from paperfleet.mail.notes import NO_NOTE, Note, Sentence
from paperfleet.mail.notifications import plan_reminders
from paperfleet.mail.outbox_store import Kind, cancel, queue
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import Seat, Table
from paperfleet.routing.limits import Limit
from paperfleet.routing.tokens import hash_token, new_token
from paperfleet.server.store.database import Effect

INVITATIONS = Limit("invitations", 60, 86_400, N_("Too many invitations came from your network."))
ALL_INVITATIONS = Limit(
    "all-invitations", 300, 86_400, N_("This server has sent its day's invitations.")
)
RESENDS = Limit("resends", 3, 86_400, N_("That mail has been sent again three times today."))
_STOPPED = {"active": Sentence.STOPPED(), "invited": Sentence.STOPPED_INVITATION()}


async def list_people(services: RoomServices, table: Table, caller: Seat) -> list[dict[str, Any]]:
    def read(connection: Connection) -> list[dict[str, Any]]:
        waiting = outbox_store.waiting_in(connection, table.code, time.time())
        everyone = store.find(connection, code=table.code)
        return actions.describe_people(table, caller, everyone, waiting)

    return await services.database.read(read)


async def find_person(
    services: RoomServices, table: Table, caller: Seat, person_id: str
) -> Correspondent:
    everyone = await services.database.read(partial(store.find, code=table.code))
    return actions.find_visible(table, caller, everyone, person_id)


async def find_letter(services: RoomServices, token: str) -> tuple[Key, Correspondent] | None:
    """The letter whose links carry this token."""
    return await services.database.read(partial(store.find_key, link_hash=hash_token(token)))


async def invite(
    services: RoomServices,
    table: Table,
    invitee: str | Seat,
    typed_address: str,
    language: str,
    network: str,
    correcting: Correspondent | None = None,
) -> None:
    """A corrected name or language keeps its invitation. A corrected address gets a new one."""
    address = read_address(typed_address)

    def add(connection: Connection) -> None:
        everyone = store.find(connection, lock=True, code=table.code)
        others = [each for each in everyone if not correcting or each.id != correcting.id]
        invited = actions.invite(table, others, invitee, address, time.time())
        if correcting:
            wrong = actions.find_visible(table, table.host, everyone, correcting.id)
            actions.check_may_correct(wrong)
            if wrong.address == address and wrong.problem not in ("refused", "rejected"):
                store.change(connection, wrong.id, name=invited.name, language=language)
                return
            store.remove(connection, wrong.id)
        store.add(connection, invited._replace(language=language))
        if not store.block_invitations(connection, hash_address(address), unsent_for=invited.id):
            raise PaperfleetError(
                "conflict",
                _(
                    "{address} has had an invitation that it hasn't accepted, or has asked for no "
                    "mail. Its owner can answer {YES} to any e-mail of ours, or write {START} to "
                    "the address that they come from. You can also pass on the game's link "
                    "yourself.",
                    address=address,
                    **keywords(),
                ),
            )
        queue(connection, invited.id, Kind.INVITATION)

    await services.limiter.spend(INVITATIONS, network)
    await services.limiter.check(ALL_INVITATIONS, "")
    await services.database.write(add)
    await services.limiter.spend(ALL_INVITATIONS, "")


async def set_language(services: RoomServices, table: Table, seat: Seat, language: str) -> None:
    """Of a seat's own letters, if it gets any."""

    def change(connection: Connection) -> None:
        for player in store.find(connection, lock=True, code=table.code):
            if player.token_hash and player.token_hash == seat.token_hash:
                store.change(connection, player.id, language=language)

    await services.database.write(change)


async def resend(services: RoomServices, player: Correspondent) -> None:
    def queue_again(connection: Connection) -> None:
        if not store.find(connection, lock=True, id=player.id, state="active"):
            raise PaperfleetError("conflict", _("Mail goes only to someone who has accepted it."))
        queue(connection, player.id, Kind.STATUS, Sentence.LATEST())

    await services.limiter.spend(RESENDS, player.id)
    await services.database.write(queue_again)


async def accept(
    services: RoomServices,
    player: Correspondent,
    also: Effect | None = None,
    fleet: Fleet | None = None,
    remarks: Sequence[str] = (),
    remark_note: Note = NO_NOTE,
) -> None:
    """Take a seat, or take up its mail again."""
    token_hash = player.token_hash or hash_token(new_token())
    decided: list[Decision] = []

    def step(table: Table) -> Table:
        table = actions.accept(table, player, token_hash, fleet)
        seat = next(seat for seat in table.members if seat.token_hash == token_hash)
        decided[:] = [with_remarks(Decision(table), seat, remarks, table.rounds_played)]
        return decided[0].table

    def effect(connection: Connection) -> None:
        if also:
            also(connection)
        if not store.find(connection, lock=True, id=player.id, state=player.state):
            raise PaperfleetError("conflict", _("This invitation has just been answered."))
        store.give_seat(connection, player.id, token_hash)
        store.allow_invitations(connection, hash_address(player.address))
        cancel(connection, player.id)
        note = Sentence.ANSWER() if also else NO_NOTE
        queue(connection, player.id, Kind.STATUS, note + (remark_note or decided[0].remark_note))
        if seat := decided[0].table.member_with(token_hash):
            plan_reminders(connection, decided[0].table, seat, player.id)

    await services.games.change(player.code, step, effect)


async def stop(
    services: RoomServices, player: Correspondent, also: Effect | None = None, remark: bool = False
) -> None:
    """End all mail to an address, from every game. `also` marks a reply, which is confirmed."""
    if not player.address:  # it was removed, and gets no mail
        return

    def stop_all(connection: Connection) -> list[Correspondent]:
        if also:
            also(connection)
        store.block_invitations(connection, hash_address(player.address))
        last_letters.cancel(connection, player.address)
        found = store.find(connection, lock=True, address=player.address)
        for each in found:
            if each.state != "stopped":
                cancel(connection, each.id)
            if each.state in ("invited", "active"):
                state = "declined" if each.state == "invited" else "stopped"
                store.change(connection, each.id, state=state, problem=None, auto_replies=0)
            if also and each.id == player.id and (note := _STOPPED.get(each.state)):
                note = note + Sentence.REMARK_WITHOUT_SEAT() if remark else note
                queue(connection, each.id, Kind.FAREWELL, Sentence.ANSWER() + note)
        return [each for each in found if each.state == "active"]

    for each in await services.database.write(stop_all):
        with suppress(PaperfleetError):  # the mail has stopped, whatever the table shows
            step = partial(actions.set_by_mail, token_hash=each.token_hash, by_mail=False)
            await services.games.change(each.code, step)


async def withdraw(services: RoomServices, player: Correspondent) -> None:
    """Forget an address. A seat that it had stays, and so do the links, which may be in use."""

    def effect(connection: Connection) -> None:
        if player.state in ("active", "stopped"):
            cancel(connection, player.id)
            store.change(connection, player.id, state="ended", address="")
        else:
            store.remove(connection, player.id)
        if player.state == "active":
            last_letters.queue(
                connection, player.code, player.address, player.language, Sentence.WITHDRAWN()
            )

    def step(table: Table) -> Table:
        mailed = player.state == "active"
        return replace(actions.set_by_mail(table, player.token_hash, False) if mailed else table)

    await services.games.change(player.code, step, effect)
    await services.database.scrub()
