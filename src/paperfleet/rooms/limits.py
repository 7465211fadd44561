"""The limits of games and rooms."""

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import N_, _
from paperfleet.i18n.formats import number
from paperfleet.routing.limits import Limit

MAX_PAPER_RESULTS = 1_000

NEW_GAMES = Limit("games", 600, 600, N_("Too many new games came from your network."), stores=5_000)
RULE_CHANGES = Limit("rules", 600, 60, N_("Too many changes of rules came from your network."))
REMARKS = Limit("remarks", 10, 60, N_("That is a lot of remarks."))  # for each seat
WRITING = Limit(
    "writing", 600, 60, N_("Too many remarks and results came from your network."), stores=500
)


def check_room_for_result(kept: int) -> None:
    if kept >= MAX_PAPER_RESULTS:
        most = number(MAX_PAPER_RESULTS)
        message = _("A room keeps up to {most} results of games on paper.", most=most)
        raise PaperfleetError("too_large", message)
