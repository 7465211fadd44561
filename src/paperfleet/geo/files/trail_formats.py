"""The lines in GPX, KML, TCX, GeoJSON and FIT files, just as they are written."""

import json
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from defusedxml.ElementTree import DefusedXMLParser

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.geo.files.waypoints import MAX_XML_DEPTH, feed_xml, is_xml, read_moment
from paperfleet.geo.position import Position, on_earth
from paperfleet.i18n import _
from paperfleet.i18n.formats import number
from paperfleet.text import decode, excerpt

MAX_TRAIL_POINTS = 300_000
MAX_FIT_BYTES = 5_000_000  # days of recording, and slow to decode
SUFFIXES = (".gpx", ".kml", ".kmz", ".tcx", ".geojson", ".json", ".fit")

_DEGREES_IN_SEMICIRCLE = 180 / 2**31


class Fix(NamedTuple):
    position: Position
    seconds: float | None = None


@dataclass(slots=True)
class Line:
    is_route: bool = False  # drawn, and not recorded
    fixes: list[Fix] = field(default_factory=list)


def no_trails(cause: str) -> PaperfleetError:
    remedy = _("Use the tracks or routes of a GPX, KML, KMZ, GeoJSON, TCX or FIT file.")
    return PaperfleetError("unreadable", f"{cause} {remedy}")


class Lines:
    """Gathers the lines of one file, or of several under the same limits."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._points = self._fit_bytes = 0

    def read(self, data: bytes) -> None:
        self.begin()
        if data[8:12] == b".FIT":
            self._read_fit(data)
        elif is_xml(data):
            feed_xml(_XmlReader(self).parser, data)
        elif (text := decode(data).strip()).startswith(("{", "[")):
            self._read_geojson(text)
        elif text:
            raise no_trails(_("This is not a file of trails."))
        else:
            raise PaperfleetError("unreadable", _("The file is empty."))

    def begin(self, *, is_route: bool = False) -> None:
        if self.lines and not self.lines[-1].fixes:
            self.lines.pop()
        self.lines.append(Line(is_route))

    def add(self, lat: object, lon: object, seconds: float | None = None) -> None:
        self._points += 1
        if self._points > MAX_TRAIL_POINTS:
            raise PaperfleetError(
                "too_large", _("Trails have at most {most} points.", most=number(MAX_TRAIL_POINTS))
            )
        try:
            north, east = (float(str(degrees).replace(",", ".")) for degrees in (lat, lon))
        except ValueError:
            raise PaperfleetError(
                "unreadable",
                _("A point of a trail has no position: {text}.", text=excerpt(f"{lat} {lon}")),
            ) from None
        if 180 < abs(east) <= 540:  # a map that is scrolled round the world keeps counting
            east = (east + 180) % 360 - 180
        if (north, east) != (0, 0):  # a receiver writes that while it has no fix
            self.lines[-1].fixes.append(Fix(on_earth(north, east), seconds))

    def _read_geojson(self, text: str) -> None:
        try:
            for points in _geojson_lines(json.loads(text)):
                self.begin(is_route=True)
                for lon, lat, *_height in points:
                    self.add(lat, lon)
        except (ValueError, TypeError, RecursionError) as error:
            raise PaperfleetError(
                "unreadable",
                _("This is not GeoJSON, or it is cut off or damaged."),
                getattr(error, "lineno", None),
            ) from None

    def _read_fit(self, data: bytes) -> None:
        import fitdecode

        self._fit_bytes += len(data)
        if self._fit_bytes > MAX_FIT_BYTES:
            raise PaperfleetError(
                "too_large",
                _("FIT files have at most {most} MB together.", most=MAX_FIT_BYTES // 10**6),
            )
        frames = fitdecode.FitReader(
            data,
            processor=None,
            check_crc=fitdecode.CrcCheck.RAISE,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        )
        try:
            for frame in frames:
                if isinstance(frame, fitdecode.FitDataMessage) and frame.name == "record":
                    lat, lon, seconds = (
                        frame.get_raw_value(name, fallback=None)
                        for name in ("position_lat", "position_long", "timestamp")
                    )
                    if lat is not None and lon is not None:
                        self.add(
                            lat * _DEGREES_IN_SEMICIRCLE,
                            lon * _DEGREES_IN_SEMICIRCLE,
                            seconds if isinstance(seconds, int) else None,
                        )
        except (
            fitdecode.FitError,
            struct.error,
            AssertionError,
            LookupError,
            TypeError,
            ValueError,
        ):
            raise PaperfleetError(
                "unreadable", _("The FIT file is cut off or damaged. Export it again.")
            ) from None


def _geojson_lines(part: Any) -> Iterator[Any]:
    """Points and the outlines of areas are not trails."""
    if isinstance(part, list):
        for member in part:
            yield from _geojson_lines(member)
    elif isinstance(part, dict):
        if part.get("type") == "LineString":
            yield part.get("coordinates")
        elif part.get("type") == "MultiLineString":
            yield from part.get("coordinates", ())
        for key in "features", "geometry", "geometries":
            yield from _geojson_lines(part.get(key))


class _XmlReader:
    """GPX, KML and TCX, by their local names. It keeps no tree, as a track may be very long."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._path: list[str] = []
        self._text: list[str] = []
        self._point: dict[str, str] = {}
        self._whens: list[str] = []  # in KML, a track's times come apart from its positions
        self._coords = 0
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2].lower()
        self._path.append(name)
        self._text.clear()
        if len(self._path) > MAX_XML_DEPTH:
            raise PaperfleetError(
                "too_large", _("XML may be nested {most} deep.", most=MAX_XML_DEPTH)
            )
        if name in ("trk", "trkseg", "track", "rte", "linestring"):
            self._lines.begin(is_route=name in ("rte", "linestring"))
            self._whens, self._coords = [], 0
        elif name in ("trkpt", "trackpoint"):
            self._point = {**attributes}
        elif name in ("rtept", "rpt"):  # Garmin puts the bends of a route in `rpt`
            self._add(attributes.get("lat", ""), attributes.get("lon", ""))

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        name, text, point = self._path.pop(), "".join(self._text).strip(), self._point
        self._text.clear()
        if name in ("time", "latitudedegrees", "longitudedegrees"):
            point[name] = text
        elif name == "trkpt":
            self._add(point.get("lat", ""), point.get("lon", ""), point.get("time", ""))
        elif name == "trackpoint" and "latitudedegrees" in point:  # else only a pulse
            self._add(
                point["latitudedegrees"], point.get("longitudedegrees", ""), point.get("time", "")
            )
        elif name == "coordinates" and self._path[-1:] == ["linestring"]:
            for corner in re.sub(" ?, ?", ",", " ".join(text.split())).split():
                lon, lat, *_height = [*corner.split(","), ""]
                self._add(lat, lon)
        elif name == "when":
            self._whens.append(text)
        elif name == "coord" and self._path[-1:] == ["track"]:
            self._coords += 1
            if text:  # empty where there was no fix
                lon, lat, *_height = [*text.replace(",", " ").split(), "", ""]
                self._add(lat, lon, "".join(self._whens[self._coords - 1 : self._coords]))

    def close(self) -> None:
        pass

    def _add(self, lat: str, lon: str, time: str = "") -> None:
        with at_line(self.parser.parser.CurrentLineNumber):
            self._lines.add(lat, lon, read_moment(time))
