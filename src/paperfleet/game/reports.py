"""Reports: worked out from a known fleet, or taken on trust as far as they can be true."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from paperfleet.errors import ImpossibleReportsError, PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.game.titles import ship_title
from paperfleet.game.view import NO_DAMAGE, Report, View
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing


def true_report(rules: Rules, unhit: Mapping[Cell, str], shots: Sequence[Cell]) -> Report:
    """What a player whose `unhit` cells belong to these ships must say."""
    struck = {cell: unhit[cell] for cell in shots if cell in unhit}
    if not struck:
        return NO_DAMAGE
    names, whole = list(struck.values()), list(unhit.values())
    hits = {ship.name: names.count(ship.name) for ship in rules.ships if ship.name in names}
    return Report(
        len(struck),
        {} if rules.reports == "count" else hits,
        tuple(name for name, count in hits.items() if count == whole.count(name)),
        struck if rules.reports == "cell" else {},
    )


def agrees(said: Report, truth: Report) -> bool:
    """Whether what was said is so. A sinking may go unsaid, or stand for the hits that did it."""
    if not set(said.sunk) <= set(truth.sunk):
        return False
    implied = {name: truth.hits[name] for name in said.sunk if name in truth.hits}
    if said.hits or implied:
        return implied | dict(said.hits) == truth.hits and said.cells.items() <= truth.cells.items()
    return said.count == truth.count


def trusted_report(view: View, player: str, shots: Collection[Cell], said: Report) -> Report:
    """Complete a report from an unknown fleet, refusing one that simple counting rules out."""
    if view.rules.reports == "count":
        report = _counted(view, player, said)
    else:
        report = _by_ship(view, player, said)
    if report.count > len(shots):
        hits = ngettext("{spelled} hit", "{spelled} hits", report.count)
        reason = ngettext(
            "That is {hits} from {spelled} shot.",
            "That is {hits} from {spelled} shots.",
            len(shots),
            hits=hits,
        )
        raise _impossible(view, player, reason)
    if stray := [cell for cell in report.cells if cell not in shots]:
        raise _impossible(view, player, _("{cell} was not in the salvo.", cell=stray[0]))
    if view.rules.reports == "cell" and Counter(report.cells.values()) != Counter(report.hits):
        raise PaperfleetError(
            "unreadable",
            _(
                'In this game a report names each cell, like "{example}".',
                example="C3 hit my cruiser",
            ),
        )
    return report


def _by_ship(view: View, player: str, said: Report) -> Report:
    if said.count and not said.hits and not said.sunk:
        example = f"One hit on my {view.rules.ships[0].name}"
        raise PaperfleetError(
            "unreadable", _('Say which ship was hit, like "{example}".', example=example)
        )
    damage = view.damage(player)
    hits: dict[str, int] = {}
    sunk: list[str] = []
    for ship in view.rules.ships:
        left = ship.length - len(damage[ship.name])
        count = said.hits.get(ship.name, left if ship.name in said.sunk else 0)
        if count > left or (ship.name in said.sunk and not 0 < count == left):
            title = ship_title(ship.name)
            if not left:
                raise _impossible(view, player, _("The {ship} was already sunk.", ship=title))
            reason = ngettext(
                "The {ship} had {spelled} cell left to hit.",
                "The {ship} had {spelled} cells left to hit.",
                left,
                ship=title,
            )
            raise _impossible(view, player, reason)
        if count:
            hits[ship.name] = count
            sunk += [ship.name] if count == left else []
    return Report(sum(hits.values()), hits, tuple(sunk), said.cells)


def _counted(view: View, player: str, said: Report) -> Report:
    afloat = view.afloat[player]
    if gone := [name for name in said.sunk if all(ship.name != name for ship in afloat)]:
        # Translators: {ships} is a list of bare titles. Put it after a colon if they would need
        # articles.
        reason = ngettext(
            "The {ships} had already sunk.",
            "The {ships} had already sunk.",
            len(gone),
            ships=listing(map(ship_title, gone)),
        )
        raise _impossible(view, player, reason)
    left = [ship for ship in afloat if ship.name not in said.sunk]
    unhit = sum(ship.length for ship in view.rules.ships) - said.count
    unhit -= sum(report.count for _played, report in view.evidence(player))
    if said.count < len(said.sunk) or not len(left) <= unhit <= sum(s.length for s in left):
        raise _impossible(view, player, _("The hits and the sunk ships don't add up."))
    return Report(said.count, sunk=tuple(ship.name for ship in afloat if ship not in left))


def _impossible(view: View, player: str, reason: str) -> ImpossibleReportsError:
    return ImpossibleReportsError(player, len(view.rounds) + 1, reason)
