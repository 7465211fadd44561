"""Routes for joining a table and changing its seats."""

from fastapi import Response

from paperfleet.rooms import actions, hosting, lobby, play, roles, room
from paperfleet.rooms.access import Host, HostOrStandIn, Member, Visitor
from paperfleet.rooms.bodies import ChosenBot, Named, SeatOrder
from paperfleet.rooms.routes import responses
from paperfleet.routing.tokens import hash_token, new_token
from paperfleet.server.routing import make_router

router = make_router("/api/games/{code}", public=True)


@router.post("/players", status_code=201)
async def join_game(body: Named, access: Visitor) -> responses.SeatToken:
    token = new_token()
    await access.change(lambda table: lobby.join(table, body.name, hash_token(token)))
    return responses.SeatToken(token=token)


@router.post("/bots", status_code=201, response_model=responses.View)
async def add_bot(body: ChosenBot, access: HostOrStandIn) -> Response:
    """The host or a stand-in, before the start."""
    return access.view(await access.change(lambda table: lobby.add_bot(table, body.bot)), 201)


@router.put("/seats", response_model=responses.View)
async def order_seats(body: SeatOrder, access: Host) -> Response:
    """Host only, before the start."""
    return access.view(await access.change(lambda table: lobby.reorder(table, body.order)))


@router.patch("/seats/{seat}", response_model=responses.View)
async def rename_player(seat: int, body: Named, access: Member) -> Response:
    """Change your own name, before the start."""
    caller = access.member.id
    table = await access.change(lambda table: actions.rename_player(table, caller, seat, body.name))
    return access.view(table)


@router.delete("/seats/{seat}", status_code=204)
async def remove_seat(seat: int, access: Member) -> None:
    """Before the start, a player can leave, and the host can remove anyone."""
    await access.change(lambda table: actions.remove_seat(table, access.member.id, seat))


@router.post("/seats/{seat}/link", status_code=201)
async def reissue_link(seat: int, access: Host) -> responses.SeatToken:
    """Host only. The old token stops working, and the table is told. The room's later games
    follow suit, unless it has another host by now."""
    token = new_token()
    services, host, token_hash = access.services, access.member, hash_token(token)
    table = await access.change(lambda table: play.new_link(table, seat, token_hash))
    present = await room.present_game(services, table) if table.finished else table
    if present is not table and present.host.token_hash == host.token_hash:
        await room.carry_link_on(services, table, seat, token_hash, host.name)
    return responses.SeatToken(token=token)


@router.post("/seats/{seat}/bot", response_model=responses.View)
async def hand_seat_to_bot(
    seat: int, access: HostOrStandIn, body: ChosenBot | None = None
) -> Response:
    """The table is told. If the host does it, the seat's token stops working. A stand-in can do
    it only to someone absent, whose next request takes the seat back."""
    bot = (body or ChosenBot()).bot
    caller, absent = access.member.id, access.services.presence.absent
    table = await access.change(
        lambda table: hosting.hand_to_bot(table, caller, seat, bot, absent(table))
    )
    return access.view(table)


@router.post("/seats/{seat}/sit-out", response_model=responses.View)
async def sit_out(seat: int, access: Member) -> Response:
    """Before the start: oneself, anyone as the host, or someone absent as a stand-in."""
    caller, absent = access.member.id, access.services.presence.absent
    return access.view(
        await access.change(lambda table: hosting.sit_out(table, caller, seat, absent(table)))
    )


@router.post("/seats/{seat}/sit-in", response_model=responses.View)
async def sit_in(seat: int, access: Member) -> Response:
    """Before the start: oneself, or anyone as the host or a stand-in."""
    return access.view(
        await access.change(lambda table: hosting.sit_in(table, access.member.id, seat))
    )


@router.post("/seats/{seat}/host", response_model=responses.View)
async def pass_on_host(seat: int, access: Host) -> Response:
    """Host only, at any time."""
    return access.view(await access.change(lambda table: roles.make_host(table, seat)))


@router.post("/stand-in", response_model=responses.View)
async def stand_in(access: Member) -> Response:
    """Act for a host who is absent, until the host's next request."""
    caller, absent = access.member.id, access.services.presence.absent
    return access.view(
        await access.change(lambda table: hosting.stand_in(table, caller, absent(table)))
    )


@router.post("/leave", response_model=responses.View)
async def leave(access: Member) -> Response:
    """Resign if need be, pass on the host's role, and sit the next games out."""
    return access.view(await access.change(lambda table: hosting.leave(table, access.member.id)))
