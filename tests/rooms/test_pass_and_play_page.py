"""Several people on one device, with no server and with one."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.game_page import (
    BOTTOM,
    TOP,
    assert_presentable,
    button,
    cell,
    cells_with,
    expect_heading,
    fire,
    press,
    set_hidden,
    shots_box,
    tap,
    type_fleet,
)
from tests.support.table import Party, ok

STORED = Path(__file__).parents[1] / "fixtures/sharing-storage-1.json"
PHONE = {"width": 360, "height": 640}


def add(page, name):
    page.get_by_label("Another player").fill(name)
    press(page, "Add")
    expect(button(page, f"Place ships: {name}")).to_be_visible()


def hide_fleet(page, name, fleet):
    expect(page.get_by_role("heading", name=f"Pass to {name}")).to_be_visible()
    assert_no_ships(page)
    press(page, f"I’m {name}")
    type_fleet(page, fleet)
    press(page, "Hide my ships")


def assert_no_ships(page):
    """At this very moment, and not even out of sight."""
    secrets = ".board-ships .ship:not(.wreck), .cell.aboard, .cell.aimed, .board [data-mark]"
    assert page.locator(secrets).count() == 0


def expect_cover(page, name):
    expect_heading(page, f"Pass to {name}")
    assert_no_ships(page)


def take_turn(page, name, shots):
    expect_cover(page, name)
    press(page, f"I’m {name}")
    expect_heading(page, f"{name}’s turn")
    fire(page, shots)


def test_three_people_play_to_the_end_with_no_server(open_offline):
    page = open_offline("/", viewport=PHONE)
    press(page, "Pass and play")
    page.get_by_label("Your name").fill("Gran")
    page.get_by_label("Your name").press("Enter")
    for name in "Zoë", "Sam":
        add(page, name)
    assert_no_ships(page)
    press(page, "Place ships: Gran")
    hide_fleet(page, "Gran", BOTTOM)
    hide_fleet(page, "Zoë", TOP)
    hide_fleet(page, "Sam", TOP | {"sub": "E1-F2"})
    expect(button(page, "Start")).to_be_enabled()
    assert_no_ships(page)
    press(page, "Start")

    take_turn(page, "Gran", "A1 A2 A3 A4 A5 B1 B2")
    expect_cover(page, "Zoë")
    expect(page.locator(".news")).to_contain_text("Gran")
    press(page, "I’m Zoë")
    expect(cell(page, "D1")).to_have_accessible_name("D1, sub")
    page.reload()
    take_turn(page, "Zoë", "G7")
    take_turn(page, "Sam", "G8")
    take_turn(page, "Gran", "B3 B4 C1 C2 C3 D1 D2")
    expect(page.get_by_role("dialog", name="Zoë’s fleet is sunk")).to_be_visible()
    press(page, "Watch the rest")
    take_turn(page, "Sam", "G9")
    take_turn(page, "Gran", "E1 F2")
    expect_heading(page, "Gran wins!")
    expect(button(page, "Gran’s fleet")).to_be_visible()

    page.locator(".ending .button.primary").click()
    expect(page.locator(".sharers li")).to_have_count(3)
    assert_no_ships(page)


def test_two_share_a_phone_in_a_hosted_game_and_nothing_private_outlasts_a_look(server, open_page):
    party = Party.gather(server.http, ["Host", "Mum"], hints=True)
    ok(party.call("PUT", "/fleet", "Host", ships="random"))
    page = open_page(server.url + party.link("Mum"), viewport=PHONE)
    type_fleet(page, BOTTOM)
    press(page, "Add someone on this device")
    add(page, "Tmo")
    press(page, "Remove Tmo", "Remove")
    add(page, "Tom")
    expect(page.locator(".sharers bdi")).to_have_text(["Mum", "Tom"])
    expect(page.locator(".dock")).to_have_text(re.compile("Waiting for .?Mum.? and .?Tom"))
    page.get_by_label("Another player").fill("tom")
    press(page, "Add")
    expect(page.locator(".card", has_text="On this device").get_by_role("alert")).to_be_visible()
    assert_presentable(page)

    press(page, "Place ships: Mum", "I’m Mum")
    assert {"L1", "L5", "K4", "J3", "I2"} <= cells_with(page, "aboard")
    assert_presentable(page)
    press(page, "Type")
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert page.get_by_label("Battleship (").count() == 0
    hide_fleet(page, "Mum", BOTTOM)
    hide_fleet(page, "Tom", TOP)
    expect(button(page, "Move ships: Tom")).to_be_visible()
    ok(party.call("POST", "/start", "Host"))
    expect_heading(page, "Host’s turn")
    assert_no_ships(page)
    ok(party.fire("Host", "G1"))
    expect_cover(page, "Mum")
    assert_presentable(page)

    def look_as_mum():
        expect_cover(page, "Mum")
        press(page, "I’m Mum")
        expect(cell(page, "L1")).to_have_accessible_name("L1, battleship")

    look_as_mum()
    tap(page, "H5")
    press(page, "Hint")
    expect(page.get_by_role("region", name="Hint")).to_be_visible()
    assert_presentable(page)
    # The ships are gone before the browser has time to picture the page.
    for event in "blur", "pagehide":
        left = f"dispatchEvent(new Event('{event}')), document.querySelectorAll('.ship').length"
        assert page.evaluate(left) == 0
        expect(page.get_by_text("Try ")).to_have_count(0)
        look_as_mum()
    set_hidden(page, True)
    assert_no_ships(page)
    set_hidden(page, False)
    look_as_mum()
    page.get_by_role("link", name="paperfleet").click()
    page.go_back()
    look_as_mum()
    expect(shots_box(page)).to_have_value("H5")

    press(page, "Hide", "Someone else", "I’m Tom")
    expect(cell(page, "A1")).to_have_accessible_name("A1, battleship")
    assert "L1" not in cells_with(page, "aboard")
    expect(shots_box(page)).to_have_value("")
    press(page, "Hide")
    take_turn(page, "Mum", "H5")
    expect_cover(page, "Tom")

    # The seat whose link opened this page goes to another phone. Tom plays on.
    mum = party.view("Mum")["you"]["seat"]
    with page.expect_response(lambda answer: answer.status == 401):
        ok(party.call("POST", f"/seats/{mum}/link", "Host"))
    expect(page.locator(".log")).to_contain_text("new link for Mum")
    page.reload()
    take_turn(page, "Tom", "H6")
    expect_heading(page, "Host’s turn")
    assert [played["player"] for played in party.view()["rounds"]] == ["Host", "Mum", "Tom"]


def test_twelve_share_a_phone_and_one_who_sits_out_keeps_their_link(server, open_page):
    names = [f"Cousin {letter}" for letter in "ABCDEFGHIJKL"]
    party = Party.gather(server.http, names)
    host = names[0]
    for seat in range(2, 13):
        ok(party.call("POST", f"/seats/{seat}/sit-out", host))
    group = {"id": party.tokens[host], "tokens": list(party.tokens.values())}
    page = open_page(server.url, viewport=PHONE)
    stored = json.dumps({"version": 1, "data": [group]})
    page.evaluate("(value) => localStorage.setItem('paperfleet:sharing', value)", stored)
    page.goto(page.url.rstrip("/") + party.link(host))
    expect(page.locator(".sharers li")).to_have_count(1)
    expect(button(page, "Nobody shares this device")).to_be_hidden()

    for seat, name in enumerate(names, 1):
        ok(party.call("POST", f"/seats/{seat}/sit-in", host))
        ok(party.call("PUT", "/fleet", name, ships="random"))
    expect(button(page, "Move ships: Cousin L")).to_be_visible()
    press(page, "Start")
    take_turn(page, host, "A1")
    expect_cover(page, names[1])
    press(page, "Someone else", "I’m Cousin L")
    expect(page.locator(".board .ship")).to_have_count(4)


def test_what_version_1_stored_opens_covered_and_classic_hides_both_fleets(server, open_page):
    party = Party.start(server.http, rules="classic")
    sample = STORED.read_text().replace("CODE", party.code)
    sample = sample.replace("FIRST", party.tokens["Red"]).replace("SECOND", party.tokens["Blue"])
    page = open_page(server.url, viewport=PHONE)
    entries = {key: json.dumps(value) for key, value in json.loads(sample).items()}
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    page.goto(page.url.rstrip("/") + party.link("Blue"))

    expect_cover(page, "Red")
    expect(page.get_by_role("grid")).to_have_count(2)
    press(page, "I’m Red")
    expect(cell(page, "F6")).to_have_accessible_name("F6, pencilled sub")
    expect(page.locator(".own-grid .ship")).to_have_count(5)
    press(page, "Fire")
    expect_cover(page, "Blue")
    expect(page.locator(".news")).to_contain_text("at C3.")
