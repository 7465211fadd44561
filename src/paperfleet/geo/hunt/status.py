"""A hunt's status: each ship's hits and position, the final, and entries that disagree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.titles import ship_title
from paperfleet.geo.editions import edition_of
from paperfleet.geo.hunt.assembly import Assembly, assemble
from paperfleet.geo.hunt.cards import read_card
from paperfleet.geo.hunt.entries import Entry, Hunt
from paperfleet.geo.position import Position
from paperfleet.geo.titles import target_title
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import listing
from paperfleet.text import fold

Stage = Literal["hidden", "hit", "located", "sunk"]

# A result outranks a find with none, and any find outranks a cache given up as missing.
_RANKS = {"missing": 0, "found": 1, "miss": 2, "hit": 2}


@dataclass(frozen=True, slots=True)
class Problem:
    """Entries that can't all be right, or a card that can't be read."""

    code: str
    message: str
    entries: tuple[Entry, ...]
    bare: str | None = None  # the card of its first entry, if the rest of that is only a remark

    def as_error(self) -> PaperfleetError:
        lines = sorted({entry.line for entry in self.entries if entry.line})
        others = [_("See lines {lines}.", lines=listing(lines))] if len(lines) > 1 else []
        return PaperfleetError(
            self.code, " ".join([self.message, *others]), lines[-1] if lines else None
        )


@dataclass(frozen=True, slots=True)
class Target:
    """A ship's mystery cache, or the final."""

    name: str
    needs: int  # cards in all
    sources: tuple[Entry, ...]  # the hits on a ship, or for the final the ships sunk
    assembly: Assembly
    found: bool
    former: Position | None = None  # where it was found, if it has moved since
    cards: tuple[Entry, ...] = ()  # those that were put together, formulas included

    @property
    def title(self) -> str:
        return target_title(self.name)

    @property
    def position(self) -> Position | None:
        return self.assembly.position

    @property
    def stage(self) -> Stage:
        if self.found:
            return "sunk"
        return "located" if self.position else "hit" if self.sources else "hidden"


@dataclass(frozen=True, slots=True)
class Status:
    hunt: Hunt
    cells: Mapping[Cell, Entry]  # what is settled about each cell
    disputed: frozenset[Cell]
    ships: Mapping[str, Target]
    final: Target
    problems: tuple[Problem, ...]

    @property
    def won(self) -> bool:
        if self.hunt.has_final:
            return self.final.found
        return all(ship.found for ship in self.ships.values())

    def needs_a_visit(self, target: Target) -> bool:
        """A sunk ship's mystery too, while the final may need its card read again."""
        if self.won or not target.found:
            return not self.won
        final = self.final
        if final.position or not self.hunt.has_final:
            return False
        card = next((entry.card for entry in final.sources if entry.ship == target.name), "")
        in_doubt = any(
            e.kind == "sank" and e.ship == target.name for p in self.problems for e in p.entries
        )
        return not card or in_doubt or self._may_be_old(final, card)

    @property
    def to_read_again(self) -> list[Cell]:
        """The hits whose cards a move may have changed. Which of them it did is never told."""
        return sorted(
            hit.cell
            for ship in self.ships.values()
            for hit in ship.sources
            if hit.cell and self.needs_a_visit(ship) and self._may_be_old(ship, hit.card)
        )

    def _may_be_old(self, target: Target, card: str) -> bool:
        held = (edition_of(entry.card) for entry in target.sources)
        newest = max(self.hunt.editions.get(target.name, 1), *held, 1)
        return bool(target.assembly.wanted) and edition_of(card) < newest


def assess(hunt: Hunt) -> Status:
    by_cell: dict[Cell, list[Entry]] = defaultdict(list)
    for entry in hunt.entries:
        if entry.cell:
            by_cell[entry.cell].append(entry)
    problems = [problem for entries in by_cell.values() if (problem := _dispute(entries))]
    disputed = frozenset(entry.cell for p in problems for entry in p.entries if entry.cell)
    cells = {cell: _fullest(entries) for cell, entries in by_cell.items() if cell not in disputed}
    entries = [entry for entry in hunt.entries if entry.cell not in disputed]

    def target(name: str, needs: int, about: Sequence[Entry], found: bool) -> Target:
        cards = _distinct_cards(about)
        assembly = assemble([entry.card for entry in cards], hunt.editions.get(name, 1))
        if conflicts := list(_conflicting_copies(name, cards)):
            assembly = Assembly()
        if not (found and assembly.choices):  # to find it settles which of them it was
            problems.extend(conflicts or _card_problems(name, assembly, cards))
        sources = _one_each(entry for entry in (*about, *cards) if entry.kind != "clue")
        former = assemble([e.card for e in cards]).position if found and assembly.wanted else None
        return Target(name, needs, sources, assembly, found, former, tuple(cards))

    sunk = {entry.ship for entry in entries if entry.kind == "sank"}
    ships = {
        ship.name: target(
            ship.name,
            ship.length,
            [entry for entry in entries if entry.ship == ship.name and entry.kind != "sank"],
            ship.name in sunk,
        )
        for ship in hunt.rules.ships
    }
    about_final = [e for e in entries if e.kind == "sank" or (e.kind == "clue" and not e.ship)]
    won = any(entry.kind == "won" for entry in entries)
    final = target("final", len(ships), about_final if hunt.has_final else [], won)
    return Status(hunt, cells, disputed, ships, final, tuple(problems))


def _dispute(entries: Sequence[Entry]) -> Problem | None:
    results = {entry.ship or entry.kind: entry for entry in entries if _RANKS[entry.kind] == 2}
    if "hit" in results and any(entry.ship for entry in entries):
        del results["hit"]
    if len(results) < 2:
        return None
    # Translators: An item of {results}, in "{cell} is down {results}."
    bare = {"miss": _("as a miss"), "hit": _("as a hit")}
    said = [
        # Translators: An item of {results}, in "{cell} is down {results}."
        _("as the {ship}", ship=ship_title(entry.ship)) if entry.ship else bare[entry.kind]
        for entry in results.values()
    ]
    # Translators: "Down" is "written down". {results} is like "as a miss and as the sub".
    message = _(
        "{cell} is down {results}. Keep the right one.", cell=entries[0].cell, results=listing(said)
    )
    return Problem("contradiction", message, tuple(results.values()))


def _fullest(entries: Sequence[Entry]) -> Entry:
    return max(entries, key=lambda entry: (_RANKS[entry.kind], bool(entry.ship), bool(entry.card)))


def _one_each(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    places: dict[str, Entry] = {}
    for entry in entries:
        if entry.card or entry.place not in places:
            places[entry.place] = entry
    return tuple(places.values())


def _distinct_cards(entries: Sequence[Entry]) -> list[Entry]:
    """Each cache's card once, in its newest edition, however it is spaced or capitalised."""
    by_place: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.card:
            by_place[entry.place].append(entry)
    kept = {id(entry) for copies in by_place.values() for entry in _distinct(copies)}
    return [entry for entry in entries if id(entry) in kept]


def _distinct(copies: Sequence[Entry]) -> Sequence[Entry]:
    if len(copies) == 1 or copies[0].kind == "clue":
        return copies
    newest = max(edition_of(entry.card) for entry in copies)
    readable: dict[object, Entry] = {}
    unreadable: dict[str, Entry] = {}
    for entry in (entry for entry in copies if edition_of(entry.card) == newest):
        try:
            card = read_card(entry.card.upper())
        except PaperfleetError:
            unreadable.setdefault(_squeezed(entry.card), entry)
        else:
            meaning = (card.pattern, frozenset(card.letters), card.share, card.edition)
            readable.setdefault(meaning, entry)
    for entry in readable.values():
        unreadable.pop(_squeezed(entry.card), None)
    return [*readable.values(), *unreadable.values()]


def _squeezed(card: str) -> str:
    return fold(card).replace(" ", "")


def _conflicting_copies(name: str, cards: Sequence[Entry]) -> Iterator[Problem]:
    """Two readings of one card would fill each other's blanks, and hide a slip in either."""
    seen: dict[str, Entry] = {}
    for entry in cards:
        first = seen.setdefault(entry.place, entry)
        if entry.kind != "clue" and entry is not first:
            message = _(
                "The {target}'s card from {place} is down in two ways. Keep the right one.",
                target=target_title(name),
                place=entry.label,
            )
            yield Problem("contradiction", message, (first, entry))


def _card_problems(name: str, assembly: Assembly, cards: Sequence[Entry]) -> Iterator[Problem]:
    for fault in assembly.faults:
        entries = tuple(cards[index] for index in fault.cards)
        labels = list(dict.fromkeys(entry.label for entry in entries))
        check = ngettext(
            "Check the {target}'s card from {places}.",
            "Check the {target}'s cards from {places}.",
            len(entries),
            target=target_title(name),
            places=listing(labels),
        )
        if all(entry.kind == "clue" for entry in entries):
            check = _("Check the {target}'s formula.", target=target_title(name))
        yield Problem(fault.code, f"{check} {fault.message}", entries, fault.bare)
