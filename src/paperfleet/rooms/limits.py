"""The limits of games and rooms."""

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import N_, _
from paperfleet.i18n.formats import number
from paperfleet.routing.limits import Limit

MAX_PAPER_RESULTS = 1_000
MAX_GAMES = 5_000  # in one room

NEW_GAMES = Limit("games", 600, 600, N_("Too many new games came from your network."), stores=5_000)
RULE_CHANGES = Limit("rules", 600, 60, N_("Too many changes of rules came from your network."))
REMARKS = Limit("remarks", 10, 60, N_("That is a lot of remarks."))  # for each seat
STANDINGS = Limit("standings", 300, 60, N_("Too many standings were asked for from your network."))
WRITING = Limit(
    "writing", 600, 60, N_("Too many remarks and results came from your network."), stores=500
)


def check_room_for_game(kept: int) -> None:
    if kept >= MAX_GAMES:
        most = number(MAX_GAMES)
        message = _("A room keeps up to {most} games. Delete one, or start a new game.", most=most)
        raise PaperfleetError("too_large", message)


def check_room_for_result(kept: int) -> None:
    if kept >= MAX_PAPER_RESULTS:
        most = number(MAX_PAPER_RESULTS)
        message = _("A room keeps up to {most} results of games on paper.", most=most)
        raise PaperfleetError("too_large", message)
