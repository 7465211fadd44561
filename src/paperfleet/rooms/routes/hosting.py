"""Routes for making a game, and for what its host can do to it as a whole."""

from functools import partial

from paperfleet.rooms import actions, lobby, roles, room
from paperfleet.rooms.access import Access, Rooms, host, host_or_stand_in, member
from paperfleet.rooms.bodies import GameSettings, NewGame, RulesFile
from paperfleet.rooms.limits import NEW_GAMES, RULE_CHANGES
from paperfleet.rooms.table import Table
from paperfleet.routing.answers import Json
from paperfleet.routing.calls import Call
from paperfleet.routing.declaring import Routes
from paperfleet.routing.tokens import hash_token, new_token

routes = Routes("/api")


@routes.post("/games", status=201, limit=NEW_GAMES, gives="HostedGame")
async def create_game(call: Call[Rooms], body: NewGame) -> Json:
    """The caller is the host, and has the first seat."""
    token, changes = new_token(), body.changes()
    create = partial(actions.create_table, body.name, hash_token(token), body.bots or (), changes)
    table = await call.workers.run_in_thread(create) if actions.may_be_slow(changes) else create()
    return {"code": (await call.services.games.create(table)).code, "token": token}


@routes.patch("/games/{code}", gives="View", limit=RULE_CHANGES, caller=host)
async def change_settings(access: Access, body: GameSettings) -> bytes:
    """Host only. The rules and the grid can change until the start."""
    change = partial(actions.change_settings, changes=(changes := body.changes()))
    in_thread = partial(access.call.workers.run_in_thread, change)
    return await access.view_after(in_thread if actions.may_be_slow(changes) else change)


@routes.post("/games/{code}/start", gives="View", caller=host_or_stand_in)
async def start_game(access: Access) -> bytes:
    """The host or a stand-in, once everyone has placed."""
    return await access.view_after(partial(access.call.workers.run_in_thread, lobby.start))


@routes.post("/games/{code}/rematch", status=201, caller=member, gives="RoomCode")
async def rematch(access: Access) -> Json:
    """A new lobby with the same seats, where the same tokens work. Everyone gets the same one."""
    step = partial(room.with_rematch, access.call.limiter, access.call.address)
    return {"code": (await access.change(step)).rematch}


@routes.delete("/games/{code}", caller=host)
async def delete_game(access: Access) -> None:
    """Host only. Everything about the game goes, mail addresses included."""

    def check(table: Table) -> None:
        access.check_still_allowed(table)
        roles.check_may_delete(table)

    await access.games.delete(access.table.code, check)


@routes.post("/rules", gives="Rules", limit=RULE_CHANGES)
async def read_rules_file(call: Call[Rooms], body: RulesFile) -> Json:
    """Check a house rules file, and turn it into the `rules` of a new game."""
    return await call.workers.run_in_thread(actions.read_rules_file, body.toml)
