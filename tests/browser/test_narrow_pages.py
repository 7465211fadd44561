"""Nothing is cut off on a phone at 200% zoom, which is 195 px wide, or in German's long words."""

from playwright.sync_api import expect

from tests.support.browser import insecure
from tests.support.game_page import press
from tests.support.speakers import Speaker
from tests.support.table import Party, ok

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
# A word may be split at a soft hyphen, which is no letter.
SPLIT_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const [range, split] = [new Range(), []];
    while (texts.nextNode()) {
        if (texts.currentNode.parentElement.closest(".visually-hidden")) continue;
        for (const {0: word, index} of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
            range.setStart(texts.currentNode, index + 1);
            range.setEnd(texts.currentNode, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({top}) => top));
            if (lines.size > 1) split.push(word);
        }
    }
    return split;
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


def test_german_fits_a_small_phone(server, open_page):
    page = open_page(server.url, locale="de", viewport={"width": 360, "height": 640})
    player, found = Speaker(page, "de"), {}

    def look(name, until):
        expect(page.locator(until).first).to_be_visible()
        page.evaluate("document.fonts.ready.then(() => {})")
        found[name] = page.evaluate(CUT_OFF) + page.evaluate(SPLIT_WORDS)

    look("home", ".damage")
    page.goto(insecure(server.url) + "/puzzles#hard/1")
    look("puzzle", ".damage")
    page.goto(insecure(server.url) + "/series/plan")
    player.press("Start an empty draft")
    look("draft", ".dock")
    party = Party.start(server.http, ["Red", "Maximiliane"], rules="salvo")
    page.goto(insecure(server.url) + party.link("Red"))
    player.press("Menu", "How to play")
    look("game and rules", ".fleet-list")
    player.press("Close")
    ok(party.call("POST", "/resign", "Maximiliane"))
    player.press("Standings")
    look("ending and standings", ".standings")
    assert not {name: parts[:3] for name, parts in found.items() if parts}
