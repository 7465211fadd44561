"""The request bodies that the series pages send."""

import base64
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import MAX_SIDE
from paperfleet.game.rules import MAX_SHIPS
from paperfleet.geo.position_reader import MAX_POSITION_LENGTH
from paperfleet.geo.series.model import Split, Stage
from paperfleet.geo.series.series_file import MAX_SERIES_BYTES, Link, StoredDetails
from paperfleet.i18n import _
from paperfleet.printing.paper import Paper
from paperfleet.routing.bodies import Body

MAX_UPLOAD_BYTES = 10_000_000

SeriesText = Annotated[str, Field(max_length=MAX_SERIES_BYTES)]  # the text of a series.json
ShortText = Annotated[str, Field(max_length=MAX_POSITION_LENGTH)]


class GameOptions(Body):
    grid: ShortText = "10x10"
    ships: Annotated[str, Field(max_length=600)] = ""
    final: bool = True


class Upload(Body):
    file: str  # base 64

    def content(self) -> bytes:
        if len(self.file) > MAX_UPLOAD_BYTES * 4 // 3 + 4:
            raise PaperfleetError(
                "too_large",
                _("A file may have {most} MB. Try zipping it.", most=MAX_UPLOAD_BYTES // 10**6),
            )
        try:
            return base64.b64decode(self.file, validate=True)
        except ValueError:
            raise PaperfleetError("unreadable", _("The file was damaged on its way.")) from None


class GameUpload(Upload):
    game: GameOptions


class TypedMystery(Body):
    secret: ShortText
    posted: ShortText = ""
    code: ShortText = ""
    details: StoredDetails = StoredDetails()
    notes: Sequence[str] = ()  # not read: a file's secrets may be sent back as they came


class BuildOptions(GameUpload):
    title: ShortText = ""
    owner: ShortText = ""
    split: Split | None = None  # sums for a draft, and digits otherwise
    secrets: Annotated[dict[ShortText, TypedMystery], Field(max_length=MAX_SHIPS + 1)]
    fleet: Annotated[dict[ShortText, ShortText], Field(max_length=MAX_SHIPS)] | None = None
    language: ShortText = ""  # by default, the request's


class TypedPosition(Body):
    text: ShortText


class WithSeries(Body):
    series: SeriesText


class FileChoice(WithSeries):
    path: ShortText
    paper: Paper
    link: Link = ""
    private_link: Link = ""
    language: ShortText = ""  # for this once, in place of the series' own


class NewLanguage(WithSeries):
    language: Annotated[ShortText, Field(min_length=1)]


class ListingChoice(WithSeries):
    cache: ShortText
    link: Link = ""


class NewDetails(WithSeries):
    cache: ShortText
    details: StoredDetails


class NewStages(WithSeries):
    stages: Annotated[dict[ShortText, Stage], Field(max_length=MAX_SIDE**2 + MAX_SHIPS + 1)]


class TwoCopies(WithSeries):
    other: SeriesText


class TrailUpload(Upload):
    avoid: Upload | None = None
    count: int = 100
    final: bool = True


class CardChoice(WithSeries):
    caches: Annotated[list[ShortText], Field(min_length=1, max_length=MAX_SIDE)]
    paper: Paper
    language: ShortText = ""  # for this once, in place of the series' own


class CacheMove(WithSeries):
    cache: ShortText
    position: ShortText
    posted: ShortText = ""
    hidden: bool = False  # its container is there now


class Retirement(WithSeries):
    cell: ShortText
    retired: bool


class SeriesUpload(WithSeries, Upload):
    """A series, and a fresh GPX or Pocket Query of its caches."""


class HostedChange(Body):
    version: int
    series: SeriesText | None = None
    checker: bool | None = None


class PositionGuess(Body):
    mystery: ShortText
    position: ShortText


class Signature(Body):
    name: ShortText
    proofs: Annotated[list[ShortText], Field(max_length=MAX_SHIPS + 1)]
