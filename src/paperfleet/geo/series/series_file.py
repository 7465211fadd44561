"""Reading and writing `series.json`. Cards are stored word for word, as they were printed."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated, Literal

from pydantic import Field

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import MAX_SIDE, Cell, Grid
from paperfleet.game.rules import MAX_SHIPS, Ship
from paperfleet.geo.cache import MAX_DESCRIPTION, MAX_HINT, MAX_LABEL, Cache, one_line
from paperfleet.geo.editions import split_edition
from paperfleet.geo.position import on_earth
from paperfleet.geo.position_reader import read_position
from paperfleet.geo.series.build import check_title
from paperfleet.geo.series.details import Details
from paperfleet.geo.series.digits import shown_on, write_card
from paperfleet.geo.series.documents import Strict, read_document
from paperfleet.geo.series.model import (
    FINAL,
    Card,
    Event,
    EventKind,
    Links,
    Mystery,
    Series,
    Stage,
    first_mark,
    rules_for,
)
from paperfleet.geo.series.mysteries import check_latitudes
from paperfleet.geo.series.verify import verify_cards
from paperfleet.geo.sums import read_share
from paperfleet.i18n import _
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.i18n.formats import number
from paperfleet.notation.cells import fleet_from_json, write_line

FORMAT = "paperfleet series"
VERSION = 4
MAX_SERIES_BYTES = 2_000_000

_Text = Annotated[str, Field(max_length=MAX_LABEL)]
_Rating = Annotated[float, Field(ge=1, le=5)] | None
_Spot = Annotated[int, Field(ge=1, le=10**6)] | None
Link = Annotated[str, Field(max_length=300, pattern="^(https?://[!-~]+)?$")]


class StoredDetails(Strict):
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""
    hint: Annotated[str, Field(max_length=MAX_HINT)] = ""
    container: _Text = ""
    difficulty: _Rating = None
    terrain: _Rating = None

    @property
    def details(self) -> Details:
        return Details(**self.model_dump(include=set(StoredDetails.model_fields))).tidied()


class _Ship(Strict):
    name: _Text
    length: Annotated[int, Field(le=MAX_SIDE)]
    cells: _Text


class _Cache(StoredDetails):
    cell: _Text
    code: _Text
    name: _Text
    lat: float
    lon: float
    stage: Stage = "planned"
    retired: bool = False
    spot: _Spot = None


class _Mystery(StoredDetails):
    name: _Text
    secret: _Text
    posted: _Text
    code: _Text = ""
    stage: Stage = "planned"
    spot: _Spot = None


class _Card(Strict):
    cache: _Text
    ship: _Text
    text: Annotated[str, Field(max_length=1000)]


class _Event(Strict):
    date: Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
    kind: EventKind
    cache: _Text
    edition: Annotated[int, Field(ge=1, le=999)] = 1


class _File(Strict):
    """Earlier versions are the same, without the keys that came later. Those all have defaults."""

    format: str
    version: Literal[1, 2, 3, 4]
    private_link: Link = ""
    public_link: Link = ""
    title: _Text
    owner: _Text
    grid: _Text
    split: Literal["digits", "sums"]
    ships: Annotated[list[_Ship], Field(min_length=1, max_length=MAX_SHIPS)]
    mysteries: Annotated[list[_Mystery], Field(max_length=MAX_SHIPS + 1)]
    cards: Annotated[list[_Card], Field(max_length=MAX_SHIPS * (MAX_SIDE + 1))]
    caches: Annotated[list[_Cache], Field(max_length=MAX_SIDE**2)]
    mark: Annotated[str, Field(pattern="^([0-9A-F]{3})?$")] = ""
    events: list[_Event] = Field(default_factory=list)
    revisions: str = ""
    language: Annotated[str, Field(pattern="^[A-Za-z0-9_@-]{2,35}$")] = ENGLISH


def write_series(series: Series) -> str:
    file = _File(
        format=FORMAT,
        # The lowest that holds it all, so that an earlier release can open what it can keep.
        version=4 if series.language != ENGLISH else 3 if series.spots else 2,
        private_link=series.links.private if series.links else "",
        public_link=series.links.public if series.links else "",
        title=series.title,
        owner=series.owner,
        grid=str(series.rules.grid),
        split=series.split,
        ships=[
            _Ship(name=name, length=len(line), cells=write_line(line))
            for name, line in series.fleet.items()
        ],
        mysteries=[
            _Mystery(
                name=name,
                secret=str(one.secret),
                posted=str(one.posted),
                code=one.code,
                stage=series.stage_of(name),
                spot=series.spots.get(name),
                **asdict(one.details),
            )
            for name, one in series.mysteries.items()
        ],
        cards=[_Card(**card.as_json()) for card in series.cards],
        caches=[_stored(series, cell) for cell in series.caches],
        mark=series.mark,
        events=[
            _Event(date=one.date, kind=one.kind, cache=str(one.place), edition=one.edition)
            for one in series.events
        ],
        revisions=" ".join(series.revisions),
        language=series.language,
    )
    text = file.model_dump_json(indent=1, exclude_defaults=True) + "\n"
    if len(text.encode()) > MAX_SERIES_BYTES:
        raise PaperfleetError(
            "too_large",
            _(
                "A series has at most {most} bytes. Shorten its caches' descriptions.",
                most=number(MAX_SERIES_BYTES),
            ),
        )
    return text


def _stored(series: Series, cell: Cell) -> _Cache:
    cache = series.caches[cell]
    return _Cache(
        cell=str(cell),
        code=cache.code,
        name=cache.name,
        lat=cache.position.lat,
        lon=cache.position.lon,
        stage=series.stage_of(cell),
        retired=cell in series.retired,
        spot=series.spots.get(cell),
        **asdict(series.details_of(cell)),
    )


def read_series(data: bytes | str, *, verified: bool = False) -> Series:
    """Read a series. Unless it is known to be `verified`, check that its cards still work."""
    file = read_document(data, _File, "series", VERSION, MAX_SERIES_BYTES)
    rules = rules_for(Grid.parse(file.grid), tuple(Ship(s.name, s.length) for s in file.ships))
    caches = {Cell.parse(cache.cell): cache for cache in file.caches}
    if len(file.caches) != len(rules.grid) or caches.keys() != set(rules.grid):
        raise PaperfleetError(
            "unreadable",
            _("The series is damaged: it must have one cache for each cell. Use an earlier copy."),
        )
    stored: dict[Cell | str, _Cache | _Mystery] = dict(caches.items())
    stored.update((one.name, one) for one in file.mysteries)
    first = _cache(Cell(0, 0), caches[Cell(0, 0)])
    series = Series(
        title=check_title(file.title),
        owner=one_line(file.owner),
        rules=rules,
        split=file.split,
        caches={cell: _cache(cell, caches[cell]) for cell in rules.grid},
        fleet=fleet_from_json(rules, {ship.name: ship.cells for ship in file.ships}),
        mysteries={one.name: _mystery(one) for one in file.mysteries},
        cards=tuple(
            Card(card.ship, None if card.cache == "mystery" else Cell.parse(card.cache), card.text)
            for card in file.cards
        ),
        retired=frozenset(cell for cell, cache in caches.items() if cache.retired),
        mark=file.mark or first_mark(check_title(file.title), first.position),
        stages={place: one.stage for place, one in stored.items() if one.stage != "planned"},
        spots={place: one.spot for place, one in stored.items() if one.spot},
        events=tuple(_event(one, list(stored)) for one in file.events),
        revisions=tuple(file.revisions.split()),
        links=Links(file.private_link, file.public_link) if file.private_link else None,
        language=file.language,
    )
    _check_parts(series)
    if not verified:
        verify_cards(series)
        _check_wording(series)
    return series


def _event(stored: _Event, places: list[Cell | str]) -> Event:
    for place in places:
        if str(place) == stored.cache:
            return Event(stored.date, stored.kind, place, stored.edition)
    raise PaperfleetError(
        "unreadable",
        _(
            "The series is damaged: one of its changes names no cache of its own. Use "
            "an earlier copy."
        ),
    )


def _cache(cell: Cell, stored: _Cache) -> Cache:
    position = on_earth(stored.lat, stored.lon)
    return stored.details.on(Cache(one_line(stored.code), one_line(stored.name), position, cell))


def _mystery(stored: _Mystery) -> Mystery:
    secret, posted = (read_position(text).rounded() for text in (stored.secret, stored.posted))
    return Mystery(secret, posted, one_line(stored.code), stored.details)


def _check_parts(series: Series) -> None:
    if list(series.mysteries) != [*series.fleet, *[FINAL] * series.has_final]:
        raise PaperfleetError(
            "unreadable",
            _(
                "The series is damaged: it must have one mystery for each ship. Use an "
                "earlier copy."
            ),
        )
    check_latitudes({target: mystery.secret for target, mystery in series.mysteries.items()})
    wanted = Counter[tuple[str, Cell | None]](
        (ship, cell)
        for ship, line in series.fleet.items()
        for cell in (*line, *[None] * series.has_final)
    )
    if Counter((card.ship, card.cell) for card in series.cards) != wanted:
        raise PaperfleetError(
            "unreadable",
            _("The series is damaged: its cards are not where its ships are. Use an earlier copy."),
        )


def _check_wording(series: Series) -> None:
    for card in series.cards:
        secret = series.mysteries[card.target].secret
        text, edition = split_edition(card.text)
        ours = read_share(text) if series.split == "sums" else write_card(secret, shown_on(text))
        if card.text != (f"{ours} ({edition})" if edition else str(ours)):
            raise PaperfleetError(
                "unreadable",
                _(
                    "The series is damaged: the card in {cache} is not written as sums are. "
                    "Use an earlier copy.",
                    cache=card.place,
                )
                if series.split == "sums"
                else _(
                    "The series is damaged: the card in {cache} is not written as digits are. "
                    "Use an earlier copy.",
                    cache=card.place,
                ),
            )
