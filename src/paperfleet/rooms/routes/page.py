"""The game page, and what only it asks."""

import time

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import actions, hosting
from paperfleet.rooms.access import Access, Rooms, member, visitor
from paperfleet.rooms.bodies import Link, NewGame
from paperfleet.rooms.bot_turns import fire_for_bot
from paperfleet.rooms.table import Table
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import SITE_ONLY, Routes
from paperfleet.routing.qr_codes import qr_code
from paperfleet.routing.tokens import hash_token, tidy_code

routes = Routes()
routes.page("/g/{code}", "game.html")  # the same for every code, so it can't be used to test them


@routes.get("/ui/games/{code}/presence", caller=member)
async def presence(access: Access) -> Json:
    """A page's heartbeat, answered with who is absent."""
    table = access.table
    access.call.services.presence.hear_heartbeat(table.room, access.member.id)
    absent = access.absent(table)
    return {"absent": sorted(absent), "needs_stand_in": hosting.needs_stand_in(table, absent)}


@routes.post("/ui/games/{code}/presence", caller=member)
async def come_back(access: Access) -> bytes:
    """Finding the caller has given back whatever a stand-in held."""
    return access.view(access.table)


@routes.post("/ui/qr", editions=SITE_ONLY)
async def draw_qr_code(call: Call[object], body: Link) -> Json:
    return {"qr": await call.workers.run_in_thread(qr_code, body.url)}


@routes.put("/ui/games/{code}", editions=SITE_ONLY)
async def open_game(call: Call[Rooms], code: str, body: NewGame) -> bytes:
    """Make a game whose code and token the page chose while the engine was loading."""
    if not (token := call.token):
        raise PaperfleetError("no_token", _("A new game needs its host's token."))
    if not await call.services.games.find(code):
        table = actions.create_table(body.name, hash_token(token), body.bots or (), body.changes())
        await call.services.games.create_as(tidy_code(code), table)
    access = await visitor(call)
    return access.view(access.table)


@routes.post("/ui/games/{code}/bot-turn", caller=visitor, editions=SITE_ONLY)
async def take_bot_turn(access: Access) -> dict[str, float | None]:
    """Fire for the bot whose turn it is, or say how many seconds its pause has left."""
    table, seat = access.table, access.table.on_turn
    if not (seat and seat.bot):
        _prepare_solver(table)
        return {"wait": None}
    # A pause that seems longer than it can be means that the device's clock was put back.
    if 0 < (wait := (table.due_at or 0) - time.time()) <= table.options.bot_pause:
        return {"wait": wait}
    await fire_for_bot(access.games, table, access.call.workers.run)
    return {"wait": 0}


def _prepare_solver(table: Table) -> None:
    """Do its one-off work while a person is thinking, if a bot is going to need it."""
    if not table.finished and any(seat.bot not in (None, "cadet") for seat in table.seats):
        from paperfleet.solver import prepare

        prepare(table.rules)
