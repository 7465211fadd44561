"""Keeping a game on paper with the companion."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from paperfleet.notation.reader import read_record
from tests.support.browser import assert_accessible
from tests.support.game_page import (
    TOP,
    button,
    cell,
    expect_damage,
    expect_heading,
    press,
    tap,
    type_fleet,
)
from tests.support.records import BLUE_FLEET, NOTES, RED_FLEET, replayed

STORED = Path(__file__).parents[1] / "fixtures/paper-storage-1.json"
ZOE = "<b>Zoë</b>"


def hear(page, player, *ships):
    for ship in ships:
        page.get_by_role("group", name=f"{player} says").get_by_role("button", name=ship).click()


def call(page, cells):
    page.get_by_label("The cells called").fill(cells)


def save(page, then):
    press(page, "Save round")
    expect_heading(page, then)


def expect_to_say(page, words):
    expect(page.locator(".own-report")).to_have_text(f"You say: {words}")


def go_on_from(open_page, server, record, me="Red", **device):
    page = open_page(f"{server.url}/companion", **device)
    page.get_by_label("The record").fill(record)
    press(page, "Go on from it", me)
    return page


def record_from(page):
    with page.expect_download() as saving:
        press(page, "Menu", "Download the record")
    return saving.value.path().read_text(encoding="utf-8")


def test_a_paper_game_is_kept_and_a_false_report_is_caught(open_page, server):
    page = open_page(f"{server.url}/companion")
    press(page, "Add a player")
    for seat, name in enumerate([ZOE, "Red", "__proto__"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_label("Me: Player 2").check()
    page.reload()
    assert_accessible(page)
    press(page, "Next: your fleet")
    type_fleet(page, TOP)
    page.reload()
    press(page, "This is my fleet")

    expect_heading(page, f"{ZOE} fires")
    tap(page, "D1 D2 K12 K11 L11")
    expect_to_say(page, "Two hits on my sub. My sub is sunk!")
    hear(page, "__proto__", "cruiser", "cruiser")
    page.reload()
    expect_to_say(page, "Two hits on my sub. My sub is sunk!")
    save(page, then="You fire")
    expect(page.get_by_text("Round 2, 6 shots")).to_be_visible()
    expect_damage(page, "__proto__", "cruiser", "1, 1")

    # Zoë said nothing of L12's three neighbours, so no ship of hers can lie in that corner.
    tap(page, "L12")
    hear(page, ZOE, "destroyer")
    save(page, then="__proto__ fires")
    doubt = page.locator(".doubt")
    expect(doubt).to_contain_text(f"{ZOE}’s reports can’t all be true, since round 2.")
    expect(doubt).to_contain_text("in round 1 or 2")

    call(page, "a1, g 7")
    doubt.get_by_role("button", name="Correct round 1").click()
    expect_heading(page, "Correct round 1")
    hear(page, ZOE, "destroyer")
    with page.expect_response("**/doubts") as checking:
        save(page, then="__proto__ fires")
    assert checking.value.json() == []
    expect(doubt).to_have_count(0)
    expect_to_say(page, "One hit on my battleship.")
    save(page, then=f"{ZOE} fires")

    press(page, "Menu", "Someone resigns", ZOE)
    expect_heading(page, "You fire")
    press(page, "Menu", "Someone resigns", "__proto__")
    expect_heading(page, "You win!")
    assert_accessible(page)
    view = read_record(record_from(page)).game.public
    assert (view.winners, view.damage(ZOE)["destroyer"]) == (("Red",), [1, 2])


def test_hints_and_a_correction_that_breaks_a_later_round(open_page, server):
    page = go_on_from(open_page, server, NOTES + "Round 3: B5", phone=False, dark=True)
    press(page, "Hints", "Call these")
    expect(page.locator(".cell.aimed")).to_have_count(6)
    assert_accessible(page)

    press(page, "Correct round 1")
    expect_heading(page, "Correct round 1")
    tap(page, "C3 B5")
    save(page, then="Something to correct")
    expect(page.get_by_text("B5 was already called in round 1.")).to_be_visible()
    button(page, "Correct round 3").first.click()
    expect_heading(page, "Correct round 3")
    tap(page, "B5 B6")
    save(page, then="You fire")
    assert [played["shots"][-1] for played in replayed(record_from(page))["rounds"]] == [
        "B5",
        "L10",
        "B6",
    ]


def test_classic_has_two_grids_and_takes_other_kinds_of_report(open_page, server):
    record = (
        "Game: classic\nShips: tug (2 cells)\nReports: {}\nPlayers: Red, Blue\nFleet Red: tug A1-A2"
    )
    page = go_on_from(open_page, server, record.format("count"))
    tap(page, "C3")
    hear(page, "Blue", "hit")
    save(page, then="Blue fires")
    expect(page.get_by_role("grid").first).to_have_accessible_name("Your waters")
    tap(page, "A1")
    expect_to_say(page, "One hit.")
    save(page, then="You fire")
    tap(page, "C4")
    hear(page, "Blue", "tug sunk")
    save(page, then="You win!")

    page = go_on_from(open_page, server, record.format("cell"))
    tap(page, "C3")
    page.get_by_role("group", name="Blue says").get_by_label("C3").select_option("tug")
    save(page, then="Blue fires")
    assert "Blue: C3 hit my tug" in record_from(page)


def test_a_fleet_revealed_at_the_end_exposes_a_lie(open_page, server):
    record = f"Game: paper\nPlayers: Red, Blue\nFleet Red: {RED_FLEET}\nRound 1: B2"
    page = go_on_from(open_page, server, record)
    expect_heading(page, "Blue fires")
    press(page, "Menu", "Seals and revealed fleets", "Seal my fleet")
    expect(page.get_by_text("Red's fleet matches their seal")).to_be_visible()
    lines = page.get_by_label("Seal, Fleet and Key lines")
    expect(lines).to_have_value("")
    page.evaluate("addEventListener('copy', () => { copied = document.activeElement.value })")
    press(page, "Copy my seal")
    assert re.fullmatch("Seal Red: [0-9A-Z-]+", page.evaluate("copied"))
    assert_accessible(page)
    lines.fill(f"Fleet Blue: {BLUE_FLEET}")
    press(page, "Save and check")
    expect(page.get_by_role("dialog")).to_contain_text("Blue's report in round 1 doesn't match")
    press(page, "Close", "Menu", "Someone resigns", "Red")
    expect_heading(page, "Blue won, with a false report")
    expect(page.get_by_text("Blue gave a false report.")).to_be_visible()
    assert_accessible(page)
    record = record_from(page)
    assert "Key Red: " in record and record.endswith("Blue: No damage\nRed resigns\n")

    page = go_on_from(open_page, server, record)
    expect_heading(page, "Blue won, with a false report")
    press(page, "Menu", "Seals and revealed fleets", "Remove Blue’s lines", "Remove them")
    expect_heading(page, "Blue wins!")


def test_no_report_is_shown_until_every_cell_is_read(open_page, server):
    page = go_on_from(open_page, server, NOTES)
    call(page, "H6 2A A3")
    for _ in range(2):
        expect(page.locator(".own-report")).to_contain_text('"2a a3" is not a cell')
        page.reload()
    expect(page.get_by_label("The cells called")).to_have_value("H6 2A A3")
    call(page, "H6 A2 A3")
    expect_to_say(page, "Two hits on my battleship.")


def test_nothing_is_lost_while_the_server_is_away_or_to_a_second_tab(open_page, server):
    page = go_on_from(open_page, server, NOTES)
    expect_heading(page, "Green fires")
    page.context.set_offline(True)
    tap(page, "A1")
    expect(page.locator(".own-report")).to_contain_text("reach the server")
    page.context.set_offline(False)
    press(page, "Try again")
    expect_to_say(page, "One hit on my battleship.")

    other = page.context.new_page()
    other.goto(page.url)
    expect_to_say(other, "One hit on my battleship.")
    save(other, then="You fire")
    expect_heading(page, "You fire")


def test_what_the_first_release_stored_still_opens(open_page, server):
    page = open_page(f"{server.url}/companion")
    for key, value in json.loads(STORED.read_text(encoding="utf-8")).items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    page.reload()
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("Bo")
    page.get_by_role("link", name="Against Blue and Green").click()
    expect_to_say(page, "One hit on my battleship.")
    expect(cell(page, "K9")).to_have_text("2")
    page.goto(page.url.partition("/companion")[0] + "/seal")
    expect(page.locator(".seal .keep")).to_contain_text("2GEWJ-MDQ2A-N667P-4M3TM")
