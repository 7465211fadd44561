"""The one file that saves and restores everything, and installing."""

import json
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import expect

from paperfleet.companion.bodies import SealBody
from paperfleet.companion.by_link import actions as by_link
from paperfleet.companion.by_link.bodies import FireBody, JoinBody, ReceiveBody, SideBody
from paperfleet.geo.series.checklist import set_stages
from paperfleet.geo.series.series_file import write_series
from tests.support.game_page import (
    BOTTOM,
    TOP,
    assert_presentable,
    button,
    cells_with,
    expect_heading,
    fire,
    press,
)
from tests.support.hunts import sample_series
from tests.support.pseudo import TAG, accented, assert_page_marked
from tests.support.site import call_api

FIXTURES = Path(__file__).parents[1] / "fixtures"
COPY = (FIXTURES / "device-copy-1.json").read_text(encoding="utf-8")


def restore(page, content):
    buffer = content if isinstance(content, bytes) else json.dumps(content).encode()
    file = {"name": "copy.json", "mimeType": "application/json", "buffer": buffer}
    page.locator("input[type=file]").set_input_files(file)


def saved(page):
    with page.expect_download() as download:
        press(page, "Save a copy")
    copy = json.loads(download.value.path().read_bytes())
    return {name: json.loads(text) for name, text in (copy["pages"] | copy["engine"]).items()}


def copy_with(engine=None, **pages):
    entries = {name: json.dumps({"version": 1, "data": data}) for name, data in pages.items()}
    return json.loads(COPY) | {"pages": entries, "engine": engine or {}}


def test_a_copy_brings_a_game_to_another_device(open_offline):
    page = open_offline()
    page.get_by_role("link", name="Install, save or restore").click()
    expect(page.get_by_text("Ready for offline use.")).to_be_visible()
    assert_presentable(page)
    restore(page, COPY.encode())
    expect(page.get_by_text("The copy is restored.")).to_be_visible()
    original = json.loads(COPY)
    assert saved(page) == {
        name: json.loads(text) for name, text in (original["pages"] | original["engine"]).items()
    }
    page.get_by_role("link", name="paperfleet", exact=True).click()
    page.get_by_role("link", name="Against Cadet").click()
    expect(page.get_by_text("Round 3", exact=True)).to_be_visible()
    assert {"E1", "F6"} <= cells_with(page, "called")

    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert not manifest["errors"]
    assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == page.site.url()


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def expect_outcome(page, words):
    expect(page.locator("#outcome")).to_contain_text(words)


def with_game(change):
    copy = json.loads(COPY)
    game = json.loads(copy["engine"]["game:5EA0F1EE"])
    change(game)
    return copy | {"engine": {"game:5EA0F1EE": json.dumps(game)}}


def test_a_game_played_on_two_devices_is_kept_twice_and_a_damaged_one_not_at_all(open_offline):
    page = open_offline("/device")
    restore(page, with_game(lambda game: game["moves"].append([1, "E1"])))  # called before
    expect(page.get_by_role("dialog")).to_contain_text("Paper Battleship: Zoë and Cadet")
    assert_presentable(page)
    press(page, "Cancel")
    expect_outcome(page, "Nothing was changed.")
    assert saved(page) == {}

    restore(page, with_game(lambda game: game["moves"].append([1, "L12"])))
    expect_outcome(page, "The copy is restored.")
    restore(page, COPY.encode())
    expect_outcome(page, "has everything in that copy already")
    restore(page, with_game(lambda game: game["moves"].extend([[1, "L11"], [2, "L10"]])))
    question = page.get_by_role("group", name="Paper Battleship: Zoë and Cadet")
    expect(question).to_contain_text("This device’s 3 rounds, 25 Dec 2026")
    expect(question).to_contain_text("The copy’s 4 rounds")
    assert_presentable(page)
    press(page, "Restore")
    expect_outcome(page, "The copy is restored.")

    for code, called in ("5EA0F1EE3#", "L11"), ("5EA0F1EE#", "L12"):
        page.goto(page.site.url())
        expect(page.get_by_role("link", name="Against Cadet")).to_have_count(2)
        page.locator(f'a[href*="{code}"]').click()
        expect(page.get_by_label("Your shots")).to_be_visible()
        assert called in cells_with(page, "called")


def test_all_that_the_releases_stored_passes_the_check(open_offline):
    stores = ["browser", "room", "sharing", "paper"]
    storage = fixture("link-games-1")["storage"] | fixture("puzzles-browser-1")
    for name in stores:
        storage |= fixture(f"{name}-storage-1")
    storage |= {
        "series": fixture("series-browser-1"),
        "drafts": fixture("draft-browser-1"),
        "hunt:T": fixture("hunt-browser-1"),
    }
    pages = {name.removeprefix("paperfleet:"): entry for name, entry in storage.items()}
    engine = {"hunt:U": fixture("hunt-device-1")}
    texts = [{name: json.dumps(entry) for name, entry in part.items()} for part in (pages, engine)]
    page = open_offline("/device")
    restore(page, json.loads(COPY) | {"pages": texts[0], "engine": texts[1]})
    expect_outcome(page, "The copy is restored.")
    assert saved(page) == pages | engine

    # Another phone has gone on with the hunt.
    found = {"kind": "miss", "cell": "D4", "ship": None, "card": "", "note": "From Bo"}
    hunt = engine["hunt:U"] | {"edits": {"f" * 24: {"entry": found, "replaces": []}}}
    restore(page, copy_with({"hunt:U": json.dumps(hunt)}))
    expect_outcome(page, "The copy is restored.")
    view = call_api(page, "/ui/hunts/sync", token="U", body={"edits": [], "version": 3})
    assert "From Bo" in json.dumps(view) and "B2" in json.dumps(view["entries"])


def test_a_copy_that_is_refused_or_does_not_fit_changes_nothing(server, open_page):
    page = open_page(f"{server.url}/device", dark=True)
    expect(page.get_by_text("may erase what is kept here")).to_be_visible()
    error = page.locator("#error")
    mine = copy_with({"moon:A": '"round 9"'}, hunts={"a": "Mine"})
    restore(page, json.dumps(mine).encode("utf-16"))
    expect_outcome(page, "The copy is restored.")
    before = saved(page)

    for content, complaint in [
        (COPY.encode()[:500], "cut off or damaged"),
        (b"Hunt: Lakeside", "isn’t a copy"),
        (mine | {"version": 2}, "A newer paperfleet"),
        (mine | {"engine": {"revision": "7"}}, "cut off or damaged"),
        (b"", "isn’t a copy"),
    ]:
        restore(page, content)
        expect(error).to_contain_text(complaint)
    restore(page, b"\xef\xbb\xbf" + json.dumps(mine).encode())
    expect_outcome(page, "has everything in that copy already")

    restore(page, copy_with({"moon:B": '"new"'}, first=1, huge="x" * 6_000_000))
    expect(error).to_contain_text("storage is full")
    press(page, "Dismiss")
    assert saved(page) == before

    restore(page, copy_with({"moon:A": '"round 2"'}))
    expect(page.get_by_label("This device’s")).to_be_checked()
    page.get_by_label("The copy’s").check()
    press(page, "Restore")
    expect_outcome(page, "The copy is restored.")
    assert saved(page)["moon:A"] == "round 2"


def step(name, game, **more):
    body = {"fire": FireBody, "receive": ReceiveBody, "resign": SideBody}[name]
    return getattr(by_link, name)(body(side=game["side"], **more))


def holding(game, **changes):
    """A copy with this side of a game by link."""
    kept = {key: game[key] for key in ("side", "base", "opponent", "stage")}
    kept |= {"unsent": False, "draft": {"shots": []}, "seen": 1798000000, **changes}
    return copy_with(**{"link-games": {game["id"]: kept}})


def game_by_link():
    """Ann's side and Bo's, on Ann's first turn."""
    ann = by_link.invite(SealBody(rules="paper", name="Ann", fleet=TOP))
    bo = by_link.join(JoinBody(link=ann["link"], name="Bo", fleet=BOTTOM))
    bo = step("fire", bo, shots=["G7"])
    return step("receive", ann, link=bo["link"]), bo


def test_a_game_by_link_goes_on_and_the_other_players_side_is_another_thing(server, open_page):
    ann, bo = game_by_link()
    fired = step("fire", ann, shots=["H8"])
    page = open_page(f"{server.url}/device")
    for copy, outcome in [
        (holding(ann), "is restored"),
        (holding(fired), "is restored"),
        (holding(ann), "has everything"),
        (holding(bo), "is restored"),
        (holding(bo), "has everything"),
    ]:
        restore(page, copy)
        expect_outcome(page, outcome)
    sides = [game["side"] for game in saved(page)["link-games"]["data"].values()]
    assert sides == [fired["side"], bo["side"]]

    restore(page, holding(ann, side=ann["side"] | {"links": [ann["side"]["links"][0][:-3]]}))
    expect(page.get_by_role("dialog")).to_contain_text("A game by link: Ann and Bo")
    press(page, "Restore the rest")
    expect_outcome(page, "Nothing was changed.")
    restore(page, holding(step("fire", ann, shots=["H9"])))
    expect(page.get_by_role("dialog")).to_contain_text("The copy’s 2 rounds")
    press(page, "Restore")
    expect_outcome(page, "is restored")

    # Bo answers the salvo that Ann's twin fired. Only that twin takes his link.
    other = step("receive", bo, link=step("fire", ann, shots=["H9"])["link"])
    page.goto(urljoin(page.url, "/link#" + step("fire", other, shots=["G8"])["link"]))
    expect_heading(page, "Your turn")
    assert {"H9", "G8"} <= cells_with(page, "called")
    fire(page, "G9")
    press(page, "Menu", "All my games by link")
    expect(page.get_by_role("link", name="as Ann")).to_have_count(2)
    page.get_by_role("link", name="as Bo").click()
    expect_heading(page, "Waiting for Ann")


def test_a_resignation_merely_continues_the_link_that_it_rewrites(server, open_page):
    _, bo = game_by_link()
    page = open_page(f"{server.url}/device")
    for game, outcome in (bo, "restored"), (step("resign", bo), "restored"), (bo, "everything"):
        restore(page, holding(game))
        expect_outcome(page, outcome)
    assert saved(page)["link-games"]["data"][bo["id"]]["stage"] == "unchecked"


def test_the_later_of_two_series_stays_and_two_that_parted_are_both_kept(server, open_page):
    first = sample_series()
    one, other, *_ = first.caches
    later, parted = (set_stages(first, {cell: "hidden"}) for cell in (one, other))
    online, elsewhere = ({"hosted": {"id": each, "token": each}} for each in "AB")
    page = open_page(f"{server.url}/device")

    def entry(series, **more):
        return {"title": series.title, "series": write_series(series), "savedAt": 1, **more}

    for saved_entry, outcome in [
        (entry(first, **online), "is restored"),
        (entry(later), "is restored"),
        (entry(first, **online), "has everything"),
        (entry(later), "has everything"),
    ]:
        restore(page, copy_with(series={"ab": saved_entry}))
        expect_outcome(page, outcome)
    for rival in entry(parted), entry(first, **elsewhere):
        restore(page, copy_with(series={"ab": rival}))
        if "hosted" not in rival:
            expect(page.get_by_role("dialog")).to_contain_text("The series “Lakeside”")
            press(page, "Restore")
        expect_outcome(page, "is restored")
    assert list(saved(page)["series"]["data"].values()) == [
        entry(later, **online, isUnsent=True),
        entry(parted, **elsewhere, isUnsent=True),
    ]


def test_safari_sends_the_link_of_a_game_that_moved_to_the_app(server, open_page):
    ann, bo = game_by_link()
    ann = step("fire", ann, shots=["H8"])
    page = open_page(f"{server.url}/device")
    page.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer'})")
    page.reload()
    restore(page, holding(bo))
    expect_outcome(page, "is restored")
    before = saved(page)
    assert saved(page) == before

    moved = "Is this game in the app now?"
    page.goto(urljoin(page.url, f"/link#game-{bo['id']}"))
    expect_heading(page, moved)
    page.goto(urljoin(page.url, f"/link#{ann['link']}"))
    expect(page.get_by_role("button", name="Copy the link")).to_be_visible()
    assert_presentable(page)
    stored = json.loads(page.evaluate("localStorage['paperfleet:link-games']"))
    assert stored == before["link-games"]
    press(page, "It isn’t: play on in Safari")
    expect_heading(page, "Your turn")
    page.reload()
    expect_heading(page, "Your turn")

    # The game goes on in the app after all, and a later link is tapped.
    bo = step("fire", step("receive", bo, link=ann["link"]), shots=["G8"])
    ann = step("fire", step("receive", ann, link=bo["link"]), shots=["H9"])
    page.goto(urljoin(page.url, f"/link#{ann['link']}"))
    expect_heading(page, moved)


def test_the_questions_in_another_language(pseudo_server, open_page):
    ann, _ = game_by_link()
    page = open_page(f"{pseudo_server.url}/device", locale=TAG)
    restore(page, holding(step("fire", ann, shots=["H8"])))
    expect_outcome(page, accented("The copy is restored."))
    copy = holding(step("fire", ann, shots=["H9"]))
    restore(page, copy | {"pages": copy["pages"] | {"seats": "{"}})
    for answer in "Restore the rest", "Restore":
        expect(button(page, accented(answer))).to_be_visible()
        assert_page_marked(page, "Ann Bo seats https")
        press(page, accented(answer))
    expect_outcome(page, accented("The rest of the copy is restored."))
