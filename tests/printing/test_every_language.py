"""Every PDF in every language that there is a catalogue for: it has the letters, and it fits."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest
from reportlab.pdfgen.canvas import Canvas

from paperfleet.companion.sheets.pdf import blank_sheets, game_sheet
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.geo.position import travel
from paperfleet.geo.series import upkeep
from paperfleet.geo.series.outputs import all_files
from paperfleet.geo.series.pdfs import cards
from paperfleet.geo.titles import series_title
from paperfleet.i18n import _, call_in_language, in_language
from paperfleet.i18n.catalogues import languages, tag_of
from paperfleet.printing import fonts
from paperfleet.printing.document import Box, Document
from paperfleet.printing.paper import PAGE_SIZES
from paperfleet.puzzles.actions import booklet
from tests.support.catalogues import characters_of
from tests.support.pdf import pages_of, reader_of, text_of
from tests.support.positions import random_game
from tests.support.series import FULL, series_of

LEAST_SHRUNK = 0.75  # of the size that a line was meant to have
NAMES = ["Ann", "Bo", "Cy", "Di"]


@cache
def moved_series(split):
    series = series_of(FULL, split=split)
    to = travel(series.mysteries["patrol boat"].secret, 40, 900)
    series = upkeep.move(series, "patrol boat", to, None, Random(1)).series
    return upkeep.retire(series, series.cards[0].cell).series


def pdfs_in(language):
    """Each one's name, and how to make it. A4 is the narrower paper, and Letter the shorter."""
    for rules in PAPER, CLASSIC, SALVO, replace(PAPER, reports="count"):
        names = NAMES[: rules.max_players]
        view = random_game(rules, 1, 7, names).view("Ann")
        for paper, lettering in ("a4", "large"), ("letter", "usual"):
            name = f"{rules.base}-{rules.reports}-{paper}-{lettering}"
            yield f"blank-{name}", (blank_sheets, rules, len(names), paper, lettering)
            yield f"game-{name}", (game_sheet, view, paper, lettering)
    yield "booklet", (lambda: booklet("hard", 1, "a4", 1).content,)
    title = call_in_language(language, series_title)
    for split, paper in ("digits", "letter"), ("sums", "a4"):
        series = replace(moved_series(split), language=language, title=title)
        for path, make in all_files(series, paper).items():
            if path.endswith(".pdf") and ("letter" if paper == "a4" else "a4") not in path:
                yield f"{split}-{path.rpartition('/')[2][:-4]}", (make,)


class Watcher:
    """Notes where each line is drawn, and what is wrong with it."""

    def __init__(self, monkeypatch):
        self.lines, self.faults, self.card = defaultdict(list), [], None
        draw, fit, draw_card = Canvas.drawString, fonts.fit, cards._draw_card

        def drawn(canvas, x, y, text, **more):
            self.note(canvas, x, y, text)
            draw(canvas, x, y, text, **more)

        def fitted(text, width, size, font=fonts.REGULAR):
            line, used = fit(text, width, size, font)
            if used < size * LEAST_SHRUNK:
                self.faults.append(f"too long for its place: {text}")
            return line, used

        def card_drawn(doc, outline, *more):
            self.card = replace(outline, top=doc.height - outline.bottom).inset(3)
            draw_card(doc, outline, *more)
            self.card = None

        monkeypatch.setattr(Canvas, "drawString", drawn)
        monkeypatch.setattr(fonts, "fit", fitted)
        monkeypatch.setattr(cards, "_draw_card", card_drawn)

    def note(self, canvas, x, y, text):
        scale, size = canvas._currentMatrix[0], canvas._fontsize
        width = canvas.stringWidth(text)
        box = Box(*(scale * n for n in (x, y - 0.15 * size, width, 0.9 * size)))
        room = self.card or Box(0, 0, *canvas._pagesize).inset(33)
        if overlap(box, room) < 0.999 * box.width * box.height:
            self.faults.append(f"over the edge: {text}")
        if len(text) > 3:  # a map's cells may crowd each other in any language
            self.lines[canvas.getPageNumber()].append((box, text))

    def take_faults(self):
        faults = self.faults + [
            f"{one} runs into {other}"
            for page in self.lines.values()
            for (here, one), (there, other) in combinations(page, 2)
            if abs(here.top - there.top) < 30 and overlap(here, there)
        ]
        self.lines, self.faults = defaultdict(list), []
        return sorted(set(faults))


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    return max(across, 0) * max(min(one.bottom, other.bottom) - max(one.top, other.top), 0)


@pytest.mark.parametrize("language", languages())
@pytest.mark.slow
def test_no_line_is_cut_squeezed_or_drawn_over_another(language, monkeypatch):
    watcher, faults = Watcher(monkeypatch), []
    for name, making in pdfs_in(language):
        pdf = call_in_language(language, *making)
        faults += [f"{name}: {fault}" for fault in watcher.take_faults()]
        assert reader_of(pdf).root_object["/Lang"] == tag_of(language), name
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.slow
def test_a_standard_sheet_takes_one_page_as_in_english(language):
    series = replace(series_of(FULL), language=language)
    for paper in PAGE_SIZES:
        tables = (PAPER, 12), (CLASSIC, 2), (SALVO, 2)
        pdfs = [blank_sheets(*table, paper, language=language) for table in tables]
        pdfs.append(all_files(series)[f"public/tracking-sheet-{paper}.pdf"]())
        assert [len(pages_of(pdf)) for pdf in pdfs] == [1, 1, 1, 1], paper
    first = pages_of(booklet("easy", 1, "letter", 2, language).content)[0]
    with in_language(language):
        assert " ".join(_("Puzzle {number}", number=2).split()) in first.extract_text()


def test_the_watcher_sees_each_kind_of_fault(monkeypatch):
    watcher, doc = Watcher(monkeypatch), Document("")
    doc.text(100, 100, "squeezed", width=20)
    doc.text(100, 200, "first")
    doc.text(110, 203, "second")
    doc.text(570, 300, "outside")
    assert watcher.take_faults() == [
        "first runs into second",
        "over the edge: outside",
        "too long for its place: squeezed",
    ]


@pytest.mark.parametrize("font", [fonts.REGULAR, fonts.BOLD])
def test_the_fonts_have_every_character_of_every_catalogue(font):
    glyphs = fonts.load(font).face.charToGlyph
    assert [char for char in characters_of(*languages()) if ord(char) not in glyphs] == []


def test_a_line_never_starts_with_the_mark_after_a_no_break_space():
    width = fonts.width_of("un tir", 10) + 1
    assert fonts.wrap("un tir\u00a0: a\u202f!", width, 10) == ["un", "tir\u00a0:", "a\u202f!"]


def test_a_name_that_the_font_lacks_is_spelled_out_in_any_language():
    pdf = blank_sheets(PAPER, ["张伟", "Jürgen"], "a4", language="de")
    with in_language("de"):
        assert reader_of(pdf).metadata.title == _("Paper Battleship") != "Paper Battleship"
    assert "ZhangWei" in text_of(pdf) and "Jürgen" in text_of(pdf)
