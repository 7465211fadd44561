"""Computer players. They see a view and nothing else, so they cannot cheat."""

from paperfleet.bots.admiral import Admiral
from paperfleet.bots.base import Bot
from paperfleet.bots.cadet import Cadet
from paperfleet.bots.captain import Captain
from paperfleet.bots.fleet_admiral import FleetAdmiral
from paperfleet.errors import PaperfleetError
from paperfleet.game.titles import bot_rank
from paperfleet.i18n import _
from paperfleet.i18n.formats import listing, titled
from paperfleet.text import excerpt, fold

__all__ = ["BUILT_IN_BOTS", "Bot", "load_bot"]

_CLASSES: dict[str, type[Bot]] = {
    "cadet": Cadet,
    "captain": Captain,
    "admiral": Admiral,
    "fleet-admiral": FleetAdmiral,
}
BUILT_IN_BOTS = tuple(_CLASSES)  # weakest first


def load_bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot. With no seed it draws one, so that its fleet can't be guessed."""
    if bot_class := _CLASSES.get(fold(name)):
        return bot_class(seed)
    raise PaperfleetError(
        "unknown_bot",
        _(
            "There is no bot called {text}. Choose {choices}.",
            text=excerpt(name),
            choices=listing(BUILT_IN_BOTS, "or"),
        ),
    )


def bot_title(name: str) -> str:
    """What a built-in bot is called at a table, like "Fleet Admiral", by whoever seats it."""
    return titled(bot_rank(fold(name)))
