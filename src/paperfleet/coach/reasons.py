"""Why the strongest salvo is strong, in whole sentences. Only an exact count may say "must"."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from paperfleet.bots.tactics.beliefs import by_cell
from paperfleet.bots.tactics.salvo import SalvoValuation
from paperfleet.coach.chances import Chances
from paperfleet.coach.explainer import Step
from paperfleet.coach.places import places_in, steps_to
from paperfleet.game.grid import Cell
from paperfleet.game.lines import Line
from paperfleet.game.rules import Ship
from paperfleet.game.titles import ship_title
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.text import percent

_NOTICEABLE = 0.02  # in hits
_WORTH_A_MENTION = 0.5  # a chance of ending the game


class Reason(NamedTuple):
    text: str
    steps: list[Step]  # if a damaged ship is the reason
    player: str | None = None  # the opponent whom it speaks of


def reason_for(chances: Chances) -> Reason:
    """What the salvo is after, and then why it is not just the likeliest cells."""
    salvo = chances.valuation.salvo
    if not chances.expected(salvo):
        return Reason(_nothing_to_hit(chances, salvo[0]), [])
    first = reason_for_shot(chances, (chances.sure_hits(salvo) or salvo)[0])
    sentences = [
        _ending(chances),
        first.text,
        _sure_hits_left(chances, salvo) or _departure(chances),
        _own_hits(chances, salvo),
        _held_back(chances, salvo),
    ]
    return first._replace(text=" ".join(filter(None, sentences)))


def _nothing_to_hit(chances: Chances, cell: Cell) -> str:
    own = chances.seat.own_cells
    if len(own) == 1 and cell not in own and chances.expected(own):
        return _(
            "Only {own} is worth a shot, and that is your own last cell. "
            "A shot at {cell} passes the turn without harm.",
            own=own[0],
            cell=cell,
        )
    return _("No cell is likelier to hit than any other.")


def _ending(chances: Chances) -> str | None:
    valuation = chances.valuation
    chance = valuation.worth(valuation.salvo).finish
    if valuation.purpose != "finish" and chance < _WORTH_A_MENTION:
        return None
    if not chances.expected(set(chances.seat.view.uncalled()) - set(valuation.salvo)):
        return _("This salvo is sure to win the game.")
    return _(
        "The chance that this salvo wins the game is {chance}.", chance=percent(chance, exact=False)
    )


def reason_for_shot(chances: Chances, cell: Cell) -> Reason:
    view = chances.seat.view
    at = view.rules.grid.index(cell)
    player = max(chances.targets, key=lambda name: chances.targets[name].cells[at])
    analysis = chances.targets[player]
    index = int(analysis.ship_cells[:, at].argmax())
    ship, share = view.rules.ships[index], analysis.ship_cells[index, at]
    damage = view.damage(player)[ship.name]
    if not (chances.exact and (share == 1 or (damage and share > analysis.cells[at] / 2))):
        is_named = len(chances.targets) == 1 or (analysis.exact and analysis.cells[at] == 1)
        return Reason(_by_odds(chances, player, cell), [], player if is_named else None)
    places = places_in(analysis, index)
    text = _by_one_ship(player, ship, damage, places, cell)
    if view.rules.shots is None and ship.shots > 1:
        cost = ngettext(
            "Sinking it costs {player} {spelled} shot a turn.",
            "Sinking it costs {player} {spelled} shots a turn.",
            ship.shots,
            player=player,
        )
        text = f"{text} {cost}"
    return Reason(text, steps_to(view, player, ship.name, places, cell) if damage else [], player)


def _by_odds(chances: Chances, player: str, cell: Cell) -> str:
    analysis = chances.targets[player]
    share = analysis.cells[chances.seat.view.rules.grid.index(cell)]
    if analysis.exact and share == 1:
        return _(
            "Every layout that fits {player}’s reports has a ship on {cell}.",
            player=player,
            cell=cell,
        )
    if len(chances.targets) == 1:
        return _(
            "Of the layouts that fit {player}’s reports, {share} have a ship on {cell}.",
            player=player,
            share=percent(share, analysis.exact),
            cell=cell,
        )
    chance = percent(chances.of_any_hit(cell), chances.exact)
    return _("The chance that {cell} hits an opponent is {chance}.", cell=cell, chance=chance)


def _by_one_ship(
    player: str, ship: Ship, damage: list[int], places: Sequence[Line], cell: Cell
) -> str:
    blanks = {"player": player, "ship": ship_title(ship.name), "cell": cell}
    left, through = len(places), sum(cell in line for line in places)
    if through < left:
        return _by_damage(damage, **blanks, some=through, places=left)
    if left > 1:
        return _("{player}’s {ship} must cover {cell}: every place left for it does.", **blanks)
    (line,) = places
    place = f"{line[0]}–{line[-1]}" if len(line) > 1 else line[0]
    return _(
        "{player}’s {ship} must cover {cell}: the only place left for it is {place}.",
        **blanks,
        place=place,
    )


def _by_damage(rounds: list[int], **blanks: object) -> str:
    counts = Counter(rounds)
    if len(counts) < len(rounds):
        # Translators: {times_in_rounds} is like "twice in round 1 and once in round 4".
        return _(
            "{player}’s {ship} was hit {times_in_rounds}, "
            "and {cell} is on {some} of the {places} places left for it.",
            times_in_rounds=listing(_times(hits, number) for number, hits in counts.items()),
            **blanks,
        )
    return ngettext(
        "{player}’s {ship} was hit in round {rounds}, "
        "and {cell} is on {some} of the {places} places left for it.",
        "{player}’s {ship} was hit in rounds {rounds}, "
        "and {cell} is on {some} of the {places} places left for it.",
        len(rounds),
        rounds=listing(rounds),
        **blanks,
    )


def _times(hits: int, number: int) -> str:
    if hits == 2:
        return _("twice in round {round}", round=number)
    return ngettext("once in round {round}", "{spelled} times in round {round}", hits, round=number)


def _sure_hits_left(chances: Chances, salvo: list[Cell]) -> str | None:
    """Why sure hits on a weaker opponent wait, while the salvo goes after the strongest."""
    seat, view = chances.seat, chances.seat.view
    if len(chances.targets) < 2 or not chances.exact:
        return None
    fleet_cells = sum(ship.length for ship in view.rules.ships)
    unhit = {
        player: fleet_cells - sum(report.count for _round, report in view.evidence(player))
        for player in chances.targets
    }
    *others, rival = sorted(unhit, key=unhit.__getitem__)
    for player in others:
        odds = chances.targets[player].cells
        sure = [cell for cell in seat.safe_cells if odds[view.rules.grid.index(cell)] == 1]
        if unhit[player] == unhit[rival] or set(sure) <= set(salvo):
            continue
        if len(sure) == unhit[player] <= seat.allowance:
            return _(
                "Firing at {cells} would put {player} out, but that can wait: "
                "{rival} has more left to hit, and is the one to beat.",
                cells=listing(sure),
                player=player,
                rival=rival,
            )
        if chances.sure_hits(salvo) != salvo:
            return _(
                "A sure hit on {player} at {cell} can wait: "
                "{rival} has more left to hit, and is the one to beat.",
                cell=next(cell for cell in sure if cell not in salvo),
                player=player,
                rival=rival,
            )
    return None


def _departure(chances: Chances) -> str | None:
    """The part of the salvo's worth in which it most beats the likeliest cells."""
    valuation, salvo = chances.valuation, chances.valuation.salvo
    if valuation.purpose == "hunt":
        return _("This shot tells most about the short ships, which are the hardest to find.")
    if valuation.purpose == "pin_down":
        return _("This shot should settle where the damaged ship lies with the fewest misses.")
    if valuation.purpose == "finish":
        return _passed_over(chances, set(salvo))
    likeliest = chances.likeliest(chances.seat.safe_cells)[: len(salvo)]
    given_up = chances.expected(likeliest) - chances.expected(salvo)
    if given_up < _NOTICEABLE * len(chances.targets):
        return None
    ours, theirs = valuation.worth(salvo), valuation.worth(likeliest)
    skipped = next(cell for cell in likeliest if cell not in salvo)
    hits, sinking = ours.hits - theirs.hits, ours.sinking - theirs.sinking
    if theirs.giveaway - ours.giveaway >= max(hits, sinking):
        return _(
            "The salvo skips likelier cells, such as {cell}, to keep your own fleet hidden: "
            "a shot there would show more of where it isn’t.",
            cell=skipped,
        )
    if hits <= 0:
        return _(
            "The salvo skips likelier cells, such as {cell}, to sink a ship sooner.", cell=skipped
        )
    if passed_over := _passed_over(chances, set(salvo) - set(likeliest)):
        return passed_over
    if len(chances.targets) > 1:
        return _("The salvo aims most at whoever has most left to hit.")
    (player,) = chances.targets
    return _("{player} may be keeping to the edges, so the salvo leans that way.", player=player)


def _passed_over(chances: Chances, cells: set[Cell]) -> str | None:
    """The cell that an opponent's own shots make likeliest, beyond what the reports say."""
    view, valuation = chances.seat.view, chances.valuation
    assert isinstance(valuation, SalvoValuation)
    rises = {
        player: by_cell(analysis.table, valuation.inferred[player]) - analysis.cells
        for player, analysis in chances.targets.items()
    }
    rise, player, cell = max(
        (rises[player][view.rules.grid.index(cell)], player, cell)
        for player in rises
        for cell in cells
    )
    if rise < _NOTICEABLE:
        return None
    return _(
        "{player} has passed over {cell} for worse cells, and so may have a ship there.",
        player=player,
        cell=cell,
    )


def _own_hits(chances: Chances, salvo: list[Cell]) -> str | None:
    seat = chances.seat
    if not (own := [cell for cell in salvo if cell in seat.own_cells]):
        return None
    if not chances.expected(seat.safe_cells):
        return _(
            "You hit your own fleet at {cells}, but no other cell is worth a shot.",
            cells=listing(own),
        )
    return _("You hit your own fleet at {cells}, but it is worth the price.", cells=listing(own))


def _held_back(chances: Chances, salvo: list[Cell]) -> str | None:
    seat = chances.seat
    if len(salvo) == seat.allowance or _ending(chances):
        return None
    if chances.expected(set(seat.safe_cells) - set(salvo)):
        return _("More shots would give away more of your own fleet than they are likely to gain.")
    if not chances.exact:
        return None
    if chances.expected(set(seat.own_cells) - set(salvo)):
        return _("No cell outside this salvo could hit without hitting you too.")
    return _("No cell outside this salvo could hit.")
