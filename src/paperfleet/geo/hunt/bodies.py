"""The request bodies that the hunt page sends."""

from typing import Annotated

from pydantic import Field

from paperfleet.game.rules import CLASSIC, MAX_SHIPS
from paperfleet.geo.cache import MAX_LABEL, Status
from paperfleet.geo.hunt.entries import MAX_CARD_LENGTH, MAX_EDITS, MAX_NOTE_LENGTH, Kind
from paperfleet.geo.hunt.header_reader import MAX_TITLE_LENGTH
from paperfleet.routing.bodies import Body

MAX_EDITS_AT_ONCE = 100
MAX_MAP_POINTS = 4_000
MAX_COPIED_CACHES = 1_000

_Id = Annotated[str, Field(pattern="^[0-9a-f]{8,32}$")]
_Degrees = Annotated[float, Field(ge=-180, le=180)]
_Label = Annotated[str, Field(max_length=MAX_LABEL)]
_Point = Annotated[list[_Degrees], Field(min_length=2, max_length=2)]


class NewHunt(Body):
    title: Annotated[str, Field(max_length=MAX_TITLE_LENGTH)] = ""
    grid: Annotated[str, Field(max_length=20)] = str(CLASSIC.grid)
    ships: Annotated[str, Field(max_length=600)] = ""
    has_final: bool = True
    touching: bool = True
    series: Annotated[str, Field(max_length=100)] | None = None


class SentEntry(Body):
    kind: Kind
    cell: Annotated[str, Field(max_length=5)] | None = None
    ship: Annotated[str, Field(max_length=40)] | None = None
    card: Annotated[str, Field(max_length=2 * MAX_CARD_LENGTH)] = ""
    note: Annotated[str, Field(max_length=5 * MAX_NOTE_LENGTH)] = ""


class SentEdit(Body):
    id: _Id
    entry: SentEntry | None = None
    replaces: list[_Id] = Field([], max_length=MAX_EDITS)


class Sync(Body):
    edits: list[SentEdit] = Field([], max_length=MAX_EDITS_AT_ONCE)
    version: int | None = None  # of the view that the phone has, or None on opening the page


class OutingOptions(Body):
    start: Annotated[str, Field(max_length=200)]
    finish: Annotated[str, Field(max_length=200)] | None = None
    count: int = 10
    favour: Annotated[str, Field(max_length=20)] = "both"
    # Recorded hits to visit again. With None, those whose cards a move may have changed.
    again: (
        Annotated[list[Annotated[str, Field(max_length=5)]], Field(max_length=MAX_COPIED_CACHES)]
        | None
    ) = None
    trails: list[list[_Point]] = Field([], max_length=MAX_MAP_POINTS)


class CopiedShip(Body):
    name: _Label
    length: int


class CopiedCache(Body):
    cell: Annotated[str, Field(max_length=5)] | None = None
    code: _Label
    name: _Label
    lat: Annotated[float, Field(ge=-90, le=90)]
    lon: _Degrees
    status: Status = ""


class Copy(Body):
    """All that a phone knows of a hunt."""

    title: Annotated[str, Field(max_length=MAX_TITLE_LENGTH)]
    grid: Annotated[str, Field(max_length=20)]
    ships: list[CopiedShip] = Field(max_length=MAX_SHIPS)
    has_final: bool
    touching: bool = True
    diagonals: bool = False
    series: Annotated[str, Field(max_length=100)] | None = None
    series_gone: bool = False
    editions: dict[_Label, Annotated[int, Field(ge=1, le=999)]] = Field(
        {}, max_length=MAX_SHIPS + 1
    )
    caches: list[CopiedCache] = Field([], max_length=MAX_COPIED_CACHES)
    edits: list[SentEdit] = Field([], max_length=MAX_EDITS)


class OutingFromCopy(Body):
    hunt: Copy
    options: OutingOptions
