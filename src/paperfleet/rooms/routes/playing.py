"""Routes for seeing a game, and playing it."""

from functools import partial

from paperfleet.game.fleet import Fleet
from paperfleet.rooms import actions, lobby, play, talk
from paperfleet.rooms.access import Access, member, player, visitor
from paperfleet.rooms.bodies import NewRemark, Placement, Salvo
from paperfleet.rooms.limits import REMARKS, WRITING
from paperfleet.rooms.views import record_filename, record_text
from paperfleet.routing.answers import Download, Json
from paperfleet.routing.declaring import Routes

routes = Routes("/api/games/{code}")


@routes.post("/rounds", gives="View", caller=player)
async def fire_salvo(access: Access, body: Salvo) -> bytes:
    """Answers once the round is on disk. The same request again changes nothing."""
    seat = access.player
    return await access.view_after(
        lambda table: actions.fire_salvo(table, seat.id, body.round, body.shots)
    )


@routes.get("", gives="View", caller=visitor)
async def get_view(access: Access) -> bytes | None:
    table, query = access.table, access.call.query
    if query.startswith("in-view"):  # a page that has no stream: see js/rooms/connection.js
        if access.caller:
            access.call.services.presence.hear_heartbeat(table.room, access.caller.id)
        if query.endswith(f"&has={table.version}"):
            return None
    return access.view(table)


@routes.put("/fleet", gives="View", caller=player)
async def place_fleet(access: Access, body: Placement) -> bytes:
    """A fleet can be changed until the start."""
    seat, fleet = access.player, await read_placement(access, body)
    return await access.view_after(lambda table: lobby.place(table, seat.id, fleet))


async def read_placement(access: Access, body: Placement) -> Fleet:
    choose = partial(actions.choose_fleet, access.table.rules, body.ships)
    return await access.call.workers.run_in_thread(choose) if body.ships == "random" else choose()


@routes.delete("/fleet", gives="View", caller=player)
async def withdraw_fleet(access: Access) -> bytes:
    """Before the start: be no longer ready."""
    return await access.view_after(lambda table: lobby.withdraw(table, access.player.id))


@routes.get("/fleet/random", caller=visitor, gives="Fleet")
async def suggest_fleet(access: Access) -> Json:
    """A random fleet for this game's rules. Nothing is stored."""
    return {
        "ships": await access.call.workers.run_in_thread(actions.suggest_fleet, access.table.rules)
    }


@routes.post("/resign", gives="View", caller=player)
async def resign(access: Access) -> bytes:
    return await access.view_after(lambda table: play.resign(table, access.player.id))


@routes.post("/remarks", status=201, gives="View", caller=member)
async def make_remark(access: Access, body: NewRemark) -> bytes:
    """Everyone who can see the game sees it. An ending and the next lobby hear each other."""
    seat = access.member
    await access.call.limiter.spend(REMARKS, f"{access.table.room} {seat.id}")
    await access.call.spend(WRITING)
    return await access.view_after(lambda table: talk.say(table, seat.id, body.text))


@routes.get("/record", gives="text/plain", caller=visitor)
async def get_record(access: Access) -> Download:
    """The caller's notes during play, and the whole game after it."""
    record = record_text(access.table, access.seat)
    return Download(record, record_filename(access.table), "text/plain")
