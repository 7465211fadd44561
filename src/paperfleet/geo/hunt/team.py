"""A hunt that several phones edit, some of them offline.

No edit overwrites another. Each names the entries that its author saw and meant to replace, so
edits can arrive in any order, or twice. If two people write about one cache unaware of each
other, both entries stand until someone who has seen both replaces them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.rules import CLASSIC, Rules, Ship
from paperfleet.geo.cache import Cache, one_line
from paperfleet.geo.hunt.entries import (
    AT_A_CELL,
    MAX_CARD_LENGTH,
    MAX_NOTE_LENGTH,
    Entry,
    Hunt,
    tidy,
)
from paperfleet.geo.hunt.log import split_comment
from paperfleet.geo.position import Position
from paperfleet.geo.series.model import rules_for

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Edit:
    id: str
    entry: Entry | None  # None if it only takes entries away
    replaces: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {"entry": self.entry and entry_to_json(self.entry), "replaces": self.replaces}

    @staticmethod
    def from_json(edit_id: str, data: Mapping[str, Any]) -> "Edit":
        return Edit(edit_id, data["entry"] and _entry(data["entry"]), tuple(data["replaces"]))


def entries_after(edits: Iterable[Edit]) -> dict[str, Entry]:
    """The entries that nobody has replaced, by the ids of their edits."""
    edits = list(edits)
    replaced = {edit_id for edit in edits for edit_id in edit.replaces}
    return {edit.id: edit.entry for edit in edits if edit.entry and edit.id not in replaced}


def entry_to_json(entry: Entry) -> dict[str, str | None]:
    cell = str(entry.cell) if entry.cell else None
    return {
        "kind": entry.kind,
        "cell": cell,
        "ship": entry.ship,
        "card": entry.card,
        "note": entry.note,
    }


def _entry(data: Mapping[str, Any]) -> Entry:
    cell = Cell.parse(data["cell"]) if data["cell"] else None
    return Entry(data["kind"], cell, data["ship"], data["card"], data["note"])


def checked_entry(rules: Rules, data: Mapping[str, Any]) -> Entry:
    """An entry from a page, as a log would hold it. A card that can't be read is still kept."""
    sent = _entry(data)
    names_a_ship = sent.kind in ("hit", "sank", "clue")
    if (
        (sent.kind in AT_A_CELL) != bool(sent.cell)
        or (sent.ship and not names_a_ship)
        or (not sent.ship and (sent.kind == "sank" or (sent.card and sent.kind != "clue")))
        or (sent.kind == "clue" and not sent.card)
    ):
        raise PaperfleetError("unreadable", f'That is not a whole entry of the kind "{sent.kind}".')
    card, remark = split_comment(f". {sent.card}")
    return Entry(
        sent.kind,
        sent.cell and rules.grid.check(sent.cell),
        rules.ship(sent.ship).name if sent.ship else None,
        one_line(
            tidy(card[1:]), MAX_CARD_LENGTH + 1
        ),  # one more, so that it is seen to be too long
        one_line(f"{remark} {sent.note}", MAX_NOTE_LENGTH),
    )


@dataclass(frozen=True, slots=True)
class Setup:
    """All about a shared hunt but its entries."""

    title: str
    rules: Rules = CLASSIC
    has_final: bool = True
    caches: tuple[Cache, ...] = ()
    series: str | None = None  # its public id, if this server hosts it

    def hunt(self, entries: Iterable[Entry] = ()) -> Hunt:
        return Hunt(tuple(entries), self.rules, self.has_final, self.title)

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "title": self.title,
            "grid": str(self.rules.grid),
            "ships": [{"name": ship.name, "length": ship.length} for ship in self.rules.ships],
            "has_final": self.has_final,
            "series": self.series,
            "caches": [_cache_to_json(cache) for cache in self.caches],
        }

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Setup":
        if data["format"] > FORMAT:
            raise PaperfleetError(
                "newer_format", "This hunt is from a newer paperfleet. Upgrade the server."
            )
        ships = tuple(Ship(ship["name"], ship["length"]) for ship in data["ships"])
        rules = rules_for(Grid.parse(data["grid"]), ships)
        caches = tuple(map(_cache, data["caches"]))
        return Setup(data["title"], rules, data["has_final"], caches, data["series"])


# What a GPS unit shows of a cache, besides its name and place.
_DETAILS = ("kind", "owner", "container", "difficulty", "terrain", "hint")


def _cache_to_json(cache: Cache) -> dict[str, object]:
    details = {key: getattr(cache, key) for key in _DETAILS}
    return {key: value for key, value in cache.as_json().items() if key != "found"} | details


def _cache(data: Mapping[str, Any]) -> Cache:
    cell = Cell.parse(data["cell"]) if data["cell"] else None
    details = {key: data[key] for key in _DETAILS}
    return Cache(data["code"], data["name"], Position(data["lat"], data["lon"]), cell, **details)
