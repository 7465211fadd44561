"""Rate limits, over a sliding window."""

import math
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Protocol

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import N_, ngettext, translate


@dataclass(slots=True, eq=False)
class Limit:
    """At most `most` requests in any `seconds`."""

    name: str
    most: int
    seconds: float
    message: str  # marked with N_
    stores: int = 0  # the bytes that each request counts towards its address's quota


WRONG_GUESSES = Limit(
    "guesses", 300, 60, N_("Too many wrong codes or links came from your network.")
)
_WRONG_GUESS_ERRORS = {"unknown_game", "unknown_hunt", "unknown_series", "bad_token"}


class RateLimitedError(PaperfleetError):
    def __init__(self, message: str, wait: float) -> None:
        self.retry_after = seconds = math.ceil(wait)
        minutes, hours = math.ceil(seconds / 60), math.ceil(seconds / 3600)
        if seconds <= 90:
            when = ngettext(
                "Try again in {count} second.", "Try again in {count} seconds.", seconds
            )
        elif minutes <= 90:
            when = ngettext(
                "Try again in {count} minute.", "Try again in {count} minutes.", minutes
            )
        else:
            when = ngettext("Try again in {count} hour.", "Try again in {count} hours.", hours)
        super().__init__("rate_limited", f"{message} {when}")


class Counts(Protocol):
    """`wait` and `add` give the seconds to wait if `most` requests already count, or else 0."""

    async def wait(self, key: str, most: int) -> float: ...
    async def add(self, key: str, most: int, seconds: float) -> float: ...
    async def forget_old(self) -> None: ...


class MemoryCounts:
    def __init__(self) -> None:
        self._expiries: dict[str, deque[float]] = {}

    async def wait(self, key: str, most: int) -> float:
        expiries = self._expiries.get(key)
        full = expiries is not None and len(expiries) >= most
        return max(0, expiries[0] - time.time()) if expiries and full else 0

    async def add(self, key: str, most: int, seconds: float) -> float:
        if not (wait := await self.wait(key, most)):
            self._expiries.setdefault(key, deque(maxlen=most)).append(time.time() + seconds)
        return wait

    async def forget_old(self) -> None:
        now = time.time()
        self._expiries = {key: ends for key, ends in self._expiries.items() if ends[-1] > now}


class Limiter:
    def __init__(
        self,
        counts: Counts,
        enabled: bool,
        charge_quota: Callable[[str, int], Awaitable[None]] | None = None,
    ) -> None:
        self.enabled = enabled
        self._counts = counts
        self._charge_quota = charge_quota

    async def spend(self, limit: Limit, key: str) -> None:
        """Count one request, or refuse it."""
        if not self.enabled:
            return
        if wait := await self._counts.add(f"{limit.name} {key}", limit.most, limit.seconds):
            raise RateLimitedError(translate(limit.message), wait)
        if limit.stores and self._charge_quota:
            await self._charge_quota(key, limit.stores)

    async def check(self, limit: Limit, key: str) -> None:
        """Refuse if the limit is used up, counting nothing."""
        if self.enabled and (wait := await self._counts.wait(f"{limit.name} {key}", limit.most)):
            raise RateLimitedError(translate(limit.message), wait)

    @asynccontextmanager
    async def guarding_guesses(self, address: str, *, has_token: bool) -> AsyncIterator[None]:
        """Wraps the look-up of a code or a token, and counts a wrong one.

        Past the limit, a right code is refused like a wrong one, so guessing tells nothing.
        A right token is always let in: it can't be guessed, and its holder may share the network.
        """
        try:
            yield
        except PaperfleetError as error:
            if error.code in _WRONG_GUESS_ERRORS:
                await self.spend(WRONG_GUESSES, address)
            raise
        if not has_token:
            await self.check(WRONG_GUESSES, address)

    async def forget_old(self) -> None:
        await self._counts.forget_old()
