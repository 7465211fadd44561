"""The results page, opened from a plain folder."""

import json

from playwright.sync_api import expect

from paperfleet.notation.reader import read_record
from tests.support.browser import assert_accessible
from tests.support.league import run_league, write_program
from tests.support.pseudo import assert_page_marked

NAME = "<img src=x onerror=f()>"


def test_the_table_leads_to_any_game_on_the_board(tmp_path, open_page):
    bots, out = tmp_path / "class", tmp_path / "out"
    write_program(bots / f"{NAME}.py")
    write_program(bots / "constructor.py", "raise ValueError('</script><b>')")
    document, _ = run_league(bots, "cadet", "--out", out, "--games", 2, "--no-sandbox")
    page = open_page((out / "index.html").as_uri(), phone=False, reduced_motion="reduce")
    names = [row["name"] for row in document["standings"]]
    expect(page.locator(".league-table tbody th")).to_have_text(names)
    expect(page.locator(".league-bar")).to_have_count(3)
    expect(page.get_by_text("ValueError: </script><b>")).to_be_visible()
    assert_accessible(page)

    page.locator(f'.league-grid a[href="#bot-{names.index("cadet") + 1}-3"]').click()
    expect(page.get_by_role("link", name="Won")).to_have_count(2)
    page.get_by_role("link", name="Bot league").click()
    page.locator('.league-grid a[href="#bot-1-2"]').click()
    page.locator(".league-meetings a").first.click()
    page.get_by_role("button", name="Next round").click()
    games = json.loads((out / "results.json").read_text())["games"]
    game = games[int(page.url.rpartition("-")[2]) - 1]
    view = read_record((out / game["record"]).read_bytes()).game.public
    called = page.locator(".board").first.locator(".called")
    expect(called).to_have_count(len(view.rounds[0].shots))
    page.keyboard.press("End")
    expect(called).to_have_count(sum(len(played.shots) for played in view.rounds))
    expect(page.locator(".league-words h2")).to_contain_text(view.winners[0])
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(page)

    (out / f"replays/{game['key']}.js").unlink()
    page.reload()
    expect(page.get_by_text("file is missing")).to_be_visible()


def test_faults_are_counted_in_full_and_shown_as_they_happen(tmp_path, open_page):
    ada = write_program(tmp_path / "ada.py", "raise ValueError(len(message['rounds']))")
    out = tmp_path / "out"
    run_league(ada, "cadet", "cadet", "--out", out, "--players", 3, "--games", 3, "--no-sandbox")
    page = open_page((out / "index.html").as_uri(), phone=False, reduced_motion="reduce")
    expect(page.locator(".badge")).to_have_text("1 of 3 faults")
    games = json.loads((out / "results.json").read_text())["games"]
    number = next(game["game"] for game in games if game["players"][1] == "ada")
    page.evaluate("(view) => { location.hash = view }", f"game-{number}")
    for faults in 1, 0:
        page.get_by_role("button", name="Next round").click()
        expect(page.locator(".league-words .red")).to_have_count(faults)


def test_every_view_goes_through_the_catalogue(tmp_path, open_page, in_pseudo):
    run_league("cadet", "cadet", "--out", tmp_path, "--games", 1, "--no-sandbox")
    page = open_page((tmp_path / "index.html").as_uri(), reduced_motion="reduce")
    for view, part in ("table", "grid"), ("bot-1", "meetings"), ("game-1", "replay"):
        page.evaluate("(view) => { location.hash = view }", view)
        expect(page.locator(f".league-{part}")).to_be_visible()
        assert_page_marked(page, "cadet")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
