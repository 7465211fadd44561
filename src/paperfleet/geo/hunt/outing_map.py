"""An outing's map, as SVG. It has no tiles, so it needs no network."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, product
from xml.etree.ElementTree import Element, SubElement, tostring

from paperfleet.game.grid import Cell
from paperfleet.geo.hunt.outing import Outing
from paperfleet.geo.position import Position, offset, write_distance
from paperfleet.i18n import _, pgettext

_Point = tuple[float, float]

_WIDTH = 360
_MARGIN = 34
_RADIUS = 10
_CLEARANCE = 2 * _RADIUS + 3
_NUDGES = 30
_LEAST_SPAN = 200  # metres
# For the file by itself. A page restyles these classes with its own colours.
_INK, _SHEET, _FAINT = "#1b2f5e", "#fffdf6", "#7486a6"
_TRAIL = "#b09a70"


def draw_outing(
    outing: Outing, places: Mapping[Cell, Position], trails: Sequence[Sequence[Position]] = ()
) -> str:
    """The route with its stops numbered, among the series' other caches. North is up.

    A page that keeps it words each `data-says` anew, in its reader's language.
    """
    path = [outing.start, *(stop.position for stop in outing.stops)]
    path += [outing.finish] if outing.finish else []
    project, scale, height = _projection(path)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {_WIDTH} {height}")
    root.attrib |= {"font-family": "sans-serif", "font-size": "11", "text-anchor": "middle"}
    _add(root, "rect", "ground", width=_WIDTH, height=height, fill=_SHEET)
    if drawn := "".join(_trail_path([*map(project, trail)], height) for trail in trails):
        _add(root, "path", "trail", d=drawn, fill="none", stroke=_TRAIL, stroke_dasharray="4 2")
    for x, y in (project(place) for place in places.values() if place not in path):
        if 0 < x < _WIDTH and 0 < y < height:
            _add(root, "circle", "other", cx=x, cy=y, r=2, fill=_FAINT)
    points = _spread([project(place) for place in path], len(outing.stops), height)
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    _add(root, "polyline", "route", points=line, fill="none", stroke=_INK, stroke_width=1.5)
    _draw_stops(root, outing, points)
    _draw_legend(root, scale, height)
    return tostring(root, "unicode")


def _projection(path: Sequence[Position]) -> tuple[Callable[[Position], _Point], float, int]:
    """From the ground to the page, with the page's units to a metre and its height."""
    origin = path[1]
    easts, norths = zip(*(offset(origin, place) for place in path), strict=True)
    wide, tall = (max(max(axis) - min(axis), _LEAST_SPAN) for axis in (easts, norths))
    scale = (_WIDTH - 2 * _MARGIN) / max(wide, tall)
    height = max(200, round(tall * scale) + 3 * _MARGIN)
    middle_east, middle_north = ((max(axis) + min(axis)) / 2 for axis in (easts, norths))

    def project(place: Position) -> _Point:
        east, north = offset(origin, place)
        x, y = (east - middle_east) * scale, (middle_north - north) * scale
        return _WIDTH / 2 + x, (height - _MARGIN / 2) / 2 + y

    return project, scale, height


def _trail_path(points: Sequence[_Point], height: int) -> str:
    """The stretches that may cross the map."""
    steps, pen = [], None
    for start, end in pairwise(points):
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        if right > 0 and left < _WIDTH and bottom > 0 and top < height:
            steps += [] if pen == start else [f"M{start[0]:.1f} {start[1]:.1f}"]
            steps.append(f"L{end[0]:.1f} {end[1]:.1f}")
            pen = end
    return "".join(steps)


def _spread(points: Sequence[_Point], stops: int, height: int) -> list[_Point]:
    """Nudge stops apart until their rings clear each other. The start and the finish stay put."""
    spots = [complex(*point) for point in points]
    for _nudge, stop in product(range(_NUDGES), range(1, stops + 1)):
        for other, spot in enumerate(spots):
            apart = spots[stop] - spot or 1j**stop
            if other != stop and abs(apart) < _CLEARANCE:
                spots[stop] += apart / abs(apart) * (_CLEARANCE - abs(apart)) / 2
    inside = _RADIUS + 1
    return [
        (min(max(s.real, inside), _WIDTH - inside), min(max(s.imag, inside), height - inside))
        for s in spots
    ]


def _draw_stops(root: Element, outing: Outing, points: Sequence[_Point]) -> None:
    taken = list(points)
    ends = [("start", pgettext("of a route", "Start"), points[0])]
    if outing.finish not in (None, outing.start):
        ends.append(("finish", pgettext("of a route", "Finish"), points[-1]))
    for kind, name, (x, y) in ends:
        _add(root, "path", "end", d=f"M{x:.1f} {y - 9:.1f}l8 15h-16z", fill=_INK)
        _label(root, name, (x, y), taken).set("data-says", kind)
    for number, (stop, (x, y)) in enumerate(zip(outing.stops, points[1:], strict=False), 1):
        group = _add(root, "g", "stop", data_cell=str(stop.cell))
        _add(group, "circle", "ring", cx=x, cy=y, r=_RADIUS, fill=_SHEET, stroke=_INK)
        _add(group, "text", "number", x=x, y=y + 4, fill=_INK).text = str(number)
        _label(group, str(stop.cell), (x, y), taken)


def _label(parent: Element, text: str, point: _Point, taken: list[_Point]) -> Element:
    """Write beside a point, on the side that is farthest from all else."""
    sides = [(0, -18), (0, 19), (23, 0), (-23, 0), (19, -14), (-19, -14), (19, 15), (-19, 15)]
    spots = [(point[0] + across, point[1] + down) for across, down in sides]
    others = [other for other in taken if other != point]
    x, y = max(spots, key=lambda spot: min((math.dist(spot, o) for o in others), default=0))
    taken.append((x, y))
    label = _add(parent, "text", "name", x=x, y=y + 4, fill=_INK, font_weight="bold")
    label.text = text
    return label


def _draw_legend(root: Element, scale: float, height: int) -> None:
    longest = _WIDTH / 4 / scale
    power = 10 ** math.floor(math.log10(longest))
    metres = max(step * power for step in (1, 2, 5) if step * power <= longest)
    length, y = metres * scale, height - 10
    ruler = f"M12 {y - 4}v4h{length:.1f}v-4M{_WIDTH - 16} {y}v-16m-4 6l4 -6l4 6"
    _add(root, "path", "ruler", d=ruler, fill="none", stroke=_INK)
    words = (
        _("{kilometres} km", kilometres=metres // 1000)
        if metres >= 1000
        else write_distance(metres)
    )
    _add(root, "text", "name", x=12 + length / 2, y=y - 5, fill=_INK).text = words
    north = _add(root, "text", "name", x=_WIDTH - 28, y=y - 2, fill=_INK, data_says="north")
    north.text = pgettext("north, on a map", "N")


def _add(parent: Element, tag: str, kind: str, **attributes: str | float) -> Element:
    written = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, {"class": kind, **written})
