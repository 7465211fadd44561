"""Working the game page as a player does."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible

TOP = {"battleship": "A1-A5", "cruiser": "B1-B4", "destroyer": "C1-C3", "sub": "D1-D2"}
BOTTOM = {"battleship": "L1-L5", "cruiser": "K1-K4", "destroyer": "J1-J3", "sub": "I1-I2"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def cell(page, name):
    """On the first grid, which is the one fired at."""
    return page.locator(f'[data-cell="{name}"]').first


def tap(page, cells):
    for name in cells.split():
        cell(page, name).click()


def cells_with(page, state):
    """The cells of the first grid that are "lit", "aimed", "hits" or "aboard"."""
    found = page.get_by_role("grid").first.locator(f".cell.{state}")
    return set(found.evaluate_all("cells => cells.map((cell) => cell.dataset.cell)"))


def damage_box(page, player, ship):
    row = page.get_by_role("group", name=player, exact=True)
    return row.get_by_role("button", name=f"{ship.capitalize()}:")


def expect_damage(page, player, ship, written):
    expect(damage_box(page, player, ship).locator(".damage-rounds")).to_have_text(written)


def expect_heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_have_text(text)


def expect_toast(page, text):
    """What is shown for a moment is also announced, and stays there for longer."""
    expect(page.locator("#announcements p, .announcements p", has_text=text).first).to_be_attached()


def shots_box(page):
    return page.get_by_label("Your shots")


def fire(page, cells):
    """Whether or not they are all of the player's shots."""
    shots_box(page).fill(cells)
    press(page, "Fire")
    if button(page, "Fire anyway").count():  # any other dialog is the round's result
        press(page, "Fire anyway")


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def type_fleet(page, fleet):
    press(page, "Type")
    for ship, ends in fleet.items():
        page.get_by_label(f"{ship.capitalize()} (").fill(ends)
    press(page, "Place them")


def assert_presentable(page):
    """No sideways scroll, and nothing for axe to find."""
    page.evaluate("async () => { await document.fonts.ready; scrollTo(0, 0); }")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert_accessible(page)
