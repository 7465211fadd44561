"""A family's room in the browser, over plain HTTP under a name that isn't loopback's."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import insecure
from tests.support.game_page import (
    BOTTOM,
    TOP,
    assert_presentable,
    button,
    cell,
    cells_with,
    expect_heading,
    expect_toast,
    press,
    shots_box,
)
from tests.support.pdf import text_of
from tests.support.programs import wait_for
from tests.support.table import Party, ok

THREE = ["Red", "Blue", "Green"]
THREE_SECONDS = 3 / 86_400  # in days
A_MOMENT = 1e-8
STORED = Path(__file__).parents[1] / "fixtures/room-storage-1.json"


def test_the_others_play_on_without_the_host_who_then_comes_back(server, open_page):
    party = Party.start(server.http, THREE, days_per_turn=THREE_SECONDS)
    wait_for(lambda: party.call("POST", "/stand-in", "Green").is_success)
    party.view("Red")  # back for a moment, and still late
    blue = open_page(server.url + party.link("Blue"))
    assert not blue.evaluate("isSecureContext")
    expect(blue.get_by_text("The host, Red, is away.")).to_be_visible()
    assert_presentable(blue)
    press(blue, "Stand in")
    blue.set_viewport_size({"width": 360, "height": 640})
    expect(button(blue, "Hand to a bot")).to_be_visible()
    assert blue.evaluate("document.documentElement.scrollHeight") <= 640
    press(blue, "Menu")
    expect(button(blue, "Delete the game")).to_have_count(0)
    press(blue, "Seats", "Options for Red")
    expect(button(blue, "Make a new link")).to_have_count(0)
    press(blue, "Hand the seat to a bot")
    blue.get_by_role("button", name="Cadet").click()
    expect(blue.get_by_role("dialog", name="Seats")).to_contain_text("cadet bot, away")
    assert_presentable(blue)
    press(blue, "Close")
    expect_heading(blue, "Your turn")

    ok(party.call("POST", "/resign", "Green"))
    press(blue, "Menu", "Resign", "Resign", "Rematch")
    expect(blue.locator(".bench")).to_contain_text("Red")
    rematch = party.rematch("Green")
    ok(rematch.call("PUT", "/fleet", "Green", ships=TOP))
    assert_presentable(blue)
    press(blue, "Start")
    expect_heading(blue, "Your turn")

    red = open_page(server.url + party.link("Red"))
    expect_heading(red, "Blue’s turn")
    press(red, "Menu")
    expect(button(red, "Delete the game")).to_be_visible()
    assert rematch.view()["stand_in"] is None


def test_rematch_offers_to_stand_in_and_a_newer_token_follows_an_older_code(server, open_page):
    party = Party.start(server.http, THREE)
    for name in "Red", "Green":
        ok(party.call("POST", "/resign", name))
    blue = open_page(server.url)
    # Only the page takes the host to be gone. The server refuses, and the rematch opens anyway.
    absent = {"absent": [1], "needs_stand_in": True}
    blue.route("**/presence", lambda to: to.fulfill(json=absent))
    blue.goto(insecure(server.url + party.link("Blue")))
    expect(blue.get_by_text("The host, Red, is away.")).to_be_visible()
    with blue.expect_request("**/stand-in"):
        press(blue, "Rematch")
    expect(blue.get_by_role("heading", name="Hide your ships")).to_be_visible()
    expect(blue.get_by_text("Take turns; each turn is a round.")).to_be_attached()

    party.tokens["Gold"] = ok(party.rematch("Blue").call("POST", "/players", name="Gold"))["token"]
    blue.goto(insecure(server.url + party.link("Gold")))
    expect(blue.locator(".seats li", has_text="Gold")).to_contain_text("you")


def test_a_host_who_resigns_passes_the_role_on_and_a_deleted_lobby_is_no_dead_end(
    server, open_page
):
    party = Party.start(server.http, [*THREE, "Gold"])
    ok(party.call("POST", "/resign", "Blue"))
    red = open_page(server.url + party.link("Red"))
    press(red, "Menu", "Resign")
    expect(red.get_by_label("The host from now on")).to_have_value("3")
    assert_presentable(red)
    press(red, "Resign")
    wait_for(lambda: party.view()["players"][0]["state"] == "resigned")
    assert party.view("Green")["you"]["host"]

    gold = open_page(server.url + party.link("Gold"))
    press(gold, "Menu", "Leave the game", "Leave")
    expect(gold.get_by_role("link", name="Against Red")).to_contain_text("Lost")
    doomed = party.rematch("Blue")
    press(red, "Join the rematch")
    expect(red.locator(".bench")).to_contain_text("Gold")
    ok(doomed.call("DELETE", "", "Green"))
    press(red, "Rematch")
    expect(button(red, "Ready")).to_be_visible()

    gold.get_by_role("link", name="Against Red").click()
    expect(gold.get_by_text("You’re sitting this game out")).to_be_visible()
    assert_presentable(gold)
    press(gold, "Play after all", "Ready")
    expect(red.locator(".seats li", has_text="Gold")).to_contain_text("ready")


def test_one_link_the_television_and_the_standings_last_from_game_to_game(server, open_page):
    party = Party.start(server.http, fleets={"Red": BOTTOM, "Blue": TOP})
    host = open_page(server.url + party.link("Red"), phone=False)
    expect_heading(host, "Your turn")
    television = host.context.new_page()
    television.goto(host.url)
    expect(television.get_by_role("link", name="Carry on as Red")).to_be_visible()
    television.get_by_role("link", name="Just watch").click()
    expect_heading(television, "Red’s turn")
    assert not cells_with(television, "aboard")

    ok(party.fire("Red", "A1"))
    ok(party.call("POST", "/resign", "Blue"))
    expect_heading(host, "You win!")
    expect(button(host, "What hit you")).to_be_visible()
    assert_presentable(host)
    press(host, "Rematch")
    expect(television.locator(".room-code")).to_have_text(party.code)
    expect(television.get_by_role("row", name="Red")).to_have_text("Red110")
    newcomer = open_page(f"{server.url}/g/{party.code.lower()}")
    newcomer.get_by_label("Your name").fill("Green")
    press(newcomer, "Join the game")
    expect(television.locator(".seat-name")).to_have_text(THREE)
    assert_presentable(television)

    press(host, "All standings and past games", "Add a game on paper")
    host.get_by_label("Date").fill("2019-12-25")
    host.get_by_label("Someone else").fill("Gran")
    press(host, "Add", "Save")
    expect(host.get_by_text("Say who won, or who tied.")).to_be_visible()
    host.get_by_label("Gran").select_option("won")
    assert_presentable(host)
    press(host, "Save", "Correct the game of 25 Dec 2019")
    host.get_by_role("combobox", name="Blue").select_option("won")
    press(host, "Save")
    standings = host.get_by_role("dialog", name="Standings")
    expect(standings).to_contain_text("Blue and Gran tied")
    expect(standings.get_by_role("row", name="Blue")).to_have_text(["Blue201", "Blue2100"])
    assert_presentable(host)
    host.get_by_label("Year").select_option("2019")
    expect(standings.get_by_role("row", name="Blue").first).to_have_text("Blue101")

    host.get_by_role("link", name="Replay").click()
    expect_heading(host, "Red wins!")
    expect(host.get_by_text("Replay: round 1 of 1")).to_be_visible()
    host.get_by_role("link", name="Back to the room").click()
    host.get_by_role("link", name="Carry on as Red").click()
    expect(button(host, "Start")).to_be_visible()


def test_the_home_page_keeps_its_list_current_and_puts_your_turn_first(server, open_page):
    waiting = Party.start(server.http, ["Ada", "Me"])
    over = Party.start(server.http, ["Bob", "Me"])
    ok(over.call("POST", "/resign", "Bob"))
    page = open_page(server.url + waiting.link("Me"))
    expect_heading(page, "Ada’s turn")
    page.goto(insecure(server.url + over.link("Me")))
    expect_heading(page, "You win!")
    page.clock.install()
    page.goto(insecure(server.url))
    states = page.locator("#saved-games .badge")
    expect(states).to_have_text(["Waiting", "Won"])
    over.rematch("Bob")
    page.clock.fast_forward(10_000)
    expect(states).to_have_text(["Place your ships", "Waiting"])
    waiting.play_round()
    page.clock.fast_forward(10_000)
    expect(states).to_have_text(["Your turn", "Place your ships"])
    assert page.title().startswith("● Your turn")
    assert_presentable(page)


def test_remarks_are_sent_shown_as_text_muted_and_turned_off(server, open_page):
    party, said = Party.start(server.http), "<b>Take that!</b>"
    red, blue = (open_page(server.url + party.link(name)) for name in ("Red", "Blue"))
    press(red, "Say")
    red.get_by_label("Say something").fill(said)
    press(red, "Send", "Say", "Bullseye")
    expect(blue.get_by_text(said).first).to_be_attached()
    press(blue, "Say")
    expect(blue.locator(".recent-remarks p")).to_have_text([f"Red {said}", "Red 🎯"])
    assert_presentable(blue)
    press(blue, "Mute")
    blue.get_by_label("Mute Red").check()
    assert_presentable(blue)
    expect(blue.locator(".recent-remarks p")).to_have_count(0)
    blue.reload()
    expect_heading(blue, "Red’s turn")
    expect(blue.get_by_text(said)).to_have_count(0)

    press(red, "Menu", "Seats, hints and pace")
    red.get_by_label("Allow remarks").click()
    expect(button(blue, "Say")).to_be_hidden()


def test_two_people_with_pencils_get_ships_and_the_host_calls_their_shots(server, open_page):
    party = Party.gather(server.http, ["Red"])
    ok(party.call("PUT", "/fleet", "Red", ships=BOTTOM))
    host = open_page(server.url + party.link("Red"))

    def add(name):
        press(host, "Add someone with no phone")
        host.get_by_label("Their name").fill(name)
        press(host, "Add")

    add("Gran")
    expect(button(host, "Print a sheet")).to_be_visible()
    assert_presentable(host)
    press(host, "Enter them in secret", "I’m Gran")
    host.get_by_role("dialog").get_by_role("button", name="Type").click()
    for ship, ends in TOP.items():
        host.get_by_label(f"{ship.capitalize()} (").fill(ends)
    press(host, "Place them", "Hide my ships")
    add("Pop")
    press(host, "Close", "Give them ships")
    with host.expect_download() as saved:
        press(host, "Print a sheet")
    assert "Pop" in text_of(saved.value.path().read_bytes())
    assert "A1-A5" not in host.evaluate("JSON.stringify(localStorage)")

    host.get_by_label("Rows").select_option("14")
    expect(host.get_by_role("dialog")).to_contain_text("have sheets on paper")
    press(host, "Cancel")
    expect(host.get_by_label("Rows")).to_have_value("12")

    press(host, "Start")
    expect_heading(host, "Your turn")
    assert ok(party.fire("Red", "A1"))["rounds"][0]["hits"]["Gran"] == {"battleship": 1}
    press(host, "Call Gran’s shots")
    shots_box(host).fill("B1 G2 G3 G4 G5 G6 L1")
    assert not cells_with(host, "aboard")
    press(host, "Fire")
    reports = host.get_by_role("dialog", name="Read this to").get_by_role("listitem")
    expect(reports).to_contain_text(["One hit on my battleship.", "One hit on my cruiser.", "Pop"])
    assert_presentable(host)
    press(host, "Done")
    expect(button(host, "Call Pop’s shots")).to_be_visible()
    assert not cells_with(host, "aboard")
    press(host, "Back to my sheet")
    press(host, "Menu", "Seats, hints and pace")
    expect(button(host, "Options for Red")).to_have_count(0)  # nobody else could be the host
    assert party.view()["rounds"][1]["called_by"] == "Red"
    ok(party.call("POST", "/seats/2/bot", "Red"))
    gran = host.locator(".seats li", has_text="Gran")
    expect(gran).to_contain_text("captain bot")
    press(host, "Options for Gran", "Take the seat back from the bot")
    expect(gran).not_to_contain_text("captain bot")


def test_a_room_whose_host_is_gone_elects_another_and_everyone_hears(server, open_page):
    first = Party.start(server.http, [*THREE, "Gold"], days_per_turn=A_MOMENT)
    ok(first.call("POST", "/seats/4/bot", "Red", bot="cadet"))
    ok(first.call("POST", "/stand-in", "Blue"))
    ok(first.call("POST", "/seats/1/bot", "Blue", bot="cadet"))
    for name in "Blue", "Green":
        ok(first.call("POST", "/resign", name))
    wait_for(lambda: first.view()["winners"])
    second = first.rematch("Blue")
    for name in "Blue", "Green":
        ok(second.call("PUT", "/fleet", name, ships="random"))
    for path in "/start", "/resign":
        ok(second.call("POST", path, "Blue"))

    blue, green = (open_page(server.url + first.link(name)) for name in ("Blue", "Green"))
    press(blue, "Rematch")
    expect(blue.locator(".bench")).to_contain_text("Gold needs a new link")
    press(green, "Join the rematch", "Elect a new host", "Vote for Blue")
    expect(green.get_by_role("dialog")).to_contain_text("1 vote")
    assert_presentable(green)
    assert_presentable(blue)
    press(blue, "Elect a new host", "Vote for Blue")
    expect_toast(green, "Blue was elected as the host")
    expect(blue.get_by_label("Rows")).to_be_visible()

    press(green, "Menu", "Table talk", "Applause")
    expect_toast(blue, "👏")
    press(green, "Menu", "Standings")
    expect(green.get_by_role("dialog")).to_contain_text("The cadet bot finished it for")
    result = {"players": ["Gran", "Pop"], "winners": ["Gran"]}
    ok(second.call("PUT", "/results/one", "Blue", **result))
    for shown in blue, green.get_by_role("dialog"):
        expect(shown.get_by_role("row", name="Gran")).to_have_text("Gran110")
    assert_presentable(green)

    press(blue, "Options for Blue", "Change my name")
    blue.get_by_label("Your name").fill("Navy")
    press(blue, "Save")
    assert_presentable(blue)
    press(blue, "Someone else")
    expect(blue.locator(".seats li", has_text="Navy")).to_contain_text("you, host")
    expect(blue.get_by_role("row", name="Blue")).to_be_visible()


def test_the_thirteenth_person_opens_a_second_table_and_another_moves_to_it(server, open_page):
    party = Party.gather(server.http, [f"Player {number}" for number in range(1, 13)])
    seated = open_page(server.url + party.link("Player 2"))
    expect(seated.get_by_text("That’s a crowd.")).to_be_visible()
    assert_presentable(seated)
    late = open_page(f"{server.url}/g/{party.code}")
    late.get_by_label("Your name").fill("Late")
    assert_presentable(late)
    press(late, "Play at a second table")
    expect(seated.get_by_text("There is a second table.")).to_be_visible()
    press(seated, "Move to a second table", "Move")
    for page in late, seated:
        expect(page.locator(".seat-name")).to_have_text(["Late", "Player 2"])
    assert len(party.view()["players"]) == 11


def test_what_version_1_of_a_rooms_storage_holds_still_opens(server, open_page):
    party = Party.gather(server.http, THREE)
    for name in "Red", "Green":
        ok(party.call("POST", "/remarks", name, text="Ahoy"))
    page = open_page(server.url)
    sample = json.loads(STORED.read_text().replace("CODE", party.code))
    entries = {key: json.dumps(value) for key, value in sample.items()}
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    page.goto(insecure(server.url + party.link("Blue")))
    expect(cell(page, "D1")).to_have_accessible_name("D1, sub")
    expect(page.locator(".recent-remarks p")).to_have_text(["Green Ahoy"])
