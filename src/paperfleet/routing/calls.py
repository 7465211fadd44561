"""One request, and what an edition passes in to serve it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.routing.limits import Limit, Limiter

T = TypeVar("T")
AnyServices_co = TypeVar("AnyServices_co", covariant=True)


class Workers(Protocol):
    """Where work runs that would hold up other requests."""

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """For heavy work: a top-level function, with arguments and a result that can be pickled."""

    async def run_in_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        """For work that is brief as a rule, such as checking that a fleet fits its grid."""

    async def run_in_steps(
        self, key: Hashable, step: Callable[..., tuple[Any, T | None]], *arguments: Any
    ) -> T:
        """Call `step(*arguments, progress)`, which gives `(progress, result)`, until a result."""


@dataclass(eq=False, repr=False)  # a repr would show the token
class Call(Generic[AnyServices_co]):
    method: str
    blanks: Mapping[str, str]  # of the path
    query: str
    authorization: str
    address: str  # what limits count by
    limiter: Limiter
    workers: Workers
    services: AnyServices_co  # the stores

    @property
    def token(self) -> str | None:
        if not self.authorization:
            return None
        scheme, _space, token = self.authorization.partition(" ")
        if scheme.lower() != "bearer":
            example = "Authorization: Bearer TOKEN"
            raise PaperfleetError("bad_token", _("Send the token as: {header}", header=example))
        return token.strip() or None

    async def spend(self, limit: Limit) -> None:
        await self.limiter.spend(limit, self.address)
