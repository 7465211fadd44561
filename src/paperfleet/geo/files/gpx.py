"""Writing GPX 1.0, in the shape that Garmin devices and c:geo take."""

import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from paperfleet.geo.cache import LISTED_CODE, Cache, Prose
from paperfleet.geo.files.waypoints import FORBIDDEN_IN_XML
from paperfleet.geo.position import Position

_GPX = "http://www.topografix.com/GPX/1/0"
_GROUNDSPEAK = "http://www.groundspeak.com/cache/1/0/1"
_BASE_31 = "0123456789ABCDEFGHJKMNPQRTVWXYZ"
_DEFAULT_RATING = 1.5


def write_caches(
    title: str,
    caches: Iterable[Cache],
    descriptions: Mapping[str, str] | None = None,
    *,
    route: bool = False,
) -> bytes:
    """Geocaches, with plain-text descriptions by code. With `route`, also a route through them."""
    root, caches = _root(title), list(caches)
    for cache in caches:
        point = _point(root, "wpt", cache.position, cache.code)
        _add(point, "desc", cache.name)
        _add(point, "urlname", cache.name)
        _add(point, "sym", "Geocache Found" if cache.found else "Geocache")
        _add(point, "type", f"Geocache|{cache.kind}")
        given = (descriptions or {}).get(cache.code)
        _add_listing(point, cache, Prose(given) if given else cache.description)
    if route:
        way = SubElement(root, "rte")
        _add(way, "name", title)
        for cache in caches:
            _point(way, "rtept", cache.position, cache.code)
    return _finish(root)


def write_waypoints(title: str, places: Mapping[str, Position], mark: str = "") -> bytes:
    """Plain waypoints. They have no symbol, or c:geo would drop them.

    c:geo keeps one waypoint for each name, so a name ends in its series' mark, or else in one made
    from its position. Five capitals or digits in a row would be taken for a code.
    """
    root = _root(title)
    for name, position in places.items():
        point = _point(root, "wpt", position, f"{name} pf{mark.lower() or mark_of(position)}")
        _add(point, "desc", title)
    return _finish(root)


def mark_of(position: Position) -> str:
    return f"{zlib.crc32(str(position).encode()) % 16**4:04x}"


def _root(title: str) -> Element:
    root = Element("gpx", version="1.0", creator="paperfleet", xmlns=_GPX)
    root.set("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance")
    root.set("xsi:schemaLocation", f"{_GPX} {_GPX}/gpx.xsd {_GROUNDSPEAK} {_GROUNDSPEAK}/cache.xsd")
    _add(root, "name", title)
    return root


def _finish(root: Element) -> bytes:
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'.encode()


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    element.text = FORBIDDEN_IN_XML.sub("", text)
    return element


def _point(parent: Element, tag: str, position: Position, name: str) -> Element:
    point = SubElement(parent, tag, lat=f"{position.lat:.7f}", lon=f"{position.lon:.7f}")
    _add(point, "name", name)
    return point


def _add_listing(point: Element, cache: Cache, description: Prose) -> None:
    """An app replaces what it has stored under this code, so nothing here is made up for one."""
    block = _add(point, "groundspeak:cache", id=str(_id(cache)))
    block.set("xmlns:groundspeak", _GROUNDSPEAK)
    if not LISTED_CODE.fullmatch(cache.code):
        cache = _with_defaults(cache)
    if cache.status:
        block.set("available", str(cache.in_play))
        block.set("archived", str(cache.status == "archived"))
    in_schema_order = {
        "name": cache.name,
        "placed_by": cache.owner,
        "owner": cache.owner,
        "type": cache.kind,
        "container": cache.container,
        "attributes": "",
        "difficulty": f"{cache.difficulty:g}" if cache.difficulty else "",
        "terrain": f"{cache.terrain:g}" if cache.terrain else "",
        "country": "",
        "state": "",
        "short_description": cache.summary.text,
        "long_description": description.text,
        "encoded_hints": cache.hint,
        "logs": "",
        "travelbugs": "",
    }
    parts = {tag: _add(block, f"groundspeak:{tag}", text) for tag, text in in_schema_order.items()}
    parts["short_description"].set("html", str(cache.summary.html))
    parts["long_description"].set("html", str(description.html))
    for one in cache.attributes:
        _add(
            parts["attributes"],
            "groundspeak:attribute",
            one.name,
            id=one.id,
            inc=f"{one.applies:d}",
        )


def _with_defaults(cache: Cache) -> Cache:
    return replace(
        cache,
        status=cache.status or "available",
        container=cache.container or "Not chosen",
        difficulty=cache.difficulty or _DEFAULT_RATING,
        terrain=cache.terrain or _DEFAULT_RATING,
    )


def _id(cache: Cache) -> int:
    """A device keeps one cache for each id: a listed cache's own, or else one far above those."""
    if re.fullmatch("GC[0-9A-F]{1,4}", cache.code):
        return int(cache.code[2:], 16)
    if re.fullmatch(f"GC[{_BASE_31}]{{4,6}}", cache.code):
        digits = enumerate(reversed(cache.code[2:]))
        if (number := sum(_BASE_31.index(char) * 31**place for place, char in digits)) > 411_120:
            return number - 411_120
    # A code that we gave is the same wherever its cache moves. Another, like "A1", may be anyone's.
    known_by = cache.code if cache.code.startswith("PF") else f"{cache.code} {cache.position}"
    return 2**30 + zlib.crc32(known_by.encode(errors="replace")) % 2**30
