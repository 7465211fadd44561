"""The sheet on one screen: the turn, the news, the grid and the boxes, at any size of table."""

import re

import pytest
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
from tests.support.programs import wait_for
from tests.support.table import Party, ok

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}
DESKTOP, TELEVISION = {"width": 1280, "height": 800}, {"width": 1920, "height": 1080}
NAMES = ["Gran", "Zoë", "Uncle Bartholomew", "Sam", "Łucja", "Mum", "Dad", "Priya", "Tom"]
FLEETS = {"Red": BOTTOM, "Blue": TOP, "Green": TOP | {"cruiser": "F1-F4"}}
CHOSEN_IS_BELOW_THE_HEADING = """() => {
    const box = (is) => document.querySelector(is).getBoundingClientRect();
    return box(".scores .chosen").top >= box(".damage-head").bottom - 1;
}"""


def start(server, **settings):
    return Party.start(server.http, list(FLEETS), fleets=FLEETS, **settings)


def expect_whole(page, *parts):
    """Each is on the screen, unclipped, and the page has nothing more to scroll to."""
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    page.wait_for_function(
        """() => {
            const [news, lines] = [".news", ".news-lines"].map((is) => document.querySelector(is));
            const { scrollWidth, scrollHeight } = document.documentElement;
            return !news.matches(".overfull") && lines.offsetHeight <= news.clientHeight
                && scrollWidth <= innerWidth && scrollHeight <= innerHeight;
        }"""
    )


@pytest.mark.parametrize("players", [2, 5, 9])
def test_turn_news_grid_and_boxes_are_seen_together(server, open_page, players):
    party = Party.start(server.http, NAMES[:players])
    for _ in range(players):
        view = party.play_round()
    hit = [name for name in view["rounds"][0]["hits"] if name != "Gran"]
    opponent = (hit or ["Zoë"])[-1]

    for size in UPRIGHT, SIDEWAYS, DESKTOP:
        page = open_page(server.url + party.link("Gran"), phone=size != DESKTOP, viewport=size)
        expect_heading(page, "Your turn")
        expect(page.locator(".tip")).to_be_visible()
        expect_whole(
            page,
            page.get_by_role("heading", level=1),
            page.locator(".news-lines"),
            page.locator(".board-grid"),
            page.get_by_role("group", name=opponent, exact=True),
            button(page, "Fire"),
        )
        told = page.locator(".news .round-number").all_text_contents()
        assert told == ["1", "2" if players == 2 else f"2–{players}"] or size == DESKTOP
        assert all(text.strip().endswith(".") for text in news_of(page))
        if size == UPRIGHT and players == 9:
            taken = sum(sum(each["hits"].get("Gran", {}).values()) for each in view["rounds"][1:])
            expect(page.locator(".news")).to_contain_text(f"You took {taken} hits")
            assert_presentable(page)
            press(page, "All the reports")
            expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(9)
            page.get_by_role("dialog").get_by_role("button", name="Round 4").click()
            assert cells_with(page, "lit") == set(view["rounds"][3]["shots"])
            page.set_viewport_size(DESKTOP)
            expect(page.get_by_role("group", name=opponent, exact=True)).to_be_in_viewport(ratio=1)
            page.wait_for_function(CHOSEN_IS_BELOW_THE_HEADING)
        page.context.close()

    screen = open_page(f"{server.url}/g/{party.code}?watch", phone=False, viewport=TELEVISION)
    expect_whole(screen, *map(screen.locator, (".news-lines", ".board-grid", ".damage")))


def news_of(page):
    return page.locator(".news-text").all_text_contents()


def test_being_sunk_is_told_once_even_to_a_player_who_was_away(server, open_page):
    party = start(server)
    green = open_page(server.url + party.link("Green"), viewport=UPRIGHT)
    for player, shots in (
        ("Red", "A1 A2 A3 A4 A5 D1 D2"),
        ("Blue", "G1"),
        ("Green", "C1 C2 C3"),
        ("Red", "B1 B2 B3 B4"),
    ):
        ok(party.fire(player, shots))
    expect(green.locator(".news")).to_contain_text("Blue is out.")
    ok(party.fire("Green", "G2"))

    blue = open_page(server.url + party.link("Blue"), viewport=UPRIGHT)
    dialog = blue.get_by_role("dialog", name="Your fleet is sunk")
    expect(dialog).to_contain_text("Red sank your cruiser in round 4")
    assert_presentable(blue)
    blue.reload()
    expect(blue.locator(".status")).to_contain_text("You’re out")
    expect(dialog).to_have_count(0)

    ok(party.call("POST", "/resign", "Red"))
    expect_heading(green, "You win!")
    expect(green.locator(".status")).to_contain_text("By resignation, after 5 rounds")


def test_the_tip_on_damage_names_a_round_in_the_boxes_that_are_in_sight(server, open_page):
    party = start(server, grid="17x17")  # which pans, and so has a row of buttons too
    for player, shots in ("Red", "G1"), ("Blue", "F1"), ("Green", "B1"):
        ok(party.fire(player, shots))
    page = open_page(server.url + party.link("Red"), viewport=UPRIGHT)
    press(page, "Got it")
    expect(page.locator(".tip")).to_contain_text("Tap the box with a red 3")
    expect_whole(page, damage_box(page, "Blue", "cruiser"))


def test_a_whole_ship_is_pencilled_in_and_fire_comes_back(server, open_page):
    party = start(server)
    page = open_page(server.url + party.link("Blue"), viewport=UPRIGHT)
    grid = page.get_by_role("grid").bounding_box()
    press(page, "Pencil")
    page.get_by_label("What to pencil in").select_option("cruiser")
    tap(page, "E5 H6 G7")  # H6 is not in line with E5, so it is the end instead
    expect(cell(page, "E9")).to_have_accessible_name("E9, pencilled cruiser")
    page.get_by_label("What to pencil in").select_option("battleship")
    tap(page, "L10 L11")  # it slides back onto the grid
    assert page.get_by_role("grid").bounding_box() == grid
    assert_presentable(page)

    ok(party.fire("Red", "G1"))
    expect(button(page, "Pencil")).to_have_attribute("aria-pressed", "false")
    tap(page, "E9")
    expect(shots_box(page)).to_have_value("E9")
    page.reload()
    expect(cell(page, "L8")).to_have_accessible_name("L8, pencilled battleship")
    press(page, "Pencil")
    expect(button(page, "Fire")).to_be_in_viewport(ratio=1)
    page.get_by_label("What to pencil in").select_option("cruiser")
    press(page, "Rub out")
    expect(page.locator(".ship.guess")).to_have_count(1)
    damage_box(page, "Green", "sub").click()
    expect(page.locator(".ship.guess")).to_have_count(0)


def test_remarks_stay_with_their_round_on_phones_the_television_and_the_replay(server, open_page):
    party = start(server)
    phone = open_page(server.url + party.link("Red"), viewport=UPRIGHT)
    screen = open_page(f"{server.url}/g/{party.code}?watch", phone=False, viewport=TELEVISION)
    ok(party.fire("Red", "G1"))
    expect_heading(phone, "Blue’s turn")
    ok(party.call("POST", "/remarks", "Green", text="<i>Missed!</i>"))
    for page in phone, screen:
        expect(page.locator(".news .remark")).to_have_text("Green <i>Missed!</i>")

    ok(party.fire("Blue", "G2"))
    long = " ".join(["on and on"] * 12)
    ok(party.call("POST", "/remarks", "Blue", text=long))
    expect_toast(phone, f"Blue: {long}")
    expect(screen.locator(".news .remark").last).to_have_text(f"Blue {long}")
    expect_whole(phone, phone.locator(".board-grid"))
    expect(phone.locator(".log li", has_text="You fired at G1")).to_contain_text("Missed!")

    for player in "Blue", "Green":
        ok(party.call("POST", "/resign", player))
    phone.get_by_role("slider").fill("1")
    expect(phone.locator(".news .remark")).to_have_text("Green <i>Missed!</i>")


@pytest.mark.parametrize("rules", ["paper", "classic"])
def test_the_host_calls_a_pencil_players_shots_and_no_ships_show(server, open_page, rules):
    party = Party.gather(server.http, ["Red"], rules=rules)
    gran = ok(party.call("POST", "/pencil-players", "Red", name="Gran"))["players"][1]["seat"]
    for path in "/fleet", f"/seats/{gran}/fleet":
        ok(party.call("PUT", path, "Red", ships="random"))
    ok(party.call("POST", "/start", "Red"))
    ok(party.fire("Red", "G1"))
    page = open_page(server.url + party.link("Red"), viewport=UPRIGHT)
    tap(page, "J9")

    press(page, "Call Gran’s shots")
    expect(page.locator(".status")).to_contain_text("Calling for Gran")
    expect(page.locator(".ship")).to_have_count(0)
    expect(shots_box(page)).to_have_value("")
    fire(page, "H2")
    press(page, "Done", "Back to my sheet")
    expect_heading(page, "Your turn")
    expect(page.locator(".news")).to_contain_text("Gran")
    expect(page.locator(".log li").first).to_contain_text("Red called Gran’s shots.")
    expect(shots_box(page)).to_have_value("J9")
    assert cells_with(page, "aboard") or rules == "classic"
    assert party.view()["rounds"][1]["shots"] == ["H2"]


def test_a_hint_and_a_review_keep_their_cells_in_sight(server, open_page):
    party = start(server, grid="20x20", hints=True)
    ok(party.fire("Red", "T20"))
    ok(party.fire("Blue", "L1 L2"))
    page = open_page(server.url + party.link("Green"), viewport=UPRIGHT)
    cell(page, "A20").scroll_into_view_if_needed()
    press(page, "Hint")
    expect(page.get_by_role("region", name="Hint").locator("b").first).to_be_in_viewport()
    expect(page.locator(".cell.suggested")).to_have_count(7)
    for suggested in page.locator(".cell.suggested").all():
        expect(suggested).to_be_in_viewport(ratio=0.9)
    button(page, "Aim there").scroll_into_view_if_needed()
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    press(page, "Hint")
    wait_for(lambda: cell(page, "A1").bounding_box()["width"] >= 24)

    for player in "Red", "Green":
        ok(party.call("POST", "/resign", player))
    press(page, "Review the game", "Blue")
    page.locator(".review").get_by_role("button", name="Round 2").click()
    for size in UPRIGHT, SIDEWAYS:
        page.set_viewport_size(size)
        button(page, "Show in the replay").scroll_into_view_if_needed()
        expect(page.get_by_role("dialog").locator(".board")).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(UPRIGHT)
    press(page, "Show in the replay")
    expect(page.locator(".grids .board")).to_be_in_viewport(ratio=0.99)


ADD_ON = """export default (game) => game.onBox((box) => game.overlay(box && {
    places: [["E5", "F6"], ["E5", "E6"]], caption: `Two places for ${box.player}’s ${box.ship}.`,
}));"""


def test_an_add_on_hears_of_a_tapped_box_and_draws_places(server, open_page):
    party = start(server)
    page = open_page(server.url)
    page.route(
        "**/coach/addon.js", lambda to: to.fulfill(body=ADD_ON, content_type="text/javascript")
    )
    page.goto(page.url.rstrip("/") + party.link("Red"))
    expect(button(page, "Fire")).to_be_visible()
    press(page, "Menu")
    expect(button(page, "Print the sheet")).to_be_visible()  # so the add-ons have started
    page.keyboard.press("Escape")

    damage_box(page, "Blue", "sub").click()
    expect(page.locator(".place")).to_have_count(2)
    expect(cell(page, "F6")).to_have_accessible_name("F6, possible")
    expect(page.locator(".news")).to_have_text(re.compile(r"yet\. Two places for Blue’s sub\.$"))
    damage_box(page, "Blue", "sub").click()
    expect(page.locator(".place")).to_have_count(0)


def test_ships_that_touch_are_drawn_apart_and_the_1_is_no_slash(server, open_page):
    touching = {"battleship": "B2-F6", "cruiser": "B3-E6", "destroyer": "E2-E4", "sub": "D6-C7"}
    party = Party.start(server.http, fleets={"Red": touching})
    page = open_page(server.url + party.link("Red"), phone=False)
    expect(page.locator(".hull")).to_have_count(4)
    most_at_a_point = page.evaluate(
        """() => {
            const hulls = [...document.querySelectorAll(".hull")].map(
                (hull) => [hull, hull.getScreenCTM().inverse()]);
            const sea = document.querySelector(".board-ships");
            const { left, top, width } = sea.getBoundingClientRect();
            let most = 0;
            for (let y = top; y < top + width * 0.6; y += 2)
                for (let x = left; x < left + width * 0.6; x += 2) {
                    const over = hulls.filter(([hull, inverse]) => {
                        const point = new DOMPoint(x, y).matrixTransform(inverse);
                        return hull.isPointInFill(point) || hull.isPointInStroke(point);
                    });
                    most = Math.max(most, over.length);
                }
            return most;
        }"""
    )
    assert most_at_a_point == 1

    foot, stem = page.evaluate(
        """async () => {
            await document.fonts.load("100px Hand");
            const pen = new OffscreenCanvas(100, 100).getContext("2d");
            pen.font = "100px Hand";
            pen.fillText("1", 10, 90);
            const inkAt = (y) => pen.getImageData(0, y, 100, 1).data.filter((v) => v > 128).length;
            return [inkAt(83), inkAt(60)];
        }"""
    )
    assert foot > 3 * stem > 0
