"""Waypoints in GPX and .loc."""

import re
from datetime import UTC, datetime
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import (
    MAX_CACHES,
    MAX_HINT,
    TRADITIONAL,
    Attribute,
    Cache,
    Log,
    Prose,
    Status,
    cell_in,
    one_line,
    read_prose,
    read_rating,
    somewhere,
)
from paperfleet.geo.position import Position, on_earth
from paperfleet.geo.position_reader import read_pair
from paperfleet.i18n import _, if_english
from paperfleet.i18n.formats import number
from paperfleet.text import decode, excerpt

MAX_XML_DEPTH = 40
MAX_XML_ELEMENTS = 1_000_000
MAX_LOG_LENGTH = 5_000
MAX_ATTRIBUTES = 100

FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,8})|([0-9]{1,8}));")
_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)", re.DOTALL
)
# The parser reads these by their declaration. The rest are often mislabelled, as editors save a
# file in another encoding and leave its declaration as it was.
_DECLARED_ENCODING = re.compile(rb"<\?xml[^>]*encoding=[\"']([\w.-]{1,40})")
_CODE = re.compile(r"[A-Z]{2}[0-9A-Z]{1,10}|[0-9]+")
_CODE_IN_LINK = re.compile(
    r"(?:coord\.info/|geocaching\.com/geocache/|[?&]wp=|opencaching\.[a-z.]+/)"
    r"((?:GC|O[BCKPRUZ])[0-9A-Z]{1,8})(?![0-9A-Z])",
    re.IGNORECASE,
)

Role = Literal["cache", "child", "plain"]


class Waypoint(NamedTuple):
    role: Role
    cache: Cache | PaperfleetError  # a fault matters only if the waypoint turns out to be wanted


def is_xml(data: bytes) -> bool:
    """In any encoding, so after any byte-order mark and zeros."""
    return data.lstrip(b" \t\r\n\0\xef\xbb\xbf\xfe\xff").startswith(b"<")


def read_waypoints(data: bytes) -> list[Waypoint]:
    collector = _Collector()
    feed_xml(collector.parser, data)
    return collector.waypoints


def feed_xml(parser: DefusedXMLParser, data: bytes) -> None:
    """Parse a whole file, without the characters that XML forbids, and with a bare & as text."""
    # The parser lacks Shift_JIS and GBK, and would trust a declaration that an editor outdated.
    declared = _DECLARED_ENCODING.match(data)
    text = decode(data, declared[1].decode()) if declared else decode(data)
    body = re.sub(r"^(\s*)<\?xml[^>]*>", r"\1", _repaired(text))
    try:
        parser.feed(body)
        parser.close()
    except DefusedXmlException:
        raise PaperfleetError(
            "unreadable", _("The file defines XML entities, which no cache file needs.")
        ) from None
    except ParseError as error:
        cause = if_english(str(error).partition(":")[0], _("not valid XML"))
        raise PaperfleetError(
            "unreadable",
            _("The file is cut off or damaged ({cause}). Download or save it again.", cause=cause),
            error.position[0],
        ) from None


def _repaired(text: str) -> str:
    allowed = _REFERENCE.sub(_allowed_reference, FORBIDDEN_IN_XML.sub("", text))
    allowed = re.sub(r"<kml\s[^<>]*(?=>)", _with_usual_prefixes, allowed, count=1)
    return _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", allowed)


def _with_usual_prefixes(root: re.Match[str]) -> str:
    """Google Earth opens, and saves, KML that uses these without declaring them."""
    missing = (name for name in ("xsi", "gx", "atom") if f"xmlns:{name}" not in root[0])
    return "<kml" + "".join(f' xmlns:{name}="{name}"' for name in missing) + root[0][4:]


def _allowed_reference(match: re.Match[str]) -> str:
    number = int(match[1], 16) if match[1] else int(match[2])
    return "" if number > 0x10FFFF or FORBIDDEN_IN_XML.match(chr(number)) else match[0]


class _Collector:
    """Builds one waypoint at a time, under local names, and keeps nothing else."""

    def __init__(self) -> None:
        self.waypoints: list[Waypoint] = []
        self._tree: TreeBuilder | None = None
        self._depth = self._elements = self._line = 0
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = _local(tag)
        self._depth += 1
        self._elements += 1
        if self._depth > MAX_XML_DEPTH or self._elements > MAX_XML_ELEMENTS:
            raise PaperfleetError(
                "too_large",
                _(
                    "XML may have {most} elements, nested {depth} deep.",
                    most=number(MAX_XML_ELEMENTS),
                    depth=MAX_XML_DEPTH,
                ),
            )
        if self._depth == 1 and name not in ("gpx", "loc"):
            raise PaperfleetError(
                "unreadable",
                _("This is {name}, not GPX or .loc. Export it as GPX.", name=excerpt(name)),
            )
        if self._depth == 2 and name in ("wpt", "waypoint"):
            self._tree, self._line = TreeBuilder(), self.parser.parser.CurrentLineNumber
        if self._tree:
            self._tree.start(name, attributes)

    def data(self, text: str) -> None:
        if self._tree:
            self._tree.data(text)

    def end(self, tag: str) -> None:
        self._depth -= 1
        if self._tree:
            element = self._tree.end(_local(tag))
            if self._depth == 1:
                self._tree = None
                self._add(element)

    def close(self) -> None:
        pass

    def _add(self, element: Element) -> None:
        if len(self.waypoints) == MAX_CACHES:
            raise PaperfleetError(
                "too_large", _("A file has at most {most} waypoints.", most=number(MAX_CACHES))
            )
        cache: Cache | PaperfleetError
        try:
            cache = _from_gpx(element) if element.tag == "wpt" else _from_loc(element)
        except PaperfleetError as error:
            name = f" ({excerpt(text)})" if (text := _text(element, "name")) else ""
            message = _(
                "Waypoint {which}: {problem}",
                which=f"{len(self.waypoints) + 1}{name}",
                problem=error.message,
            )
            cache = PaperfleetError(error.code, message, self._line)
        self.waypoints.append(Waypoint(_role(element), cache))


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def _text(element: Element, path: str) -> str:
    return one_line(element.findtext(path) or "")


def _role(point: Element) -> Role:
    kind = _text(point, "type").lower()
    if kind.startswith("waypoint|") or _text(point, ".//wptextension/parent"):
        return "child"
    listed = "geocache" in kind + _text(point, "sym").lower() or _listing(point).tag
    return "cache" if listed else "plain"


def _listing(point: Element) -> Element:
    """The block that Groundspeak's and TerraCaching's files add to a waypoint."""
    return next((one for one in point.iter() if one.tag in ("cache", "terracache")), Element(""))


def _position(lat: str, lon: str) -> Position:
    try:
        return somewhere(on_earth(float(lat), float(lon)))
    except ValueError:
        return somewhere(read_pair(lat, lon))


def _from_gpx(point: Element) -> Cache:
    block = _listing(point)
    code = _text(point, ".//wptextension/code") or _text(point, "name")
    name = _text(block, "name") or _text(point, "urlname")
    if not name and (not code or _CODE.fullmatch(code)):
        name = _text(point, "desc") or _text(point, "cmt")
    cell = cell_in(name) or cell_in(code)
    if not _CODE.fullmatch(code) and (linked := _linked_code(point)):
        code, name = linked, name or code
    return Cache(
        code=code,
        name=name or code,
        position=_position(point.get("lat", ""), point.get("lon", "")),
        cell=cell,
        found=_is_found(point),
        kind=_text(block, "type") or _text(point, "type").partition("|")[2] or TRADITIONAL,
        posted=_before_correction(point),
        owner=_text(block, "placed_by") or _text(block, "owner"),
        container=_text(block, "container"),
        difficulty=read_rating(_text(block, "difficulty")),
        terrain=read_rating(_text(block, "terrain")),
        hint=one_line(block.findtext("encoded_hints") or block.findtext("hint") or "", MAX_HINT),
        logs=tuple(map(_log, block.iterfind("logs/log"))),
        status=_status(block),
        summary=_prose(block.find("short_description")),
        description=_prose(block.find("long_description")),
        attributes=tuple(
            Attribute(one_line(one.get("id", "")), one.get("inc") != "0", one_line(one.text or ""))
            for one in block.findall("attributes/attribute")[:MAX_ATTRIBUTES]
        ),
    )


def _linked_code(point: Element) -> str:
    links = [_text(point, "url"), *(link.get("href", "") for link in point.iterfind("link"))]
    match = _CODE_IN_LINK.search(" ".join(links))
    return match[1].upper() if match else ""


def _is_found(point: Element) -> bool:
    # GSAK gives the day of the find. For none, it leaves that out or gives a day before 2000.
    found_on = _text(point, ".//wptextension/userfound")
    marks = f"{_text(point, 'sym')} {_text(point, 'type')}".lower()
    return bool(re.search(r"cache found|\|found$", marks) or re.match("2[0-9]{3}-", found_on))


def _is_true(text: str) -> bool:
    return text.strip().lower() in ("true", "1")


def _status(block: Element) -> Status:
    if _is_true(block.get("archived", "")):
        return "archived"
    if not (available := block.get("available")):
        return ""
    return "available" if _is_true(available) else "disabled"


def _prose(element: Element | None) -> Prose:
    if element is None:
        return Prose()
    return read_prose("".join(element.itertext()), _is_true(element.get("html", "")))


def _before_correction(point: Element) -> Position | None:
    if point.find(".//latbeforecorrect") is None:
        return None
    try:
        return _position(_text(point, ".//latbeforecorrect"), _text(point, ".//lonbeforecorrect"))
    except PaperfleetError:
        return None


def read_moment(text: str) -> float | None:
    """Seconds since 1970. A time with no zone is taken as UTC."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _log(log: Element) -> Log:
    text = " ".join((log.findtext("text") or "").split())[:MAX_LOG_LENGTH]
    stamp, given = _text(log, "date"), log.get("id", "")
    serial = int(given) if re.fullmatch("[0-9]{1,18}", given) else 0
    order = (read_moment(stamp) or 0, serial)
    return Log(_text(log, "finder"), stamp[:10], _text(log, "type"), text, order)


def _from_loc(point: Element) -> Cache:
    title, coord = (next(point.iter(tag), Element(tag)) for tag in ("name", "coord"))
    code, name = one_line(title.get("id", "")), one_line(title.text or "")
    return Cache(
        code=code or name,
        name=name or code,
        position=_position(coord.get("lat", ""), coord.get("lon", "")),
        # The title ends in "by" and the owner's name, which may look like a cell.
        cell=cell_in(name.rpartition(" by ")[0] or name) or cell_in(code),
        difficulty=read_rating(_text(point, "difficulty")),
        terrain=read_rating(_text(point, "terrain")),
    )
