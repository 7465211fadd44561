"""A hunt's title, rules and caches, and the JSON in which they are stored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell, Grid
from paperfleet.game.rules import CLASSIC, Rules, Ship
from paperfleet.geo.cache import Attribute, Cache, Prose
from paperfleet.geo.hunt.entries import Entry, Hunt
from paperfleet.geo.position import Position
from paperfleet.geo.series.model import rules_for
from paperfleet.i18n import _

FORMAT = 1
MAX_SUMMARY = 2_000

# Keys that a stored hunt may lack.
_OPTIONAL = ("editions", "checker", "series_gone", "from_file")
# What a GPS unit shows of a cache, besides its name and place.
_DETAILS = ("kind", "owner", "container", "difficulty", "terrain", "hint", "status")


@dataclass(frozen=True, slots=True)
class Setup:
    title: str
    rules: Rules = CLASSIC
    has_final: bool = True
    caches: tuple[Cache, ...] = ()
    series: str | None = None  # its public id, if this server hosts it
    editions: Mapping[str, int] = field(default_factory=dict)
    checker: bool = False  # whether that series checks positions
    series_gone: bool = False  # whether its owner has stopped hosting it
    from_file: bool = False  # whether the caches have all that the hunter's own file said

    def hunt(self, entries: Iterable[Entry] = ()) -> Hunt:
        return Hunt(tuple(entries), self.rules, self.has_final, self.title, self.editions)

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "title": self.title,
            "grid": str(self.rules.grid),
            "ships": [{"name": ship.name, "length": ship.length} for ship in self.rules.ships],
            "touching": self.rules.touching,
            "diagonals": self.rules.diagonals,
            "has_final": self.has_final,
            "series": self.series,
            "caches": [_cache_to_json(cache) for cache in self.caches],
        } | {key: getattr(self, key) for key in _OPTIONAL}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Setup":
        if data["format"] > FORMAT:
            raise PaperfleetError(
                "newer_format", _("This hunt is from a newer paperfleet. Upgrade this one.")
            )
        caches = tuple(map(_cache, data["caches"]))
        optional = {key: data[key] for key in _OPTIONAL if key in data}
        optional.setdefault("checker", bool(data["series"]))  # a series is hosted with it on
        rules = rules_from(data)
        return Setup(data["title"], rules, data["has_final"], caches, data["series"], **optional)


def rules_from(data: Mapping[str, Any]) -> Rules:
    ships = tuple(Ship(ship["name"], ship["length"]) for ship in data["ships"])
    rules = rules_for(Grid.parse(data["grid"]), ships)
    return replace(
        rules, touching=data.get("touching", True), diagonals=data.get("diagonals", False)
    )


def _cache_to_json(cache: Cache) -> dict[str, object]:
    """With no long description: it is large, and an app keeps its own if a file has none."""
    listed = {key: value for key, value in cache.as_json().items() if key != "found"}
    return {
        **listed,
        **{key: getattr(cache, key) for key in _DETAILS},
        "summary": [cache.summary.text[:MAX_SUMMARY], cache.summary.html],
        "attributes": [list(attribute) for attribute in cache.attributes],
    }


def _cache(data: Mapping[str, Any]) -> Cache:
    return Cache(
        data["code"],
        data["name"],
        Position(data["lat"], data["lon"]),
        Cell.parse(data["cell"]) if data["cell"] else None,
        summary=Prose(*data.get("summary", ())),
        attributes=tuple(Attribute(*attribute) for attribute in data.get("attributes", ())),
        **{key: data[key] for key in _DETAILS if key in data},
    )
