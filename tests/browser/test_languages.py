"""Each person has their own language, on a server."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.game_page import assert_presentable, cells_with, expect_toast, tap
from tests.support.records import NOTES
from tests.support.speakers import Speaker
from tests.support.table import Party

STORED = Path(__file__).parents[1] / "fixtures/language-browser-1.json"
RULES = {"base": "paper", "grid": "6x6", "ships": [{"name": "sub", "length": 2, "shots": 2}]}
TABLE = {
    "Ann": ("en-US", "en", "A1-A2"),
    "Inés": ("es-MX", "es", "B1-B2"),
    "Jörg": ("de-AT", "de", "C1-C2"),
    "Zoé": ("fr", "fr", "D1-D2"),
}
BLOCKS = {
    "cookies": "Object.defineProperty(document, 'cookie', {get: () => '', set() {}})",
    "storage": "Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError') }",
}
NOTE_VOICES = """() => {
localStorage.setItem("paperfleet:reading", '{"version": 1, "data": {"aloud": true}}');
window.voices = new Set();
speechSynthesis.speak = ({lang}) => voices.add(lang);
}"""


def test_one_table_in_four_languages_plays_to_its_end(server, open_page):
    party = Party.gather(server.http, ["Ann"], rules=RULES)
    people = []
    for name, (locale, language, sub) in TABLE.items():
        link = party.link(name) if name == "Ann" else f"/g/{party.code}"
        people.append(person := Speaker(open_page(server.url + link, locale=locale), language))
        if name == "Ann":
            person.type_fleet({"sub": sub})
        else:
            person.join(name, {"sub": sub})
            expect(
                person.text("You’re ready. Waiting for {player} to start.", player="Ann")
            ).to_be_visible()
        person.page.evaluate(NOTE_VOICES)
    ann, ines, jorg, zoe = people

    def check():
        for person in people:
            person.assert_no_english(" ".join(TABLE))

    check()
    ann.press("Start")
    ann.take_turn("B1 F6")
    ines.take_turn("A1 A2")
    jorg.expect_heading("Your turn")
    for person in people:
        expect(person.text("Round {round}", round=3).first).to_be_attached()
    check()
    jorg.take_turn("B2 F5")
    zoe.take_turn("C1 C2")
    zoe.expect_heading("You win!")
    for person in ann, ines, jorg:
        person.expect_heading("{player} wins!", player="Zoé")
    check()
    voices = [person.page.evaluate("[...voices]") for person in people]
    assert voices == [["en-US"], ["es-MX"], ["de-AT"], ["fr"]]


def test_the_switch_is_remembered_reaches_other_tabs_and_loses_nothing(server, open_page):
    party = Party.start(server.http)
    game = Speaker(open_page(server.url + party.link("Red"), locale="fr-CA"), "fr")
    game.expect_heading("Your turn")
    tap(game.page, "A1 B2")
    context, url = game.page.context, game.page.url
    form = Speaker(context.new_page(), "fr")
    form.page.goto(url.partition("/g/")[0] + "/review")
    form.page.locator("textarea").fill("half a record")

    game.press("Menu", "Language")
    assert_presentable(game.page)
    context.set_offline(True)
    game.page.get_by_role("button", name="Deutsch").click()
    expect(game.page.locator(".toast.problem")).to_be_visible()
    context.set_offline(False)
    with context.expect_event("request", lambda sent: "/mail/language" in sent.url) as told:
        game.page.get_by_role("button", name="Deutsch").click()
    assert told.value.headers["accept-language"] == "de"
    for tab in game, form:
        tab.expect_language("de")
    expect(form.page.locator("textarea")).to_have_value("half a record")
    game.expect_heading("Your turn")
    assert cells_with(game.page, "aimed") == {"A1", "B2"}
    stored = game.page.evaluate("localStorage['paperfleet:language']")
    assert json.loads(stored) == json.loads(STORED.read_text())

    context.clear_cookies()  # as Safari does after a week
    form.page.reload(wait_until="commit")
    form.expect_language("de")
    form.page.wait_for_load_state()
    form.switch_to(form.say("Same as the browser"), "fr")
    game.expect_language("fr")
    assert not context.cookies()


def test_the_globe_is_where_a_link_lands_and_an_open_record_outlasts_it(server, open_page):
    party = Party.gather(server.http, ["Ann"])
    short_phone = {"viewport": {"width": 360, "height": 640}}
    page = open_page(f"{server.url}/g/{party.code}", locale="de", **short_phone)
    person, home = Speaker(page, "de"), page.url.partition("/g/")[0]
    person.field("Your name").fill("Inés")
    person.switch_to("Español", "es")
    expect(person.field("Your name")).to_have_value("Inés")

    page.goto(f"{home}/puzzles#lesson/1")
    expect(page.locator(".puzzle")).to_be_visible()
    person.switch_to("Français", "fr")
    expect(page.locator(".puzzle")).to_be_visible()

    page.goto(f"{home}/review")
    record = {"name": "game.txt", "mimeType": "text/plain", "buffer": NOTES.encode("utf-16")}
    page.locator("#file").set_input_files(record)
    expect(page.locator(".game-sheet")).to_be_visible()
    person.switch_to("English", "en")
    person.expect_heading("It is Green's turn, with seven shots.")


def test_a_button_whose_script_does_not_load_says_so(server, open_page):
    person = Speaker(open_page(f"{server.url}/rules"), "en")
    person.page.route("**/language-dialog.js", lambda route: route.abort())
    person.press("Language")
    expect_toast(person.page, "Part of the page didn’t load.")


@pytest.mark.parametrize("block", BLOCKS.values(), ids=BLOCKS)
def test_a_browser_that_would_forget_the_choice_says_so(server, open_page, block):
    person = Speaker(open_page(f"{server.url}/rules"), "en")
    person.page.evaluate(f"() => {{ {block} }}")
    person.press("Language", "Deutsch")
    expect_toast(person.page, "This browser won’t remember a language.")
    person.press("Close")
    person.button("Language").press("Enter")
    expect(person.button("Same as the browser")).to_have_attribute("aria-pressed", "true")
    assert not person.page.context.cookies()
