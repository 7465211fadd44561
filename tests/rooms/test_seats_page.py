"""Keeping a seat: through tabs, sleep, lost answers, dead phones and later versions."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import insecure
from tests.support.game_page import (
    BOTTOM,
    TOP,
    assert_presentable,
    button,
    cell,
    expect_heading,
    expect_toast,
    press,
    set_hidden,
    shots_box,
)
from tests.support.programs import wait_for
from tests.support.table import Party, ok

STORED = Path(__file__).parents[1] / "fixtures/browser-storage-1.json"
FLEETS = {"Red": BOTTOM, "Blue": TOP}
SALVO = "G1 G2 G3 G4 G5 G6 G7"


def test_two_players_share_a_browser_and_keep_their_seats(server, open_page):
    party = Party.gather(server.http, ["Red"])
    red = open_page(server.url + party.link("Red"))
    expect(button(red, "Start")).to_be_visible()
    assert party.tokens["Red"] not in red.url

    blue = red.context.new_page()
    blue.goto(red.url)
    expect(blue.get_by_role("link", name="Carry on as Red")).to_be_visible()
    assert_presentable(blue)
    blue.get_by_label("Your name").fill("Blue")
    press(blue, "Join as another player", "Ready")
    press(red, "Start")
    for page, heading in ((red, "Your turn"), (blue, "Red’s turn")):
        expect_heading(page, heading)
        page.reload()
        expect_heading(page, heading)

    third = red.context.new_page()
    third.goto(red.url)
    third.get_by_role("link", name="Carry on as Blue").click()
    expect(third).to_have_title(re.compile("· Blue ·"))


def test_the_host_replaces_a_dead_phone_then_hands_the_seat_to_a_bot(server, open_page):
    party = Party.start(server.http, fleets=FLEETS)
    host = open_page(server.url + party.link("Red"))
    old = open_page(server.url + party.link("Blue"))
    expect_heading(old, "Red’s turn")

    press(host, "Menu", "Seats, hints and pace", "Options for Blue", "Make a new link")
    press(host, "Make the link")
    link = host.locator(".link-text").text_content()
    assert_presentable(host)
    press(host, "Copy the link")
    expect_toast(host, "The link is copied.")
    expect_heading(old, "This link no longer works")
    old.goto(link)
    expect(cell(old, "A1")).to_have_accessible_name("A1, battleship")
    expect(old.locator(".log")).to_contain_text("Red made a new link for Blue.")

    host.keyboard.press("Escape")
    press(host, "Options for Blue", "Hand the seat to a bot")
    host.get_by_role("button", name="Cadet").click()
    expect_heading(old, "This link no longer works")
    expect(host.locator(".log")).to_contain_text("the cadet bot plays that seat now")


def test_a_late_player_is_waited_for_then_resigning_and_deleting(server, open_page):
    party = Party.start(server.http, fleets=FLEETS, days_per_turn=2)
    ok(party.fire("Red", "G1"))
    host = open_page(server.url + party.link("Red"))
    blue = open_page(server.url + party.link("Blue"))
    expect(host.get_by_text("Due in 2 days")).to_be_visible()

    host.clock.set_fixed_time(party.view()["due_at"] + 3 * 3600)
    host.reload()
    expect(host.get_by_text("Was due 3 hours ago")).to_be_visible()
    expect(button(host, "Hand to a bot")).to_be_visible()
    press(host, "Keep waiting")
    expect(host.get_by_text("Blue is late")).to_be_hidden()
    host.reload()
    expect(host.get_by_text("Was due 3 hours ago")).to_be_visible()
    expect(host.get_by_text("Blue is late")).to_be_hidden()

    press(host, "Menu", "Nudge Blue")
    expect(host.get_by_label("Message")).to_have_value(
        re.compile(f"Blue! It’s your turn .* round 2. http://\\S+/g/{party.code}$")
    )
    assert_presentable(host)
    press(host, "Copy the message")
    expect_toast(host, "Copied.")
    press(host, "Close")

    press(blue, "Menu", "Resign", "Resign")
    expect_heading(host, "You win!")
    expect(host.locator(".status")).to_contain_text("resign")
    press(host, "Menu", "Delete the game", "Delete")
    expect_heading(blue, "There is no such game")
    expect(button(host, "Play a bot")).to_be_visible()
    expect(host.get_by_text("Your games")).to_be_hidden()


def test_a_hidden_tab_polls_and_rings_and_a_sleeper_catches_up(server, open_page):
    party = Party.start(server.http, fleets=FLEETS)
    page = open_page(server.url)
    page.clock.install()
    page.add_init_script(
        """window.alerts = [];
        navigator.vibrate = () => alerts.push("buzz");
        OscillatorNode.prototype.start = () => alerts.push("tone");
        OscillatorNode.prototype.stop = () => {};"""
    )
    with page.expect_response("**/events"):
        page.goto(insecure(server.url + party.link("Blue")))
    press(page, "Turn sound off")

    with page.expect_event("requestfailed"), page.expect_response(f"**/games/{party.code}"):
        set_hidden(page, True)
    ok(party.fire("Red", "G1"))
    page.clock.fast_forward(5000)
    expect(page).to_have_title(re.compile("Your turn"))
    assert page.evaluate("alerts") == ["buzz"]

    press(page, "Turn sound on")
    page.context.set_offline(True)
    for player, shots in (("Blue", "G2"), ("Red", "G3")):
        ok(party.fire(player, shots))
    page.context.set_offline(False)
    with page.expect_request("**/events"):
        set_hidden(page, False)
    expect(cell(page, "G3")).to_have_text("3")
    wait_for(lambda: "tone" in page.evaluate("alerts"))  # it follows the round's drama

    # A stream that has gone quiet is given up and replaced.
    with page.expect_request("**/events"):
        page.clock.run_for(40_000)


def test_firing_again_after_a_lost_answer_plays_one_round(server, open_page):
    party = Party.start(server.http, fleets=FLEETS)
    page = open_page(server.url)
    page.route("**/events", lambda route: route.abort())
    page.goto(insecure(server.url + party.link("Red")))

    def lose_the_answer(route):
        ok(party.call("POST", "/rounds", "Red", **route.request.post_data_json))
        ok(party.fire("Blue", "H1"))
        route.abort()

    page.route("**/rounds", lose_the_answer, times=1)
    shots_box(page).fill(SALVO)
    press(page, "Fire")
    expect_toast(page, "Can't reach the server.")
    press(page, "Fire")
    expect(page.get_by_text("Round 3", exact=True)).to_be_visible()
    assert [played["shots"] for played in party.view()["rounds"]] == [SALVO.split(), ["H1"]]


def test_what_version_1_stored_still_opens(server, open_page):
    party = Party.start(server.http, fleets=FLEETS)
    sample = STORED.read_text().replace("CODE", party.code).replace("TOKEN", party.tokens["Red"])
    page = open_page(server.url)
    entries = {key: json.dumps(value) for key, value in json.loads(sample).items()}
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    page.reload()
    page.get_by_role("link", name="Against Blue").click()
    expect(shots_box(page)).to_have_value("C3 C8")
    expect(cell(page, "E5")).to_have_accessible_name("E5, pencilled maybe")
    expect(button(page, "Turn sound on")).to_be_visible()


def test_a_newer_store_is_left_alone_and_the_game_still_plays(server, open_page):
    party = Party.start(server.http, fleets=FLEETS)
    page = open_page(server.url)
    newer = '{"version": 2, "data": "from the future"}'
    page.evaluate("(text) => localStorage.setItem('paperfleet:seats', text)", newer)
    page.goto(insecure(server.url + party.link("Red")))
    expect_heading(page, "Your turn")
    page.reload()
    expect_heading(page, "Your turn")
    assert page.evaluate("localStorage.getItem('paperfleet:seats')") == newer
