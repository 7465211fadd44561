"""Games on paper and by link in another language: every word changes, and no format does."""

from dataclasses import replace
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from paperfleet.companion import actions
from paperfleet.companion.bodies import NotebookBody, SealBody
from paperfleet.companion.by_link import actions as by_link
from paperfleet.companion.by_link.bodies import FireBody, JoinBody, ReceiveBody, SideBody
from paperfleet.companion.sheets.pdf import blank_sheets, game_sheet
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.i18n import in_language
from paperfleet.notation.reader import read_notes
from tests.support.game_page import BOTTOM, TOP, cell, press, tap
from tests.support.pdf import pages_of
from tests.support.pseudo import TAG, accented, assert_all_marked, assert_page_marked
from tests.support.records import NOTES, refusal

NAMES = "Red Blue Green"
CLASSIC_NOTES = "Game: classic\nPlayers: Red, Blue\nRound 1: A1\nBlue: One hit on my destroyer"


def assert_pdf_marked(pdf):
    assert_all_marked("\n".join(page.extract_text() for page in pages_of(pdf)), NAMES)


@pytest.mark.parametrize("rules", [PAPER, CLASSIC, SALVO, replace(PAPER, reports="count")])
def test_blank_sheets(in_pseudo, rules):
    for players in 2, ["Red", "Blue"]:
        assert_pdf_marked(blank_sheets(rules, players, "a4"))
    assert_all_marked(refusal(blank_sheets, rules, 13, "a4").message)


@pytest.mark.parametrize("me", ["Red", None])
@pytest.mark.parametrize("notes", [NOTES, NOTES + "Green resigns", CLASSIC_NOTES])
def test_the_sheet_of_a_game(in_pseudo, notes, me):
    assert_pdf_marked(game_sheet(read_notes(notes, me), "a4"))


def written_formats():
    notebook = NotebookBody(**actions.import_record(NOTES.encode()), me="Red")
    seal = SealBody(rules="paper", name="Red", fleet=TOP)
    red = by_link.invite(seal)
    blue = by_link.join(JoinBody(link=red["link"], name="Blue", fleet=BOTTOM))
    blue = by_link.fire(FireBody(side=blue["side"], shots=["D1", "D2", "L1"]))
    red = by_link.receive(ReceiveBody(side=red["side"], link=blue["link"]))
    red = by_link.resign(SideBody(side=red["side"]))
    record = by_link.export_record(SideBody(side=red["side"]))
    return actions.export_record(notebook), actions.seal_fleet(seal), red["side"], record


def test_notes_seals_and_links_stay_the_same(pseudo_known, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    in_english = written_formats()
    with in_language(TAG):
        assert written_formats() == in_english


def push(page, *labels):
    press(page, *map(accented, labels))


def look(page, until):
    expect(page.locator(until).first).to_be_visible()
    assert_page_marked(page, f"{NAMES} PDF ’ll")  # these two have nothing to accent


def test_the_companion_seals_and_sheets(open_page, pseudo_server):
    page = open_page(f"{pseudo_server.url}/companion", locale=TAG)
    page.locator("summary").click()
    look(page, "select")
    page.locator("textarea").fill(NOTES + "Round 3: A1, L11, K11, K12\nRound 4: H7")
    push(page, "Go on from it")
    look(page, "dialog")
    press(page, "Red")
    push(page, "Hints")
    look(page, ".hints .mono")
    tap(page, "A2")
    look(page, ".own-report q")
    push(page, "Correct round 1")
    expect(cell(page, "C3")).to_contain_class("aimed")
    tap(page, "C3 H7")
    look(page, ".own-report q")
    push(page, "Save round")
    look(page, "main .problem")
    push(page, "Menu")
    look(page, ".choices")
    push(page, "Seals and revealed fleets", "Seal my fleet")
    look(page, "pre.send")
    push(page, "Close", "Menu", "Print the sheet")
    look(page, "dialog form")
    push(page, "Close", "Menu", "Correct my fleet")
    look(page, ".placing")
    page.goto(urljoin(page.url, "/companion"))
    look(page, ".stored-games")

    page.goto(urljoin(page.url, "/seal"))
    expect(page.get_by_role("grid")).to_be_visible()
    page.get_by_label(accented("Your name")).fill("Red")
    push(page, "Seal this fleet")
    send, keep = (page.locator(f".seal .{part}").inner_text() for part in ("send", "keep"))
    page.locator("textarea").last.fill(f"Game: paper\nPlayers: Red, Blue\n{send}\n{keep}")
    push(page, "Check it")
    look(page, "#verdicts li")
    page.goto(urljoin(page.url, "/sheets"))
    look(page, "[data-key=game]")


def test_a_game_by_link(open_page, pseudo_server):
    def start(page, name, verb):
        expect(page.get_by_role("grid")).to_be_visible()
        page.get_by_label(accented("Your name")).fill(name)
        look(page, ".placing")
        push(page, verb)

    def sent(page):
        look(page, "[data-key=send].primary")
        link = page.get_by_label(accented("Your link")).input_value()
        push(page, "Send the link")
        look(page, ".card details")
        return link

    red = open_page(f"{pseudo_server.url}/link#new", locale=TAG)
    start(red, "Red", "Make the link")
    blue = open_page(sent(red), locale=TAG)
    start(blue, "Blue", "Start the game")
    look(blue, ".main-grid")
    push(blue, "Pencil")
    tap(blue, "E5")
    look(blue, ".pencil-key")
    push(blue, "Pencil")
    tap(blue, "D1")
    push(blue, "Fire")
    look(blue, "dialog")
    push(blue, "Fire anyway")
    first = sent(blue)
    look(open_page(first, locale=TAG), ".steps")
    red.goto(first)
    look(red, ".news")
    push(red, "Menu", "Resign", "Resign")
    blue.goto(sent(red))
    red.goto(sent(blue))
    look(red, ".other-grid")
    push(red, "Review the game")
    look(red, ".review-scores")
    red.goto(first)
    look(red, "main .problem")
    push(red, "Menu", "All my games by link")
    look(red, ".stored-games")
