"""Games against the bots in a browser, after the file server has stopped."""

import re
import threading

from playwright.sync_api import expect

from paperfleet.notation.reader import read_record
from tests.support.game_page import (
    TOP,
    assert_presentable,
    button,
    cells_with,
    press,
    tap,
    type_fleet,
)
from tests.support.site import call_api, wait_until_offline_ready

HOUSE_RULES = """base = "paper"
grid = "6x6"
ships = [{name = "raft", length = 2, shots = 3}, {name = "barge", length = 3, shots = 3}]
"""
# One more than a server's page would list.
FINISH_31_GAMES = """() => {
    const seat = {seat: 1, name: "Me", base: "paper", others: [], finished: true, seen: 1};
    const data = Array.from({length: 31}, (_, n) => ({...seat, code: `G${n}`, token: `t${n}`}));
    localStorage.setItem("paperfleet:seats", JSON.stringify({version: 1, data}));
}"""


def heading(page):
    return page.get_by_role("heading", level=1)


def play_by_hints(page):
    """To the end, with no pause for the bot."""
    code = re.search(r"id=(\w+)", page.url)[1]
    token = page.evaluate("history.state.token")
    call_api(page, f"/api/games/{code}", method="PATCH", body={"bot_pause": 0}, token=token)
    while True:
        expect(heading(page)).to_have_text(re.compile("Your turn|win|tie"))
        if heading(page).text_content() != "Your turn":
            return
        press(page, "Hint", "Aim there", "Fire")
        page.locator("dialog[open], body:not(:has(.cell.aimed))").first.wait_for()
        if button(page, "Fire anyway").is_visible():
            press(page, "Fire anyway")
        expect(page.locator(".cell.aimed")).to_have_count(0)


def play_each_game_against_another_bot(page):
    play = """async ([rules, bot]) => {
        const { code, token } = await api("/api/games", {body: {name: "Me", rules, bots: [bot]}});
        const [game, ui] = [`/api/games/${code}`, `/ui/games/${code}`];
        await api(`${game}/fleet`, {method: "PUT", body: {ships: "random"}, token});
        let view = await api(`${game}/start`, {method: "POST", token});
        while (view.status === "playing") {
            const body = {round: view.next_round, shots: (await api(`${ui}/hint`, {token})).salvo};
            await api(`${game}/rounds`, {body, token});
            await api(`${ui}/bot-turn`, {method: "POST"});
            view = await api(game);
        }
        return view.winners;
    }"""
    for game in (["paper", "admiral"], ["classic", "captain"], ["salvo", "cadet"]):
        assert page.evaluate(play, game)


def fire_into_a_full_store(page):
    """It is reported, and no move is shown unsaved."""
    [worker] = page.workers
    worker.evaluate(
        """() => {
            self.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => {
                throw new DOMException("", "QuotaExceededError");
            };
        }"""
    )
    tap(page, "G1 G2 G3 G4 G5 G6 G7")
    press(page, "Fire")
    expect(page.locator(".storage-warning")).to_contain_text("storage is full")
    assert not cells_with(page, "called")
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    press(page, "Dismiss", "Fire")
    expect(page.get_by_text("Round 3", exact=True)).to_be_visible()


def stored_games(page):
    return page.evaluate(
        """async () => {
            const script = document.querySelector("script[type=module]").src;
            const { readEntries } = await import(new URL("../site/entries.js", script));
            return [...(await readEntries()).entries.keys()];
        }"""
    )


def test_ships_are_placed_while_the_engine_loads_and_a_cut_or_a_full_store_loses_nothing(
    serve_site, open_page
):
    site, held = serve_site(), threading.Event()
    site.before_sending = lambda path: (
        held.wait(120) if path.endswith(".wasm") else not path.endswith("printing.zip")
    )
    page = open_page(site.url(), secure=True)
    expect(page.get_by_text("Downloading for offline use")).to_be_visible()
    assert_presentable(page)

    page.evaluate(FINISH_31_GAMES)
    press(page, "Play a bot")
    expect(button(page, "Start")).to_be_visible()
    page.go_back()
    # The name that a German player has without typing one.
    page.evaluate(
        """async () => {
            const script = document.querySelector("script[type=module]").src;
            const { preferences } = await import(new URL("../rooms/storage.js", script));
            preferences.update((all) => ({ ...all, name: "Käpt’n" }));
        }"""
    )
    press(page, "Play a bot")
    type_fleet(page, TOP)
    assert {"A1", "D2"} <= cells_with(page, "aboard")
    expect(page.locator(".engine-note")).to_be_visible()
    shown_and_stored = page.evaluate("document.body.textContent + JSON.stringify(localStorage)")
    assert not re.search("_NAME_|_CODE_", shown_and_stored)
    held.set()
    press(page, "Start")
    expect(heading(page)).to_have_text("Your turn")
    assert {"A1", "D2"} <= cells_with(page, "aboard")
    fire_into_a_full_store(page)

    page.get_by_role("link", name="paperfleet").click()
    expect(page.get_by_role("link", name="Against Cadet")).to_have_count(2)
    expect(button(page, "Show all 33")).to_be_visible()
    expect(page.get_by_text(re.compile(r"The download stopped at \d\d%"))).to_be_visible()
    site.before_sending = lambda path: True
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_offline_ready(page)
    expect(page.get_by_text("Ready for offline use.")).to_be_visible()
    engine = [path for path in site.requested if "/engine/" in path and "printing" not in path]
    assert len(engine) == len(set(engine)), "nothing is downloaded twice"

    page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("", "SecurityError"); },
        })"""
    )
    page.goto(site.url("/device"))
    press(page, "Save a copy")
    expect(page.locator(".storage-warning")).to_contain_text("won’t store anything")


def test_house_rules_hints_a_reload_two_tabs_the_review_a_rematch_and_forgetting(open_offline):
    page = open_offline()
    press(page, "Play a bot")
    expect(button(page, "Start")).to_be_visible()
    code = re.search(r"id=(\w+)", page.url)[1]
    page.locator("input[type=file]").set_input_files(
        {"name": "ours.toml", "mimeType": "text/plain", "buffer": HOUSE_RULES.encode()}
    )
    expect(page.get_by_role("gridcell")).to_have_count(36)
    type_fleet(page, {"raft": "A1-A2", "barge": "F1-F3"})
    assert_presentable(page)
    press(page, "Start")
    expect(heading(page)).to_have_text("Your turn")

    other = page.context.new_page()
    token = page.evaluate("history.state.token")
    other.goto(page.url)  # as from the history: the address has no token
    expect(heading(other)).to_have_text("Your turn")
    salvos = [["C1", "C3", "C5", "E1", "E3", "E5"], ["C2", "C4", "C6", "E2", "E4", "E6"]]
    fire = """([path, body, token]) => {
        window.fired = window.api(path, {body, token}).then(() => "fired", (error) => error.code);
    }"""
    for tab in (page, other):
        call_api(tab, f"/api/games/{code}")
    for tab, shots in zip((page, other), salvos, strict=True):
        tab.evaluate(fire, [f"/api/games/{code}/rounds", {"round": 1, "shots": shots}, token])
    outcomes = [tab.evaluate("window.fired") for tab in (page, other)]
    assert sorted(outcomes) == ["fired", "stale_round"]
    for tab in (page, other):
        expect(tab.get_by_text("Round 3", exact=True)).to_be_visible()
    assert cells_with(page, "called") == cells_with(other, "called")
    assert set(salvos[outcomes.index("fired")]) <= cells_with(page, "called")
    other.close()

    page.reload()
    expect(page.get_by_text("Round 3", exact=True)).to_be_visible()
    play_by_hints(page)
    page.get_by_role("slider").fill("1")
    assert cells_with(page, "called") == set(salvos[outcomes.index("fired")])
    press(page, "Review the game")
    expect(page.locator(".review")).to_contain_text("Accuracy")
    assert_presentable(page)
    with page.expect_download() as saved:
        press(page, "Save the record")
    assert read_record(saved.value.path().read_bytes()).game.public.finished
    play_each_game_against_another_bot(page)
    unrelated = set(stored_games(page)) - {f"game:{code}", f"room:{code}"}

    press(page, "Rematch", "Menu", "Delete the game", "Delete")
    press(page, "Rematch")  # of the first game, which is the present one again
    expect(button(page, "Start")).to_be_visible()
    kinds = sorted(key.partition(":")[0] for key in set(stored_games(page)) - unrelated)
    assert kinds == ["deleted", "game", "game", "room"]
    page.get_by_role("link", name="paperfleet").click()
    page.get_by_role("button", name="Forget game").click()
    press(page, "Forget it")
    expect(page.get_by_text("Your games")).to_be_hidden()
    assert set(stored_games(page)) == unrelated
