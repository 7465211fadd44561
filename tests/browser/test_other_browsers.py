"""A game from the home page to the end, in the browsers that are not Chromium."""

import pytest

from tests.support.other_browsers import firefox, webkit

MY_TURN_OR_THE_END = """() => !document.querySelector(".cell.aimed")
    && document.querySelector("h1")?.textContent.match(/Your turn|win|tie/)?.[0]"""
ASKED_OR_FIRED = """() => document.querySelector("dialog[open]") ? "asked"
    : !document.querySelector(".cell.aimed")"""
HURRY_THE_BOT = """() => {
    const code = new URLSearchParams(location.search).get("id") ?? location.pathname.slice(3);
    const call = {method: "PATCH", body: {bot_pause: 0}, token: history.state.token};
    import(new URL("../lib/api.js", document.querySelector("script[type=module]").src))
        .then(({ api }) => api(`/api/games/${code}`, call))
        .then(() => { window.isHurried = true; });
}"""


@pytest.fixture(params=[firefox, webkit])
def window(request, not_quick, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened


def fire(window):
    window.click("button", "Fire")
    if window.wait_for(ASKED_OR_FIRED) == "asked":
        window.click("button", "Fire anyway")


def play_a_bot_to_the_end(window):
    assert "too old" not in window.evaluate("() => document.body.innerText")
    window.click("button", "Play a bot")
    window.click("button", "Start")

    window.click(".salvo input")
    window.type("a1 b2")
    window.click('[data-cell="L12"]')
    window.wait_for("() => document.querySelector('.salvo input').value === 'A1 B2 L12'")
    window.evaluate(HURRY_THE_BOT)
    window.wait_for("() => window.isHurried")
    fire(window)
    while window.wait_for(MY_TURN_OR_THE_END) == "Your turn":
        window.click("button", "Hint")
        window.click("button", "Aim there")
        fire(window)

    window.wait_for("() => document.querySelectorAll('.gallery .ship').length === 8")
    assert window.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_a_hosted_game(window, server):
    window.goto(server.url)
    play_a_bot_to_the_end(window)


def test_a_game_with_no_server_in_the_engine_that_iphones_have(serve_site, tmp_path):
    site = serve_site()
    with webkit(tmp_path) as window:
        window.goto(site.url())
        window.wait_for("() => document.documentElement.dataset.offline === 'ready'")
        site.stop()
        play_a_bot_to_the_end(window)
