"""A draft: the spots of a series that is not built yet, with its trails. All of it is private.

The planning page edits this same JSON.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import MAX_SIDE
from paperfleet.game.rules import MAX_SHIPS
from paperfleet.geo.cache import MAX_CACHES, MAX_LABEL
from paperfleet.geo.files.gpx import mark_of, write_waypoints
from paperfleet.geo.nearby import Trail
from paperfleet.geo.position import Position
from paperfleet.geo.series.documents import Strict, read_document
from paperfleet.geo.series.model import spot_title
from paperfleet.geo.series.planning.neighbours import Neighbour
from paperfleet.i18n import _
from paperfleet.text import decode

FORMAT = "paperfleet draft"
VERSION = 2
MAX_DRAFT_BYTES = 5_000_000
MAX_SPOTS = MAX_SIDE**2 + MAX_SHIPS + 1

_Latitude = Annotated[float, Field(ge=-90, le=90)]
_Longitude = Annotated[float, Field(ge=-180, le=180)]


class _Place(Strict):
    lat: _Latitude
    lon: _Longitude

    @property
    def position(self) -> Position:
        return Position(self.lat, self.lon)


class Spot(_Place):
    number: Annotated[int, Field(ge=1, le=10**6)]  # written on the container, so it never changes
    mystery: bool = False
    hidden: bool = False
    accuracy: Annotated[float, Field(ge=0)] | None = None  # metres, if a phone gave the position

    @property
    def title(self) -> str:
        return spot_title(self.number, self.mystery)


class Other(_Place):
    name: Annotated[str, Field(max_length=MAX_LABEL)]
    certain: bool = True


class Draft(Strict):
    format: str
    version: Literal[1, 2]
    title: Annotated[str, Field(max_length=MAX_LABEL)] = ""
    spots: Annotated[list[Spot], Field(max_length=MAX_SPOTS)]
    trails: list[list[tuple[_Latitude, _Longitude]]] = Field(default_factory=list)
    others: Annotated[list[Other], Field(max_length=2 * MAX_CACHES)] = Field(default_factory=list)
    # Since version 2:
    has_final: bool = True
    final: int | None = None  # the number of the spot that the owner chose for it
    built: Annotated[str, Field(max_length=3)] = ""  # the mark of the series last built from it

    @property
    def caches(self) -> list[Spot]:
        return [spot for spot in self.spots if not spot.mystery]

    @property
    def mysteries(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.mystery]


def make_draft(
    spots: list[Spot], trails: Sequence[Trail], others: Iterable[Neighbour], has_final: bool
) -> Draft:
    return Draft(
        format=FORMAT,
        version=2,
        has_final=has_final,
        spots=spots,
        trails=[[(round(lat, 5), round(lon, 5)) for lat, lon in trail] for trail in trails],
        others=[
            Other(name=one.name, certain=one.certain, **one.position.as_json()) for one in others
        ],
    )


def is_draft(data: bytes) -> bool:
    return len(data) <= MAX_DRAFT_BYTES and bool(
        re.match(rf'\s*\{{.*?"{FORMAT}"', decode(data), re.DOTALL)
    )


def read_draft(data: bytes | str) -> Draft:
    draft = read_document(data, Draft, "draft", VERSION, MAX_DRAFT_BYTES)
    if len({spot.number for spot in draft.spots}) < len(draft.spots):
        raise PaperfleetError("unreadable", _("Two spots of the draft have the same number."))
    return with_final(draft, draft.final)


def with_final(draft: Draft, number: int | None) -> Draft:
    if number is not None and all(spot.number != number for spot in draft.mysteries):
        raise PaperfleetError(
            "bad_series",
            _(
                "The final must be one of the draft's mysteries, and {number} is not.",
                number=number,
            ),
        )
    return draft.model_copy(update={"final": number})


def write_draft(draft: Draft) -> str:
    text = draft.model_dump_json() + "\n"
    if len(text.encode()) > MAX_DRAFT_BYTES:
        raise PaperfleetError(
            "too_large",
            _("A draft has at most {most} MB. Use fewer trails.", most=MAX_DRAFT_BYTES // 10**6),
        )
    return text


def draft_gpx(draft: Draft) -> bytes:
    """For the owner's own GPS."""
    spots = {spot.title: spot.position for spot in draft.spots}
    start = next((Position(*trail[0]) for trail in draft.trails if trail), None)
    return write_waypoints(draft.title or _("Draft"), spots, mark_of(start) if start else "")
