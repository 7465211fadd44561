"""Routes for seeing a game, and playing it."""

import asyncio
from functools import partial

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from paperfleet.game.fleet import Fleet
from paperfleet.game.rules import Rules
from paperfleet.rooms import actions, lobby, play, talk
from paperfleet.rooms.access import Member, Player, Visitor
from paperfleet.rooms.bodies import NewRemark, Placement, Salvo
from paperfleet.rooms.limits import REMARKS, WRITING
from paperfleet.rooms.routes import responses
from paperfleet.rooms.routes.events import EventStream
from paperfleet.rooms.views import record_filename, record_text
from paperfleet.routing.answers import Download
from paperfleet.server.routing import Address, address_of, make_router, send_file

router = make_router("/api/games/{code}", public=True)


@router.post("/rounds", response_model=responses.View)
async def fire_salvo(body: Salvo, access: Player) -> Response:
    """Answers once the round is on disk. The same request again changes nothing."""
    seat = access.player
    table = await access.change(
        lambda table: actions.fire_salvo(table, seat.id, body.round, body.shots)
    )
    return access.view(table)


@router.get("", response_model=responses.View)
async def get_view(access: Visitor) -> Response:
    return access.view(access.table)


@router.get(
    "/events", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}}
)
async def watch_game(request: Request, access: Visitor) -> Response:
    """Server-sent events of JSON. One whose `event` is `view` is a whole view: it comes first,
    and after any change but a plain round. One whose `event` is `round` has the keys of a round
    and the keys of a view that a round changes."""
    return EventStream(access, address_of(request))


@router.put("/fleet", response_model=responses.View)
async def place_fleet(body: Placement, access: Player) -> Response:
    """A fleet can be changed until the start."""
    seat, fleet = access.player, await read_placement(body, access.table.rules)
    return access.view(await access.change(lambda table: lobby.place(table, seat.id, fleet)))


async def read_placement(body: Placement, rules: Rules) -> Fleet:
    choose = partial(actions.choose_fleet, rules, body.ships)
    return await asyncio.to_thread(choose) if body.ships == "random" else choose()


@router.delete("/fleet", response_model=responses.View)
async def withdraw_fleet(access: Player) -> Response:
    """Before the start: be no longer ready."""
    return access.view(await access.change(lambda table: lobby.withdraw(table, access.player.id)))


@router.get("/fleet/random")
async def suggest_fleet(access: Visitor) -> responses.Fleet:
    """A random fleet for this game's rules. Nothing is stored."""
    return responses.Fleet(ships=await asyncio.to_thread(actions.suggest_fleet, access.table.rules))


@router.post("/resign", response_model=responses.View)
async def resign(access: Player) -> Response:
    return access.view(await access.change(lambda table: play.resign(table, access.player.id)))


@router.post("/remarks", status_code=201, response_model=responses.View)
async def make_remark(body: NewRemark, access: Member, address: Address) -> Response:
    """Everyone who can see the game sees it."""
    seat = access.member
    await access.services.limiter.spend(REMARKS, f"{access.table.code} {seat.id}")
    await access.services.limiter.spend(WRITING, address)
    return access.view(await access.change(lambda table: talk.say(table, seat.id, body.text)), 201)


@router.get("/record", response_class=PlainTextResponse)
async def get_record(access: Visitor) -> Response:
    """The caller's notes during play, and the whole game after it."""
    record = record_text(access.table, access.seat)
    return send_file(Download(record, record_filename(access.table), "text/plain"))
