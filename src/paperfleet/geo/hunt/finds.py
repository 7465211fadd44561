"""Matching real caches to the game: which cache is which cell, and which the hunter has found."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.game.rules import Rules
from paperfleet.geo.cache import LISTED_CODE, Cache
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.entries import Entry, tidy
from paperfleet.geo.hunt.entry_reader import EntryReader
from paperfleet.geo.hunt.field_notes import are_field_notes, read_field_notes
from paperfleet.geo.hunt.log_words import translated
from paperfleet.i18n import _
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold

_STAND_IN = "PF"


@dataclass(frozen=True, slots=True)
class Finds:
    entries: tuple[Entry, ...]  # "found" for a cell, and "sank" or "won" for a mystery
    others: int  # finds that are not part of the series


def series_in(rules: Rules, caches: Sequence[Cache]) -> list[Cache]:
    """The cache of each cell, and then the mysteries, from a file that may hold others too."""
    cells = by_cell(rules, caches)
    if not cells:
        raise PaperfleetError(
            "unreadable",
            _(
                'No cache in the file has a cell in its name, like "{example}". If the names '
                'don\'t say, use a CSV with a column called "{column}".',
                example=_("Battleship C6"),
                column="cell",
            ),
        )
    others = [cache for cache in caches if not cache.cell]
    meanings = _meanings(rules, [*cells.values(), *others])
    mysteries = {entry.place: cache for cache, entry in meanings if not entry.cell}
    return [*cells.values(), *mysteries.values()]


def by_cell(rules: Rules, caches: Iterable[Cache]) -> dict[Cell, Cache]:
    claims: dict[Cell, dict[object, Cache]] = defaultdict(dict)
    for cache in caches:
        if cache.cell and cache.cell in rules.grid:
            claims[cache.cell][cache.code, cache.position] = cache
    return {cell: _only(cell, list(claims[cell].values())) for cell in sorted(claims)}


def _only(cell: Cell, caches: list[Cache]) -> Cache:
    caches = [cache for cache in caches if _is_of_the_game(cache.name)] or caches
    caches = [cache for cache in caches if cache.status != "archived"] or caches  # since replaced
    if len(caches) > 1:
        names = listing(excerpt(cache.label, 60) for cache in caches[:2])
        raise PaperfleetError(
            "ambiguous",
            _("{names} are both {cell}. Leave one out of the file.", names=names, cell=cell),
        )
    return caches[0]


def with_stand_in_code(cache: Cache) -> Cache:
    """Under its real code, a cache that we know in part would replace the whole one in an app."""
    return (
        replace(cache, code=_STAND_IN + cache.code) if LISTED_CODE.fullmatch(cache.code) else cache
    )


def read_finds(data: bytes, rules: Rules, series: Sequence[Cache] = ()) -> Finds:
    """From field notes or a cache file. With the series' own caches, finds are matched by code."""
    if are_field_notes(data):
        if not series:
            raise PaperfleetError(
                "needs_caches",
                _(
                    "Field notes give only each cache's code. Add the series' GPX, so that codes "
                    "can be matched to cells."
                ),
            )
        return _by_code(rules, read_field_notes(data), series)
    return finds_among(read_caches(data), rules, series)


def finds_among(caches: Sequence[Cache], rules: Rules, series: Sequence[Cache]) -> Finds:
    found = [cache for cache in caches if cache.found]
    known = {code for cache in series for code in _codes(cache)}
    if any(cache.code.upper() in known for cache in caches):
        return _by_code(rules, [cache.code for cache in found], series)
    # Among years of finds, "Route A1" is no cell. In a file of just the series, "A1" is.
    only_the_series = not series and 2 * sum(bool(cache.cell) for cache in caches) > len(caches)
    named = [c for c in caches if only_the_series or not c.cell or _is_of_the_game(c.name)]
    meanings = dict(_meanings(rules, named))
    return _finds([meanings.get(cache) for cache in found])


def _by_code(rules: Rules, codes: Sequence[str], series: Sequence[Cache]) -> Finds:
    meanings = {code: entry for cache, entry in _meanings(rules, series) for code in _codes(cache)}
    return _finds([meanings.get(code.upper()) for code in codes])


def _codes(cache: Cache) -> set[str]:
    return {cache.code.upper(), with_stand_in_code(cache).code.upper()}


def _finds(entries: Sequence[Entry | None]) -> Finds:
    return Finds(tuple(dict.fromkeys(filter(None, entries))), entries.count(None))


def _meanings(rules: Rules, caches: Sequence[Cache]) -> Iterator[tuple[Cache, Entry]]:
    """What it means to find each cache: a cell's, "You Sank My Destroyer" or "Lakeside Final"."""
    reader = EntryReader(rules)
    series_words = {_first_word(cache) for cache in caches if cache.cell}
    for cache in caches:
        if cache.cell:
            if cache.cell in rules.grid:
                yield cache, Entry("found", cache.cell)
        elif ship := reader.ship_sunk(tidy(cache.name)):
            yield cache, Entry("sank", ship=ship)
        elif re.search(rf"\b(?:finale|{translated()['final']})\b", fold(cache.name)) and (
            _is_of_the_game(cache.name) or _first_word(cache) in series_words
        ):
            yield cache, Entry("won")


def _is_of_the_game(name: str) -> bool:
    return bool(re.search(rf"battle ?ship|\bbs\b|{translated()['game']}", fold(name)))


def _first_word(cache: Cache) -> str:
    return fold(cache.name).removeprefix("the ").partition(" ")[0]
