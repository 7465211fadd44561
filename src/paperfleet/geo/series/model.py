"""The data of a series, secrets included: its caches, mysteries and cards."""

import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet
from paperfleet.game.grid import CELL_PATTERN, Cell, Grid
from paperfleet.game.rules import CLASSIC, Rules, Ship
from paperfleet.game.titles import ship_title
from paperfleet.geo.cache import Cache
from paperfleet.geo.editions import edition_of
from paperfleet.geo.position import Position
from paperfleet.geo.series.details import Details
from paperfleet.geo.titles import mystery_name, target_title
from paperfleet.i18n import _, call_in_language
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.i18n.formats import labelled, listing
from paperfleet.text import excerpt, fold
from paperfleet.wording.recognising import as_typed, in_every_language

FINAL = "final"
MAX_TITLE = 40  # with " - Final" it must fit a listing's name of 50
LEAST_APART = 161  # metres between physical caches
GPS_MARGIN = 10  # metres more, for the error of two receivers
FARTHEST_POSTED = 3200  # metres from a mystery to its posted position

Split = Literal["digits", "sums"]
Stage = Literal["planned", "hidden", "submitted", "published"]
STAGES: tuple[Stage, ...] = get_args(Stage)
EventKind = Literal["moved", "retired", "restored", "mystery moved", "new cards", "posted"]


@dataclass(frozen=True, slots=True)
class Card:
    """Part of a ship's position, in the cache at `cell`.

    With no cell it is part of the final's position, and lies in that ship's mystery.
    """

    ship: str
    cell: Cell | None
    text: str

    @property
    def target(self) -> str:
        return self.ship if self.cell else FINAL

    @property
    def place(self) -> str:
        return str(self.cell) if self.cell else the_mystery(self.ship)

    @property
    def log_line(self) -> str:
        if self.cell:
            return f"{self.cell}: {self.ship}, {self.text}"
        return f"Sank {self.ship}: {self.text}"

    def as_json(self) -> dict[str, str]:
        return {"cache": str(self.cell or "mystery"), "ship": self.ship, "text": self.text}


@dataclass(frozen=True, slots=True)
class Mystery:
    secret: Position
    posted: Position
    code: str = ""  # its listing's, once it has one
    details: Details = field(default_factory=Details)


class Event(NamedTuple):
    """A change that hunters are told of."""

    date: str  # like 2031-05-17
    kind: EventKind
    place: Cell | str
    edition: int = 1


class Links(NamedTuple):
    """Where a series is online. Only the owner's own copies hold these."""

    private: str
    public: str  # empty if hunters can't reach that server


@dataclass(frozen=True, slots=True)
class Series:
    title: str
    owner: str
    rules: Rules
    split: Split
    caches: Mapping[Cell, Cache]  # in the grid's order, under the owner's own names
    fleet: Fleet
    mysteries: Mapping[str, Mystery]  # each ship's, then the final if there is one
    cards: tuple[Card, ...]
    mark: str  # in the codes of its caches until they are listed; it never changes
    retired: frozenset[Cell] = frozenset()
    stages: Mapping[Cell | str, Stage] = field(default_factory=dict)  # those past "planned"
    events: tuple[Event, ...] = ()  # oldest first
    revisions: tuple[str, ...] = ()  # one for each change, to tell an outdated copy
    links: Links | None = None
    spots: Mapping[Cell | str, int] = field(default_factory=dict)  # the draft's container numbers
    language: str = ENGLISH  # of all its files, whoever makes them and whenever

    @property
    def editions(self) -> dict[str, int]:
        """The latest edition of each set of cards that has changed."""
        latest = {
            target: max(edition_of(card.text) for card in self.cards_for(target))
            for target in self.mysteries
        }
        return {target: edition for target, edition in latest.items() if edition > 1}

    @property
    def in_play(self) -> list[Cell | str]:
        return [*(cell for cell in self.caches if cell not in self.retired), *self.mysteries]

    def stage_of(self, place: Cell | str) -> Stage:
        return self.stages.get(place, "planned")

    def position_of(self, place: Cell | str) -> Position:
        return (
            self.caches[place].position if isinstance(place, Cell) else self.mysteries[place].secret
        )

    def label_of(self, place: Cell | str) -> str:
        """How the owner knows its container: by its number in the draft, and by its own name."""
        own = self.caches[place].label if isinstance(place, Cell) else ""
        if not (spot := self.spots.get(place)):
            return own
        title = spot_title(spot, mystery=isinstance(place, str))
        return title if own in ("", spot_name(spot)) else labelled(title, own)

    def mystery_name(self, target: str) -> str:
        return call_in_language(self.language, mystery_name, self.title, target)

    def details_of(self, place: Cell | str) -> Details:
        if isinstance(place, Cell):
            return Details.of(self.caches[place])
        return self.mysteries[place].details

    @property
    def has_final(self) -> bool:
        return FINAL in self.mysteries

    @property
    def usual_paper(self) -> Literal["letter", "a4"]:
        """Letter in North and Central America, and A4 elsewhere."""
        lat, lon = self.caches[Cell(0, 0)].position
        return "letter" if lat > 7 and -170 < lon < -52 else "a4"

    def cards_for(self, target: str) -> list[Card]:
        return [card for card in self.cards if card.target == target]

    def card_in(self, place: Cell | str) -> Card | None:
        """The card in a cell's cache, or in a ship's mystery."""
        return next((card for card in self.cards if (card.cell or card.ship) == place), None)

    def place(self, name: str) -> Cell | str:
        """The cell or the mystery that a name means."""
        if name not in self.mysteries and re.fullmatch(CELL_PATTERN, fold(name)):
            return self.rules.grid.check(Cell.parse(name))
        return self.target(name)

    def card_places(self, names: Iterable[str]) -> list[Cell | str]:
        """The caches that these names mean, each of which must hold a card."""
        places = list(dict.fromkeys(map(self.place, names)))
        for place in places:
            if isinstance(place, str) and not self.card_in(place):
                raise PaperfleetError(
                    "bad_series", _("There is no card in {mystery}.", mystery=the_mystery(place))
                )
        return places

    def target(self, name: str) -> str:
        """The ship, or the final, that a name means."""
        if target := target_named(name, list(self.mysteries)):
            return target
        raise PaperfleetError(
            "bad_series",
            _(
                "There is no mystery called {name}. Choose {mysteries}.",
                name=excerpt(name),
                mysteries=listing(map(target_title, self.mysteries), "or"),
            ),
        )


def first_mark(title: str, first_cache: Position) -> str:
    """Unlike that of other series on a hunter's device. Files of version 1 rely on this formula."""
    return f"{zlib.crc32(f'{title} {first_cache}'.encode()) % 4096:03X}"


def rules_for(grid: Grid | None = None, ships: tuple[Ship, ...] | None = None) -> Rules:
    """The classic game, perhaps on another grid or with another fleet."""
    if any(fold(ship.name) in (FINAL, "miss", "hit", "missing") for ship in ships or ()):
        # Translators: Keep the four words: they are the English ones that a log uses.
        raise PaperfleetError("bad_rules", _("A ship can't be called final, hit, miss or missing."))
    return replace(CLASSIC, grid=grid or CLASSIC.grid, ships=ships or CLASSIC.ships)


def target_named(name: str, targets: list[str]) -> str | None:
    """The target in "Patrol_Boat", "sub", "You Sank My Destroyer" or "Battleship Final"."""
    words = _words(name)
    spellings = {
        _words(title): target
        for target in targets
        for title in as_typed(in_every_language(target_title, target))
    }
    spellings |= {_words(target): target for target in targets}
    spellings |= {spelling.replace(" ", ""): target for spelling, target in spellings.items()}
    for nickname, full in ("carrier", "aircraft carrier"), ("sub", "submarine"), ("finale", FINAL):
        if full in spellings:
            spellings.setdefault(nickname, spellings[full])
    found = [spelling for spelling in spellings if f" {spelling} " in f" {words} "]
    named = {spellings[one] for one in found if not any(one in o and one != o for o in found)}
    if len(named) > 1:
        named = {target for target in named if fold(target) != "battleship"}  # the series' name
    return named.pop() if len(named) == 1 else None


def _words(text: str) -> str:
    return " ".join("".join(char if char.isalnum() else " " for char in fold(text)).split())


def the_mystery(target: str) -> str:
    """Its name within a sentence."""
    if target != FINAL:
        return _("the {target}'s mystery", target=ship_title(target))
    # Translators: This and "the {target}'s mystery" fill {mystery}, {cache} and {place}, as subject
    # or after any preposition, and serve as headings. Word both with no article, and list them in
    # "aircraft carrier=n, …". A sentence can then say [mystery|m:im |n:im |in ]{mystery}, where
    # the last option is for a cell.
    return _("the final")


def spot_name(number: int) -> str:
    """A cache's stored name, until it is listed under another."""
    return f"Spot {number}"


def spot_title(number: int, mystery: bool) -> str:
    return _("Mystery {number}", number=number) if mystery else _("Spot {number}", number=number)


def place_title(place: Cell | str) -> str:
    return str(place) if isinstance(place, Cell) else target_title(place)
