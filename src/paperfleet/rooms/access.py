"""Route dependencies that find the game and the caller's seat, and check the caller's role."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import orjson
from fastapi import Depends, Path, Request, Response

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import hosting, roles
from paperfleet.rooms.games import Step
from paperfleet.rooms.lobby import check_plays
from paperfleet.rooms.services import RoomServices
from paperfleet.rooms.table import Seat, Table
from paperfleet.rooms.views import view_json
from paperfleet.routing.tokens import hash_token
from paperfleet.server.routing import address_of, token_of

Code = Annotated[str, Path(description="The room code.")]
RoleCheck = Callable[[Table, int], None]


@dataclass(frozen=True, slots=True)
class Access:
    """A game, and who the caller is in its room. A spectator is nobody."""

    services: RoomServices
    table: Table
    caller: Seat | None
    check_role: RoleCheck | None = None

    @property
    def seat(self) -> Seat | None:
        """The caller, if they play in this game."""
        return self.caller if self.caller and self.table.plays(self.caller) else None

    @property
    def member(self) -> Seat:
        """The caller, who may be sitting this game out."""
        if self.caller is None:
            raise PaperfleetError(
                "no_token", "Only a player can do that. Open your own link, or send your token."
            )
        return self.caller

    @property
    def player(self) -> Seat:
        member = self.member
        if self.table.bench:
            check_plays(self.table, member)
        return member

    async def change(self, step: Step) -> Table:
        """Change the game, if the caller still has the right to at that moment."""

        def guarded(table: Table) -> Table | Awaitable[Table]:
            if self.caller and not table.member_with(self.caller.token_hash or ""):
                raise _bad_token()
            if self.check_role:
                self.check_role(table, self.member.id)
            return step(table)

        return await self.services.games.change(self.table.code, guarded)

    def view(self, table: Table, status: int = 200) -> Response:
        seat = table.member_with(self.caller.token_hash or "") if self.caller else None
        return Response(view_json(table, seat, orjson.dumps), status, media_type="application/json")


async def _room_services(request: Request) -> RoomServices:
    services: RoomServices = request.app.state.services
    return services


async def find_access(request: Request, code: Code) -> Access:
    """A request shows that its caller is here, unless it says that it is `?unattended`."""
    services, token = await _room_services(request), token_of(request)
    async with services.limiter.guarding_guesses(address_of(request), has_token=bool(token)):
        table = await services.games.get(code)
        caller = await services.games.seat_for(table, token) if token else None
        if token and not caller:
            raise _bad_token()
    access = Access(services, table, caller)
    if not (token and caller) or request.scope["query_string"] == b"unattended":
        return access
    services.presence.see(table.code, caller.id)
    if not hosting.is_awaited(table, caller):
        return access
    # Opening the link in a letter must change nothing, as mail scanners open them all.
    if request.method == "GET" and hash_token(token) != caller.token_hash:
        return access
    table = await access.change(partial(hosting.come_back, seat_id=caller.id))
    return Access(services, table, table.seat(caller.id))


def _bad_token() -> PaperfleetError:
    return PaperfleetError(
        "bad_token",
        "This link is not for a seat in this game any more. Ask the host for a new one.",
    )


async def player_access(request: Request, code: Code) -> Access:
    access = await find_access(request, code)
    return Access(access.services, access.table, access.player)


async def _member_access(request: Request, code: Code) -> Access:
    access = await find_access(request, code)
    return replace(access, caller=access.member)


def _with_role(check: RoleCheck) -> Callable[[Request, str], Awaitable[Access]]:
    async def find(request: Request, code: Code) -> Access:
        access = await find_access(request, code)
        check(access.table, access.member.id)
        return replace(access, check_role=check)

    return find


RoomServicesDep = Annotated[RoomServices, Depends(_room_services)]
Visitor = Annotated[Access, Depends(find_access)]
Member = Annotated[Access, Depends(_member_access)]
Player = Annotated[Access, Depends(player_access)]
Host = Annotated[Access, Depends(_with_role(roles.check_host))]
HostOrStandIn = Annotated[Access, Depends(_with_role(roles.check_host_or_stand_in))]
