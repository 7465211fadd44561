"""A place on Earth: writing it, and measuring from it."""

import math
from typing import Literal, NamedTuple

from geographiclib.geodesic import Geodesic

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.i18n.formats import number

# A tick is a thousandth of a minute: the last digit that geocachers write.
TICKS_PER_DEGREE = 60_000

Axis = Literal["latitude", "longitude"]


class Position(NamedTuple):
    """Degrees north and east, on WGS 84. It prints as "N 46° 17.382 W 119° 08.047"."""

    lat: float
    lon: float

    def __str__(self) -> str:
        north, east = self.ticks
        return f"{_written(north, 'NS', 2)} {_written(east, 'EW', 3)}"

    @property
    def ticks(self) -> tuple[int, int]:
        return round(self.lat * TICKS_PER_DEGREE), round(self.lon * TICKS_PER_DEGREE)

    @staticmethod
    def from_ticks(north: int, east: int) -> "Position":
        return Position(north / TICKS_PER_DEGREE, east / TICKS_PER_DEGREE)

    def rounded(self) -> "Position":
        """The very place that its printed form means."""
        return Position.from_ticks(*self.ticks)

    def as_json(self) -> dict[str, float]:
        return {"lat": round(self.lat, 7) + 0.0, "lon": round(self.lon, 7) + 0.0}


def digits_of(ticks: int, degree_width: int) -> str:
    """Degrees, minutes and thousandths run together, with no sign: "4617382"."""
    degrees, rest = divmod(abs(ticks), TICKS_PER_DEGREE)
    return f"{degrees:0{degree_width}}{rest:05}"


def _written(ticks: int, letters: str, degree_width: int) -> str:
    digits = digits_of(ticks, degree_width)
    return f"{letters[ticks < 0]} {digits[:-5]}° {digits[-5:-3]}.{digits[-3:]}"


def on_earth(lat: float, lon: float) -> Position:
    """The position, if there is such a place."""
    if not abs(lat) <= 90:
        said = [_("A latitude is at most 90°, so {degrees} can't be one.", degrees=f"{lat:.9g}")]
        if abs(lat) <= 180 >= 2 * abs(lon):
            said.append(_("Are latitude and longitude swapped?"))
        raise PaperfleetError("unreadable", " ".join(said))
    if not abs(lon) <= 180:
        raise PaperfleetError(
            "unreadable",
            _("A longitude is at most 180°, so {degrees} can't be one.", degrees=f"{lon:.9g}"),
        )
    return Position(lat + 0.0, lon + 0.0)


def distance(one: Position, other: Position) -> float:
    """Metres, on the ellipsoid."""
    return float(Geodesic.WGS84.Inverse(*one, *other, Geodesic.DISTANCE)["s12"])


def travel(start: Position, bearing: float, metres: float) -> Position:
    """Where one arrives, going straight on a bearing in degrees from north."""
    end = Geodesic.WGS84.Direct(*start, bearing, metres)
    return Position(end["lat2"], end["lon2"])


def metres_per_degree(lat: float) -> tuple[float, float]:
    """The length of a degree of latitude, and of a degree of longitude, at this latitude."""
    radius, flattening = Geodesic.WGS84.a, Geodesic.WGS84.f
    squash = flattening * (2 - flattening)
    bulge = 1 - squash * math.sin(math.radians(lat)) ** 2
    return (
        math.radians(radius * (1 - squash) / bulge**1.5),
        math.radians(radius * math.cos(math.radians(lat)) / math.sqrt(bulge)),
    )


def offset(origin: Position, place: Position) -> tuple[float, float]:
    """Metres east and north of `origin` on a flat local map. It is right across 180° too."""
    per_lat, per_lon = metres_per_degree(origin.lat)
    degrees_east = (place.lon - origin.lon + 180) % 360 - 180
    return degrees_east * per_lon, (place.lat - origin.lat) * per_lat


def write_distance(metres: float) -> str:
    """ "160 m", "3.25 km"."""
    if metres < 1000:
        return _("{metres} m", metres=math.floor(metres))
    return _("{kilometres} km", kilometres=number(metres / 1000, 2))


def axis_title(axis: Axis) -> str:
    return _("latitude") if axis == "latitude" else _("longitude")
