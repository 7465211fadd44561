"""A round's call and its reports, for people. `notation` writes them as a record has them."""

from typing import Literal

from paperfleet.game.grid import Cell
from paperfleet.game.titles import ship_title
from paperfleet.game.view import Report, Round
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.notation.cells import write_shots

Whose = Literal["my", "your", "their"]


def describe_call(played: Round, me: str | None = None) -> str:
    """ "Round 3, Red, two shots: A1, B2", with "you" for `me`."""
    count, cells = len(played.shots), write_shots(played.shots)
    if played.player == me:
        return ngettext(
            "Round {round}, you, {spelled} shot: {cells}",
            "Round {round}, you, {spelled} shots: {cells}",
            count,
            round=played.number,
            cells=cells,
        )
    return ngettext(
        "Round {round}, {player}, {spelled} shot: {cells}",
        "Round {round}, {player}, {spelled} shots: {cells}",
        count,
        round=played.number,
        player=played.player,
        cells=cells,
    )


def describe_report(report: Report, whose: Whose = "my") -> str:
    """ "Two hits on my sub. Sunk: sub."."""
    # Translators: {report} is a list, like "Two hits on my sub and my sub is sunk".
    said = _("{report}.", report=say_report(report, whose))
    if not (report.sunk and report.hits):
        return said
    return said + " " + _("Sunk: {ships}.", ships=listing(map(ship_title, report.sunk)))


def say_report(report: Report, whose: Whose = "my") -> str:
    """With no full stop. A sinking is said only where the hits don't show it."""
    if not report.count and not report.sunk:
        return _("No damage")
    if report.cells:
        parts = [_cell_hit(cell, ship_title(ship), whose) for cell, ship in report.cells.items()]
    elif report.hits:
        parts = [_hits_on(count, ship_title(ship), whose) for ship, count in report.hits.items()]
    else:
        parts = [ngettext("{spelled} hit", "{spelled} hits", report.count)]
        parts += [_sunk(ship_title(ship), whose) for ship in report.sunk]
    sentence = listing(parts)
    return sentence[0].upper() + sentence[1:]


def _cell_hit(cell: Cell, ship: str, whose: Whose) -> str:
    if whose == "my":
        return _("{cell} hit my {ship}", cell=cell, ship=ship)
    if whose == "your":
        return _("{cell} hit your {ship}", cell=cell, ship=ship)
    # Translators: "Their" is one player, named just before. Use "the" if yours has a gender.
    return _("{cell} hit their {ship}", cell=cell, ship=ship)


def _hits_on(count: int, ship: str, whose: Whose) -> str:
    if whose == "my":
        return ngettext(
            "{spelled} hit on my {ship}", "{spelled} hits on my {ship}", count, ship=ship
        )
    if whose == "your":
        return ngettext(
            "{spelled} hit on your {ship}", "{spelled} hits on your {ship}", count, ship=ship
        )
    return ngettext(
        "{spelled} hit on their {ship}", "{spelled} hits on their {ship}", count, ship=ship
    )


def _sunk(ship: str, whose: Whose) -> str:
    if whose == "my":
        return _("my {ship} is sunk", ship=ship)
    if whose == "your":
        return _("your {ship} is sunk", ship=ship)
    return _("their {ship} is sunk", ship=ship)
