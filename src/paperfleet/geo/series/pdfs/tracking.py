"""The hunter's tracking sheet. It is public, so it is drawn from public facts alone."""

from paperfleet.game.titles import ship_title
from paperfleet.geo.series.history import change_lines
from paperfleet.geo.series.listings import (
    NO_SPOILERS_REQUEST,
    log_header,
    published_lines,
    rules_of,
)
from paperfleet.geo.series.model import FINAL
from paperfleet.geo.series.pdfs.page import draw_title
from paperfleet.geo.series.public import PublicSeries
from paperfleet.geo.titles import target_heading
from paperfleet.i18n import N_, _, translate
from paperfleet.printing.board import draw_grid
from paperfleet.printing.document import DARK, MID, Box, Document
from paperfleet.printing.fonts import BOLD, MONO
from paperfleet.printing.paper import Paper

_TITLE = N_("{title}: tracking sheet")
_GRID_SIDE = 290
_LINE = 16.8
_HEAD = 16


def tracking_pdf(series: PublicSeries, paper: Paper, link: str = "") -> bytes:
    doc = Document(translate(_TITLE, title=series.title), paper)
    room = draw_title(doc, _TITLE, series.title, _("Hunter:") + " " + "_" * 24)
    board = draw_grid(doc, Box(room.left, room.top, _GRID_SIDE, _GRID_SIDE), series.rules.grid)
    for cell, card in series.published.items():
        doc.label(
            board.cell(cell).inset(2), ship_title(card.ship)[:3].upper() if card else "•", 9, BOLD
        )
    side = Box(room.left + _GRID_SIDE + 16, room.top + 8, room.width - _GRID_SIDE - 16, _GRID_SIDE)
    y = max(board.box.bottom, _draw_rules(doc, side, series, link)) + 12

    def make_room(y: float, height: float) -> float:
        if y + height <= room.bottom:
            return y
        doc.new_page()
        return draw_title(doc, _TITLE, series.title).top

    counts = {ship.name: ship.length for ship in series.rules.ships}
    counts |= {FINAL: len(counts)} if series.has_final else {}
    longest_first = sorted(counts, key=lambda target: (target == FINAL, -counts[target]))
    for pair in (longest_first[index : index + 2] for index in range(0, len(counts), 2)):
        height = _HEAD + _LINE * (1 + max(counts[target] for target in pair))
        y = make_room(y, height)
        for box, target in zip(
            Box(room.left, y, room.width, height).tiles(2, gap=18), pair, strict=False
        ):
            _draw_target(doc, box, series, target, counts[target])
        y += height + 10
    for line in published_lines(series):
        y = make_room(y, 11) + 11
        doc.text(room.left, y, _("Retired") + f"  {line}", 8, MONO, width=room.width)
    for line in change_lines(event for event in series.events if event.edition > 1):
        y = doc.paragraph(room.below(make_room(y, 34) + 4), line, 7.8)
    return doc.finish()


def _draw_rules(doc: Document, box: Box, series: PublicSeries, link: str) -> float:
    header = log_header(series)
    extras = [
        _("In paperfleet, start your log with these lines: {lines}", lines=" / ".join(header))
    ] * bool(header)
    y = box.top
    for text in [*rules_of(series), translate(NO_SPOILERS_REQUEST), *extras, *[link] * bool(link)]:
        y = doc.paragraph(box.below(y), text, 7.8) + 4
    return y


def _draw_target(doc: Document, box: Box, series: PublicSeries, target: str, count: int) -> None:
    doc.text(box.left, box.top + 12, target_heading(target), 10, BOLD, width=box.width - 50)
    doc.rect(Box(box.right - 9, box.top + 3.5, 9, 9), 0.7)
    doc.text(
        box.right - 13, box.top + 11, _("Won") if target == FINAL else _("Sunk"), 8, align="right"
    )
    ships = [ship_title(ship.name) for ship in series.rules.ships]
    labels = ships if target == FINAL else [_("Cell")] * count
    indent = 66 if target == FINAL else 54
    for index, label in enumerate([*labels, _("Position")]):
        y, last = box.top + _HEAD + _LINE * (index + 1), index == count
        doc.text(box.left, y - 3, label, 7, width=indent - 4, shade=DARK)
        doc.line((box.left, y), (box.right, y), 1 if last else 0.4, 0 if last else MID)
        doc.line((box.left + indent, y - 10), (box.left + indent, y), 0.4, MID)
