"""A round acted out, the ending, the television, and the sheet for weak eyes and for ears."""

import json
from random import Random

from PIL import Image
from playwright.sync_api import expect

from tests.support.game_page import (
    BOTTOM,
    TOP,
    assert_presentable,
    button,
    cell,
    cells_with,
    damage_box,
    expect_heading,
    expect_toast,
    fire,
    press,
    shots_box,
    tap,
)
from tests.support.table import Party, ok, random_salvo

FLEETS = {"Red": BOTTOM, "Blue": TOP, "Green": TOP | {"cruiser": "F1-F4"}}
TELEVISION, ZOOMED = {"width": 1280, "height": 720}, {"width": 195, "height": 375}
# Stand-ins for the voice and the buzzer, and a log of each effect with where it was put.
RECORD = """() => {
    Object.assign(window, { spoken: [], buzzes: [], effects: [] });
    speechSynthesis.speak = ({ text }) => spoken.push(text);
    navigator.vibrate = (pattern) => buzzes.push(String(pattern));
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes)
            for (const node of addedNodes)
                if (node.matches?.(".cell > i, .stamp, .scraps"))
                    effects.push(`${node.classList[0]} ${target.dataset.cell ?? node.textContent}`);
    }).observe(document.body, { childList: true, subtree: true });
}"""


def start(server, **settings):
    return Party.start(server.http, list(FLEETS), fleets=FLEETS, **settings)


def watched(page):
    expect(page.locator(".game-sheet")).to_be_visible()
    page.evaluate(RECORD)
    return page


def effects_until(page, last):
    page.wait_for_function("(last) => effects.includes(last)", arg=last)
    return page.evaluate("effects.splice(0)")


def test_shots_land_alike_then_the_report_comes_and_a_tap_skips_it(server, open_page):
    party = start(server, hints=True)
    page = watched(open_page(server.url + party.link("Red")))
    press(page, "Got it")
    ok(party.fire("Red", "G7 B1 H9"))
    assert effects_until(page, "stamp Hit!") == [
        "splash G7",
        "splash B1",
        "splash H9",
        "stamp Hit!",
    ]
    page.wait_for_function("() => buzzes.length === 1")
    ok(party.fire("Blue", "L1 G9"))
    effects_until(page, "stamp You’re hit!Your battleship")
    page.wait_for_function("() => new Set(buzzes).size === 2")

    expect(page.locator(".reporting")).to_have_count(0)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    ok(party.fire("Green", "B2 B3 B4 H12"))
    expect(page.locator(".landing")).to_be_attached()
    expect(page.locator(".ship.wreck")).to_be_hidden()
    for held_back in ".stamp", ".news .newest":
        expect(page.locator(held_back)).to_have_css("opacity", "0")
    doomed = damage_box(page, "Blue", "cruiser")
    expect(doomed.locator("i:visible")).to_have_count(3)
    expect(doomed.locator("b")).to_be_hidden()
    cell(page, "F10").tap()
    expect(doomed.locator("i:visible")).to_have_count(0)
    expect(doomed.locator("b")).to_be_visible()
    expect(page.locator(".landing, .splash")).to_have_count(0)
    expect(shots_box(page)).to_have_value("F10")
    expect(page.locator(".ship.wreck")).to_be_visible()
    expect(cell(page, "B2")).to_have_accessible_name("B2, round 3, wreck of Blue’s cruiser")
    page.clock.resume()

    signs = {
        cell(page, name).evaluate("(cell) => getComputedStyle(cell).backgroundPosition")
        for name in ("G7", "G9", "H12")
    }
    assert len(signs) == 3
    press(page, "What hit Blue")
    assert cells_with(page, "faded") == {"L1", "G9"}
    assert_presentable(page)
    press(page, "What hit Blue", "Turn sound off")
    assert cells_with(page, "faded") == set()

    page.emulate_media(reduced_motion="reduce")
    page.evaluate("effects.length = buzzes.length = 0")
    ok(party.fire("Red", "F1 F2"))
    assert effects_until(page, "stamp 2 hits!") == ["stamp 2 hits!"]
    assert page.evaluate("buzzes") == []
    ok(party.call("PATCH", "", "Red", hints=False))
    expect(page.locator(".ship.wreck")).to_have_count(0)


def test_one_tap_fires_and_the_ending_has_it_all_on_its_first_screen(server, open_page):
    rules = {"base": "classic", "ships": [{"name": "sub", "length": 2}]}
    fleets = {"Red": {"sub": "J1-J2"}, "Blue": {"sub": "A1-A2"}}
    party = Party.start(server.http, fleets=fleets, rules=rules)
    size = {"width": 360, "height": 640}
    page = watched(open_page(server.url + party.link("Red"), viewport=size))
    press(page, "One tap")
    tap(page, "A1")
    expect_heading(page, "Blue’s turn")
    tap(page, "B5")  # out of turn, it only plans
    expect(shots_box(page)).to_have_value("B5")
    ok(party.fire("Blue", "J1"))
    expect_heading(page, "Your turn")
    tap(page, "A2")
    assert "stamp Sunk!Blue’s sub" in effects_until(page, "scraps You win!")

    expect(page.locator(".places li")).to_have_text(["1You2 hits", "2Blue1 hit"])
    expect(page.locator(".facts")).to_contain_text("You won just one hit from defeat.")
    for name in "Rematch", "Review the game", "Share":
        expect(button(page, name)).to_be_in_viewport(ratio=0.99)
    assert_presentable(page)
    press(page, "Share")
    with page.expect_download() as saved:
        press(page, "Save the picture")
    with Image.open(saved.value.path()) as picture:
        colours = {colour for _count, colour in picture.convert("RGB").getcolors(10**6)}
    assert (0xB8, 0x26, 0x1D) in colours  # the red of the hit


def test_the_last_round_lands_before_the_fleets_are_shown(server, open_page):
    rules = {"base": "paper", "ships": [{"name": "sub", "length": 2, "shots": 2}]}
    fleets = {"Red": {"sub": "A1-A2"}, "Blue": {"sub": "J1-J2"}}
    party = Party.start(server.http, fleets=fleets, rules=rules)
    page = watched(open_page(server.url + party.link("Blue")))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    ok(party.fire("Red", "J1 J2"))
    expect(page.locator(".closing.landing")).to_be_attached()
    expect(cell(page, "J1")).to_have_accessible_name("J1, round 1, sub, hit")
    expect(cell(page, "A1")).to_have_accessible_name("A1")
    page.keyboard.press("Shift")
    expect(cell(page, "A1")).to_have_accessible_name("A1, sub")


def test_a_grid_that_had_to_pan_is_whole_again_when_there_is_room(server, open_page):
    page = open_page(server.url + start(server).link("Red"), viewport={"width": 300, "height": 640})
    expect(button(page, "Got it")).to_be_visible()
    expect(button(page, "Zoom in")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 640})
    expect(button(page, "Zoom in")).to_be_hidden()
    expect(cell(page, "L12")).to_be_in_viewport(ratio=0.99)


def test_on_a_shared_device_the_cover_acts_out_the_round(server, open_page):
    party = start(server)
    page = open_page(server.url)
    tokens = list(party.tokens.values())
    sharing = json.dumps({"version": 1, "data": [{"id": tokens[0], "tokens": tokens}]})
    page.evaluate("(text) => localStorage.setItem('paperfleet:sharing', text)", sharing)
    page.goto(page.url.rstrip("/") + party.link("Red"))
    press(page, "I’m Red")
    expect_heading(page, "Red’s turn")
    watched(page)
    fire(page, "F1")
    expect_heading(page, "Pass to Blue")
    page.wait_for_function("() => effects.includes('stamp Hit!') && buzzes.includes('45')")


def test_twelve_fit_a_small_television_which_calls_each_round(server, open_page):
    party = Party.start(server.http, [f"Grandpa {name}" for name in "ABCDEFGHIJKL"])
    rng = Random(1)

    def play():
        view = party.view()
        return ok(party.fire(view["turn"], " ".join(random_salvo(view, rng))))

    def expect_whole(*parts):
        for part in parts:
            expect(screen.locator(part)).to_be_in_viewport(ratio=0.999)
        assert screen.evaluate("document.documentElement.scrollHeight") == 720

    for _ in range(14):
        play()
    url = f"{server.url}/g/{party.code}?watch"
    screen = watched(open_page(url, phone=False, viewport=TELEVISION))
    press(screen, "Call aloud")
    view = play()
    shots = view["rounds"][-1]["shots"]
    screen.wait_for_function("() => spoken.length === 3")
    _, called, turn = screen.evaluate("spoken")
    assert called.startswith("Round 15, ")
    assert f" shots: {', '.join(shots)}. " in called
    assert turn == f"It’s {view['turn']}’s turn."
    expect_whole("h1", ".board-grid", ".news-lines", ".damage")

    while play()["turn"]:
        pass
    expect_whole("h1", ".result", ".gallery", ".replay")
    ok(party.call("POST", "/remarks", "Grandpa A", text="Good game"))
    expect(screen.locator(".toast", has_text="Good game")).to_be_visible()
    press(screen, "Previous round")
    expect_whole("h1", ".grids .board-grid", ".news-lines", ".damage", ".replay")

    party = Party.start(server.http, rules="classic")
    play()
    ok(party.call("POST", "/resign", "Blue"))
    screen.goto(screen.url.replace(url.split("/")[-1], f"{party.code}?watch"))
    press(screen, "Previous round")
    expect_whole(".pair", ".replay")
    assert all(grid.bounding_box()["height"] > 480 for grid in screen.get_by_role("grid").all())


def test_the_sheet_is_heard_asked_and_enlarged(server, open_page):
    party = start(server)
    ok(party.fire("Red", "B1 B2 G7"))
    page = watched(open_page(server.url + party.link("Red"), viewport=ZOOMED))
    counter, box, trigger = (
        part.bounding_box()
        for part in (page.locator(".counter"), shots_box(page), button(page, "Fire"))
    )
    assert box["width"] > 150
    assert counter["y"] + counter["height"] <= box["y"] + 1 <= trigger["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 195
    damage_box(page, "Blue", "cruiser").click()
    expect_toast(page, "Round 1, two hits among B1, B2, G7.")

    shots_box(page).fill("H5 H6")
    shots_box(page).blur()
    shots_box(page).fill("what is free in row B")
    shots_box(page).press("Enter")
    expect_toast(page, "B3, B4, B5, B6, B7, B8, B9, B10, B11 and B12 are free.")
    expect(shots_box(page)).to_have_value("H5 H6")
    shots_box(page).fill("help")
    shots_box(page).press("Enter")
    expect_toast(page, "Try “what hit Blue’s battleship”")
    shots_box(page).fill("HH5 H6 H7")
    shots_box(page).press("Enter")
    expect_toast(page, "is not a cell")
    expect(shots_box(page)).to_have_value("HH5 H6 H7")

    page.set_viewport_size({"width": 390, "height": 750})
    press(page, "Menu", "Large print and speech")
    for setting in "Large print", "Read aloud", "Brief announcements":
        page.get_by_role("checkbox", name=setting).check()
    press(page, "Close")
    shots_box(page).fill("h5, h6, j")
    ok(party.fire("Blue", "H5 F1"))
    expect_toast(page, "Blue hit Green’s cruiser.")
    assert "Blue hit Green’s cruiser." in page.evaluate("spoken")
    expect(shots_box(page)).to_have_value("h5, h6, j")
    expect(page.locator(".counter")).to_contain_text("1 of 7")
    assert "Hand" not in cell(page, "B1").evaluate("(cell) => getComputedStyle(cell).fontFamily")
    assert_presentable(page)

    press(page, "Menu", "Ask about the sheet")
    page.get_by_label("Your question").fill("What hit Green’s cruiser?")
    press(page, "Ask")
    expect(page.get_by_role("dialog")).to_contain_text("Round 2, one hit among H5, F1.")
    page.goto(page.url.split("/g/")[0] + "/rules")
    expect(page.locator("html")).to_have_css("font-size", "20px")


def test_a_hint_its_cells_and_its_boxes_are_seen_together(server, open_page):
    names = ["Grandpa Joe", "Sam", "Tom", "Grandpa Jim"]
    fleets = dict.fromkeys(names, BOTTOM) | {"Grandpa Jim": TOP}
    party = Party.start(server.http, names, fleets=fleets, hints=True)
    ok(party.fire("Grandpa Joe", "A1 A5"))
    page = open_page(server.url + party.link("Sam"), viewport={"width": 360, "height": 640})
    press(page, "Hint")
    hint = page.get_by_role("region", name="Hint")
    expect(hint).to_contain_text("Grandpa Jim’s battleship")
    boxes = page.get_by_role("group", name="Grandpa Jim")
    for part in hint, page.locator(".board-grid"), boxes, boxes.get_by_text("Jim", exact=True):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight") == 640


def test_classic_shows_both_grids_whole_and_a_hint_resizes_neither(server, open_page):
    party = Party.start(server.http, rules="classic", hints=True)
    page = open_page(server.url + party.link("Red"), viewport={"width": 390, "height": 750})
    press(page, "Got it")
    target, own = page.locator(".grids .board-grid"), page.locator(".own-grid .board-grid")
    expect(own).to_be_in_viewport(ratio=0.99)
    width = target.bounding_box()["width"]
    press(page, "Hint")
    expect(button(page, "Aim there")).to_be_visible()
    assert target.bounding_box()["width"] == width


def test_a_hint_scrolls_back_to_a_lone_opponent(server, open_page):
    party = Party.start(server.http, fleets={"Red": BOTTOM, "Blue": TOP}, hints=True)
    for player, shots in ("Red", "A1 A5"), ("Blue", "G1"), ("Red", "G2"), ("Blue", "G3"):
        ok(party.fire(player, shots))
    page = open_page(server.url + party.link("Red"), viewport={"width": 360, "height": 640})
    boxes = page.get_by_role("group", name="Blue")
    page.locator(".log > li").last.scroll_into_view_if_needed()
    expect(boxes).not_to_be_in_viewport()
    press(page, "Hint")
    expect(boxes).to_be_in_viewport(ratio=0.99)
