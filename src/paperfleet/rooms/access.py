"""Who may call a game's route. Each caller finds the game and the seat, and checks the role."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.rooms import hosting, roles
from paperfleet.rooms.games import Effect, Games, Step
from paperfleet.rooms.lobby import check_plays
from paperfleet.rooms.table import Seat, Table
from paperfleet.routing.calls import Call
from paperfleet.routing.tokens import hash_token

RoleCheck = Callable[[Table, int], None]


class Attendance(Protocol):
    """Who has been heard from lately."""

    def see(self, room: str, seat_id: int) -> None: ...
    def hear_heartbeat(self, room: str, seat_id: int) -> None: ...
    def absent(self, table: Table) -> set[int]: ...


class Rooms(Protocol):
    """What the routes of games need of an edition."""

    @property
    def games(self) -> Games: ...
    @property
    def presence(self) -> Attendance: ...


@dataclass(frozen=True, slots=True)
class Access:
    """A game, and who the caller is in its room. A spectator is nobody."""

    call: Call[Rooms]
    table: Table
    caller: Seat | None
    check_role: RoleCheck | None = None

    @property
    def games(self) -> Games:
        return self.call.services.games

    @property
    def seat(self) -> Seat | None:
        """The caller, if they play in this game."""
        return self.caller if self.caller and self.table.plays(self.caller) else None

    @property
    def member(self) -> Seat:
        """The caller, who may be sitting this game out."""
        if self.caller is None:
            raise PaperfleetError(
                "no_token", _("Only a player can do that. Open your own link, or send your token.")
            )
        return self.caller

    @property
    def player(self) -> Seat:
        member = self.member
        if self.table.bench:
            check_plays(self.table, member)
        return member

    def check_still_allowed(self, table: Table) -> None:
        if self.caller and not table.member_with(self.caller.token_hash or ""):
            raise _bad_token()
        if self.check_role:
            self.check_role(table, self.member.id)

    def _guarded(self, step: Step, table: Table) -> Table | Awaitable[Table]:
        self.check_still_allowed(table)
        return step(table)

    async def change(self, step: Step) -> Table:
        """Change the game, if the caller still has the right to at that moment."""
        return await self.games.change(self.table.code, partial(self._guarded, step))

    async def change_room(self, step: Step, effect: Effect | None = None) -> Table:
        """Likewise, in the room's present game. It gives the game that the caller asked about."""
        code, guarded = self.table.code, partial(self._guarded, step)
        present = await self.games.change(code, guarded, effect, present=True)
        return present if present.code == code else await self.games.find(code) or present

    def view(self, table: Table) -> bytes:
        seat = table.member_with(self.caller.token_hash or "") if self.caller else None
        return self.games.view(table, seat)

    async def view_after(self, step: Step) -> bytes:
        return self.view(await self.change(step))

    def absent(self, table: Table) -> set[int]:
        return self.call.services.presence.absent(table)


async def visitor(call: Call[Rooms]) -> Access:
    """A request shows that its caller is here, unless it says that it is `?unattended`."""
    services, token = call.services, call.token
    async with call.limiter.guarding_guesses(call.address, has_token=bool(token)):
        table = await services.games.get(call.blanks["code"])
        caller = await services.games.seat_for(table, token) if token else None
        if token and not caller:
            raise _bad_token()
    access = Access(call, table, caller)
    if not (token and caller) or call.query == "unattended":
        return access
    services.presence.see(table.room, caller.id)
    if not hosting.is_awaited(table, caller):
        return access
    # Opening the link in a letter must change nothing, as mail scanners open them all.
    if call.method == "GET" and hash_token(token) != caller.token_hash:
        return access
    table = await access.change_room(partial(hosting.come_back, seat_id=caller.id))
    return Access(call, table, table.seat(caller.id))


async def member(call: Call[Rooms]) -> Access:
    access = await visitor(call)
    return Access(call, access.table, access.member)


async def player(call: Call[Rooms]) -> Access:
    access = await visitor(call)
    return Access(call, access.table, access.player)


async def _with_role(check: RoleCheck, call: Call[Rooms]) -> Access:
    access = await visitor(call)
    check(access.table, access.member.id)
    return replace(access, check_role=check)


host = partial(_with_role, roles.check_host)
host_or_stand_in = partial(_with_role, roles.check_host_or_stand_in)


def _bad_token() -> PaperfleetError:
    return PaperfleetError(
        "bad_token",
        _("This link is not for a seat in this game any more. Ask the host for a new one."),
    )
