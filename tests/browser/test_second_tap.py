"""A control that appears under a finger doesn't take that finger's second tap."""

from playwright.sync_api import expect

from tests.support.game_page import button

# Each button gives way to the next, but for the last, which is only redrawn.
BUTTONS = """() => {
    window.pressed = [];
    const show = ([name, ...later]) => {
        const made = Object.assign(document.createElement("button"), {textContent: name});
        made.style.cssText = "width: 100%; height: 4rem";
        made.onclick = () => {
            pressed.push(name);
            show(later.length ? later : [name]);
        };
        document.querySelector("main").replaceChildren(made);
    };
    show(["Fire", "Show the fleet", "Next round"]);
}"""


def test_a_double_tap_presses_one_control_unless_it_is_the_same_one(server, open_page):
    page = open_page(f"{server.url}/rules")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 600"))
    page.evaluate(BUTTONS)
    box = button(page, "Fire").bounding_box()
    for _turn in range(3):
        for _tap in range(2):
            page.mouse.click(box["x"] + 20, box["y"] + 20)
            page.clock.run_for(150)
        page.clock.run_for(300)
    assert page.evaluate("pressed") == ["Fire", "Show the fleet", "Next round", "Next round"]
    expect(button(page, "Next round")).to_be_visible()
