"""Reading any cache file. Its kind is told from what it holds, never from its name."""

from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import MAX_CACHES, Cache
from paperfleet.geo.files.archives import (
    in_member,
    naming_member,
    own_format_of_spreadsheet,
    unpack,
)
from paperfleet.geo.files.spreadsheet import read_spreadsheet
from paperfleet.geo.files.waypoints import Waypoint, is_xml, read_waypoints
from paperfleet.i18n import _
from paperfleet.i18n.formats import number
from paperfleet.text import decode


def read_caches(data: bytes, *, children: bool = False) -> list[Cache]:
    """The caches in a file, in its order. With `children`, parking places and stages too."""
    waypoints = _read_all(data)
    if not children:
        listed = [waypoint for waypoint in waypoints if waypoint.role == "cache"]
        waypoints = listed or [waypoint for waypoint in waypoints if waypoint.role == "plain"]
    if not waypoints:
        raise PaperfleetError(
            "unreadable", _("The file holds no caches. Use GPX, a Pocket Query zip, .loc or CSV.")
        )
    for waypoint in waypoints:
        if isinstance(waypoint.cache, PaperfleetError) and waypoint.role != "child":
            raise waypoint.cache
    return [waypoint.cache for waypoint in waypoints if isinstance(waypoint.cache, Cache)]


def _read_all(data: bytes) -> list[Waypoint]:
    waypoints: list[Waypoint] = []
    for name, content in unpack(data, (".gpx", ".loc", ".csv")):
        with naming_member(name):
            found = _read_one(content)
        for role, cache in found:
            named = in_member(name, cache) if isinstance(cache, PaperfleetError) else cache
            waypoints.append(Waypoint("child" if name.endswith("-wpts.gpx") else role, named))
        if len(waypoints) > MAX_CACHES:
            raise PaperfleetError(
                "too_large", _("A file has at most {most} waypoints.", most=number(MAX_CACHES))
            )
    return waypoints


def _read_one(data: bytes) -> list[Waypoint]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise own_format_of_spreadsheet()
    if is_xml(data):
        return read_waypoints(data)
    text = decode(data)
    if not text.strip():
        raise PaperfleetError("unreadable", _("The file is empty."))
    return [Waypoint("plain", cache) for cache in read_spreadsheet(text)]
