"""The companion, sheets and seals, with no server or no signal."""

from playwright.sync_api import expect

from tests.companion.test_notebook_page import call, expect_to_say, hear, record_from, save
from tests.companion.test_sheet_and_seal_pages import make_pdf
from tests.support.game_page import TOP, expect_heading, press, tap, type_fleet
from tests.support.pdf import pages_of, text_of
from tests.support.records import NOTES
from tests.support.site import wait_until_offline_ready


def test_the_companion_seals_and_sheets_need_no_server(open_offline):
    page = open_offline("/companion")
    page.get_by_label("Player 1", exact=True).fill("Red")
    page.get_by_label("Player 2", exact=True).fill("Blue")
    press(page, "Next: your fleet")
    type_fleet(page, TOP)
    press(page, "This is my fleet")
    expect_heading(page, "You fire")
    press(page, "Menu", "Seals and revealed fleets", "Seal my fleet")
    expect(page.locator("pre.send")).to_contain_text("Seal Red: ")
    press(page, "Close")
    call(page, "A1 K12 K11 L11")
    expect_to_say(page, "One hit on my battleship.")
    save(page, then="Blue fires")
    tap(page, "L12")
    hear(page, "Blue", "sub")
    save(page, then="You fire")
    expect(page.locator(".doubt")).to_contain_text("since round 2")
    press(page, "Menu", "Print the sheet")
    assert "Round 2, Blue: L12" in text_of(make_pdf(page))
    press(page, "Menu", "Someone resigns", "Blue")
    expect_heading(page, "You win!")
    record = record_from(page)

    page.goto(page.site.url("/seal"))
    page.get_by_label("Your name").fill("Zoë")
    type_fleet(page, TOP)
    press(page, "Seal this fleet")
    expect(page.locator(".seal .keep")).to_contain_text("battleship A1-A5")
    page.get_by_label("The record").fill(record)
    press(page, "Check it")
    expect(page.get_by_text("No fleet fits Blue's reports as of round 2")).to_be_visible()
    page.get_by_label("The record").fill(record.replace("One hit on my sub", "No damage"))
    press(page, "Check it")
    expect(page.get_by_text("Red's fleet matches their seal")).to_be_visible()

    page.goto(page.site.url("/sheets"))
    page.get_by_label("Names").fill("Łucja, Bo 🐙,")
    pdf = make_pdf(page)
    assert len(pages_of(pdf)) == 2 and "Bo (octopus)'s sheet" in text_of(pdf)


def test_a_servers_companion_works_with_no_signal(start_server, engine_env, open_page):
    server = start_server(env=engine_env)
    page = open_page(f"{server.url}/companion", secure=True)
    page.get_by_label("The record").fill(NOTES)
    press(page, "Go on from it", "Red")
    wait_until_offline_ready(page)
    server.close()
    page.reload()
    tap(page, "A1")
    expect_to_say(page, "One hit on my battleship.")
    save(page, then="You fire")
    press(page, "Hints", "Call these")
    expect(page.locator(".cell.aimed")).to_have_count(6)


def test_a_game_on_the_device_prints_its_sheet(local):
    game = local.post("/api/games", {"rules": "paper", "name": "Red", "bots": ["cadet"]}).json()
    path, token = f"/api/games/{game['code']}", game["token"]
    local.put(f"{path}/fleet", {"ships": TOP}, token=token)
    local.post(f"{path}/start", {}, token=token)
    sheet = f"/ui/games/{game['code']}/sheet?paper=a4"
    assert "battleship A1-A5" in text_of(local.get(sheet, token=token).content)
    assert "A1-A5" not in text_of(local.get(sheet).content)
