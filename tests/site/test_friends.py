"""One phone hosts a table for others, with a plain file server and a relay on loopback."""

import gzip
import re
import socket
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from paperfleet.site import build
from paperfleet.site.peers import read_network
from tests.support import browser as chromium
from tests.support.game_page import (
    assert_presentable,
    button,
    cells_with,
    expect_heading,
    fire,
    press,
    tap,
    type_fleet,
)
from tests.support.site import call_api, wait_until_offline_ready
from tests.support.speakers import Speaker

RULES = {"base": "paper", "grid": "6x6", "ships": [{"name": "raft", "length": 2, "shots": 2}]}
NAMES = "Red Blue Green Gold Pink Gran Cadet raft Well shot"
RAFTS = {"Red": "A1-A2", "Blue": "B1-B2", "Green": "C1-C2", "Gold": "D1-D2", "Pink": "E1-E2"}
KEEPS = "{player}’s phone keeps the game, and holds every fleet."
DELETED = (
    "If the game was deleted while you were away, no answer will come. "
    "You can forget it on the home page."
)
WAITING = "Waiting for {player}’s phone"
POSE_AS_HOST = """async (key) => {
    const script = document.querySelector("script[type=module]").src;
    const { keys } = await (await import(new URL("../peers/keys.js", script))).newTableKeys();
    const data = {[key]: {room: "ACDEFH", host: "Red", keys}};
    localStorage.setItem("paperfleet:tables", JSON.stringify({version: 1, data}));
}"""
NOTE_WHAT_IS_SENT = """
window.sent = "";
const send = RTCDataChannel.prototype.send;
RTCDataChannel.prototype.send = function (data) {
    sent += typeof data === "string" ? data : new TextDecoder().decode(data);
    send.call(this, data);
};"""
NOTE_WHAT_THE_ENGINE_IS_ASKED = """
window.asked = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
    if (message.question) asked.push(message.question);
    post.call(this, message);
};"""
BE_A_LATER_EDITION = """document.addEventListener("readystatechange", () => {
    const page = document.documentElement.dataset;
    if (window.name === "later") page.peers = page.peers?.replace('"level": ', '"level": 9');
}, {once: true});"""


@pytest.fixture(scope="module")
def browser(not_quick):
    expect.set_options(timeout=60_000)
    with (
        sync_playwright() as playwright,
        closing(chromium.launch(playwright, *chromium.LOOPBACK_PEERS)) as launched,
    ):
        yield launched


@pytest.fixture(scope="module")
def folder(runtime_files, relay, tmp_path_factory):
    """Its first relay is dead."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        network = read_network([f"ws://127.0.0.1:{unheard.getsockname()[1]}", relay.url], ["none"])
        written = tmp_path_factory.mktemp("friends")
        build.write_site(written, build.site_files(runtime_files, network))
        yield written


def host_table(page):
    """The invitation."""
    press(page, "Play with friends")
    page.get_by_label("Your name").fill("Red")
    press(page, "Set up the game")
    expect(page.get_by_alt_text("A QR code of the link")).to_be_visible()
    ask(page, "", method="PATCH", body={"rules": RULES, "bot_pause": 0})
    return page.url


def ask(page, route, **call):
    code = re.search(r"id=(\w+)", page.url)[1]
    token = page.evaluate("history.state.token")
    return call_api(page, f"/api/games/{code}{route}", token=token, **call)


def join(page, name, language="en"):
    (guest := Speaker(page, language)).join(name, {"raft": RAFTS[name]})
    expect(guest.text("You’re ready. Waiting for {player} to start.", player="Red")).to_be_visible()
    return page


def take_turn(page, cells):
    expect_heading(page, "Your turn")
    fire(page, cells)


def loaded_by(page, site):
    urls = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return [site.folder / url.removeprefix(site.url()) for url in {*urls, "g/index.html"}]


def test_five_phones_and_a_television_play_to_the_end_in_four_languages(
    open_page, serve_site, folder, relay
):
    site, heard_before = serve_site(folder), len(relay.heard)
    red = open_page(site.url(), secure=True)
    expect(button(red, "Play with friends")).to_be_visible()
    assert len(relay.heard) == heard_before
    link = host_table(red)
    expect(red.get_by_text("This phone keeps the game, and holds every fleet.")).to_be_visible()
    assert_presentable(red)

    television = open_page(link.replace("?", "?watch&"), phone=False, secure=True, locale="fr")
    screen = Speaker(television, "fr")
    expect(television.get_by_alt_text(screen.say("A QR code of the link"))).to_be_visible()
    as_sent = [link, f"{link}.", link.replace("#", "%23"), f"{link[:-9]}\u200b{link[-9:]}\xad"]
    audience = [
        Speaker(join(open_page(url, secure=True, locale=language), name, language), language)
        for url, name, language in zip(
            as_sent, list(RAFTS)[1:], ["en", "en", "es", "de"], strict=True
        )
    ] + [screen]
    blue, green, gold = (guest.page for guest in audience[:3])
    type_fleet(red, {"raft": RAFTS["Red"]})
    press(red, "Start")
    take_turn(red, "F1 F2")
    take_turn(blue, "E1 E2")
    expect_heading(green, "Your turn")

    for guest in audience:
        expect(guest.text("Round {round}", round=3).first).to_be_attached()
        guest.assert_no_english(NAMES)
        files = loaded_by(guest.page, site)
        assert not [file for file in files if re.search("pyodide|languages/", str(file))]
        assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 250_000
    assert not blue.evaluate("caches.keys()")

    red.reload()
    take_turn(green, "D1 D2")
    expect_heading(red, "Your turn")
    ask(gold, "/remarks", body={"text": "Well shot"})
    expect(television.get_by_text("Well shot").first).to_be_attached()

    # While the host is away, one guest reloads and aims, and another saves their notes.
    green.wait_for_function("() => JSON.stringify(localStorage).includes('Round 3')")
    red.goto("about:blank")
    for guest in audience:
        expect(guest.text(WAITING, player="Red")).to_be_visible()
        guest.assert_no_english(NAMES)
    blue.reload()
    tap(blue, "C1 C2")
    assert {"B1", "B2"} == cells_with(blue, "aboard")
    expect(blue.get_by_text(WAITING.format(player="Red"))).to_be_visible()
    assert_presentable(blue)
    press(green, "Help")
    with green.expect_download() as saved:
        press(green, "Save the notes so far")
    notes = saved.value.path().read_text()
    assert [name for name, raft in RAFTS.items() if raft in notes] == ["Green"]
    red.goto(site.url())
    red.get_by_role("link", name="Against").click()
    take_turn(red, "F3 F4")

    # A second tab takes over from the first, and hands back when it closes.
    second_tab = red.context.new_page()
    second_tab.goto(link)
    expect(second_tab.get_by_role("link", name="Carry on as")).to_be_visible()
    expect_heading(blue, "Your turn")
    assert cells_with(blue, "aimed") == {"C1", "C2"}
    press(blue, "Fire")
    expect_heading(red, "Your turn")
    second_tab.close()
    take_turn(red, "B1 B2")
    for guest in audience:
        guest.expect_heading("{player} wins!", player="Red")
        guest.assert_no_english(NAMES)

    press(blue, "Review the game")
    expect(blue.locator(".review")).to_contain_text("Round")
    press(blue, "Rematch")
    expect(television.get_by_role("heading", name=screen.say("Standings"))).to_be_visible()
    green.goto(site.url(), wait_until="domcontentloaded")
    green.get_by_role("link", name="Against").click()
    # If the host is slow to find, the last game shows first.
    expect(green.get_by_text(re.compile("Hide your ships$|Join the rematch"))).to_be_visible()

    heard = " ".join(relay.heard)
    secrets = [re.search(r"id=(\w+)", link)[1], link[-32:], blue.evaluate("history.state.token")]
    assert not [secret for secret in (*secrets, "Well shot", "candidate:") if secret in heard]


def test_a_guest_is_told_what_is_wrong_and_can_finish_without_its_host(
    open_page, serve_site, folder
):
    """The guest reads German."""
    site = serve_site(folder)
    red = open_page(site.url(), secure=True)
    wait_until_offline_ready(red)
    red.context.set_offline(True)
    press(red, "Play with friends")
    expect(red.get_by_role("dialog", name="No signal")).to_contain_text("Pass and play")
    press(red, "Cancel")
    red.context.set_offline(False)
    link = host_table(red)
    red.goto(site.url("/rules"))

    # The table's key is known to every guest. This one hosts under it, with keys of its own.
    impostor = open_page(site.url("/rules"), secure=True, service_workers="block")
    impostor.route("**/pyodide*", lambda route: route.abort())
    impostor.evaluate(POSE_AS_HOST, link[-32:])
    impostor.goto(link)
    blue = open_page(site.url("/rules"), secure=True, service_workers="block", locale="de")
    guest = Speaker(blue, "de")

    def check_guest():
        assert_presentable(blue)
        guest.assert_no_english(NAMES)

    blue.add_init_script(NOTE_WHAT_IS_SENT)
    blue.goto(f"{link}-{'7' * 32}")
    guest.expect_heading("Can’t reach the host’s phone")
    advice = "If it has, put both phones on the same Wi-Fi, or join a hotspot on that phone."
    expect(blue.get_by_role("alert")).to_contain_text(guest.say(advice))
    blue.wait_for_function("() => sent.includes('nonce')")
    assert "7" * 32 not in blue.evaluate("sent")
    check_guest()
    impostor.close()

    blue.add_init_script(BE_A_LATER_EDITION)
    blue.evaluate("window.name = 'later'; history.replaceState(null, '')")
    blue.reload()
    red.goto(site.url())
    red.get_by_role("link", name="Unfinished").click()
    guest.expect_heading("Ask {player} to reload the page", player="Red")
    guest.assert_no_english(NAMES)
    expect(red.get_by_text("Reload this page")).to_be_visible()
    assert_presentable(red)
    press(red, "Reload")
    blue.evaluate("window.name = ''")
    blue.reload()
    expect(guest.text(KEEPS, player="Red")).to_be_visible()
    check_guest()

    join(blue, "Blue", "de")
    ask(red, "", method="PATCH", body={"hints": True})
    ask(red, "/bots", body={"bot": "cadet"})
    ask(red, "/pencil-players", body={"name": "Gran"})
    ask(red, "/seats/4/fleet", method="PUT", body={"ships": "random"})
    type_fleet(red, {"raft": RAFTS["Red"]})
    press(red, "Start")
    take_turn(red, "F1 F2")
    guest.expect_heading("Your turn")
    guest.press("Hint")
    expect(guest.button("Aim there")).to_be_visible()
    check_guest()
    blue.wait_for_function("() => JSON.stringify(localStorage).includes('Round 1')")
    red.close()
    guest.press("Help")
    expect(blue.get_by_role("dialog")).to_contain_text(guest.say(DELETED))
    expect(blue.get_by_role("link", name=guest.say("Go to the home page"))).to_be_visible()
    check_guest()
    guest.press("Finish in the companion")
    press(blue, "Blue")
    expect(guest.text("Round {round}", round=2).first).to_be_visible()


def test_a_room_outlives_a_deleted_game_and_its_keepers_seat(open_page, serve_site, folder):
    site = serve_site(folder)
    red = open_page(site.url(), secure=True)
    red.add_init_script(NOTE_WHAT_THE_ENGINE_IS_ASKED)
    link = host_table(red)
    blue = join(open_page(link, secure=True), "Blue")
    type_fleet(red, {"raft": RAFTS["Red"]})
    press(red, "Start")
    expect_heading(red, "Your turn")

    # A television on the host's device takes the guests over, and the first tab still hears them.
    television = red.context.new_page()
    television.goto(link.replace("?", "?watch&"))
    red.wait_for_function(
        "(token) => asked.some((q) => q.token === token && q.path.endsWith('?unattended'))",
        arg=blue.evaluate("history.state.token"),
    )
    television.close()

    ask(red, "/resign", method="POST")
    press(red, "Rematch")
    expect(red.get_by_role("heading", name="Invite the others")).to_be_visible()
    blue.goto(link.replace("?", "?replay&"))
    expect_heading(blue, re.compile("Blue.? wins"))
    first_game = "/api/games/" + re.search(r"id=(\w+)", link)[1]
    call_api(red, first_game, method="DELETE", token=red.evaluate("history.state.token"))
    expect_heading(blue, "There is no such game")
    blue.goto(site.url(), wait_until="domcontentloaded")
    blue.get_by_role("link", name="Against").click()
    expect(blue.get_by_role("heading", name="Hide your ships")).to_be_visible()

    # A new link, with a sentence's full stop, is opened in the tab of the old one.
    token = ask(red, "/seats/2/link", method="POST")["token"]
    expect_heading(blue, "This link no longer works")
    blue.goto(f"{blue.url}-{token}.")
    expect(blue.get_by_role("heading", name="Hide your ships")).to_be_visible()

    press(red, "Options for Blue", "Make them the host")
    expect(red.get_by_role("dialog")).to_contain_text("The game stays on this phone")
    press(red, "Pass it on")
    expect(button(blue, "Start")).to_be_visible()
    ask(blue, "/seats/1", method="DELETE")
    expect_heading(red, "This link no longer works")
    press(red, "Back to this game")
    expect(red.get_by_role("link", name="Just watch")).to_be_visible()
    expect(red.get_by_role("link", name="Carry on as")).to_have_count(0)
    red.goto(site.url())
    red.get_by_role("link", name="Against").click()
    expect(red.get_by_role("link", name="Just watch")).to_be_visible()
    expect(red.get_by_text("This phone keeps the game")).to_be_visible()
    assert ask(blue, "")["member"]["host"]


def test_a_guest_hears_that_the_game_is_deleted(open_page, serve_site, folder):
    site = serve_site(folder)
    red = open_page(site.url(), secure=True)
    link = host_table(red)
    wait_until_offline_ready(red)
    site.before_sending = lambda path: "/trystero/core/" not in path
    blue = open_page(link, secure=True)
    expect(blue.get_by_role("alert")).to_contain_text("Part of the page didn’t load")
    site.before_sending = lambda path: True
    press(blue, "Reload")
    join(blue, "Blue")
    press(red, "Menu", "Delete the game", "Delete")
    expect_heading(blue, "There is no such game")
    expect(blue.locator(".table-trouble")).to_be_hidden()
    assert "token" not in blue.evaluate("JSON.stringify(localStorage)")
