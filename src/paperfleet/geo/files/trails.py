"""Reading trails: the tracks and routes of a GPX file."""

from collections.abc import Iterator

from defusedxml.ElementTree import DefusedXMLParser

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.geo.files.reader import MAX_CACHE_FILE_BYTES
from paperfleet.geo.files.waypoints import MAX_XML_DEPTH, feed_xml, is_xml
from paperfleet.geo.position import Position, offset, on_earth
from paperfleet.i18n import N_, _, translate
from paperfleet.i18n.formats import number
from paperfleet.text import decode, excerpt

MAX_TRAIL_POINTS = 300_000

Trail = tuple[Position, ...]

_USE_GPX = N_("Export your trails as GPX tracks or routes, and use that file.")
_PIECE = 200  # points simplified at once, which bounds the time on a jagged track


def read_trails(data: bytes) -> list[Trail]:
    """Each route, and each segment of a track. Waypoints are not trails."""
    if len(data) > MAX_CACHE_FILE_BYTES:
        raise PaperfleetError(
            "too_large",
            _("A file of trails has at most {most} MB.", most=MAX_CACHE_FILE_BYTES // 10**6),
        )
    if data.startswith(b"PK\x03\x04"):
        raise PaperfleetError(
            "unreadable", _("This is a zip or a KMZ.") + " " + translate(_USE_GPX)
        )
    if not is_xml(data) and not decode(data).strip():
        raise PaperfleetError("unreadable", _("The file is empty."))
    if not is_xml(data):
        raise PaperfleetError("unreadable", _("This is not GPX.") + " " + translate(_USE_GPX))
    collector = _Collector()
    feed_xml(collector.parser, data)
    if trails := [tuple(trail) for trail in collector.trails if len(trail) > 1]:
        return trails
    raise PaperfleetError("unreadable", _("The file holds no trails.") + " " + translate(_USE_GPX))


class _Collector:
    def __init__(self) -> None:
        self.trails: list[list[Position]] = [[]]
        self._depth = self._points = 0
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2].lower()
        self._depth += 1
        if self._depth > MAX_XML_DEPTH:
            raise PaperfleetError(
                "too_large", _("XML may be nested {most} deep.", most=MAX_XML_DEPTH)
            )
        if self._depth == 1 and name != "gpx":
            raise PaperfleetError(
                "unreadable",
                _("This is {name}, not GPX.", name=excerpt(name)) + " " + translate(_USE_GPX),
            )
        if name in ("trk", "trkseg", "rte") and self.trails[-1]:
            self.trails.append([])
        elif name in ("trkpt", "rtept", "rpt"):  # Garmin puts the bends of a route in `rpt`
            with at_line(self.parser.parser.CurrentLineNumber):
                self._add(attributes.get("lat", ""), attributes.get("lon", ""))

    def end(self, tag: str) -> None:
        self._depth -= 1

    def close(self) -> None:
        pass

    def _add(self, lat: str, lon: str) -> None:
        self._points += 1
        if self._points > MAX_TRAIL_POINTS:
            raise PaperfleetError(
                "too_large", _("Trails have at most {most} points.", most=number(MAX_TRAIL_POINTS))
            )
        try:
            point = on_earth(float(lat.replace(",", ".")), float(lon.replace(",", ".")))
        except ValueError:
            raise PaperfleetError(
                "unreadable",
                _("A point of a trail has no position: {text}.", text=excerpt(f"{lat} {lon}")),
            ) from None
        if point != (0, 0):  # a receiver writes that while it has no fix
            self.trails[-1].append(point)


def simplified(trail: Trail, metres: float = 3) -> Trail:
    """The trail with fewer points, and nowhere more than `metres` from where it was."""
    pieces = (trail[start : start + _PIECE + 1] for start in range(0, len(trail) - 1, _PIECE))
    return (trail[0], *(point for piece in pieces for point in _needed(piece, metres)))


def _needed(piece: Trail, metres: float) -> Iterator[Position]:
    """Douglas and Peucker's method. The first point is left out."""
    flat = [complex(*offset(piece[0], point)) for point in piece]
    spans = [(0, len(piece) - 1)]
    while spans:
        first, last = spans.pop()
        gaps = ((_gap(flat[n], flat[first], flat[last]), n) for n in range(first + 1, last))
        gap, farthest = max(gaps, default=(0, 0))
        if gap > metres:
            spans += [(farthest, last), (first, farthest)]
        else:
            yield piece[last]


def _gap(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(point - start - (end - start) * min(max(along, 0), 1))
