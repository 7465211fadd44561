"""In another language puzzles and lessons are the same, with no English in them."""

import pytest
from playwright.sync_api import expect

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import in_language
from paperfleet.puzzles import actions
from paperfleet.puzzles.lessons import LESSONS
from paperfleet.puzzles.puzzle import LEVELS
from tests.puzzles.test_page import drag
from tests.support.pdf import pages_of
from tests.support.pseudo import TAG, accented, assert_all_marked, assert_page_marked


def all_puzzles():
    """Each without its sentences, and the sentences."""
    puzzles = [actions.puzzle(level, seed) for level in LEVELS for seed in (1, 2)]
    lessons = [actions.lesson(number + 1) for number in range(len(LESSONS))]
    prose = [step.pop("text") for puzzle in puzzles + lessons for step in puzzle["steps"]]
    prose += [lesson.pop(key) for lesson in lessons for key in ("task", "moral")]
    return puzzles + lessons, "\n".join(prose)


def test_puzzles_and_lessons_differ_only_in_their_prose(pseudo_known):
    in_english, english = all_puzzles()
    with in_language(TAG):
        translated, prose = all_puzzles()
    assert translated == in_english
    assert english.startswith("The ")
    assert_all_marked(prose)


@pytest.mark.parametrize("level", LEVELS)
def test_the_booklet(in_pseudo, level):
    booklet = actions.booklet(level, 1, "a4", 2)
    assert_all_marked("\n".join(page.extract_text() for page in pages_of(booklet.content)))
    assert booklet.filename == f"puzzles-{level}.pdf"


def test_refusals(in_pseudo):
    for refused in (lambda: actions.lesson(0), lambda: actions.puzzle("7", 1)):
        with pytest.raises(PaperfleetError) as refusal:
            refused()
        assert_all_marked(str(refusal.value), " ".join(LEVELS))


def test_from_the_list_to_a_solved_puzzle(pseudo_server, open_page):
    page = open_page(f"{pseudo_server.url}/puzzles", locale=TAG)
    words = page.locator(".puzzle-words")

    def press(name):
        page.get_by_role("button", name=accented(name), exact=True).click()
        assert_page_marked(page, "PDF")

    expect(page.locator("#puzzles a, #daily a")).to_have_count(4)
    press("Print a booklet")
    press("Close")
    page.locator("[data-lesson]").first.click()
    press("Check")
    drag(page, "A1", "A2")
    assert_page_marked(page)
    press("Check")
    expect(words).to_contain_class("problem")
    press("Take this ship off")
    drag(page, "A1", "B1")
    press("Check")
    expect(words).to_have_text(accented(LESSONS[0].moral))

    page.get_by_role("link", name=accented("All puzzles")).click()
    page.locator('a[href="#easy/1"]').click()
    for _ in actions.puzzle("easy", 1)["steps"]:
        press("Next step")
    press("Check")
    expect(page.get_by_role("link", name=accented("Another puzzle"))).to_be_visible()
