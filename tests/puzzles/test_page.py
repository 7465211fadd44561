"""Lessons and puzzles, on a phone."""

import json
from datetime import datetime
from pathlib import Path

from playwright.sync_api import expect

from paperfleet.puzzles.generator import make_puzzle
from paperfleet.puzzles.lessons import LESSONS
from tests.support.browser import assert_accessible
from tests.support.game_page import cells_with
from tests.support.pdf import text_of

STORED = Path(__file__).parents[1] / "fixtures/puzzles-browser-1.json"
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}}


def tap(page, name):
    page.get_by_role("button", name=name).click()


def drag(page, start, end):
    page.locator(f"[data-cell={start}]").hover()
    page.mouse.down()
    page.locator(f"[data-cell={end}]").hover()
    page.mouse.up()


def lay(page, fleet):
    for ship, ends in fleet.items():
        page.locator(f'[data-key="Damage/{ship}"]').click()
        drag(page, *ends.split("-"))


def test_the_lessons_lead_from_one_hit_to_a_whole_fleet(server, open_page):
    page = open_page(f"{server.url}/puzzles", **SMALL_PHONE)
    words = page.locator(".puzzle-words")
    assert_accessible(page)
    page.get_by_role("link", name="One hit").click()
    drag(page, "A1", "A2")
    tap(page, "Check")
    expect(words).to_have_text(
        "There, the sub would have taken one hit in round 2. Its box shows no hits from that round."
    )
    assert_accessible(page)
    drag(page, "A1", "B1")
    assert cells_with(page, "aboard") == {"A1", "B1"}
    expect(page.locator(".puzzle-ships")).to_have_text("sub 2 cells")
    tap(page, "Take this ship off")
    for lesson in LESSONS:
        expect(words).to_have_text(lesson.task)
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), lesson.title
        lay(page, lesson.fleet)
        page.get_by_role("button", name="Check", exact=True).dblclick()
        expect(words).to_have_text(lesson.moral)
        page.get_by_role("link", name="Try a puzzle" if lesson is LESSONS[-1] else "Next").click()
    expect(page.get_by_role("heading", name="Easy 1")).to_be_visible()


def test_progress_of_version_1_opens(server, open_page):
    page = open_page(f"{server.url}/puzzles")
    for key, value in json.loads(STORED.read_text()).items():
        page.evaluate("([k, v]) => localStorage.setItem(k, v)", [key, json.dumps(value)])
    page.reload()
    expect(page.get_by_role("link", name="One hit")).to_contain_text("solved")
    page.get_by_role("link", name="Easy 2").click()
    expect(page.locator(".cell.aboard")).to_have_count(4)


def test_the_puzzle_of_the_day_with_no_server(open_offline):
    page = open_offline(**SMALL_PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.clock.set_fixed_time(datetime(2026, 12, 26, 12))
    puzzle = make_puzzle("hard", 20261226).as_json()
    page.goto(page.site.url("/puzzles"))
    tap(page, "Print a booklet")
    with page.expect_download() as saved:
        tap(page, "Make the PDF")
    assert "Puzzle 6" in text_of(saved.value.path().read_bytes())

    page.get_by_role("link", name="Puzzle of the day").click()
    words = page.locator(".puzzle-words")
    placed = next(n for n, step in enumerate(puzzle["steps"]) if "lies at" in step)
    for step in puzzle["steps"][: placed + 1]:
        tap(page, "Next step")
        expect(words).to_have_text(step)
    tap(page, "Previous step")
    expect(words).to_have_text(puzzle["steps"][placed - 1])
    assert not cells_with(page, "aboard")
    tap(page, "Next step")
    tap(page, "Check")
    expect(words).to_contain_text("That fits so far")
    free = sorted({f"{row}5" for row in "ABCDEFGHIJ"} - cells_with(page, "aboard"))[0]
    page.locator(f"[data-cell={free}]").click()
    expect(words).to_contain_text("drag again to redraw")
    page.reload()
    page.clock.set_fixed_time(datetime(2026, 12, 26, 23, 59))
    lay(
        page,
        {s: ends for s, ends in puzzle["solution"].items() if ends not in puzzle["steps"][placed]},
    )
    tap(page, "Check")
    expect(words).to_contain_text("of help and no wrong checks")
    tap(page, "Share")
    shared = page.evaluate("navigator.clipboard.readText()")
    title, *ships, time, result, streak, link = shared.splitlines()
    assert title == "paperfleet: Puzzle of December 26"
    assert [len(row) for row in ships] == list(puzzle["ships"].values())
    assert sorted(row[0] for row in ships) == ["🟦", "🟦", "🟦", "🟨"]
    assert words.inner_text() == f"Your time was {time.removeprefix('⏱ ')}. {result}"
    assert (streak, link) == ("1-day streak", page.site.url("/puzzles#hard/20261226"))
    assert_accessible(page)

    page.goto(page.site.url())
    card = page.get_by_role("link", name="Puzzle of the day")
    expect(card).to_contain_text("Solved in")
    page.clock.set_fixed_time(datetime(2026, 12, 27, 0, 0, 1))
    expect(card).to_have_attribute("href", page.site.url("/puzzles#hard/20261227"))
    expect(card).to_contain_text("1-day streak")
    page.clock.set_fixed_time(datetime(2026, 12, 28))
    expect(card).not_to_contain_text("streak")
