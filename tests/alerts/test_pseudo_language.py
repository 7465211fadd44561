"""An alert is in the language that its device asked in, whoever's move caused it."""

from playwright.sync_api import expect

from tests.support.pseudo import TAG, accented, assert_all_marked, assert_page_marked
from tests.support.table import Party, ok


def test_an_alert(pseudo_known, make_client, push):
    party = Party.start(make_client(push_services=(push.url,)))
    headers = party.headers("Blue") | {"Accept-Language": TAG}
    url = f"/api/games/{party.code}/alerts"
    ok(party.http.put(url, headers=headers, json=push.subscription("Blue")))
    party.play_round()
    alert = push.next()
    assert alert.lang == TAG
    assert_all_marked(f"{alert.title}\n{alert.body}", "Red Blue")


def test_a_browsers_alerts_follow_its_switch_and_no_other_does(pseudo_known, make_client, push):
    party = Party.start(make_client(push_services=(push.url,)))
    own = push.subscription("Blue")
    ok(party.http.put(f"/api/games/{party.code}/alerts", headers=party.headers("Blue"), json=own))
    guessed = own | {"keys": own["keys"] | {"auth": "A" * 22}}
    for language, body in (TAG, own), ("en", guessed):
        ok(party.http.put("/ui/alerts/language", headers={"Accept-Language": language}, json=body))
    party.play_round()
    assert push.next().lang == TAG


def test_the_page_for_an_iphone(pseudo_server, open_page):
    page = open_page(f"{pseudo_server.url}/alerts#ABCDEF:token", locale=TAG)
    expect(page.get_by_role("link", name=accented("Back to the game"))).to_be_visible()
    assert_page_marked(page)
