"""Cards to cut out and laminate. With its sealed edge, a card rolls into a film canister."""

from collections.abc import Sequence

from paperfleet.game.grid import Cell
from paperfleet.geo.editions import split_edition
from paperfleet.geo.hunt import card_words as words
from paperfleet.geo.series.model import Card, Series
from paperfleet.geo.series.pdfs.page import draw_title
from paperfleet.geo.sums import Share, read_share
from paperfleet.geo.titles import target_heading
from paperfleet.i18n import N_, _, translate
from paperfleet.printing.document import DARK, MID, MM, Box, Document
from paperfleet.printing.fonts import BOLD, MONO_BOLD, REGULAR, Font, embedded, width_of, wrap
from paperfleet.printing.paper import Paper

CARD_WIDTH, CARD_HEIGHT = 58 * MM, 34 * MM

_TITLE = N_("{title}: cards")
_GAP = 5 * MM  # room for the laminate to seal between cards
_PADDING = 2.5 * MM
_TRACKING = 0.6  # so that blanks in a row can be counted


def cards_pdf(series: Series, paper: Paper, only: Sequence[Cell | str] = ()) -> bytes:
    """A card for each cell and each ship's mystery, or `only` for some of them."""
    places = only or [*series.caches, *(card.ship for card in series.cards if not card.cell)]
    doc = Document(translate(_TITLE, title=series.title), paper)
    slots: list[Box] = []
    for index, place in enumerate(places):
        if not slots:
            if index:
                doc.new_page()
            slots = _slots(
                draw_title(
                    doc, _TITLE, series.title, _("Secret: for the owner only. Print at 100%.")
                )
            )
        _draw_card(doc, slots.pop(0), series, place)
    return doc.finish()


def _slots(room: Box) -> list[Box]:
    across = int((room.width + _GAP) // (CARD_WIDTH + _GAP))
    down = int((room.height + _GAP) // (CARD_HEIGHT + _GAP))
    step = (room.width - CARD_WIDTH) / (across - 1)
    return [
        Box(room.left + col * step, room.top + row * (CARD_HEIGHT + _GAP), CARD_WIDTH, CARD_HEIGHT)
        for row in range(down)
        for col in range(across)
    ]


def _draw_card(doc: Document, outline: Box, series: Series, place: Cell | str) -> None:
    doc.rect(outline, 0.5, MID, dashed=True)
    box, card = outline.inset(_PADDING), series.card_in(place)
    if isinstance(place, Cell):
        taken = doc.text(box.left, box.top + 8, str(place), 11, BOLD)
        room = box.width - taken - 8
        doc.text(box.right, box.top + 7, series.title, 6.5, width=room, align="right", shade=DARK)
    else:
        doc.text(box.left, box.top + 7, series.mystery_name(place), 8, BOLD, width=box.width)
    doc.line((box.left, box.top + 11.5), (box.right, box.top + 11.5), 0.6)
    face = Box(box.left, box.top + 13, box.width, box.height - 20)
    if card:
        _draw_clue(doc, face, card, len(series.cards_for(card.target)))
    else:
        doc.label(Box(face.left, face.top + 10, face.width, 24), translate(words.MISS), 20, BOLD)
        doc.label(Box(face.left, face.top + 36, face.width, 10), translate(words.OPEN_WATER), 7)
    doc.label(Box(box.left, box.bottom - 5, box.width, 6), translate(words.PLEA), 5.6, shade=DARK)


def _draw_clue(doc: Document, face: Box, card: Card, count: int) -> None:
    heading = (
        translate(words.HIT, ship=embedded(target_heading(card.ship)))
        if card.cell
        else translate(words.SUNK)
    )
    doc.label(Box(face.left, face.top + 1, face.width, 13), heading, 10, BOLD)
    text, edition = split_edition(card.text)
    if share := read_share(text):
        _draw_sum(doc, face, share)
        how = translate(
            words.ADD_UP,
            count=share.count,
            latitude=share.lat.width,
            longitude=share.lon.width,
        )
    else:
        _draw_digits(doc, face, face.top + 34, text, 9)
        how = words.copy_blanks(count) if count > 1 else translate(words.GO_THERE)
        if width_of(how, 6) > face.width:
            how = how.replace(". ", ".\n")  # or one word may be left alone on the second line
    y = face.top + 49
    if edition:
        y = _draw_small_print(doc, face, y, f"({edition})", 6.5, BOLD)
        how = translate(words.COPY_EDITION)
    if y < face.bottom:
        _draw_small_print(doc, face, y, how, 5.6 if share else 6)


def _draw_sum(doc: Document, face: Box, share: Share) -> None:
    middle = face.center[0]
    opening = f"Sum {share.number} of {share.count}:"
    doc.text(middle, face.top + 22, opening, 7, MONO_BOLD, align="center")
    _draw_digits(doc, face, face.top + 32, f"{share.lat} {share.lon}", 9)
    doc.text(middle, face.top + 40.5, f"check {share.check:02}", 7, MONO_BOLD, align="center")


def _draw_digits(doc: Document, face: Box, baseline: float, text: str, size: float) -> None:
    width = width_of(text, size, MONO_BOLD) + _TRACKING * (len(text) - 1)
    doc.canvas.setFont(MONO_BOLD, size)
    doc.canvas.setFillGray(0)
    doc.canvas.drawString(
        face.center[0] - width / 2, doc.height - baseline, text, charSpace=_TRACKING
    )


def _draw_small_print(
    doc: Document, face: Box, baseline: float, text: str, size: float, font: Font = REGULAR
) -> float:
    """Gives the next line's baseline."""
    for line in wrap(text, face.width, size, font):
        doc.text(face.center[0], baseline, line, size, font, align="center")
        baseline += size * 1.2
    return baseline
