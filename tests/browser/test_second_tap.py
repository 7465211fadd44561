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


SLOW_PICKER = """async () => {
    const script = document.querySelector("script[src*='/js/']").src;
    const { action } = await import(script.replace(/\\/js\\/.*/, "/js/lib/notify.js"));
    const picker = Object.assign(document.createElement("input"), {type: "file"});
    window.read = [];
    const firstIsRead = new Promise((resolve) => { window.finish = resolve; });
    picker.onchange = action(async () => {
        read.push(picker.files[0].name);
        await firstIsRead;
        picker.value = "";
    });
    document.querySelector("main").replaceChildren(picker);
}"""


def test_a_file_that_is_chosen_while_another_is_read_has_its_turn(server, open_page):
    page = open_page(f"{server.url}/rules")
    page.evaluate(SLOW_PICKER)
    for name in "first.gpx", "second.gpx":
        page.set_input_files("main input", {"name": name, "mimeType": "text/xml", "buffer": b"x"})
    assert page.evaluate("read") == ["first.gpx"]
    page.evaluate("finish()")
    assert page.evaluate("read") == ["first.gpx", "second.gpx"]
