"""Rule sets, as validated data."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Grid
from paperfleet.game.lines import Line, pack
from paperfleet.game.titles import ship_title
from paperfleet.i18n import _
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold

MAX_PLAYERS = 12
MAX_SHIPS = 16
MAX_SHOTS = 20
MAX_SHIP_NAME = 24

# What a report tells: the ships hit, only the number of hits, or each hit's cell and ship.
# Under all three, a ship that sinks is named.
Reports = Literal["ship", "count", "cell"]


@dataclass(frozen=True, slots=True)
class Ship:
    name: str
    length: int
    shots: int = 1

    def __post_init__(self) -> None:
        words = r"[^\W\d_]+(?:[ '-][^\W\d_]+)*(?:[ -]?[0-9]{1,3})?"
        # Hindi and Thai write vowels as marks, which a pattern doesn't count as letters.
        letters = "".join(char for char in self.name if unicodedata.category(char)[0] != "M")
        is_a_cell = re.fullmatch(r"[a-z]-?0*(?:1?[0-9]|2[0-6])", fold(self.name))
        if len(self.name) > MAX_SHIP_NAME or is_a_cell or not re.fullmatch(words, letters):
            raise PaperfleetError(
                "bad_rules",
                _(
                    "{text} can't be a ship's name. Use up to {most} letters, like \"frigate\", "
                    '"frigate 2" or "PT-1".',
                    text=excerpt(self.name),
                    most=MAX_SHIP_NAME,
                ),
            )
        if self.length < 1:
            raise PaperfleetError(
                "bad_rules", _("The {ship} needs at least one cell.", ship=ship_title(self.name))
            )
        if not 1 <= self.shots <= MAX_SHOTS:
            raise PaperfleetError(
                "bad_rules",
                _("Give the {ship} 1 to {most} shots.", ship=ship_title(self.name), most=MAX_SHOTS),
            )


@dataclass(frozen=True, slots=True)
class Rules:
    """One of the three games, perhaps with house rules. Making one checks that it can be played."""

    base: str
    grid: Grid
    ships: tuple[Ship, ...]
    shots: int | None  # a fixed number a turn, or None for what the ships afloat give
    diagonals: bool
    touching: bool = True
    reports: Reports = "ship"

    def __post_init__(self) -> None:
        if not 1 <= len(self.ships) <= MAX_SHIPS:
            code = "too_large" if self.ships else "bad_rules"
            raise PaperfleetError(code, _("A fleet has 1 to {most} ships.", most=MAX_SHIPS))
        names = [fold(ship.name) for ship in self.ships]
        if twin := next((name for name in names if names.count(name) > 1), None):
            raise PaperfleetError(
                "bad_rules",
                _('Two ships are called "{twin}". Call one of them "{twin} 2".', twin=twin),
            )
        if self.shots is not None and not 1 <= self.shots <= MAX_SHOTS:
            raise PaperfleetError("bad_rules", _("A turn has 1 to {most} shots.", most=MAX_SHOTS))
        self.one_layout()

    @property
    def shared_grid(self) -> bool:
        """Whether every shot strikes every player, or only the one opponent."""
        return self.base == "paper"

    @property
    def max_players(self) -> int:
        return MAX_PLAYERS if self.shared_grid else 2

    @property
    def title(self) -> str:
        """In English, for formats and programs. People read `titles.game_title`."""
        return _TITLES[self.base]

    def ship(self, name: str) -> Ship:
        """The ship of this name, in any letter case."""
        wanted = fold(name)
        for ship in self.ships:
            if fold(ship.name) == wanted:
                return ship
        known = listing(ship.name for ship in self.ships)
        raise PaperfleetError(
            "bad_placement",
            _(
                "There is no ship called {text}. The ships are {ships}.",
                text=excerpt(name),
                ships=known,
            ),
        )

    def shots_from(self, afloat: Sequence[Ship]) -> int:
        """The shots that a player with these ships afloat may fire."""
        if self.shots is None:
            return sum(ship.shots for ship in afloat)
        return self.shots if afloat else 0

    def one_layout(self) -> tuple[Line, ...]:
        """The proof that the fleet fits: a line for each ship."""
        lengths = tuple(ship.length for ship in self.ships)
        return _one_layout(self.grid, lengths, self.diagonals, self.touching)


@lru_cache(maxsize=128)
def _one_layout(
    grid: Grid, lengths: tuple[int, ...], diagonals: bool, touching: bool
) -> tuple[Line, ...]:
    layout = None
    if max(lengths) <= max(grid.rows, grid.cols) and sum(lengths) <= len(grid):
        # Straight ships pack tighter, so a crowded fleet is found sooner without diagonals.
        layout = pack(grid, lengths, False, touching)
        if layout is None and diagonals:
            layout = pack(grid, lengths, True, touching)
    if layout is None:
        if touching:
            raise PaperfleetError(
                "bad_rules",
                _(
                    "The fleet doesn't fit on a {grid} grid. Use a larger grid, or fewer or "
                    "shorter ships.",
                    grid=grid,
                ),
            )
        raise PaperfleetError(
            "bad_rules",
            _(
                "The fleet doesn't fit on a {grid} grid without touching. Use a larger grid, "
                "or fewer or shorter ships.",
                grid=grid,
            ),
        )
    return tuple(layout)


_TITLES = {"paper": "Paper Battleship", "classic": "Classic", "salvo": "Salvo"}
_PAPER_SHIPS = (
    Ship("battleship", 5, 3),
    Ship("cruiser", 4, 2),
    Ship("destroyer", 3),
    Ship("sub", 2),
)
_CLASSIC_SHIPS = (
    Ship("aircraft carrier", 5),
    Ship("battleship", 4),
    Ship("destroyer", 3),
    Ship("submarine", 3),
    Ship("patrol boat", 2),
)

PAPER = Rules("paper", Grid(12, 12), _PAPER_SHIPS, shots=None, diagonals=True)
CLASSIC = Rules("classic", Grid(10, 10), _CLASSIC_SHIPS, shots=1, diagonals=False)
SALVO = Rules("salvo", Grid(10, 10), _CLASSIC_SHIPS, shots=None, diagonals=False)
BUILT_IN = {rules.base: rules for rules in (PAPER, CLASSIC, SALVO)}


def built_in(name: str) -> Rules:
    """The standard rules of `paper`, `classic` or `salvo`."""
    if rules := BUILT_IN.get(fold(name).removesuffix(" battleship")):
        return rules
    raise PaperfleetError(
        "unreadable",
        _(
            "There is no game called {text}. Choose {choices}.",
            text=excerpt(name),
            choices=listing(BUILT_IN, "or"),
        ),
    )
