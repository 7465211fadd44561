"""The ladder of bots: the home page, a bot's lobby and the ending."""

import re

from playwright.sync_api import expect

from paperfleet.bots import BUILT_IN_BOTS, bot_title
from tests.support.game_page import (
    assert_presentable,
    button,
    expect_heading,
    fire,
    press,
    type_fleet,
)
from tests.support.programs import wait_for
from tests.support.table import ok

# One salvo covers the grid, so whoever fires first wins.
SURE_WIN = """\
base = "salvo"
grid = "4x5"
shots = 20
[[ships]]
name = "raft"
length = 2
"""
EVERY_CELL = " ".join(f"{row}{column}" for row in "ABCD" for column in range(1, 6))


def step(page, bot):
    return page.locator(f'[data-key="ladder {bot}"]')


def test_a_win_is_recorded_and_leads_to_the_next_bot(server, open_page):
    page = open_page(server.url, viewport={"width": 360, "height": 640})
    expect(page.locator(".ladder b")).to_have_text(list(map(bot_title, BUILT_IN_BOTS)))
    press(page, "Play a bot")
    expect(step(page, "cadet")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Add a bot")).to_be_hidden()
    assert_presentable(page)
    page.get_by_text("More players, or other rules").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "ours.toml", "mimeType": "text/plain", "buffer": SURE_WIN.encode()}
    )
    expect(page.get_by_role("gridcell")).to_have_count(20)
    type_fleet(page, {"raft": "A1-A2"})
    press(page, "Start")
    fire(page, EVERY_CELL)
    expect_heading(page, "You win!")
    expect(button(page, "Next: Captain")).to_be_in_viewport(ratio=1)
    assert_presentable(page)

    page.locator(".brand").click()
    for name in (re.compile("Against Cadet Won"), "Puzzle of the day"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(step(page, "cadet")).to_contain_text("1 win")
    assert_presentable(page)
    page.get_by_role("link", name="Against Cadet").click()
    press(page, "Next: Captain")
    expect(step(page, "captain")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("gridcell")).to_have_count(20)

    # Faster than the server can answer.
    page.evaluate("""() => {
        for (const bot of ["cadet", "admiral"])
            document.querySelector(`[data-key="ladder ${bot}"]`).click();
        document.querySelector(".dock button").click();
    }""")
    expect(page.locator(".lobby")).to_have_count(0)
    view = ok(server.http.get(f"/api/games/{page.url.rpartition('/')[2]}"))
    assert {player["bot"] for player in view["players"]} == {None, "admiral"}


def test_a_phone_on_its_side_shows_the_whole_fleet(server, open_page):
    page = open_page(server.url, viewport={"width": 640, "height": 320})
    press(page, "Play a bot")
    expect(button(page, "Start")).to_be_in_viewport(ratio=1)
    for name in ("A1", "L12"):
        corner = page.locator(f"[data-cell={name}]")
        expect(corner).to_be_in_viewport(ratio=0.99)
        corner.click(trial=True)


def test_a_bot_pauses_longer_once_the_rules_have_salvos(server, open_page):
    page = open_page(server.url)
    page.get_by_role("radio", name="Classic").check()
    press(page, "Play a bot")
    page.get_by_text("More players, or other rules").click()
    path = f"/api/games/{page.url.rpartition('/')[2]}"
    assert ok(server.http.get(path))["options"]["bot_pause"] < 2
    page.get_by_role("radio", name="Paper Battleship").check()
    wait_for(lambda: ok(server.http.get(path))["options"]["bot_pause"] > 2)
