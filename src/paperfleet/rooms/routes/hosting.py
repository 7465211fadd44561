"""Routes for making a game, and for what its host can do to it as a whole."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import Response

from paperfleet.rooms import actions, lobby, room
from paperfleet.rooms.access import Host, HostOrStandIn, Member, RoomServicesDep
from paperfleet.rooms.bodies import GameSettings, NewGame, RulesFile
from paperfleet.rooms.limits import NEW_GAMES, RULE_CHANGES
from paperfleet.rooms.new_games import with_rematch
from paperfleet.rooms.routes import responses
from paperfleet.rooms.table import Table
from paperfleet.routing.tokens import hash_token, new_token
from paperfleet.server.routing import Address, make_router

router = make_router("/api", public=True)


@router.post("/games", status_code=201)
async def create_game(
    body: NewGame, services: RoomServicesDep, address: Address
) -> responses.HostedGame:
    """The caller is the host, and has the first seat."""
    await services.limiter.spend(NEW_GAMES, address)
    token, changes = new_token(), body.changes()
    create = partial(actions.create_table, body.name, hash_token(token), body.bots or (), changes)
    table = await _run(create, in_thread=actions.may_be_slow(changes))
    return responses.HostedGame(code=(await services.games.create(table)).code, token=token)


@router.patch("/games/{code}", response_model=responses.View)
async def change_settings(body: GameSettings, access: Host, address: Address) -> Response:
    """Host only. The rules and the grid can change until the start."""
    await access.services.limiter.spend(RULE_CHANGES, address)
    changes = body.changes()

    async def change(table: Table) -> Table:
        apply = partial(actions.change_settings, table, changes)
        return await _run(apply, in_thread=actions.may_be_slow(changes))

    return access.view(await access.change(change))


async def _run(action: Callable[[], Table], in_thread: bool) -> Table:
    return await asyncio.to_thread(action) if in_thread else action()


@router.post("/games/{code}/start", response_model=responses.View)
async def start_game(access: HostOrStandIn) -> Response:
    """The host or a stand-in, once everyone has placed."""
    return access.view(await access.change(lambda table: asyncio.to_thread(lobby.start, table)))


@router.post("/games/{code}/rematch", status_code=201)
async def rematch(access: Member, address: Address) -> responses.RoomCode:
    """A new lobby with the same seats, where the same tokens work. Everyone gets the same one."""
    table = await access.change(partial(with_rematch, access.services, address))
    return responses.RoomCode(code=table.rematch or "")


@router.delete("/games/{code}", status_code=204)
async def delete_game(access: Host) -> None:
    """Host only. Everything about the game goes, mail addresses included."""
    await room.delete_game(access.services, access.table)


@router.post("/rules", response_model=responses.Rules)
async def read_rules_file(body: RulesFile, services: RoomServicesDep, address: Address) -> Any:
    """Check a house rules file, and turn it into the `rules` of a new game."""
    await services.limiter.spend(RULE_CHANGES, address)
    return await asyncio.to_thread(actions.read_rules_file, body.toml)
