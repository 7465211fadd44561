"""Keeping a hunt up to date with what the owner of a hosted series has published."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256

from paperfleet.geo.hunt.edits import Edit, edits_for
from paperfleet.geo.hunt.entries import Entry
from paperfleet.geo.hunt.setup import Setup
from paperfleet.geo.hunt.state import HuntState
from paperfleet.geo.series.public import PublicSeries

# Part of the log's format, and never translated: it marks an entry as the owner's.
PUBLISHED = "The owner retired this cache, and published its result."


def start_following(series: PublicSeries, public_id: str, checker: bool) -> HuntState:
    return follow(HuntState(Setup(series.title, series=public_id)), series, checker)


def follow(hunt: HuntState, series: PublicSeries | None, checker: bool = False) -> HuntState:
    """If the series is gone, the hunt keeps its copy."""
    if series is None:
        return hunt.changed(setup=replace(hunt.setup, series_gone=True, checker=False))
    caches = [
        replace(cache, status="archived") if cache.cell in series.published else cache
        for cache in (*series.caches, *series.mysteries.values())
    ]
    setup = Setup(
        series.title,
        series.rules,
        series.has_final,
        tuple(caches),
        hunt.setup.series,
        dict(series.editions),
        checker,
    )
    return hunt.changed(_published(series, hunt.entries), setup)


def _published(series: PublicSeries, entries: Mapping[str, Entry]) -> Iterator[Edit]:
    """A result published again replaces the one before. One that a team cleared stays so."""
    owners = {key: entry for key, entry in entries.items() if entry.note == PUBLISHED}
    for cell, card in series.published.items():
        entry = Entry("miss", cell, note=PUBLISHED)
        if card:
            entry = Entry("hit", cell, card.ship, card.text, PUBLISHED)
        before = {key: old for key, old in owners.items() if old.cell == cell}
        (first,) = edits_for([entry])
        if not before:
            yield first
        elif set(before.values()) != {entry}:
            edit_id = sha256(" ".join([first.id, *before]).encode()).hexdigest()[:24]
            yield Edit(edit_id, entry, tuple(before))
