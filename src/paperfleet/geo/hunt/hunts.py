"""What the routes need of an edition's store of hunts. A hunt's token gives full access to it."""

from collections.abc import Callable
from typing import Protocol

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.following import follow
from paperfleet.geo.hunt.state import HuntState
from paperfleet.geo.series.public import PublicSeries


class Hunts(Protocol):
    # A phone with no signal also works for a server's hunts, whose tokens it can't check.
    knows_every_token: bool

    async def start(self, hunt: HuntState) -> str:
        """Gives its token."""

    async def check(self, token: str) -> None: ...

    async def load(self, token: str) -> HuntState: ...

    async def change(self, token: str, step: Callable[[HuntState], HuntState]) -> HuntState:
        """Apply a change to the hunt as it stands under its lock: all of it or none."""

    async def delete(self, token: str) -> None: ...

    async def series(self, public_id: str) -> tuple[str, PublicSeries, bool]:
        """A hosted series: its id as it is stored, its public facts, and if it has a checker."""


async def load_with_news(hunts: Hunts, token: str) -> HuntState:
    """The hunt, having taken up whatever the owner of its series has changed."""
    hunt = await hunts.load(token)
    if not hunt.setup.series:
        return hunt
    series: PublicSeries | None
    try:
        _id, series, checker = await hunts.series(hunt.setup.series)
    except PaperfleetError as error:
        if error.code == "needs_server":
            return hunt
        if error.code != "unknown_series":
            raise
        series, checker = None, False
    if follow(hunt, series, checker) is hunt:
        return hunt
    return await hunts.change(token, lambda latest: follow(latest, series, checker))
