"""A phone at 200% zoom is 195 px wide."""

from playwright.sync_api import expect

from tests.support.browser import insecure
from tests.support.game_page import press

NARROW = {"viewport": {"width": 195, "height": 375}, "is_mobile": False}
PAGES = [
    "/",
    "/rules",
    "/device",
    "/review",
    "/sheets",
    "/seal",
    "/companion",
    "/link",
    "/puzzles",
    "/puzzles#hard/1",
    "/hunt",
    "/series",
    "/series/new",
    "/series/plan",
    "/series/manage",
    "/mail/stop",
    "/nowhere",
]
# What reaches past the window, or is cut off in a button, unless it is in a part that slides.
CUT_OFF = """() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    const slides = (part) => part && part !== document.body && !part.matches("dialog")
        && (getComputedStyle(part).overflowX !== "visible" || slides(part.parentElement));
    return [...document.querySelectorAll("body *")]
        .filter((part) => !slides(part.parentElement))
        .filter((part) => {
            const { left, right, width } = part.getBoundingClientRect();
            const isCramped = part.matches(".button") && part.scrollWidth > part.clientWidth + 1;
            return width > 1 && (left < -1 || right > innerWidth + 1 || isCramped);
        })
        .map((part) => part.outerHTML.slice(0, 100));
}"""


def test_nothing_is_cut_off(server, open_page):
    page = open_page(server.url, **NARROW)
    found = {}
    for path in PAGES:
        page.goto(insecure(server.url) + path)
        expect(page.locator(".board" if "#" in path else "main h1:visible").first).to_be_visible()
        found[path] = page.evaluate(CUT_OFF)
    page.locator(".brand").click()
    press(page, "Play a bot")
    expect(page.locator(".placer")).to_be_visible()
    found["lobby"] = page.evaluate(CUT_OFF)
    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "Menu", "Large print and speech")
    page.get_by_role("checkbox", name="Large print").check()
    press(page, "Close")
    found["lobby in large print"] = page.evaluate(CUT_OFF)
    assert not {path: parts[:3] for path, parts in found.items() if parts}
