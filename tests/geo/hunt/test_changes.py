"""Whatever changes under a hunter, they are told. The page's own scripts run in Node."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from paperfleet.geo.hunt import actions
from paperfleet.geo.hunt.bodies import OutingOptions
from paperfleet.geo.hunt.edits import Edit
from paperfleet.geo.hunt.entries import Entry
from paperfleet.geo.hunt.following import follow, start_following
from paperfleet.geo.position import travel
from paperfleet.geo.series import upkeep
from paperfleet.geo.series.public import publish
from tests.support.hunts import IDS
from tests.support.programs import find, missing
from tests.support.series import SMALL, series_of

SCRIPTS = Path(actions.__file__).parents[2] / "browser/static/js/hunt"
PHONE = """
const load = (name) => import(new URL(name, process.argv[1]));
const { compared, noticesOf } = await load("changes.js");
const { statusOf } = await load("status.js");
const { progressOf } = await load("stops.js");
const { json } = await import("node:stream/consumers");
const told = (await json(process.stdin)).map((looks) => {
  let seen;
  return looks.map(({ view, outing, dismissed }) => {
    const status = statusOf({ view, pending: [] }, view, false);
    seen = compared(dismissed && seen ? { ...seen, untrue: {} } : seen, status);
    const { visited, changed } = progressOf(status, outing);
    const cells = (stops) => stops.map(({ cell }) => cell);
    return { notices: noticesOf(seen, status), visited: cells(visited), changed: cells(changed) };
  });
});
console.log(JSON.stringify(told));
"""


class World:
    """A series, and one hunt that follows it."""

    def __init__(self, split="digits"):
        self.series = series_of(SMALL, split=split)
        self.hunt = start_following(publish(self.series), "ID", False)

    def owner(self, change):
        self.series = change.series

    def move(self, place, metres=278, seed=1):
        cache = self.series.caches.get(place)
        here = cache.position if cache else self.series.mysteries[place].secret
        there = travel(here, 77 * seed, metres)
        self.owner(upkeep.move(self.series, place, there, None, Random(seed)))

    def find(self, place):
        card = self.series.card_in(place)
        entry = Entry("miss", place)
        if card:
            entry = Entry("hit" if card.cell else "sank", card.cell, card.ship, card.text)
        before = (key for key, old in self.hunt.entries.items() if old.place == entry.place)
        self.hunt = self.hunt.edited([Edit(next(IDS), entry, tuple(before))])

    def view(self):
        self.hunt = follow(self.hunt, publish(self.series))
        return actions.view(self.hunt)

    def plan(self, **options):
        self.view()
        return actions.outing(self.hunt, OutingOptions(start="A1", **options))


def any_story(rng):
    """Each look at the page, with the cells that the hunter has been to since making the plan."""
    world = World(rng.choice(["digits", "sums"]))
    outing = {"stops": world.plan(count=8)["stops"]}
    cells = list(world.series.caches)
    hits = [card.cell for card in world.series.cards if card.cell]
    been = set()
    for number in range(40):
        cell = rng.choice(rng.choice([hits, hits, cells]))
        target = rng.choice(SMALL.targets)
        match rng.choice(["cache", "mystery", "retire", "retire", "find", "cards", "cards"]):
            case "cache":
                world.move(cell, 20, number)
            case "mystery":
                world.move(target, rng.choice([18, 278]), number)
            case "retire":
                world.owner(upkeep.retire(world.series, cell, cell not in world.series.retired))
            case what:
                cards = [card.cell or card.ship for card in world.series.cards_for(target)]
                for place in {*(cards if what == "cards" else [cell])} - world.series.retired:
                    world.find(place)
                    been.add(str(place))
        if rng.random() < 0.7:  # or else there is no signal
            look = {"view": world.view(), "outing": outing, "dismissed": rng.random() < 0.5}
            yield look | {"been": sorted(been)}


def positions(view):
    targets = view["targets"] | {"final": view["final"]}
    return {name: one["position"] and one["position"]["text"] for name, one in targets.items()}


@pytest.mark.slow
def test_no_position_or_stop_that_a_hunter_has_seen_changes_without_a_notice():
    stories = [list(any_story(Random(seed))) for seed in range(8)]
    node = find("node") or missing("Node", "apt install nodejs")
    command = [node, "--input-type=module", "-e", PHONE, f"{SCRIPTS.as_uri()}/"]
    run = subprocess.run(command, input=json.dumps(stories), capture_output=True, encoding="utf-8")
    assert not run.returncode, run.stderr
    kinds = set()
    for looks, told in zip(stories, json.loads(run.stdout), strict=True):
        for before, look, shown in zip(looks, looks[1:], told[1:], strict=False):
            old, new = before["view"], look["view"]
            expected = []
            for name, was in positions(old).items():
                if was and was != (now := positions(new)[name]):
                    expected.append((f"the {name}", was, now or ""))
                    kinds.add("shifted" if now else "lost")
            for cell, cache in new["caches"].items():
                if cache["position"] != old["caches"][cell]["position"]:
                    expected.append(("moved", cell))
                if cache["status"] != old["caches"][cell]["status"]:
                    expected.append(("retired" if cache["status"] else "back in play", cell))
            notices = [notice.lower() for notice in shown["notices"]]
            for words in expected:
                assert any(all(w.lower() in notice for w in words) for notice in notices), words
                kinds.add(words[0])
            assert expected or not (look["dismissed"] and notices)

            stops = {stop["cell"]: stop for stop in look["outing"]["stops"]}
            assert set(shown["visited"]) == stops.keys() & set(look["been"])
            for cell in stops.keys() - set(look["been"]):
                cache = new["caches"][cell]
                same = all(cache["position"][key] == stops[cell][key] for key in ("lat", "lon"))
                assert (cell in shown["changed"]) == bool(cache["status"] or not same)
    assert kinds >= {"shifted", "lost", "moved", "retired", "back in play"}


def test_a_sunk_ship_that_moved_is_wanted_again_once_the_final_needs_its_card():
    world = World()
    ship = SMALL.targets[0]
    for card in world.series.cards:
        world.find(card.cell or card.ship)
    found_at = positions(world.view())[ship]
    world.move(ship)
    view = world.view()
    assert view["targets"][ship]["former"]["text"] == found_at
    assert (view["notes"], view["to_read_again"]) == ([], [])

    world.move("final")
    view = world.view()
    cells = sorted(str(card.cell) for card in world.series.cards_for(ship))
    assert f"The {ship}'s mystery has moved since you found it" in view["notes"][0]
    assert view["to_read_again"] == cells
    assert sorted(stop["cell"] for stop in world.plan()["stops"] if stop["again"]) == cells

    for card in world.series.cards_for(ship):
        world.find(card.cell)
    view = world.view()
    assert positions(view)[ship] == str(world.series.mysteries[ship].secret)
    assert view["targets"][ship]["visit_again"]


def test_any_recorded_hit_can_be_put_on_an_outing():
    world = World()
    hit = world.series.cards[0].cell
    world.find(hit)
    assert str(hit) not in [stop["cell"] for stop in world.plan(count=5)["stops"]]
    for count in 1, 5:
        stops = world.plan(count=count, again=[str(hit)])["stops"]
        assert len(stops) == count
        assert [stop["cell"] for stop in stops if stop["again"]] == [str(hit)]
