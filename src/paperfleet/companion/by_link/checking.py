"""The end of a game by link: both fleets against their seals, and against every report."""

from dataclasses import dataclass, replace

from paperfleet.companion.by_link.game import LinkGame
from paperfleet.companion.by_link.messages import Ending
from paperfleet.game.engine import Game
from paperfleet.game.reports import true_report
from paperfleet.game.view import View
from paperfleet.i18n import _
from paperfleet.notation.seals import seal_of
from paperfleet.notation.verdicts import describe_cleared


@dataclass(frozen=True)
class Result:
    view: View  # with the true winners
    cheats: list[str]
    verdicts: list[str]


def check_fleets(side: LinkGame) -> Result | None:
    """Nothing until both seals are open. Whoever cheated loses."""
    endings, view = side.endings, side.game.view(side.me)
    if len(endings) < len(view.players):
        return None
    faults = {name: _fault(view, name, endings[name], side.seals[name]) for name in view.players}
    verdicts = [fault or describe_cleared(name) for name, fault in faults.items()]
    if cheats := [name for name, fault in faults.items() if fault]:
        honest = tuple(name for name in view.players if name not in cheats)
        return Result(replace(view, winners=honest), cheats, verdicts)
    game = Game.start(view.rules, view.players, {name: it.fleet for name, it in endings.items()})
    for move in view.moves:
        if not game.public.finished:
            game = game.apply(move)
    if len(game.public.moves) < len(view.moves):
        verdicts.append(
            _(
                "After round {round} your last ships lay on the very same cells. "
                "That is a tie, and what came later doesn't count.",
                round=len(game.public.rounds),
            )
        )
    return Result(game.view(side.me), [], verdicts)


def _fault(view: View, player: str, ending: Ending, seal: str) -> str | None:
    if seal_of(ending.fleet, ending.key) != seal:
        return _("{player}'s fleet is not the one that they sealed at the start.", player=player)
    unhit = {cell: ship for ship, line in ending.fleet.items() for cell in line}
    for played, said in view.evidence(player):
        if said != true_report(view.rules, unhit, played.shots):
            return _(
                "{player}'s report in round {round} was false.", player=player, round=played.number
            )
        for cell in played.shots:
            unhit.pop(cell, None)
    return None
