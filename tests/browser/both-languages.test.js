/** Rules that also exist in Python. test_both_languages.py reads the same fixtures. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { lineEnds, readGrid } from "../../src/paperfleet/browser/static/js/game/cells.js";
import {
  GAMES,
  GRID_SIDES,
  MAX_RULES_BYTES,
} from "../../src/paperfleet/browser/static/js/game/descriptions.js";
import { gridLayers } from "../../src/paperfleet/browser/static/js/game/layers.js";
import { clashes } from "../../src/paperfleet/browser/static/js/game/layout.js";
import { marksOn } from "../../src/paperfleet/browser/static/js/game/marks.js";
import { report } from "../../src/paperfleet/browser/static/js/game/reports.js";
import {
  damageBoxes,
  roundsAt,
  shotsLeft,
  sunkShips,
} from "../../src/paperfleet/browser/static/js/game/sheet.js";
import { shuffled } from "../../src/paperfleet/browser/static/js/game/shuffle.js";
import { readShip, readShots } from "../../src/paperfleet/browser/static/js/game/typed.js";
import { wrecksOf } from "../../src/paperfleet/browser/static/js/game/wrecks.js";
import { readRoomCode } from "../../src/paperfleet/browser/static/js/home/room-code.js";
import { assemble } from "../../src/paperfleet/browser/static/js/hunt/cards.js";
import {
  entryOf,
  logLine,
  placeName,
  placeOf,
} from "../../src/paperfleet/browser/static/js/hunt/entries.js";
import { ngettext } from "../../src/paperfleet/browser/static/js/lib/i18n.js";
import { percent } from "../../src/paperfleet/browser/static/js/lib/percent.js";
import { assertLegal, fleetRules, seeded } from "./fleets.js";

function forEachCase(name, check) {
  const file = new URL(`../fixtures/both-languages/${name}.json`, import.meta.url);
  for (const [index, example] of JSON.parse(readFileSync(file, "utf8")).entries()) {
    test(`${name}.json, line ${index + 2}`, () => check(example));
  }
}

forEachCase("typed-shots", ({ text, cells, problem }) => {
  const read = readShots(text, { rows: 12, cols: 12 });
  if (problem) assert.equal(read.problem, problem);
  else assert.deepEqual(read, { cells, problem: null });
});

forEachCase("typed-fleets", ({ rules, typed, fleet }) => {
  const whole = { ...rules, grid: readGrid("6x8") };
  const read = Object.entries({ cruiser: 3, sub: 2 }).map(([name, length]) => ({
    name,
    ...readShip(typed[name], { name, length }, whole),
  }));
  const layout = new Map(read.map(({ name, cells }) => [name, cells]));
  const isLegal = read.every(({ problem }) => !problem) && !clashes(layout, rules.touching).length;
  const ends = Object.fromEntries(read.map(({ name, cells }) => [name, lineEnds(cells)]));
  assert.deepEqual(isLegal ? ends : null, fleet);
});

forEachCase("crowded-rules", ({ rules: { grid, ...options }, lengths, fits }) => {
  const rules = fleetRules(grid, lengths, options);
  if (fits) assertLegal(shuffled(rules, seeded(1)), rules);
  else assert.throws(() => shuffled(rules, seeded(1)), /doesn't fit/);
});

forEachCase("marks", ({ rules, fleets, round, "marks on Blue": expected }) => {
  const marks = [...marksOn(rules, [round], "Blue")];
  const found = marks.map(([cell, { result, ship }]) => [cell, [result, ship]]);
  assert.deepEqual(Object.fromEntries(found), expected);
  assert.ok(
    [...marksOn(rules, [round], "Blue", fleets.Blue)].every(([, m]) => m.result !== "unsure"),
  );

  const view = { rules: { ...rules, ships: [] }, players: [{ name: "Blue" }] };
  const sure = Object.keys(expected).filter((cell) => expected[cell][0] === "hit");
  assert.deepEqual(gridLayers(view, [round], "Blue").hits, sure);
});

forEachCase("games", ({ rules, rounds, "Blue after each round": expected }) => {
  const found = rounds.map((round, index) => {
    const played = rounds.slice(0, index + 1);
    const boxes = damageBoxes(rules, played, "Blue").map((box) => [box.ship, box.rounds]);
    const view = { rules, players: [{ name: "Blue" }] };
    return {
      shots: shotsLeft(rules, sunkShips(played, "Blue")),
      boxes: Object.fromEntries(boxes),
      "sure hits": gridLayers(view, roundsAt(rules, played, "Blue"), "Blue").hits,
      says: report(round, "Blue"),
    };
  });
  assert.deepEqual(found, expected);
});

forEachCase("chances", ({ chance, exact, words }) => {
  const short = words.replace("over 99%", ">99").replace("under ", "<").replace("about ", "");
  assert.deepEqual(percent(chance, exact), { words, short });
});

forEachCase("counts", ({ count, words }) =>
  assert.equal(ngettext("{spelled} hit", "{spelled} hits", count), words),
);

forEachCase("room-codes", ({ text, code }) => assert.equal(readRoomCode(text)?.code ?? null, code));

forEachCase("limits", (limits) => {
  const games = Object.entries(GAMES).map(([base, { title, seats }]) => [base, [title, seats]]);
  assert.deepEqual(limits, {
    games: Object.fromEntries(games),
    "longest side": GRID_SIDES.at(-1),
    "rules bytes": MAX_RULES_BYTES,
  });
});

forEachCase("hunt-cards", ({ cards, ...expected }) => {
  const { position, progress, doubt } = assemble(cards);
  assert.deepEqual(
    { position: position?.text ?? null, progress, faulty: Boolean(doubt) },
    expected,
  );
});

forEachCase("hunt-entries", ({ entry: parts, ...expected }) => {
  const entry = entryOf(parts.kind, parts);
  const place = placeOf(entry);
  assert.deepEqual({ place, label: placeName(place), line: logLine(entry) }, expected);
});

forEachCase("wrecks", ({ rules, rounds, "Blue's wrecks": expected }) => {
  const wrecks = wrecksOf(rules, rounds, { name: "Blue", state: "in" });
  assert.deepEqual(
    Object.fromEntries(wrecks.map(({ name, cells }) => [name, lineEnds(cells)])),
    expected,
  );
});
