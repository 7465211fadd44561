from dataclasses import replace

import pytest

from paperfleet.companion.sheets.pdf import blank_sheets, game_sheet
from paperfleet.game.grid import Grid
from paperfleet.game.rules import CLASSIC, PAPER, SALVO, Ship
from paperfleet.notation.reader import read_notes
from paperfleet.printing.document import MARGIN, MM, Document
from paperfleet.printing.fonts import width_of
from paperfleet.printing.paper import PAGE_SIZES
from tests.support.pdf import pages_of, strings_on, text_of
from tests.support.positions import random_game
from tests.support.records import BLUE_FLEET, NOTES, RED_FLEET, changed, refusal

HUGE = replace(PAPER, grid=Grid(26, 26))
ARMADA = tuple(Ship(f"{'W' * 20} {n}", (26, 1, 3, 7)[n % 4]) for n in range(16))
LONG_NAMES = [f"{'W' * 38}{n}" for n in range(10, 22)]


def where(page, text):
    return [string for string in strings_on(page) if string.text == text]


@pytest.mark.parametrize("paper", PAGE_SIZES)
@pytest.mark.parametrize(("rules", "players"), [(PAPER, 2), (PAPER, 12), (CLASSIC, 2), (SALVO, 2)])
def test_a_standard_game_takes_one_page(rules, players, paper):
    [page] = pages_of(pdf := blank_sheets(rules, players, paper))
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx(PAGE_SIZES[paper])
    assert len(where(page, "J")) == (1 if rules.shared_grid else 2)
    assert all(ship.name in text_of(pdf) for ship in rules.ships)


def test_the_rules_in_brief_are_those_of_the_game():
    standard = text_of(blank_sheets(PAPER, 2, "a4"))
    house = replace(PAPER, diagonals=False, touching=False, shots=4, reports="count")
    changed_rules = text_of(blank_sheets(house, 2, "a4"))
    for words in "diagonally", "7 at first", "never where", "5 cells, 3 shots":
        assert words in standard and words not in changed_rules
    for words in "may not touch", "up to four cells", "how many hits":
        assert words in changed_rules and words not in standard


def test_names_give_a_sheet_each():
    pages = pages_of(blank_sheets(PAPER, ["Łucja", "<b>Bo</b>"], "letter"))
    assert [len(where(page, "Łucja's sheet")) for page in pages] == [1, 0]
    assert all(where(page, "Łucja") and where(page, "<b>Bo</b>") for page in pages)


@pytest.mark.parametrize(
    ("rules", "players", "code"),
    [
        (PAPER, 1, "too_few_players"),
        (PAPER, 13, "too_large"),
        (CLASSIC, 3, "too_large"),
        (PAPER, ["Al", "AL"], "name_taken"),
    ],
)
def test_tables_that_cannot_be(rules, players, code):
    assert refusal(blank_sheets, rules, players, "a4").code == code


def test_a_game_has_its_rounds_in_the_cells_and_the_boxes():
    pdf = game_sheet(read_notes(NOTES, "Red"), "letter")
    page = pages_of(pdf)[0]

    def in_line_with(label):
        level = where(page, label)[0].y
        found = (s for s in strings_on(page) if abs(s.y - level) < 7 and s.text[0].isdigit())
        return " ".join(s.text for s in found).split()

    assert in_line_with("C") == ["1", "1"]
    assert in_line_with("L") == ["1", "2"]
    assert in_line_with("Green") == ["1", "1", "1", "1"]
    for words in "Round 3 is Green's turn, with seven shots", RED_FLEET, "Sunk: sub", "resigned":
        assert words in text_of(pdf)


@pytest.mark.parametrize("me", ["Red", None])
def test_a_sheet_does_not_depend_on_ships_that_its_reader_may_not_see(me):
    moved = changed(NOTES, BLUE_FLEET, changed(BLUE_FLEET, "B2-F2", "B1-F1"))
    assert game_sheet(read_notes(moved, me), "a4") == game_sheet(read_notes(NOTES, me), "a4")
    assert game_sheet(read_notes(moved, "Blue"), "a4") != game_sheet(
        read_notes(NOTES, "Blue"), "a4"
    )


@pytest.mark.parametrize(
    ("rules", "players", "rounds", "paper"),
    [
        (replace(HUGE, shots=1), LONG_NAMES, 120, "a4"),
        (replace(HUGE, ships=ARMADA), LONG_NAMES, 13, "letter"),
        (replace(HUGE, ships=ARMADA, reports="count"), LONG_NAMES[:3], 9, "a4"),
        (replace(CLASSIC, grid=Grid(26, 26), ships=ARMADA), LONG_NAMES[:2], 9, "letter"),
        (replace(SALVO, grid=Grid(26, 5)), LONG_NAMES[:2], 9, "letter"),
        (replace(PAPER, grid=Grid(2, 2), ships=(Ship("raft", 1),)), LONG_NAMES[:2], 9, "a4"),
    ],
)
def test_at_the_extremes_all_fits_the_page_and_cells_stay_large(
    rules, players, rounds, paper, monkeypatch
):
    lines, draw = [], Document.text

    def watched(doc, x, baseline, text, *args, align="left", **more):
        taken = draw(doc, x, baseline, text, *args, align=align, **more)
        left = x - taken * {"left": 0, "center": 0.5, "right": 1}[align]
        lines.append((left, left + taken, baseline, text, more.get("width")))
        return taken

    monkeypatch.setattr(Document, "text", watched)
    view = random_game(rules, 1, rounds, players).view(players[0])
    pdf = game_sheet(view, paper)
    width, height = PAGE_SIZES[paper]
    for left, right, baseline, text, room in lines:
        assert MARGIN - 1 < left <= right < width - MARGIN + 1, text
        assert MARGIN < baseline < height - MARGIN + 1, text
        assert not text.isdigit() or width_of(text, 6) < (room or 99), text
    page = next(page for page in pages_of(pdf) if where(page, "B"))
    assert where(page, "A")[0].y - where(page, "B")[0].y > 6.8 * MM
    assert f"Round {len(view.rounds)}," in text_of(pdf)


@pytest.mark.parametrize("rules", [PAPER, CLASSIC, HUGE])
def test_large_print_is_larger_on_every_page_and_stays_on_the_paper(rules):
    names = ["Ann", "Bo"]
    large = blank_sheets(rules, names, "a4", "large")
    assert set(text_of(blank_sheets(rules, names, "a4")).split()) <= set(text_of(large).split())
    for page in pages_of(large):
        assert page.get_contents().get_data().count(b"1.65 0 0 1.65 0 0 cm") == 1
        assert strings_on(page)
        for string in strings_on(page):
            right = string.x + width_of(string.text, string.size)
            assert MARGIN - 1 <= string.x * 1.65 <= right * 1.65 <= PAGE_SIZES["a4"][0] - MARGIN + 1
            assert string.y * 1.65 >= MARGIN - 1
