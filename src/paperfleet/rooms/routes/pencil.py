"""Routes for players who have no device."""

from paperfleet.rooms import pencil
from paperfleet.rooms.access import Access, host, host_or_stand_in
from paperfleet.rooms.bodies import Named, Placement, Salvo
from paperfleet.rooms.routes.playing import read_placement
from paperfleet.routing.declaring import Routes

routes = Routes("/api/games/{code}")


@routes.post("/pencil-players", status=201, gives="View", caller=host)
async def add_pencil_player(access: Access, body: Named) -> bytes:
    """Host only, before the start. The seat has no token."""
    return await access.view_after(lambda table: pencil.add(table, body.name))


@routes.put("/seats/{seat}/fleet", gives="View", caller=host_or_stand_in)
async def place_pencil_fleet(access: Access, seat: int, body: Placement) -> bytes:
    """The host or a stand-in. The table is told, and no answer shows the fleet until the end."""
    caller, fleet = access.member.id, await read_placement(access, body)
    return await access.view_after(lambda table: pencil.place(table, caller, seat, fleet))


@routes.delete("/seats/{seat}/bot", gives="View", caller=host_or_stand_in)
async def take_pencil_seat_back(access: Access, seat: int) -> bytes:
    """The host or a stand-in. The bot that was given a pencil player's seat stops playing it."""
    return await access.view_after(lambda table: pencil.take_back(table, seat))


@routes.post("/seats/{seat}/rounds", gives="View", caller=host_or_stand_in)
async def call_pencil_shots(access: Access, seat: int, body: Salvo) -> bytes:
    """The host or a stand-in, whose name becomes the round's `called_by`."""
    caller = access.member.id
    return await access.view_after(
        lambda table: pencil.call_shots(table, caller, seat, body.round, body.shots)
    )
