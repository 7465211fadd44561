"""What the series' routes share."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from paperfleet.errors import PaperfleetError
from paperfleet.geo.position import Position
from paperfleet.geo.series.stored import MAX_SERIES_BYTES
from paperfleet.geo.typed import MAX_POSITION_LENGTH, is_utm, read_position
from paperfleet.service.limiter import Limit
from paperfleet.service.series import Hosted, find_hosted
from paperfleet.service.services import Services
from paperfleet.web.access import WRONG_GUESSES
from paperfleet.web.routing import Address, ServicesDep, Token

T = TypeVar("T")

SERIES_JOBS = Limit(
    "series jobs", 600, 600, "Too much work on series was asked for from your network."
)

Document = Annotated[str, Field(max_length=MAX_SERIES_BYTES)]
Words = Annotated[str, Field(max_length=MAX_POSITION_LENGTH)]


class Jobs:
    """The worker processes, at a rate that one address may ask of them."""

    def __init__(self, services: Services, address: str) -> None:
        self._services, self._address = services, address

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        await self._services.limiter.spend(SERIES_JOBS, self._address)
        return await self._services.workers.tools.run(function, *arguments)

    async def think(self, function: Callable[[], T]) -> T:
        """For work that is brief as a rule, such as checking that a fleet fits its grid."""
        await self._services.limiter.spend(SERIES_JOBS, self._address)
        return await run_in_threadpool(function)

    async def read_position(self, text: str) -> Position:
        return await self.run(read_position, text) if is_utm(text) else read_position(text)


async def _jobs(services: ServicesDep, address: Address) -> Jobs:
    return Jobs(services, address)


async def _found(public_id: str, services: Services, address: str) -> Hosted:
    try:
        return await find_hosted(services.database, public_id)
    except PaperfleetError as error:
        if error.code == "unknown_series":
            await services.limiter.spend(WRONG_GUESSES, address)
        raise


async def _visited(public_id: str, services: ServicesDep, address: Address) -> Hosted:
    await services.limiter.check(WRONG_GUESSES, address)
    return await _found(public_id, services, address)


async def _owned(public_id: str, services: ServicesDep, address: Address, token: Token) -> Hosted:
    if not token:
        raise PaperfleetError("no_token", "Only the owner can do that. Open your private link.")
    hosted = await _found(public_id, services, address)
    if not hosted.is_owner(token):
        await services.limiter.spend(WRONG_GUESSES, address)
        raise PaperfleetError("bad_token", "This is not the series' private link, or not any more.")
    return hosted


JobsDep = Annotated[Jobs, Depends(_jobs)]
Visited = Annotated[Hosted, Depends(_visited)]
Owned = Annotated[Hosted, Depends(_owned)]
