"""A fleet in folded text. A ship may go by its title in any language."""

import re
from typing import NamedTuple

from paperfleet.game.fleet import Fleet
from paperfleet.game.rules import CLASSIC, PAPER, Rules
from paperfleet.game.titles import ship_title
from paperfleet.mail.replies.cells import CELL
from paperfleet.mail.replies.orders import Context
from paperfleet.mail.replies.vocabulary import any_of, spellings, vocabulary
from paperfleet.notation.cells import read_fleet, ship_pattern
from paperfleet.text import fold
from paperfleet.wording.recognising import in_every_language

_SURELY_A_FLEET = 3  # ships, where it is not known that a fleet is due


class Written(NamedTuple):
    """A fleet as it was written, not yet checked."""

    rules: Rules
    ships: list[tuple[str, str]]  # each with its cells
    alone: bool  # there is nothing else in the text

    def read(self) -> Fleet:
        return read_fleet(self.rules, ", ".join(f"{ship} {cells}" for ship, cells in self.ships))


def find_fleet(text: str, context: Context) -> Written | None:
    games = [context.rules] if context.rules else [PAPER, CLASSIC]
    found = max((_named(text, rules) for rules in games), key=lambda each: len(each.ships))
    if len(found.ships) >= (1 if context.placing else _SURELY_A_FLEET):
        return found
    return _unnamed(text, found.rules) if context.placing else None


def _named(text: str, rules: Rules) -> Written:
    titles = {
        spelling: ship.name
        for ship in rules.ships
        for title in in_every_language(ship_title, ship.name)
        for spelling in spellings(title)
    } | {fold(ship.name): ship.name for ship in rules.ships}  # a house rule may have a "Kreuzer"
    known = vocabulary()
    filler = rf"(?:[ ,;.:=>→•*-]|(?:{known.conjunction}|{known.preposition})(?! ?[0-9]))"
    placing = re.compile(
        rf"({any_of(titles)}|\b{ship_pattern(rules)}\b)(?: ?\([0-9]{{1,2}}\))?{filler}{{1,12}}"
        rf"({CELL}(?:{filler}{{1,8}}{CELL}){{0,25}})"
    )
    ships = [
        (titles.get(ship, ship), " ".join(re.findall(CELL, cells)))
        for ship, cells in placing.findall(text)
    ]
    return Written(rules, ships, bool(re.fullmatch(rf"(?:{filler}|\n)*+", placing.sub("", text))))


def _unnamed(text: str, rules: Rules) -> Written | None:
    """ "A1-A5, C4-F7, J1-J3, K9-L10": each pair of ends, in the order of the fleet."""
    pairs = re.findall(rf"\b({CELL}) ?- ?({CELL})", text)
    if len(pairs) != len(rules.ships):
        return None
    ships = [(ship.name, "-".join(ends)) for ship, ends in zip(rules.ships, pairs, strict=True)]
    return Written(rules, ships, not re.sub(rf"{CELL}|[\s,;-]", "", text))
