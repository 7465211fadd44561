"""Who may call the routes of a hosted series."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from paperfleet.errors import PaperfleetError
from paperfleet.geo.series.hosting import HostedSeries, find_hosted
from paperfleet.geo.series.routes.editing import SERIES_JOBS
from paperfleet.i18n import _
from paperfleet.server.dispatch import HttpCall
from paperfleet.server.services import Services
from paperfleet.server.store.database import Database

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Access:
    call: HttpCall[Services]
    hosted: HostedSeries

    @property
    def database(self) -> Database:
        return self.call.services.database

    async def job(self, function: Callable[..., T], *arguments: Any) -> T:
        await self.call.spend(SERIES_JOBS)
        return await self.call.workers.run(function, *arguments)


async def visitor(call: HttpCall[Services]) -> Access:
    async with call.limiter.guarding_guesses(call.address, has_token=False):
        return Access(call, await find_hosted(call.services.database, call.blanks["public_id"]))


async def owner(call: HttpCall[Services]) -> Access:
    if not (token := call.token):
        raise PaperfleetError("no_token", _("Only the owner can do that. Open your private link."))
    async with call.limiter.guarding_guesses(call.address, has_token=True):
        hosted = await find_hosted(call.services.database, call.blanks["public_id"])
        if not hosted.is_owner(token):
            raise PaperfleetError(
                "bad_token", _("This is not the series' private link, or not any more.")
            )
    return Access(call, hosted)
