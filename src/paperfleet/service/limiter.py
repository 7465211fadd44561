"""Rate limits, over a sliding window."""

import math
from dataclasses import dataclass

from paperfleet.errors import PaperfleetError
from paperfleet.store.database import Database
from paperfleet.store.tallies import MemoryTally, SharedTally
from paperfleet.text import count_of


@dataclass(frozen=True, slots=True)
class Limit:
    """At most `most` acts in any `seconds`."""

    name: str
    most: int
    seconds: float
    message: str


class RateLimitedError(PaperfleetError):
    def __init__(self, message: str, wait: float) -> None:
        self.retry_after = seconds = math.ceil(wait)
        if seconds <= 90:
            delay = count_of(seconds, "second")
        elif seconds <= 90 * 60:
            delay = count_of(math.ceil(seconds / 60), "minute")
        else:
            delay = count_of(math.ceil(seconds / 3600), "hour")
        super().__init__("rate_limited", f"{message} Try again in {delay}.")


class Limiter:
    def __init__(self, database: Database, enabled: bool) -> None:
        self.enabled = enabled
        self._tally = SharedTally(database) if database.shared else MemoryTally()

    async def spend(self, limit: Limit, key: str) -> None:
        """Count one act, or refuse it."""
        if not self.enabled:
            return
        if wait := await self._tally.add(f"{limit.name} {key}", limit.most, limit.seconds):
            raise RateLimitedError(limit.message, wait)

    async def check(self, limit: Limit, key: str) -> None:
        """Refuse if the limit is used up, counting nothing."""
        if self.enabled and (wait := await self._tally.wait(f"{limit.name} {key}", limit.most)):
            raise RateLimitedError(limit.message, wait)

    async def forget_old(self) -> None:
        await self._tally.forget_old()
