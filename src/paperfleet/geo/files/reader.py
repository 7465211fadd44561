"""Reading any cache file. Its kind is told from what it holds, never from its name."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import MAX_CACHES, Cache
from paperfleet.geo.files.spreadsheet import read_spreadsheet
from paperfleet.geo.files.waypoints import Waypoint, is_xml, read_waypoints
from paperfleet.i18n import N_, _, translate
from paperfleet.i18n.formats import number
from paperfleet.text import decode, excerpt

MAX_CACHE_FILE_BYTES = 30_000_000  # also the limit once unzipped
MAX_ZIP_MEMBERS = 200

_SAVE_AS_CSV = N_("This is a spreadsheet's own file. Save it as CSV, and use that.")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def read_caches(data: bytes, *, children: bool = False) -> list[Cache]:
    """The caches in a file, in its order. With `children`, parking places and stages too."""
    if len(data) > MAX_CACHE_FILE_BYTES:
        raise PaperfleetError(
            "too_large",
            _(
                "The file is larger than the limit of {most} MB.",
                most=MAX_CACHE_FILE_BYTES // 10**6,
            ),
        )
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise PaperfleetError("unreadable", translate(_SAVE_AS_CSV))
    zipped = data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    waypoints = _read_zip(data) if zipped else _read_text(data)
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


def _read_text(data: bytes) -> list[Waypoint]:
    if is_xml(data):
        return read_waypoints(data)
    text = decode(data)
    if not text.strip():
        raise PaperfleetError("unreadable", _("The file is empty."))
    return [Waypoint("plain", cache) for cache in read_spreadsheet(text)]


def _read_zip(data: bytes) -> list[Waypoint]:
    waypoints: list[Waypoint] = []
    for name, content in _unzip(data):
        try:
            found = _read_text(content)
        except PaperfleetError as error:
            raise _in_member(name, error) from None
        for role, cache in found:
            named = _in_member(name, cache) if isinstance(cache, PaperfleetError) else cache
            waypoints.append(Waypoint("child" if name.endswith("-wpts.gpx") else role, named))
        if len(waypoints) > MAX_CACHES:
            raise PaperfleetError(
                "too_large", _("A file has at most {most} waypoints.", most=number(MAX_CACHES))
            )
    return waypoints


def _in_member(name: str, error: PaperfleetError) -> PaperfleetError:
    return PaperfleetError(
        error.code, _("In {file}: {problem}", file=excerpt(name), problem=error.message), error.line
    )


def _unzip(data: bytes) -> list[tuple[str, bytes]]:
    if data.count(b"PK\x01\x02") > MAX_ZIP_MEMBERS:  # counted before the directory is built
        raise PaperfleetError(
            "too_large", _("A zip has at most {most} files.", most=MAX_ZIP_MEMBERS)
        )
    files, room = [], MAX_CACHE_FILE_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in _cache_files(archive):
                with archive.open(member) as file:
                    content = file.read(room + 1)
                if (room := room - len(content)) < 0:
                    raise PaperfleetError(
                        "too_large",
                        _(
                            "Unzipped, the file is larger than the limit of {most} MB.",
                            most=MAX_CACHE_FILE_BYTES // 10**6,
                        ),
                    )
                files.append((member.filename, content))
    except _ZIP_FAULTS:
        raise PaperfleetError(
            "unreadable",
            _("The zip is cut off, damaged or locked. Download it again, or unzip it."),
        ) from None
    return files


def _cache_files(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise PaperfleetError("unreadable", translate(_SAVE_AS_CSV))
    members = [
        member
        for member in archive.infolist()
        if (path := PurePosixPath(member.filename.lower())).suffix in (".gpx", ".loc", ".csv")
        and not path.name.startswith(".")
    ]
    # Python unpacks the other methods with no bound on memory.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise PaperfleetError(
            "unreadable", _("The zip is packed in an unusual way. Unzip it first.")
        )
    return members
