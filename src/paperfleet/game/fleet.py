"""A player's fleet: checking one, and dealing one at random."""

from collections.abc import Mapping, Sequence
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.lines import Line, berths_of, line_between, pack, room_for
from paperfleet.game.rules import Rules, Ship
from paperfleet.game.titles import ship_title
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing

# Each ship's name and its cells, in the order of the rules.
Fleet = Mapping[str, Line]

_RANDOM_DRAWS = 3000


def make_fleet(rules: Rules, ships: Mapping[str, Sequence[Cell]]) -> Fleet:
    """Check a fleet. Each ship is given by its two ends, in either order, or by all its cells."""
    fleet: dict[str, Line] = {}
    for name, cells in ships.items():
        ship = rules.ship(name)
        if ship.name in fleet:
            raise _bad(_("The {ship} is placed twice. Keep one.", ship=ship_title(ship.name)))
        line = _line_for(rules, ship, cells)
        _check_clear(rules, ship.name, line, fleet)
        fleet[ship.name] = line
    if missing := [ship.name for ship in rules.ships if ship.name not in fleet]:
        raise _bad(
            # Translators: {ships} is a list of bare titles. Put it after a colon if they would need
            # articles.
            _(
                "The fleet is not complete. Place the {ships} too.",
                ships=listing(map(ship_title, missing)),
            )
        )
    return {ship.name: fleet[ship.name] for ship in rules.ships}


def _line_for(rules: Rules, ship: Ship, cells: Sequence[Cell]) -> Line:
    if not cells:
        raise _bad(
            _("The {ship} has no cells. Give its two ends, like A1-A5.", ship=ship_title(ship.name))
        )
    for cell in cells:
        try:
            rules.grid.check(cell)
        except PaperfleetError as error:
            raise PaperfleetError(
                error.code,
                _("Move the {ship}: {message}", ship=ship_title(ship.name), message=error.message),
            ) from None
    line = line_between(min(cells), max(cells))
    where = {"ship": ship_title(ship.name), "cells": f"{min(cells)}-{max(cells)}"}
    if line is None or (len(cells) > 2 and sorted(cells) != list(line)):
        if rules.diagonals:
            raise _bad(
                _(
                    "The {ship} at {cells} is not in a straight line. "
                    "Lay it across, down or diagonally.",
                    **where,
                )
            )
        raise _bad(
            _("The {ship} at {cells} is not in a straight line. Lay it across or down.", **where)
        )
    if not rules.diagonals and line[0].row != line[-1].row and line[0].col != line[-1].col:
        raise _bad(
            _("The {ship} at {cells} is diagonal. In this game ships lie across or down.", **where)
        )
    if len(line) != ship.length:
        raise _bad(
            ngettext(
                "The {ship} at {cells} covers {spelled} cell, but it is {length} long.",
                "The {ship} at {cells} covers {spelled} cells, but it is {length} long.",
                len(line),
                length=ship.length,
                **where,
            )
        )
    return line


def _check_clear(rules: Rules, name: str, line: Line, others: Fleet) -> None:
    room = room_for(line, rules.touching)
    for other, other_line in others.items():
        if shared := [cell for cell in line if cell in other_line]:
            raise _bad(
                _(
                    "The {ship} and the {other} both cover {cell}. Move one of them.",
                    ship=ship_title(other),
                    other=ship_title(name),
                    cell=shared[0],
                )
            )
        if not room.isdisjoint(other_line):
            raise _bad(
                _(
                    "The {ship} and the {other} touch. Leave a gap between them.",
                    ship=ship_title(other),
                    other=ship_title(name),
                )
            )


def _bad(message: str) -> PaperfleetError:
    return PaperfleetError("bad_placement", message)


def random_fleet(rules: Rules, rng: Random) -> Fleet:
    """Deal a fleet, every layout equally likely unless the grid is too crowded to draw one."""
    lines = _draw(rules, rng)
    if lines is None:
        lengths = [ship.length for ship in rules.ships]
        lines = pack(rules.grid, lengths, rules.diagonals, rules.touching, rng)
    return {
        ship.name: line for ship, line in zip(rules.ships, lines or rules.one_layout(), strict=True)
    }


def _draw(rules: Rules, rng: Random) -> list[Line] | None:
    grid, diagonals, touching = rules.grid, rules.diagonals, rules.touching
    choices = [berths_of(grid, ship.length, diagonals, touching) for ship in rules.ships]
    for _attempt in range(_RANDOM_DRAWS):
        lines: list[Line] = []
        taken = 0
        for berths in choices:
            line, cells, room = rng.choice(berths)
            if taken & cells:
                break  # redrawing only this ship would favour some layouts
            lines.append(line)
            taken |= room
        else:
            return lines
    return None
