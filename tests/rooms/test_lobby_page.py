"""Placing ships, and the host's choices before the start."""

import re

from playwright.sync_api import expect

from tests.support.game_page import (
    TOP,
    assert_presentable,
    button,
    cell,
    cells_with,
    expect_heading,
    expect_toast,
    press,
    tap,
    type_fleet,
)
from tests.support.programs import wait_for
from tests.support.table import Party, ok


def open_lobby(server, open_page, **options):
    party = Party.gather(server.http)
    ok(party.call("PUT", "/fleet", "Red", ships=TOP))
    return party, open_page(server.url + party.link("Red"), **options)


def wait_for_ship(party, ship, ends):
    wait_for(lambda: party.view("Red")["you"]["fleet"][ship] == ends)


def middle(page, name):
    box = cell(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_finger_moves_a_ship_and_turns_it_all_four_ways(server, open_page):
    party, page = open_lobby(server, open_page)
    tap(page, "C2 H8")
    wait_for_ship(party, "destroyer", "H7-H9")
    for ends in ("G7-I9", "G8-I8", "G9-I7", "H7-H9"):
        tap(page, "H8")
        wait_for_ship(party, "destroyer", ends)

    screen = page.context.new_cdp_session(page)
    for kind, cells in (("Start", ["A1"]), ("Move", ["D4"]), ("Move", ["F11"]), ("End", [])):
        points = [middle(page, name) for name in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    wait_for_ship(party, "battleship", "F8-F12")  # slid back onto the grid

    before = party.view("Red")["you"]["fleet"]
    press(page, "Shuffle")
    wait_for(lambda: party.view("Red")["you"]["fleet"] != before)


def test_ships_that_overlap_are_named_and_not_saved(server, open_page):
    party, page = open_lobby(server, open_page, phone=False)
    cell(page, "D1").drag_to(cell(page, "B3"))
    expect(page.locator(".placer-help")).to_contain_text("The cruiser and the sub overlap")
    expect(button(page, "Start")).to_be_disabled()
    assert party.view("Red")["you"]["fleet"] == TOP
    cell(page, "B3").drag_to(cell(page, "G3"))
    wait_for_ship(party, "sub", "G3-G4")

    type_fleet(page, {"cruiser": "B1-B3"})
    expect(page.get_by_role("dialog")).to_contain_text("The cruiser is 4 cells long, not 3.")
    assert_presentable(page)
    page.get_by_label("Cruiser (").fill("l 12 to i9")
    press(page, "Place them")
    wait_for_ship(party, "cruiser", "I9-L12")


def test_the_host_sets_the_table_and_a_guest_follows(server, open_page):
    party, host = open_lobby(server, open_page, phone=False, dark=True)
    guest = open_page(server.url + party.link("Blue"))
    expect(host.get_by_text("Waiting for Blue.")).to_be_visible()
    expect(host.get_by_role("img", name="QR code")).to_be_visible()

    press(host, "Add a bot")
    host.get_by_role("button", name="Cadet Easy").click()
    press(host, "Options for Cadet", "Play earlier")
    expect(guest.locator(".seat-name")).to_have_text(["Red", "Cadet", "Blue"])
    press(host, "Options for Cadet", "Pick an easier or harder bot")
    host.get_by_role("button", name="Captain").click()
    expect(guest.locator(".seat-name")).to_have_text(["Red", "Captain", "Blue"])

    host.get_by_role("radio", name="Classic").click()
    expect(host.get_by_text("Remove some seats first")).to_be_visible()
    expect(host.get_by_role("radio", name="Paper")).to_be_checked()
    assert_presentable(host)
    press(host, "Options for Captain", "Remove from the game")
    expect(host.locator(".seat-name")).to_have_count(2)
    host.get_by_role("radio", name="Classic").click()
    expect_heading(guest, "Classic")
    host.get_by_label("Rows").select_option("8")
    expect(guest.get_by_role("gridcell")).to_have_count(80)
    assert len(cells_with(guest, "aboard")) == 17

    host.get_by_label("Allow hints").click()
    wait_for(lambda: party.view()["options"]["hints"])
    host.get_by_label("Pace").select_option("3")
    host.get_by_label("Keep a deadline").click()
    wait_for(lambda: party.view()["options"]["deadline"])
    assert party.view()["options"]["days_per_turn"] == 3

    press(guest, "Options for Blue", "Change my name")
    guest.get_by_label("Your name").fill("red")
    press(guest, "Save")
    expect(guest.get_by_role("dialog")).to_contain_text("Someone is already called red")
    guest.get_by_label("Your name").fill("Łucja")
    press(guest, "Save")
    press(host, "Options for Łucja", "Remove from the game", "Remove")
    expect_heading(guest, "This link no longer works")


def test_the_house_rules_on_the_rules_page_load_from_a_file(server, open_page):
    party, page = open_lobby(server, open_page)
    example = re.search("<pre[^>]*>(.*)</pre>", server.http.get("/rules").text, re.DOTALL)[1]

    def load(content):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    load(b'base = "paper"\nreports = "gossip"\n')
    expect(page.get_by_text("Line 2: Set reports to")).to_be_visible()
    load(b"#" * 20_001)
    expect(page.get_by_text("ours.toml is too large")).to_be_visible()
    load(example.replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator(".fleet-list")).to_contain_text("Galleon")
    assert wait_for(lambda: party.view("Red")["you"]["fleet"]).keys() == {"galleon", "canoe"}
    assert party.view()["rules"]["grid"] == "14x16"


def test_the_fleet_on_a_guests_screen_is_the_one_that_plays(server, open_page):
    party, ready = Party.gather(server.http), re.compile("You’re ready")
    page = open_page(server.url + party.link("Blue"))
    expect(button(page, "Ready")).to_be_visible()
    type_fleet(page, TOP)
    placed = cells_with(page, "aboard")
    page.reload()
    expect(button(page, "Ready")).to_be_visible()
    assert cells_with(page, "aboard") == placed
    ok(party.call("PATCH", "", "Red", grid="8x8"))
    expect(page.get_by_role("gridcell")).to_have_count(64)
    assert cells_with(page, "aboard") == placed
    assert party.view("Blue")["you"]["fleet"] is None

    press(page, "Ready")
    expect(page.get_by_text(ready)).to_be_visible()
    type_fleet(page, {"sub": "A1-A2"})
    expect(page.get_by_text("Move your ships apart first.")).to_be_visible()
    wait_for(lambda: not party.view()["players"][1]["placed"])

    page.route("**/fleet", lambda route: route.abort())
    type_fleet(page, {"sub": "H1-H2"})
    expect(page.get_by_text("These ships aren’t saved yet.")).to_be_visible()
    assert_presentable(page)
    page.unroute("**/fleet")
    expect(page.get_by_text(ready)).to_be_visible()
    assert party.view("Blue")["you"]["fleet"] == TOP | {"sub": "H1-H2"}

    ok(party.call("PUT", "/fleet", "Blue", ships=TOP))  # from another device
    expect(cell(page, "D1")).to_have_accessible_name("D1, sub")
    page.route("**/fleet", lambda route: route.abort())
    type_fleet(page, {"sub": "G1-G2"})
    ok(party.call("PUT", "/fleet", "Red", ships=TOP))
    ok(party.call("POST", "/start", "Red"))
    expect_toast(page, "The game started before your last move was saved.")


def test_the_host_sees_nine_arrive_and_takes_the_grid_that_suits(server, open_page):
    party = Party.gather(server.http, ["Red"])
    host = open_page(server.url + party.link("Red"), viewport={"width": 360, "height": 640})
    expect(host.get_by_role("img", name="QR code")).to_be_in_viewport()
    for name in "Ada", "Bartholomew", "Cy", "Dee", "Eve", "Flo", "Gus", "Grandma Josephine":
        ok(party.call("POST", "/players", name=name))
        expect_toast(host, f"{name} joined.")
    expect(host.locator(".roster .badge").last).to_be_in_viewport()
    expect(host.get_by_text("About 3 turns each.")).to_be_in_viewport()
    assert_presentable(host)
    press(host, "Use 17 × 17, for about 6")
    expect(host.get_by_text("About 6 turns each.")).to_be_visible()
    assert party.view()["rules"]["grid"] == "17x17"
