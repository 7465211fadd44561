"""The ways back to a game: a link that a messenger has mangled, and Your games."""

import json

from playwright.sync_api import expect


def test_a_mangled_link_opens_its_game_and_games_by_link_are_listed(server, open_page):
    made = server.http.post("/api/games", json={"name": "Red"}).json()
    code, token = made["code"], made["token"]
    page = open_page(f"{server.url}/g/{code}.")
    expect(page.get_by_role("button", name="Join the game")).to_be_visible()
    home = page.url.partition("/g/")[0]
    page.goto(f"{home}/g/{code[:3]}\u200b{code[3:]}%23{token[:9]}\xad{token[9:]}.")
    expect(page.get_by_role("heading", name="Hide your ships")).to_be_visible()
    assert page.url == f"{home}/g/{code}"

    invited = {"base": "paper", "opponent": None, "stage": "invited", "unsent": False, "seen": 1}
    games = {"aaaa11": invited, "bbbb22": invited}
    games["cccc33"] = invited | {"opponent": "Gran", "stage": "firing"}
    kept = json.dumps({"version": 1, "data": games})
    page.evaluate("(kept) => localStorage.setItem('paperfleet:link-games', kept)", kept)
    page.goto(home)
    listed = page.locator("#saved-games a")
    expect(listed).to_contain_text(["Your turn", code, "Invitation AAAA", "Invitation BBBB"])
    expect(listed.first).to_have_attribute("href", "/link#game-cccc33")
