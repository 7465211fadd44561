import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.game_page import cells_with, damage_box, expect_heading, press, tap
from tests.support.records import BLUE_FLEET, NOTES, RED_FLEET
from tests.support.table import Party, ok

GREEN = "<b>Green</b>"
FLEETS = {
    name: dict(ship.split() for ship in fleet.split(", "))
    for name, fleet in (("Red", RED_FLEET), ("Blue", BLUE_FLEET), (GREEN, RED_FLEET))
}


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def test_a_hint_shows_heat_a_salvo_and_a_reason_and_can_be_fired(server, open_page):
    party = Party.start(server.http, ["Red", "Blue", GREEN], FLEETS, hints=True)
    ok(party.fire("Red", "B2 F2"))
    page = open_page(server.url + party.link(GREEN))
    page.get_by_role("button", name="Hint").click()
    hint = page.get_by_role("region", name="Hint")
    expect(hint).to_contain_text("Blue’s battleship must cover")
    expect(page.locator(".cell.suggested")).to_have_count(7)
    expect(page.get_by_role("gridcell", name="D2, suggested, 100%")).to_be_visible()
    assert_fits(page)

    expect(hint.get_by_role("button", name="Aim there")).to_be_in_viewport(ratio=0.99)
    press(page, "Show the reasoning")
    expect(hint).to_contain_text("The battleship took two hits in round 1")
    assert cells_with(page, "lit") == {"B2", "F2"}
    expect(page.locator(".board .place")).to_have_count(1)
    for part in hint.locator(".steps"), page.locator(".board"):
        expect(part).to_be_in_viewport(ratio=0.99)
    press(page, "Next step", "Next step")
    expect(hint).to_contain_text("is a sure hit on the battleship.")
    press(page, "Hide the reasoning")

    held = []
    page.route("**/hint?*", lambda route: held.append(route), times=1)
    hint.get_by_role("combobox").select_option("Red")
    expect(hint).to_contain_text("Working out a hint…")
    while not held:
        page.wait_for_timeout(20)  # routes are handled only during a call to Playwright
    held[0].continue_()
    expect(hint).to_contain_text("Of the layouts that fit Red’s reports")
    hint.get_by_role("combobox").select_option("Blue")
    expect(hint).to_contain_text("Blue’s battleship must cover")
    ok(party.fire("Blue", "C2"))
    expect(hint).to_contain_text(re.compile("Try (D2, E2|E2, D2)"))

    hint.get_by_role("button", name="Aim there").click()
    page.get_by_role("button", name="Fire", exact=True).click()
    expect(hint).to_have_count(0)
    assert party.view()["rounds"][-1]["sunk"]["Blue"][0] == "battleship"


def test_a_damage_box_draws_the_places_left_only_where_hints_are_allowed(server, open_page):
    party = Party.start(server.http, ["Red", "Blue", GREEN], FLEETS, hints=True)
    ok(party.fire("Red", "A10 A11"))
    page = open_page(server.url + party.link(GREEN))
    places, news = page.locator(".board .place"), page.locator(".news")
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    damage_box(page, "Blue", "sub").click()
    expect(news).to_contain_text("too many to draw")
    damage_box(page, "Blue", "cruiser").click()
    expect(news).to_contain_text("The lines show the 2 places left for it.")
    expect(places).to_have_count(2)
    ok(party.fire("Blue", "A8"))
    expect(places).to_have_count(1)
    ok(party.call("PATCH", "", "Red", hints=False))
    expect(places).to_have_count(0)


def test_hints_come_and_go_with_the_hosts_setting(server, open_page):
    party = Party.start(server.http)
    page = open_page(server.url + party.link("Blue"), phone=False, dark=True)
    opener = page.get_by_role("button", name="Hint")
    expect(page.get_by_role("button", name="Pencil")).to_be_visible()
    expect(opener).to_have_count(0)
    ok(party.call("PATCH", "", "Red", hints=True))
    opener.click()
    expect(page.locator(".cell.suggested")).to_have_count(7)
    assert_fits(page)
    ok(party.call("PATCH", "", "Red", hints=False))
    expect(page.locator(".cell.suggested")).to_have_count(0)
    expect(opener).to_have_count(0)


def test_the_review_goes_from_the_whole_game_to_one_round(server, open_page):
    party = Party.start(server.http, ["Red", "Blue", GREEN], FLEETS)
    for who, shots in ("Red", "B2 F2"), ("Blue", "G12"), (GREEN, "C2"), ("Red", "L1"):
        ok(party.fire(who, shots))
    for who in GREEN, "Blue":
        ok(party.call("POST", "/resign", who))
    page = open_page(server.url + party.link("Red"), dark=True)
    page.get_by_role("button", name="Review the game").click()
    review = page.locator(".review")
    expect(review).to_contain_text("Red fired 3 shots and made 2 hits.")
    expect(review.get_by_role("img", name="not yet hit")).to_have_accessible_name(
        f"Ships’ cells not yet hit, round by round. At the end: Red 14, Blue 11, {GREEN} 14."
    )
    assert_fits(page)

    expect(review.get_by_role("rowheader", name=GREEN).locator("bdi")).to_be_visible()
    dialog = page.get_by_role("dialog")
    first = review.locator(".key-rounds li").first
    expect(first).to_contain_text("Round 4: accuracy 19%. A sure hit was there to be found.")
    first.get_by_role("button", name="Try again").click()
    damage_box(dialog, "Blue", "battleship").click()
    assert cells_with(dialog, "lit") == {"B2", "F2", "C2"}
    tap(dialog, "B2")
    expect(dialog).to_contain_text("B2 had been called already.")
    tap(dialog, "D2 E2 G7 G8 H7 H8 F8")
    press(dialog, "Check")
    expect(dialog).to_contain_text(re.compile(r"Accuracy (9\d|100)%, against 19% in the game."))
    assert_fits(page)
    press(dialog, "On to round 1", "Show the answer")
    expect(dialog.filter(has_text="The coach’s choice")).to_be_visible()
    expect(dialog).to_have_count(1)
    press(dialog, "Close")

    review.get_by_role("button", name=GREEN).click()
    expect(review).to_contain_text(f"{GREEN} fired 1 shot and")
    review.get_by_role("button", name="Red", exact=True).click()
    review.get_by_role("button", name="Round 1").click()
    expect(dialog).to_contain_text("It made two hits")
    dialog.get_by_role("button", name="Later round").click()
    expect(dialog).to_contain_text("D2 and E2 would surely have hit")
    assert_fits(page)
    dialog.get_by_role("button", name="Earlier round").click()
    expect(dialog.get_by_role("heading", name="Round 1")).to_be_visible()
    dialog.get_by_role("button", name="Show in the replay").click()
    expect(page.get_by_role("slider", name="Round")).to_have_value("1")


def test_a_spectator_can_review_a_classic_game(server, open_page):
    party = Party.start(server.http, rules="classic")
    for who, cell in zip(["Red", "Blue"] * 3, ["A2", "J1", "B1", "J2", "A1", "J3"], strict=True):
        ok(party.fire(who, cell))
    ok(party.call("POST", "/resign", "Blue"))
    page = open_page(f"{server.url}/g/{party.code}?watch", phone=False)
    page.get_by_role("button", name="Review the game").click()
    press(page.locator(".review"), "Red")
    page.locator(".review").get_by_role("button", name="Round 5").click()
    expect(page.get_by_role("dialog")).to_contain_text("No opponent’s ship could have been on A1.")
    assert_fits(page)


def test_a_record_opens_for_its_replay_and_review_with_no_server(open_offline):
    page = open_offline("/review")
    page.get_by_label("The record").fill(NOTES + "Round 3: Z99")
    press(page, "Replay it")
    expect(page.get_by_role("alert")).to_contain_text("Line 15", timeout=60_000)
    record = {"name": "game.txt", "mimeType": "text/plain", "buffer": NOTES.encode("utf-16")}
    page.locator("#file").set_input_files(record)
    expect_heading(page, "It is Green's turn, with seven shots.")
    press(page, "Previous round")
    expect(page.locator(".grids .cell.called")).to_have_count(7)
    press(page, "Review the game", "Blue", "Try again", "Show the answer", "Show the reasoning")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("The cruiser took two hits in round 1")
    expect(dialog.locator(".place")).to_have_count(4)
    assert_fits(page)

    press(page, "Close", "Open another")
    page.get_by_label("The record").fill("Game: classic\nPlayers: Ann, Bo\nRound 1: E5\nBo resigns")
    press(page, "Replay it")
    expect_heading(page, "Ann won.")
    assert_fits(page)
