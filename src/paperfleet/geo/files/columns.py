"""What the headings of a spreadsheet mean."""

import re
import unicodedata
from collections.abc import Sequence

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.text import excerpt, fold

# Best first: of two headings for one thing, the earlier word wins.
_HEADINGS = {
    "lat": "latitude lat breitengrad breite latitud latitudine breedtegraad szerokosc sirka "
    "north n ns y",
    "lon": "longitude lon long lng langengrad lange laenge longitud longitudine lengtegraad "
    "dlugosc delka east e ew x",
    "position": "coordinates coords coord coordinate position koordinaten coordonnees "
    "coordenadas coordinaten latlon latlong latlng latitudelongitude utm gps location",
    "code": "gccode code gc geocode waypointcode waypoint wpt id",
    "name": "name title ship waypointname geocache cache nom nombre naam titel nazwa mystery label",
    "cell": "cell square grid gridcell gridsquare feld",
    "found": "found foundit foundbyme gefunden",
    "hint": "hint hints",
    "container": "container size",
    "difficulty": "difficulty d",
    "terrain": "terrain t",
    "owner": "owner placedby",
    "status": "status",
    "description": "description longdescription desc beschreibung",
}
_MEANINGS = {
    word: (meaning, rank)
    for meaning, words in _HEADINGS.items()
    for rank, word in enumerate(words.split())
}
_POSTED = {"posted", "published", "listed", "false", "bogus", "fake", "dummy"}
_FILLER = {"decimal", "degrees", "deg", "dd", "ddm", "dms", "wgs", "gps", "cache", "geocache"}
_FILLER |= {"secret", "real", "actual", "true", "final", "hidden", "corrected"}
_LONGEST_HEADING = 60

# The place of each column that we know, by its meaning: "lat", "name", "posted lat"…
Columns = dict[str, int]


def read_headings(row: Sequence[str]) -> Columns | None:
    """The columns, if this row is a header that says where the positions are."""
    ranked: dict[str, list[tuple[int, int]]] = {}
    for place, heading in enumerate(row):
        if known := _meaning(heading):
            ranked.setdefault(known[0], []).append((known[1], place))
    columns = {meaning: min(places)[1] for meaning, places in ranked.items()}
    if not ({"lat", "lon"} <= columns.keys() or "position" in columns):
        return None
    if "name" not in columns and "description" in columns:
        columns["name"] = columns.pop("description")
    for meaning in ("lat", "lon") if {"lat", "lon"} <= columns.keys() else ("position",):
        ranks = sorted(ranked[meaning])
        if len(ranks) > 1 and ranks[0][0] == ranks[1][0]:
            one, other = (excerpt(row[place]) for _rank, place in ranks[:2])
            raise PaperfleetError(
                "ambiguous",
                _(
                    "The columns {one} and {other} mean the same. Remove or rename one.",
                    one=one,
                    other=other,
                ),
            )
    return columns


def _meaning(heading: str) -> tuple[str, int] | None:
    if len(heading) > _LONGEST_HEADING or re.search(r"[0-9][.,][0-9]", heading):
        return None
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    plain = unicodedata.normalize("NFKD", fold(spaced).replace("ł", "l")).encode("ascii", "ignore")
    words = re.findall("[a-z]+", re.sub(r"\(.*\)|\[.*\]", "", plain.decode()))
    if re.fullmatch(r"[a-z] ?-?[0-9]+", plain.decode()):
        return None  # E5 is a cell, not east
    posted = not _POSTED.isdisjoint(re.findall("[a-z]+", plain.decode()))
    words = [word for word in words if word not in _POSTED]
    telling = [word for word in words if word not in _FILLER]
    known = _MEANINGS.get("".join(words)) or _MEANINGS.get("".join(telling))
    if posted:
        meaning, rank = known or ("" if words else "position", 0)
        return (f"posted {meaning}", rank) if meaning else None
    return known
