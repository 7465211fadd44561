"""The owner's lists: what goes in each cache, and where everything is."""

from itertools import pairwise

from paperfleet.game.titles import ship_title
from paperfleet.geo.editions import split_edition
from paperfleet.geo.position import distance, write_distance
from paperfleet.geo.series.model import Series, place_title
from paperfleet.geo.series.pdfs.page import SECRET, draw_title
from paperfleet.geo.titles import target_heading
from paperfleet.i18n import N_, _, pgettext, translate
from paperfleet.printing.board import draw_grid, draw_ship
from paperfleet.printing.document import DARK, LIGHT, Box, Document
from paperfleet.printing.fonts import BOLD, MONO, REGULAR, embedded, width_of
from paperfleet.printing.paper import Paper

_ANSWER_GRID = N_("{title}: answer grid")
_PACKING_LIST = N_("{title}: packing list")
_ROW = 12.6
_HEADINGS = (N_("Cell"), N_("Cache"), N_("Hidden at"), N_("Put in"))
_COLUMNS = (0.03, 0.09, 0.47, 0.77, 1.0)  # where each starts, as a share of the width
_GRID_HEIGHT = 340
_MOST_INDENT = 70


def packing_list_pdf(series: Series, paper: Paper) -> bytes:
    doc = Document(translate(_PACKING_LIST, title=series.title), paper)
    y = doc.body.bottom
    for index, (fields, holds_clue) in enumerate(_packing_rows(series)):
        if y + _ROW > doc.body.bottom:
            if index:
                doc.new_page()
            y = draw_title(doc, _PACKING_LIST, series.title, translate(SECRET)).top - 4
            for box, heading in zip(_boxes(doc, y), _HEADINGS, strict=True):
                doc.label(box, translate(heading), 8, BOLD, align="left", shade=DARK)
            y += _ROW
        doc.rect(Box(doc.body.left, y, doc.body.width, _ROW), 0, fill=0.92 if holds_clue else None)
        doc.line((doc.body.left, y), (doc.body.right, y), 0.3, LIGHT)
        doc.rect(Box(doc.body.left + 2, y + 2.6, 7.4, 7.4), 0.6)
        fonts = (BOLD, REGULAR, MONO, BOLD if holds_clue else REGULAR)
        for box, text, font in zip(_boxes(doc, y), fields, fonts, strict=True):
            doc.label(box, text, 8, font, align="left")
        y += _ROW
    return doc.finish()


def _boxes(doc: Document, y: float) -> list[Box]:
    body = doc.body
    return [
        Box(body.left + start * body.width, y, (end - start) * body.width - 5, _ROW)
        for start, end in pairwise(_COLUMNS)
    ]


def _packing_rows(series: Series) -> list[tuple[tuple[str, ...], bool]]:
    rows: list[tuple[tuple[str, ...], bool]] = []
    for cell, cache in series.caches.items():
        card = series.card_in(cell)
        contents = _("Hit: {ship}", ship=embedded(ship_title(card.ship))) if card else _("Miss")
        where = _("retired") if cell in series.retired else str(cache.position)
        rows.append(((str(cell), series.label_of(cell), where, contents), card is not None))
    for target, mystery in series.mysteries.items():
        card = series.card_in(target)
        contents = _("Its card for the final") if card else _("No card")
        name = ": ".join(filter(None, [series.label_of(target), series.mystery_name(target)]))
        rows.append((("", name, str(mystery.secret), contents), card is not None))
    return rows


def answer_grid_pdf(series: Series, paper: Paper) -> bytes:
    doc = Document(translate(_ANSWER_GRID, title=series.title), paper)
    room = draw_title(doc, _ANSWER_GRID, series.title, translate(SECRET))
    square = Box(room.center[0] - _GRID_HEIGHT / 2, room.top, _GRID_HEIGHT, _GRID_HEIGHT)
    board = draw_grid(doc, square, series.rules.grid)
    for ship, line in series.fleet.items():
        draw_ship(doc, board, line)
        for cell in line:
            doc.label(
                board.cell(cell).inset(board.side * 0.18), ship_title(ship)[:3].upper(), 9, BOLD
            )
    y, targets = board.box.bottom + 16, list(series.mysteries)
    for pair in (targets[index : index + 2] for index in range(0, len(targets), 2)):
        height = 46 + 10.5 * max(len(_card_rows(series, target)) for target in pair)
        if y + height > room.bottom:
            doc.new_page()
            y = draw_title(doc, _ANSWER_GRID, series.title, translate(SECRET)).top
        for box, target in zip(
            Box(room.left, y, room.width, height).tiles(2, gap=16), pair, strict=False
        ):
            _draw_answer(doc, box, series, target)
        y += height + 8
    return doc.finish()


def _card_rows(series: Series, target: str) -> list[tuple[str, str]]:
    rows = []
    for card in series.cards_for(target):
        text, edition = split_edition(card.text)
        rows.append((place_title(card.cell or card.ship), text))
        rows += [("", f"({edition})")] if edition else []
    return rows


def _draw_answer(doc: Document, box: Box, series: Series, target: str) -> None:
    mystery = series.mysteries[target]
    away = write_distance(distance(mystery.secret, mystery.posted))
    doc.text(box.left, box.top + 10, target_heading(target), 10, BOLD, width=box.width)
    doc.line((box.left, box.top + 14), (box.right, box.top + 14), 0.5)
    rows = [
        (pgettext("before a position", "Hidden"), str(mystery.secret)),
        (pgettext("before a position", "Posted"), f"{mystery.posted} ({away})"),
    ]
    rows += _card_rows(series, target)
    indent = min(_MOST_INDENT, 6 + max(width_of(label, 7.5, BOLD) for label, _text in rows))
    for index, (label, text) in enumerate(rows):
        y = box.top + 25 + index * 10.5 + 3 * (index > 1)
        doc.text(box.left, y, label, 7.5, BOLD if index == 0 else REGULAR, width=indent - 4)
        doc.text(box.left + indent, y, text, 8, MONO, width=box.width - indent)
