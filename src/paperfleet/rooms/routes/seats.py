"""Routes for joining a table and changing its seats."""

from functools import partial

from paperfleet.rooms import actions, hosting, lobby, play, roles
from paperfleet.rooms.access import Access, host, host_or_stand_in, member, visitor
from paperfleet.rooms.bodies import ChosenBot, Named, NewName, SeatOrder
from paperfleet.rooms.limits import NEW_GAMES
from paperfleet.rooms.second_table import with_seat_at_second_table
from paperfleet.routing.answers import Json
from paperfleet.routing.declaring import SERVER_ONLY, Routes
from paperfleet.routing.tokens import hash_token, new_token

routes = Routes("/api/games/{code}")


@routes.post("/players", status=201, caller=visitor, gives="SeatToken")
async def join_game(access: Access, body: Named) -> Json:
    token = new_token()
    await access.change(lambda table: lobby.join(table, body.name, hash_token(token)))
    return {"token": token}


@routes.post(
    "/second-table",
    status=201,
    caller=visitor,
    limit=NEW_GAMES,
    gives="HostedGame",
    editions=SERVER_ONLY,
)
async def join_second_table(access: Access, body: Named) -> Json:
    """If this table is full or crowded: join its second table, or open one as its host."""
    token = new_token()
    step = partial(with_seat_at_second_table, access.games, body.name, hash_token(token))
    return {"code": (await access.change(step)).second_table, "token": token}


@routes.post("/bots", status=201, gives="View", caller=host_or_stand_in)
async def add_bot(access: Access, body: ChosenBot) -> bytes:
    """The host or a stand-in, before the start."""
    return await access.view_after(lambda table: lobby.add_bot(table, body.bot))


@routes.put("/seats", gives="View", caller=host)
async def order_seats(access: Access, body: SeatOrder) -> bytes:
    """Host only, before the start."""
    return await access.view_after(lambda table: lobby.reorder(table, body.order))


@routes.patch("/seats/{seat}", gives="View", caller=member)
async def rename_player(access: Access, seat: int, body: NewName) -> bytes:
    """Change your own name, before the start."""
    caller = access.member.id
    return await access.view_after(
        lambda table: actions.rename_player(table, caller, seat, body.name, body.same_person)
    )


@routes.delete("/seats/{seat}", caller=member)
async def remove_seat(access: Access, seat: int) -> None:
    """Before the start, a player can leave, and the host can remove anyone."""
    await access.change(lambda table: actions.remove_seat(table, access.member.id, seat))


@routes.post("/seats/{seat}/link", status=201, caller=host, gives="SeatToken")
async def reissue_link(access: Access, seat: int) -> Json:
    """Host only. The old token stops working in all of the room's games, and the table is told."""
    token = new_token()
    await access.change_room(lambda table: play.new_link(table, seat, hash_token(token)))
    return {"token": token}


@routes.post("/seats/{seat}/bot", gives="View", caller=host_or_stand_in)
async def hand_seat_to_bot(access: Access, seat: int, body: ChosenBot | None = None) -> bytes:
    """For this game only. The table is told. If the host does it, the seat's token stops
    working. A stand-in can do it only to someone absent, whose next request takes it back."""
    bot = (body or ChosenBot()).bot
    caller, absent = access.member.id, access.absent
    return await access.view_after(
        lambda table: hosting.hand_to_bot(table, caller, seat, bot, absent(table))
    )


@routes.post("/seats/{seat}/sit-out", gives="View", caller=member)
async def sit_out(access: Access, seat: int) -> bytes:
    """Before the start: oneself, anyone as the host, or someone absent as a stand-in."""
    caller, absent = access.member.id, access.absent
    return await access.view_after(
        lambda table: hosting.sit_out(table, caller, seat, absent(table))
    )


@routes.post("/seats/{seat}/sit-in", gives="View", caller=member)
async def sit_in(access: Access, seat: int) -> bytes:
    """Before the start: oneself, or anyone as the host or a stand-in."""
    return await access.view_after(lambda table: hosting.sit_in(table, access.member.id, seat))


@routes.post("/seats/{seat}/host", gives="View", caller=host)
async def pass_on_host(access: Access, seat: int) -> bytes:
    """Host only, at any time."""
    return access.view(await access.change_room(lambda table: roles.make_host(table, seat)))


@routes.post("/stand-in", gives="View", caller=member)
async def stand_in(access: Access) -> bytes:
    """Act for a host who is absent, until the host's next request."""
    caller, absent = access.member.id, access.absent
    return access.view(
        await access.change_room(lambda table: hosting.stand_in(table, caller, absent(table)))
    )


@routes.post("/leave", gives="View", caller=member)
async def leave(access: Access) -> bytes:
    """Resign if need be, pass on the host's role, and sit the next games out."""
    seat, code = access.member.id, access.table.code
    return access.view(await access.change_room(lambda table: hosting.leave(table, seat, code)))
