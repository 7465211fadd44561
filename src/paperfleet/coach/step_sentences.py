"""The explainer's sentences. Each is whole, so that it can be translated."""

from collections.abc import Sequence

from paperfleet.game.grid import Cell
from paperfleet.game.lines import Line
from paperfleet.game.titles import ship_title
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.notation.cells import write_line

_MOST_LISTED_ROUNDS = 8


def touch(ship: str, number: int, cells: Sequence[Cell], hits: int, *, again: bool) -> str:
    blanks = {"ship": ship_title(ship), "round": number, "cells": listing(cells)}
    if hits == len(cells):
        return ngettext(
            "The {ship} took {spelled} hit in round {round}, so it covers {cells}.",
            "The {ship} took {spelled} hits in round {round}, so it covers {cells}.",
            hits,
            **blanks,
        )
    if again:
        return ngettext(
            "The {ship} also took {spelled} hit in round {round}, "
            "so it must cover exactly {spelled} of {cells} as well.",
            "The {ship} also took {spelled} hits in round {round}, "
            "so it must cover exactly {spelled} of {cells} as well.",
            hits,
            **blanks,
        )
    return ngettext(
        "The {ship} took {spelled} hit in round {round}, "
        "so it covers exactly {spelled} of {cells}.",
        "The {ship} took {spelled} hits in round {round}, "
        "so it covers exactly {spelled} of {cells}.",
        hits,
        **blanks,
    )


def avoid(ship: str, rounds: Sequence[int], only_counted: bool) -> str:
    title = ship_title(ship)
    if 0 < len(rounds) <= _MOST_LISTED_ROUNDS:
        return ngettext(
            "The {ship} took no hit in round {rounds}, so it keeps off that round’s cells.",
            "The {ship} took no hit in rounds {rounds}, so it keeps off their cells.",
            len(rounds),
            ship=title,
            rounds=listing(rounds),
        )
    if only_counted:
        return _("The {ship} keeps off the cells of every round that did no damage.", ship=title)
    return _("The {ship} keeps off every cell where a shot is known to have missed it.", ship=title)


def places_left(count: int) -> str:
    return ngettext(
        "That leaves {spelled} place for it.", "That leaves {spelled} places for it.", count
    )


def placed(ship: str, line: Line) -> str:
    return _(
        "Only one place is left, so the {ship} lies at {place}.",
        ship=ship_title(ship),
        place=write_line(line),
    )


def shared(ship: str, cells: Sequence[Cell]) -> str:
    return _(
        "Wherever the {ship} lies, it covers {cells}.", ship=ship_title(ship), cells=listing(cells)
    )


def keep_off(ship: str, owner: str, cells: Sequence[Cell], touching: bool) -> str:
    blanks = {"ship": ship_title(ship), "other": ship_title(owner), "cells": listing(cells)}
    if touching:
        return _("The {other} is on {cells}, so the {ship} can’t be there.", **blanks)
    return _("The {other} is on {cells}, so the {ship} can’t be there or next to it.", **blanks)


def crowds_out(ship: str, line: Line, other: str) -> str:
    return _(
        "The {ship} can’t lie at {place}: that would leave no place for the {other}.",
        ship=ship_title(ship),
        place=write_line(line),
        other=ship_title(other),
    )


def others_would_not_fit(ship: str) -> str:
    return _(
        "Some places for the {ship} are ruled out, as the other ships could not all fit.",
        ship=ship_title(ship),
    )


def aim(ship: str, cell: Cell, through: int, places: int) -> str:
    if through == places:
        return _("So {cell} is a sure hit on the {ship}.", cell=cell, ship=ship_title(ship))
    return ngettext(
        "A shot at {cell} hits the {ship} in {some} of its {count} place.",
        "A shot at {cell} hits the {ship} in {some} of its {count} places.",
        places,
        cell=cell,
        ship=ship_title(ship),
        some=through,
    )
