"""The routes and pages of mail. A link in a letter only opens a page; a button there acts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request, Response
from pydantic import Field

from paperfleet.errors import PaperfleetError
from paperfleet.mail import actions, transactions
from paperfleet.mail.correspondents import Correspondent, Key
from paperfleet.mail.service import MailService
from paperfleet.mail.settings import load_settings
from paperfleet.rooms.access import Host, Player, RoomServicesDep
from paperfleet.routing.bodies import Body
from paperfleet.server.links import is_local
from paperfleet.server.routing import Address, Token, make_router
from paperfleet.server.templating import render


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.mail = mail = MailService(app.state.services, load_settings())
    async with mail.running():
        yield


router = make_router(lifespan=_lifespan)


class OwnAddress(Body):
    address: Annotated[str, Field(max_length=400)]


class Invitation(OwnAddress):
    name: Annotated[str, Field(max_length=400)]


@router.get("/ui/games/{code}/mail")
async def mail_status(access: Player, request: Request) -> dict[str, Any]:
    """A player sees their own address. The host sees how everyone's mail is doing."""
    mail: MailService = request.app.state.mail
    return {
        "sender": mail.settings and mail.settings.address,
        "reading": not mail.reading_trouble,
        "sending": await mail.outbox.is_sending(),
        "local_links": is_local(access.services.settings.url),
        "people": await transactions.list_people(access.services, access.table, access.player),
    }


@router.post("/ui/games/{code}/mail/invitations", status_code=204)
async def invite(body: Invitation, access: Host, caller: Address) -> None:
    await transactions.invite(access.services, access.table, body.name, body.address, caller)


@router.post("/ui/games/{code}/mail/own", status_code=204)
async def mail_my_turns(body: OwnAddress, access: Player, caller: Address) -> None:
    await transactions.invite(access.services, access.table, access.player, body.address, caller)


async def _person(access: Player, person: str) -> Correspondent:
    return await transactions.find_person(access.services, access.table, access.player, person)


Person = Annotated[Correspondent, Depends(_person)]


@router.put("/ui/games/{code}/mail/{person}", status_code=204)
async def correct(body: Invitation, access: Host, player: Person, caller: Address) -> None:
    services, table = access.services, access.table
    await transactions.invite(services, table, body.name, body.address, caller, correcting=player)


@router.delete("/ui/games/{code}/mail/{person}", status_code=204)
async def remove_address(player: Person, services: RoomServicesDep) -> None:
    await transactions.withdraw(services, player)


@router.post("/ui/games/{code}/mail/{person}/again", status_code=204)
async def send_again(player: Person, services: RoomServicesDep) -> None:
    await transactions.resend(services, player)


@router.get("/mail/accept")
async def accept_page(request: Request) -> Response:
    return render(request, "mail.html", purpose="accept")


@router.get("/mail/stop")
async def stop_page(request: Request) -> Response:
    return render(request, "mail.html", purpose="stop")


async def _letter(
    services: RoomServicesDep, token: Token, caller: Address
) -> tuple[Key, Correspondent]:
    async with services.limiter.guarding_guesses(caller, has_token=True):
        found = await transactions.find_letter(services, token or "")
        if not found:
            raise PaperfleetError(
                "bad_token",
                "This link doesn't work. Part of it may be missing, or the invitation or the game "
                "has been deleted, which ends its mail.",
            )
    return found


LinkedLetter = Annotated[tuple[Key, Correspondent], Depends(_letter)]


@router.get("/ui/mail/letter")
async def about_letter(letter: LinkedLetter, services: RoomServicesDep) -> dict[str, Any]:
    _, player = letter
    return actions.describe_letter(await services.games.get(player.code), player)


@router.post("/ui/mail/accept", status_code=204)
async def accept(letter: LinkedLetter, services: RoomServicesDep) -> None:
    key, player = letter
    actions.check_may_accept(key, player)
    if player.state != "active":
        await transactions.accept(services, player)


@router.post("/ui/mail/stop", status_code=204)
async def stop(letter: LinkedLetter, services: RoomServicesDep) -> None:
    await transactions.stop(services, letter[1])
