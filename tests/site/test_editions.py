"""A device moves to a new edition whole, and never under an open page."""

from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from paperfleet.server import assets
from paperfleet.site import build
from tests.support.game_page import TOP, expect_heading, press, set_hidden, tap, type_fleet
from tests.support.hunt_page import HuntPage
from tests.support.programs import wait_for
from tests.support.site import FileServer, wait_until_offline_ready

FIXTURES = Path(__file__).parents[1] / "fixtures"
# It resolves to how the next service worker ends up: "activated", or "redundant" if it failed.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const next = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(next.state)) {
        await new Promise((changed) => next.addEventListener("statechange", changed, {once: true}));
    }
    return next.state;
}"""
# As when Chromium loses the request for its script, the first worker neither runs nor fails.
LOSE_THE_FIRST_WORKER = """{
    const Real = Worker;
    window.Worker = function () {
        window.Worker = Real;
        return {postMessage() {}, terminate() {}};
    };
}"""
# What the first release left on a phone: this worker for /hunt alone, and its cache.
OLD_WORKER = """
const keepPage = async () => (await caches.open("paperfleet-hunt 1")).add("/hunt");
oninstall = (event) => event.waitUntil(keepPage());
onfetch = (event) => {
    if (new URL(event.request.url).pathname === "/hunt") event.respondWith(caches.match("/hunt"));
};
"""
OLD_PAGE = """<!doctype html><h1>The old page</h1>
<script>navigator.serviceWorker.register("/hunt-worker.js", {scope: "/hunt"})</script>"""


def test_wiped_caches_are_noticed_and_filled_again(open_offline):
    page = open_offline()
    page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
    )
    set_hidden(page, False)
    expect(page.locator(".offline-status")).to_contain_text("stopped at 0%")
    page.site.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_offline_ready(page)


def editions_in(page):
    """Of the scripts and styles that the page has loaded."""
    urls = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return {url.split("/static/")[1].split("/")[0] for url in urls if "/static/" in url}


def test_a_new_edition_waits_until_it_is_whole_and_leaves_an_open_game_alone(
    open_offline, runtime_files, network, tmp_path, monkeypatch
):
    page = open_offline()
    site, [old] = page.site, editions_in(page)
    press(page, "Play a bot")
    type_fleet(page, TOP)

    monkeypatch.setattr(assets, "assets_edition", lambda: "next")
    build.write_site(tmp_path / "next", build.site_files(runtime_files, network))
    site.folder, site.requested = tmp_path / "next", []
    # A host that is halfway through an upload.
    bundle = site.folder / "languages/next.json"
    whole = bundle.read_bytes()
    bundle.write_bytes(whole[:1000])
    site.start()
    assert page.evaluate(UPDATE) == "redundant"
    other = page.context.new_page()
    other.goto(site.url())
    assert editions_in(other) == {old}
    other.close()

    bundle.write_bytes(whole)
    assert page.evaluate(UPDATE) == "activated"
    site.stop()
    assert not [path for path in site.requested if "/engine/" in path], "the engine is unchanged"
    other = page.context.new_page()
    other.goto(site.url())
    wait_until_offline_ready(other)
    assert editions_in(other) == {"next"}
    other.close()

    press(page, "Start")  # the play screen's code is loaded only now
    expect_heading(page, "Your turn")
    tap(page, "G1 G2 G3 G4 G5 G6 G7")
    press(page, "Fire")
    expect(page.get_by_text("Round 3", exact=True)).to_be_visible()
    assert editions_in(page) == {old}

    page.add_init_script(LOSE_THE_FIRST_WORKER)
    page.reload()
    expect(page.get_by_text("Round 3", exact=True)).to_be_visible()
    assert editions_in(page) == {"next"}
    wait_until_offline_ready(page)
    assert len(page.evaluate("caches.keys()")) == 1


def test_a_phone_with_the_first_releases_hunt_page_moves_over_with_its_unsent_finds(
    start_server, open_page, tmp_path
):
    server = start_server()
    token = server.http.post("/ui/hunts", json={}).json()["token"]
    server.stop()
    (tmp_path / "hunt-worker.js").write_text(OLD_WORKER)
    (tmp_path / "hunt").write_text(OLD_PAGE)
    with closing(FileServer(tmp_path, server.port, under="")):
        page = open_page(f"{server.url}/hunt#{token}", secure=True)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    stored = (FIXTURES / "hunt-browser-1.json").read_text(encoding="utf-8")
    page.evaluate("(entry) => localStorage.setItem(...entry)", [f"paperfleet:hunt:{token}", stored])

    server.start()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("The old page")
    assert page.evaluate(UPDATE) == "activated"
    server.stop()
    page.reload()
    hunt = HuntPage(page)
    expect(hunt.cell("E5")).to_have_accessible_name("E5, hit, destroyer")

    server.start()
    page.reload()
    hunt.saved()
    owner = {"Authorization": f"Bearer {token}"}
    entries = server.http.post("/ui/hunts/sync", json={}, headers=owner).json()["entries"]
    assert sorted(entry["cell"] for entry in entries) == ["C6", "E5"]
    wait_until_offline_ready(page)
    scopes = "navigator.serviceWorker.getRegistrations().then((all) => all.map((r) => r.scope))"
    wait_for(lambda: page.evaluate(scopes) == [f"{server.url}/"])
    assert "paperfleet-hunt 1" not in page.evaluate("caches.keys()")
    server.stop()
    page.reload()
    expect(hunt.cell("E5")).to_have_accessible_name("E5, hit, destroyer")
    page.get_by_role("link", name="paperfleet", exact=True).click()
    expect_heading(page, "Battleship, as played on paper")
