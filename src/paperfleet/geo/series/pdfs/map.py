"""The owner's map: every hide in its true place, to scale. It needs no network, so no roads."""

import math
from collections.abc import Iterable

from paperfleet.geo.position import Position, offset, write_distance
from paperfleet.geo.series.model import Series
from paperfleet.geo.series.pdfs.page import SECRET, draw_title
from paperfleet.geo.titles import target_heading
from paperfleet.i18n import N_, _, pgettext, translate
from paperfleet.i18n.formats import number
from paperfleet.printing.document import BLACK, DARK, MID, WHITE, Box, Document
from paperfleet.printing.fonts import BOLD, REGULAR, Font, width_of
from paperfleet.printing.paper import Paper

Point = tuple[float, float]

_TITLE = N_("{title}: map")
_KEY_HEIGHT = 26
_EDGE = 34  # room for labels inside the frame
_LEAST_SPAN = 200  # metres


class _Projection:
    def __init__(self, places: list[Position], frame: Box) -> None:
        self._origin = places[0]
        easts, norths = zip(*(offset(self._origin, place) for place in places), strict=True)
        spans = (max(max(axis) - min(axis), _LEAST_SPAN) for axis in (easts, norths))
        self.scale: float = min(frame.width / next(spans), frame.height / next(spans))
        self._left: float = frame.center[0] - (max(easts) + min(easts)) / 2 * self.scale
        self._top: float = frame.center[1] + (max(norths) + min(norths)) / 2 * self.scale

    def __call__(self, place: Position) -> Point:
        east, north = offset(self._origin, place)
        return self._left + east * self.scale, self._top - north * self.scale


def map_pdf(series: Series, paper: Paper) -> bytes:
    doc = Document(translate(_TITLE, title=series.title), paper)
    room = draw_title(doc, _TITLE, series.title, translate(SECRET))
    frame = Box(room.left, room.top, room.width, room.height - _KEY_HEIGHT)
    doc.rect(frame, 0.5, MID)
    live = {cell: cache for cell, cache in series.caches.items() if cell not in series.retired}
    places = [cache.position for cache in live.values()]
    places += [at for one in series.mysteries.values() for at in (one.secret, one.posted)]
    project = _Projection(places, frame.inset(_EDGE))
    labels: list[tuple[Point, str, float, Font]] = []
    for target, mystery in series.mysteries.items():
        doc.line(project(mystery.posted), project(mystery.secret), 0.4, MID, dashed=True)
        _draw_mark(doc, project(mystery.posted), "posted")
        _draw_mark(doc, project(mystery.secret), "mystery")
        labels.append((project(mystery.secret), target_heading(target), 7.5, BOLD))
    for cell, cache in live.items():
        hit = series.card_in(cell) is not None
        _draw_mark(doc, project(cache.position), "hit" if hit else "miss")
        labels.append((project(cache.position), str(cell), 6.5, BOLD if hit else REGULAR))
    _draw_labels(doc, frame, labels, map(project, places))
    _draw_key(doc, room.below(frame.bottom), project.scale)
    return doc.finish()


def _around(point: Point, reach: float) -> Box:
    return Box(point[0] - reach, point[1] - reach, 2 * reach, 2 * reach)


def _draw_mark(doc: Document, point: Point, kind: str) -> None:
    square, filled = kind in ("mystery", "posted"), kind in ("mystery", "hit")
    reach = 3.2 if kind == "mystery" else 2.3
    fill = BLACK if filled else WHITE
    doc.rect(_around(point, reach), 0.7, fill=fill, radius=0 if square else reach)


def _draw_labels(
    doc: Document, frame: Box, labels: list[tuple[Point, str, float, Font]], marks: Iterable[Point]
) -> None:
    """Each label goes on whichever side of its mark covers least."""
    taken = [_around(mark, 3) for mark in marks]
    for (x, y), text, size, font in labels:
        width = width_of(text, size, font) + 0.5
        corners = [(x + 4.5, y - size / 2), (x - 4.5 - width, y - size / 2)]
        corners += [(x - width / 2, y - 4 - size), (x - width / 2, y + 4)]
        sides = [Box(left, top, width, size) for left, top in corners]
        box = min(
            sides,
            key=lambda side: round(
                sum(_overlap(side, other) for other in taken) - 9 * _overlap(side, frame), 3
            ),
        )
        taken.append(box)
        doc.label(box, text, size, font)


def _overlap(one: Box, other: Box) -> float:
    across = min(one.right, other.right) - max(one.left, other.left)
    return max(across, 0) * max(min(one.bottom, other.bottom) - max(one.top, other.top), 0)


def _draw_key(doc: Document, box: Box, scale: float) -> None:
    x, y = box.left + 4, box.center[1]
    key = {
        "miss": pgettext("a cache's result", "miss"),
        "hit": pgettext("a cache's result", "hit"),
        "mystery": _("mystery"),
        "posted": _("its posted position"),
    }
    for kind, words in key.items():
        _draw_mark(doc, (x, y), kind)
        x += 22 + doc.text(x + 7, y + 2.8, words, 8, shade=DARK)
    longest = 130 / scale
    power = 10 ** math.floor(math.log10(longest))
    metres = max(step * power for step in (1, 2, 5) if step * power <= longest)
    start = box.right - metres * scale
    doc.line((start, y), (box.right, y), 2)
    length = (
        _("{kilometres} km", kilometres=number(metres / 1000))
        if metres >= 1000
        else write_distance(metres)
    )
    doc.text(start - 6, y + 2.8, _("North is up.") + f"   {length}", 8, align="right", shade=DARK)
