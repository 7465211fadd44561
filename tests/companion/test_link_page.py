"""Two people play by link, each on their own phone."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.game_page import (
    BOTTOM,
    TOP,
    assert_presentable,
    button,
    cell,
    expect_damage,
    expect_heading,
    fire,
    press,
    tap,
    type_fleet,
)
from tests.support.records import replayed

FIXTURE = Path(__file__).parents[1] / "fixtures/link-games-1.json"
TUG = b'grid = "4x4"\nshots = 2\nships = [{name = "tug", length = 2}]'
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }; 0"


def sent(page):
    expect(button(page, "Send the link")).to_be_visible()
    link = page.get_by_label("Your link").input_value()
    press(page, "Send the link")
    expect(page.get_by_text("Did your link get lost?")).to_be_visible()
    return link


def paste(page, link):
    page.get_by_placeholder("Paste").fill(link)
    press(page, "Open")


def place(page, name, fleet, then):
    page.get_by_label("Your name").fill(name)
    type_fleet(page, fleet)
    press(page, then)


def expect_alert(page, words):
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()


def test_a_whole_game_with_no_server_ends_in_a_hidden_tie_and_the_next_in_resigning(open_offline):
    ann, bo = open_offline("/link"), open_offline("/link")
    ann.get_by_role("link", name="Start a game").click()
    expect(ann.get_by_role("grid")).to_be_visible()
    ann.locator("input[type=file]").set_input_files(
        {"name": "tug.toml", "mimeType": "text/plain", "buffer": TUG}
    )
    expect(cell(ann, "E5")).to_have_count(0)
    place(ann, "Ann", {"tug": "A1-A2"}, "Make the link")
    invitation = sent(ann)

    paste(bo, f"Play me! {invitation}")
    expect_heading(bo, "Ann invites you")
    place(bo, "<b>Bo</b>", {"tug": "A2-A3"}, "Start the game")
    fire(bo, "A1 A3")
    first = sent(bo)

    for link, words in [
        (first[:-5], "cut short"),
        (first[:-9] + first[-9:].swapcase(), "damaged or altered"),
        (invitation, "your own link"),
    ]:
        paste(ann, link)
        expect_alert(ann, words)
    ann.goto(ann.site.url(f"/link#{first.partition('#')[2]}"))
    expect_heading(ann, "Your turn")
    press(ann, "Pencil")
    tap(ann, "B4 B4")
    ann.get_by_label("What to pencil in").select_option("tug")
    tap(ann, "C1 C2")
    press(ann, "Pencil")
    tap(ann, "D3")
    ann.reload()
    tap(ann, "D4")
    expect_damage(ann, "<b>Bo</b>", "tug", "1")
    press(ann, "Fire")
    second = sent(ann)
    expect(cell(ann, "B4")).to_have_attribute("data-mark", "maybe")
    expect(cell(ann, "C2")).to_have_accessible_name("C2, pencilled tug")

    # That link is lost, so Bo sends his again.
    paste(ann, first)
    expect_alert(ann, "send yours again")
    expect(button(ann, "Send it again")).to_be_visible()
    paste(bo, second)
    fire(bo, "A2")
    paste(ann, sent(bo))
    expect_heading(ann, "You and <b>Bo</b> tie!")
    last = sent(ann)
    paste(ann, first)
    expect_alert(ann, "an old link")
    paste(bo, last)
    paste(ann, sent(bo))
    for page in ann, bo:
        expect(page.get_by_text("every report of theirs is true")).to_have_count(2)
        expect(page.get_by_text("After round 1 your last ships")).to_be_visible()
    press(ann, "Review the game")
    expect(ann.locator(".review-scores")).to_contain_text("<b>Bo</b>")
    with ann.expect_download() as saving:
        press(ann, "Menu", "Download the record")
    assert replayed(saving.value.path().read_bytes())["winners"] == ["<b>Bo</b>", "Ann"]

    bo.get_by_role("link", name="Play again").click()
    press(bo, "Make the link")
    invitation = sent(bo)
    press(ann, "Menu", "All my games by link")
    paste(ann, invitation)
    press(ann, "Start the game", "Menu", "Resign", "Resign")
    paste(bo, sent(ann))
    expect_heading(bo, "You win!")
    press(ann, "Menu", "All my games by link")
    paste(ann, sent(bo))
    expect(ann.get_by_text("every report of theirs is true")).to_have_count(2)


def test_another_browser_a_second_tab_full_storage_and_resigning(open_page, server):
    ann = open_page(f"{server.url}/link#new")
    place(ann, "Ann", TOP, "Make the link")
    expect(ann.locator(".keep-safe")).to_be_visible()
    assert_presentable(ann)
    bo = open_page(sent(ann), phone=False, dark=True)
    place(bo, "ann", BOTTOM, "Start the game")
    expect_alert(bo, "already called ann")
    assert_presentable(bo)
    place(bo, "Bo", BOTTOM, "Start the game")
    fire(bo, "D1 D2")
    first = sent(bo)

    messenger = open_page(first)
    expect_heading(messenger, "Your game is in another browser")
    tab = ann.context.new_page()
    tab.goto(first)
    for page in tab, ann:
        expect(page.locator(".news")).to_contain_text("My sub is sunk!")
    assert_presentable(ann)
    tab.evaluate(FULL)
    fire(tab, "L1")
    expect_alert(tab, "storage is full")
    expect(tab.get_by_label("Your link")).to_have_count(0)
    tab.close()

    # Bo resigns out of turn, and his link crosses Ann's.
    fire(ann, "I1")
    crossed = sent(ann)
    press(bo, "Menu", "Resign", "Resign")
    expect_heading(bo, "You resigned")
    resignation = sent(bo)
    paste(bo, crossed)
    paste(ann, resignation)
    expect_heading(ann, "You win!")
    press(ann, "Review the game", "Bo")
    ann.locator(".review-rounds button").first.click()
    expect(ann.get_by_role("dialog").locator(".board")).to_be_visible()
    press(ann, "Close")
    paste(bo, sent(ann))
    expect(bo.get_by_text("Ann's fleet matches their seal")).to_be_visible()
    assert_presentable(bo)


def test_stored_games_of_version_1_open_and_are_not_forgotten_unwarned(open_page, server):
    page = open_page(f"{server.url}/link")
    for key, value in json.loads(FIXTURE.read_text(encoding="utf-8"))["storage"].items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    page.reload()
    assert_presentable(page)
    page.get_by_role("link", name="Your turn").click()
    expect(page.get_by_label("Your shots")).to_have_value("G7")
    address = page.url
    press(page, "Menu", "Forget this game")
    expect(page.get_by_role("dialog")).to_contain_text("can never be finished")
    press(page, "Forget it")
    page.get_by_role("link", name="Start a game").click()
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    page.goto(address)
    expect_alert(page, "not in this browser")
