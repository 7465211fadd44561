"""What anyone may know of a series. All that is published is made from this alone."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.geo.cache import LISTED_CODE, MYSTERY, Cache, cell_in
from paperfleet.geo.series.model import FINAL, Card, Event, Series, Split

MAX_LISTING_NAME = 50


@dataclass(frozen=True, slots=True)
class PublicSeries:
    title: str
    owner: str
    rules: Rules
    split: Split
    caches: tuple[Cache, ...]  # in the grid's order, as they are listed
    mysteries: Mapping[str, Cache]  # at their posted positions
    published: Mapping[Cell, Card | None]  # what each retired cache held; None is a miss
    editions: Mapping[str, int]  # of the sets of cards that have changed
    events: tuple[Event, ...]
    language: str  # of its caches' names and its listings

    @property
    def has_final(self) -> bool:
        return FINAL in self.mysteries


def publish(series: Series) -> PublicSeries:
    """The one way out for a series' facts. Of the cards it gives only editions and retired ones."""
    codes = Counter(cache.code for cache in series.caches.values())
    codes.update(mystery.code for mystery in series.mysteries.values())

    def code_for(own: str, tail: object) -> str:
        return own if LISTED_CODE.fullmatch(own) and codes[own] == 1 else f"PF{series.mark}{tail}"

    caches = tuple(
        replace(
            cache,
            code=code_for(cache.code, cell),
            name=_cache_name(series.title, cell, cache.name),
            owner=series.owner,
        )
        for cell, cache in series.caches.items()
    )
    mysteries = {
        target: mystery.details.on(
            Cache(
                code_for(mystery.code, f"MY{number}"),
                series.mystery_name(target),
                mystery.posted,
                kind=MYSTERY,
                owner=series.owner,
            )
        )
        for number, (target, mystery) in enumerate(series.mysteries.items(), 1)
    }
    published = {cell: series.card_in(cell) for cell in sorted(series.retired)}
    return PublicSeries(
        series.title,
        series.owner,
        series.rules,
        series.split,
        caches,
        mysteries,
        published,
        series.editions,
        series.events,
        series.language,
    )


def _cache_name(title: str, cell: Cell, own: str) -> str:
    fit = cell_in(own) == cell and len(str(cell)) + 2 < len(own) <= MAX_LISTING_NAME
    return own if fit else f"{title} - {cell}"
