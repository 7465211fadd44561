"""A player's fleet: checking one, and dealing one at random."""

from collections.abc import Mapping, Sequence
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.lines import Line, berths_of, line_between, pack, room_for
from paperfleet.game.rules import Rules, Ship
from paperfleet.text import count_of, listing

# Each ship's name and its cells, in the order of the rules.
Fleet = Mapping[str, Line]

_RANDOM_DRAWS = 3000


def make_fleet(rules: Rules, ships: Mapping[str, Sequence[Cell]]) -> Fleet:
    """Check a fleet. Each ship is given by its two ends, in either order, or by all its cells."""
    fleet: dict[str, Line] = {}
    for name, cells in ships.items():
        ship = rules.ship(name)
        if ship.name in fleet:
            raise _bad(f"The {ship.name} is placed twice. Keep one.")
        line = _line_for(rules, ship, cells)
        _check_clear(rules, ship.name, line, fleet)
        fleet[ship.name] = line
    if missing := [ship.name for ship in rules.ships if ship.name not in fleet]:
        raise _bad(f"The fleet is not complete. Place the {listing(missing)} too.")
    return {ship.name: fleet[ship.name] for ship in rules.ships}


def _line_for(rules: Rules, ship: Ship, cells: Sequence[Cell]) -> Line:
    if not cells:
        raise _bad(f"The {ship.name} has no cells. Give its two ends, like A1-A5.")
    for cell in cells:
        try:
            rules.grid.check(cell)
        except PaperfleetError as error:
            raise PaperfleetError(error.code, f"Move the {ship.name}: {error.message}") from None
    line = line_between(min(cells), max(cells))
    where = f"The {ship.name} at {min(cells)}-{max(cells)}"
    ways = "across, down or diagonally" if rules.diagonals else "across or down"
    if line is None or (len(cells) > 2 and sorted(cells) != list(line)):
        raise _bad(f"{where} is not in a straight line. Lay it {ways}.")
    if not rules.diagonals and line[0].row != line[-1].row and line[0].col != line[-1].col:
        raise _bad(f"{where} is diagonal. In this game ships lie {ways}.")
    if len(line) != ship.length:
        raise _bad(f"{where} covers {count_of(len(line), 'cell')}, but it is {ship.length} long.")
    return line


def _check_clear(rules: Rules, name: str, line: Line, others: Fleet) -> None:
    room = room_for(line, rules.touching)
    for other, other_line in others.items():
        if shared := [cell for cell in line if cell in other_line]:
            raise _bad(f"The {other} and the {name} both cover {shared[0]}. Move one of them.")
        if not room.isdisjoint(other_line):
            raise _bad(f"The {other} and the {name} touch. Leave a gap between them.")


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
    for _ in range(_RANDOM_DRAWS):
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
