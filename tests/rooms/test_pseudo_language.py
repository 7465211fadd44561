"""In the pseudo-language, no screen or dialog of the game page shows an unmarked word."""

from playwright.sync_api import expect

from tests.support.game_page import BOTTOM, TOP, button, cell, expect_heading, press, tap
from tests.support.pseudo import TAG, accented, assert_page_marked
from tests.support.table import Party, first_salvo, ok

NAMES = "Red Blue Gran Cadet Captain Fleet Admiral"
INITIALS = "QR TV"  # the pseudo-language accents none of their letters


def choose(page, *labels):
    press(page, *map(accented, labels))


def check(page, party):
    assert_page_marked(page, f"{NAMES} {INITIALS} {party.code}")


def check_dialog(page, party, title):
    """Wait for it, check the page with it, and close it."""
    dialog = page.get_by_role("dialog", name=title, exact=True)
    expect(dialog).to_be_visible()
    check(page, party)
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)


def about(player, message):
    return accented(message).format(player=player)


def test_the_lobby_its_settings_and_its_dialogs(pseudo_server, open_page):
    party = Party.gather(pseudo_server.http, days_per_turn=2)
    ok(party.call("POST", "/bots", "Red", bot="cadet"))
    ok(party.call("POST", "/pencil-players", "Red", name="Gran"))
    page = open_page(f"{pseudo_server.url}/g/{party.code}", locale=TAG)
    expect(button(page, accented("Join the game"))).to_be_visible()
    check(page, party)
    page.goto(f"{page.url}?watch")
    expect(page.locator(".room-code")).to_be_visible()
    check(page, party)

    page = open_page(pseudo_server.url + party.link("Red"), locale=TAG)
    expect(page.locator(".room-code")).to_be_visible()
    choose(page, "Turn", "Type")
    page.get_by_label(f"{accented('sub').capitalize()} (").fill("A1-A9")
    choose(page, "Place them")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(accented("sub"))
    check_dialog(page, party, accented("Type each ship’s two ends"))
    choose(page, "Add a bot")
    check_dialog(page, party, accented("Add a bot"))
    press(page, about("Blue", "Options for {player}"))
    check_dialog(page, party, "Blue")
    choose(page, "Give them ships")
    check_dialog(page, party, about("Gran", "{player}’s ships"))
    choose(page, "Give them ships", "Enter them in secret")
    check_dialog(page, party, about("Gran", "{player}’s ships"))
    choose(page, "Add someone on this device")
    expect(page.get_by_role("heading", name=accented("On this device"))).to_be_visible()
    check(page, party)


def test_what_the_host_is_shown_for_a_pencil_player(pseudo_server, open_page):
    party = Party.gather(pseudo_server.http, ["Red"])
    ok(party.call("POST", "/pencil-players", "Red", name="Gran"))
    ok(party.call("PUT", "/seats", "Red", order=[2, 1]))
    for path, ships in ("/seats/2/fleet", BOTTOM), ("/fleet", TOP):
        ok(party.call("PUT", path, "Red", ships=ships))
    page = open_page(pseudo_server.url + party.link("Red"), locale=TAG)
    page.get_by_label(accented("Rows")).select_option("14")
    check_dialog(page, party, accented("Change the rules?"))
    ok(party.call("POST", "/start", "Red"))
    press(page, about("Gran", "Call {player}’s shots"))
    tap(page, " ".join(first_salvo(party.view())))
    choose(page, "Fire")
    expect(button(page, accented("Done"))).to_be_visible()
    check(page, party)


def test_an_election_and_a_new_name(pseudo_server, open_page):
    first = Party.start(pseudo_server.http, days_per_turn=1e-8)  # so the host is late at once
    for path in "/stand-in", "/seats/1/bot", "/resign":
        ok(first.call("POST", path, "Blue"))
    party = first.rematch("Blue")
    ok(party.call("POST", "/bots", "Blue", bot="cadet"))
    ok(party.call("PUT", "/fleet", "Blue", ships=TOP))
    for path in "/start", "/resign":
        ok(party.call("POST", path, "Blue"))
    page = open_page(pseudo_server.url + party.link("Blue"), locale=TAG)
    choose(page, "Rematch", "Elect a new host")
    check_dialog(page, first, accented("Elect a new host"))
    press(page, about("Blue", "Options for {player}"), accented("Change my name"))
    page.get_by_label(accented("Your name")).fill("Admiral")
    choose(page, "Save")
    expect(button(page, accented("Someone else"))).to_be_visible()
    check(page, first)


def test_a_crowd_and_its_second_table(pseudo_server, open_page):
    party = Party.gather(pseudo_server.http, [str(number) for number in range(1, 13)])
    page = open_page(f"{pseudo_server.url}/g/{party.code}", locale=TAG)
    expect(button(page, accented("Play at a second table"))).to_be_visible()
    check(page, party)
    page = open_page(pseudo_server.url + party.link("2"), locale=TAG)
    choose(page, "Move to a second table")
    check_dialog(page, party, accented("Move to a second table?"))


def test_play_the_television_the_ending_and_the_standings(pseudo_server, open_page):
    party = Party.start(pseudo_server.http, fleets={"Red": TOP, "Blue": BOTTOM}, hints=True)
    page = open_page(pseudo_server.url + party.link("Red"), locale=TAG)
    screen = open_page(f"{pseudo_server.url}/g/{party.code}?watch", phone=False, locale=TAG)
    expect_heading(page, accented("Your turn"))
    tap(page, "A1 I1 I2 K1 K2")
    choose(page, "Fire")
    expect(button(page, accented("Fire anyway"))).to_be_visible()
    check(page, party)
    choose(page, "Fire anyway")
    expect_heading(page, about("Blue", "{player}’s turn"))
    ok(party.fire("Blue", "D1 D2 B1"))
    expect_heading(page, accented("Your turn"))
    page.locator(".damage-box").nth(1).click()
    choose(page, "Pencil")
    cell(page, "F6").click()
    check(page, party)
    for item, title in [
        ("How to play", "Paper Battleship"),
        ("Seats, hints and pace", "Seats, hints and pace"),
        ("Table talk", "Table talk"),
        ("Ask about the sheet", "Ask about the sheet"),
        ("Large print and speech", "Large print and speech"),
        ("Show on a TV", "Show on a TV"),
        ("Resign", "Resign?"),
        ("Delete the game", "Delete the game?"),
    ]:
        choose(page, "Menu")
        check(page, party)
        choose(page, item)
        check_dialog(page, party, accented(title))
    expect_heading(screen, about("Red", "{player}’s turn"))
    check(screen, party)

    ok(party.call("POST", "/resign", "Blue"))
    expect_heading(page, accented("You win!"))
    choose(page, "Share")
    check_dialog(page, party, accented("A picture of the game"))
    choose(page, "Previous round", "Standings", "Add a game on paper")
    check_dialog(page, party, accented("A game on paper"))
    expect_heading(screen, about("Red", "{player} wins!"))
    check(screen, party)
