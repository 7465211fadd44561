"""In another language the coach gives the same advice, with no English in it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from paperfleet.coach import actions
from paperfleet.errors import PaperfleetError
from paperfleet.game.rules import CLASSIC, PAPER, SALVO
from paperfleet.i18n import in_language
from tests.coach.test_page import FLEETS
from tests.support.positions import random_game
from tests.support.pseudo import TAG, accented, assert_all_marked, assert_page_marked
from tests.support.records import NOTES
from tests.support.table import Party, ok

NAMES = "Red Blue Green"


def without_prose(answer, prose):
    """Move an answer's sentences to `prose`."""
    if isinstance(answer, list):
        return [without_prose(item, prose) for item in answer]
    if not isinstance(answer, dict):
        return answer
    worded = [key for key in ("reason", "text", "flaw") if answer.get(key)]
    prose += [answer[key] for key in worded]
    return {key: without_prose(item, prose) for key, item in answer.items() if key not in worded}


def advice_on(game):
    rounds = range(1, len(game.public.rounds) + 1)
    return [actions.review(game), *(actions.revisit_round(game, number) for number in rounds)]


@pytest.mark.parametrize(
    ("rules", "seed", "players"),
    [
        (PAPER, 1, 2),
        (PAPER, 2, 3),
        (SALVO, 3, 2),
        (CLASSIC, 4, 2),
        (replace(PAPER, reports="cell"), 5, 2),
    ],
)
def test_hints_and_reviews_differ_only_in_their_prose(pseudo_known, rules, seed, players):
    game = random_game(rules, seed, 8, NAMES.split()[:players])
    english, translated = [], []
    facts = without_prose(advice_on(game), english)
    with in_language(TAG):
        assert without_prose(advice_on(game), translated) == facts
    assert len(translated) == len(english)
    assert_all_marked("\n".join(translated), NAMES)


def test_refusals(in_pseudo):
    game = random_game(PAPER, 0, 1)
    for refused in (
        lambda: actions.hint(game.view("Red"), False),
        lambda: actions.hint(game.view("Red"), True, "Red"),
        lambda: actions.check_finished(game),
        lambda: actions.revisit_round(game, 9),
    ):
        with pytest.raises(PaperfleetError) as refusal:
            refused()
        assert_all_marked(str(refusal.value), NAMES)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=accented(name), exact=True).first.click()


def test_a_hint_and_its_steps(pseudo_server, open_page):
    party = Party.start(pseudo_server.http, ["Red", "Blue"], FLEETS, hints=True)
    ok(party.fire("Red", "B2 F2"))
    ok(party.fire("Blue", "L12"))
    page = open_page(pseudo_server.url + party.link("Red"), locale=TAG)
    hint = page.locator(".hint")
    press(page, "Hint")
    expect(hint).to_contain_text(accented("Aim there"))
    assert_all_marked(hint.inner_text(), NAMES)
    press(page, "Show the reasoning", "Next step")
    assert_all_marked(hint.inner_text(), NAMES)


def test_a_record_its_review_and_a_round_tried_again(pseudo_server, open_page):
    # A review that was made for someone else is not served in their language.
    assert "Other cells" in pseudo_server.http.post("/ui/records/review", content=NOTES).text
    page = open_page(f"{pseudo_server.url}/review", locale=TAG)
    assert_page_marked(page)
    page.locator("#text").fill(NOTES)
    press(page, "Replay it", "Review the game")
    page.locator(".review-players").get_by_role("button", name="Blue").click()
    press(page, "Try again")
    dialog = page.get_by_role("dialog")
    dialog.locator("[data-cell=L11]").click()
    press(page, "Check")
    expect(dialog.locator(".note b")).to_be_visible()
    assert_page_marked(page, NAMES)
    press(page, "Show the answer")
    expect(dialog.locator("q")).to_be_visible()
    assert_page_marked(page, NAMES)
    press(page, "Show the reasoning")
    assert_page_marked(page, NAMES)
