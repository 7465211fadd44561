"""The routes and pages of mail. A link in a letter only opens a page; a button there acts."""

from dataclasses import dataclass
from typing import Annotated, cast

from pydantic import Field

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, current_language, in_language
from paperfleet.mail import actions, decisions, questions, transactions
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.keywords import Word
from paperfleet.mail.reply_handler import ReplyHandler
from paperfleet.mail.service import MailService
from paperfleet.rooms.access import Access, host, member
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import Seat
from paperfleet.routing.answers import Json
from paperfleet.routing.bodies import Body
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.routing.languages import read_language
from paperfleet.server.dispatch import HttpCall
from paperfleet.server.links import is_local

routes = Routes(editions=SERVER_ONLY)
routes.page("/mail/accept", "mail.html", purpose="accept")
routes.page("/mail/confirm", "mail.html", purpose="confirm")
routes.page("/mail/stop", "mail.html", purpose="stop")
_games = routes.group("/ui/games/{code}/mail")


class OwnAddress(Body):
    address: Annotated[str, Field(max_length=400)]
    language: Annotated[str | None, Field(max_length=40)] = None  # else the request's


class Invitation(OwnAddress):
    name: Annotated[str, Field(max_length=400)]


def _served(access: Access) -> HttpCall[RoomServices]:
    return cast(HttpCall[RoomServices], access.call)


async def _find_person(access: Access, person: str) -> Correspondent:
    services = _served(access).services
    return await transactions.find_person(services, access.table, access.member, person)


async def _invite(
    access: Access, invitee: str | Seat, body: OwnAddress, correcting: Correspondent | None = None
) -> None:
    call = _served(access)
    language = read_language(body.language or (correcting.language if correcting else None))
    await transactions.invite(
        call.services, access.table, invitee, body.address, language, call.address, correcting
    )


@_games.get("", caller=member)
async def mail_status(access: Access) -> Json:
    """A player sees their own address. The host sees how everyone's mail is doing."""
    call = _served(access)
    mail: MailService = call.request.app.state.mail
    return {
        "sender": mail.settings and mail.settings.address,
        "reading": not mail.reading_trouble,
        "sending": await mail.outbox.is_sending(),
        "local_links": is_local(call.services.settings.url),
        "people": await transactions.list_people(call.services, access.table, access.member),
    }


@_games.post("/invitations", caller=host)
async def invite(access: Access, body: Invitation) -> None:
    await _invite(access, body.name, body)


@_games.post("/own", caller=member)
async def mail_my_turns(access: Access, body: OwnAddress) -> None:
    await _invite(access, access.member, body)


@_games.put("/language", caller=member)
async def mail_in_my_language(access: Access) -> None:
    """The caller's letters take the request's language."""
    services = _served(access).services
    await transactions.set_language(services, access.table, access.member, current_language())


@_games.put("/{person}", caller=host)
async def correct(access: Access, person: str, body: Invitation) -> None:
    await _invite(access, body.name, body, await _find_person(access, person))


@_games.delete("/{person}", caller=member)
async def remove_address(access: Access, person: str) -> None:
    await transactions.withdraw(_served(access).services, await _find_person(access, person))


@_games.post("/{person}/again", caller=member)
async def send_again(access: Access, person: str) -> None:
    await transactions.resend(_served(access).services, await _find_person(access, person))


@dataclass(frozen=True, slots=True)
class LinkedLetter:
    services: RoomServices
    key: Key
    reader: Correspondent


async def _reader_of_letter(call: Call[RoomServices]) -> LinkedLetter:
    token = call.token or ""
    async with call.limiter.guarding_guesses(call.address, has_token=True):
        if not (found := await transactions.find_letter(call.services, token)):
            raise PaperfleetError(
                "bad_token",
                _(
                    "This link doesn't work. Part of it may be missing, or the invitation or the "
                    "game has been deleted, which ends its mail."
                ),
            )
    return LinkedLetter(call.services, *found)


@routes.get("/ui/mail/letter", caller=_reader_of_letter)
async def about_letter(letter: LinkedLetter) -> Json:
    table = await letter.services.games.get(letter.reader.code)
    move = decisions.offered_in(letter.key, letter.reader, table)
    offer = move and {
        "question": questions.question(move, table),
        "cells": questions.cells_of(move),
    }
    instead = "" if move else decisions.instead_of_offer(letter.key, table).worded()
    return actions.describe_letter(table, letter.reader) | {"offer": offer, "instead": instead}


@routes.post("/ui/mail/accept", caller=_reader_of_letter)
async def accept(letter: LinkedLetter) -> None:
    actions.check_may_accept(letter.key, letter.reader)
    if letter.reader.state != "active":
        await transactions.accept(letter.services, letter.reader)


@routes.post("/ui/mail/confirm", caller=_reader_of_letter)
async def confirm(letter: LinkedLetter) -> Json:
    """A yes to what the letter read back. It is answered by mail too, as a reply would be."""
    key, reader = letter.key, letter.reader
    table = await letter.services.games.get(reader.code)
    if not decisions.offered_in(key, reader, table):
        why = decisions.instead_of_offer(key, table).worded()
        raise PaperfleetError(
            "conflict", why or _("This has been answered already, or the game has moved on.")
        )
    with in_language(reader.language):
        handler = ReplyHandler(letter.services, f"page {key.link_hash}", reader)
        decision = await handler.act(key, Word.YES, (), table)
    if decision and decision.refused:
        raise PaperfleetError("conflict", decision.note.worded())
    return {"told": decision.note.worded() if decision else ""}


@routes.post("/ui/mail/stop", caller=_reader_of_letter)
async def stop(letter: LinkedLetter) -> None:
    await transactions.stop(letter.services, letter.reader)
