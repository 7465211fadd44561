/** Joining a saved copy with a device. What needs the rules is in tests/site/test_device_page.py. */

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

globalThis.document = { documentElement: { dataset: {} } };
globalThis.fetch = async () => new Response("{}");
const ROOT = new URL("../../src/paperfleet/browser/static/js/", import.meta.url);
const { merge } = await import(new URL("device/merge.js", ROOT));
const { checkCopy } = await import(new URL("device/check.js", ROOT));
const { kindOf, NOT_COPIED, UNKNOWN } = await import(new URL("device/kinds.js", ROOT));

const [ID, TOKEN] = ["0123456789abcdef01234567", "0123456789abcdef0123456789abcdef"];
const hashOf = (token) => createHash("sha256").update(token).digest("hex");
const isEngines = (name) => name.startsWith("engine/");

const entries = (device) =>
  new Map(
    Object.entries(device).map(([name, data]) => [
      name,
      JSON.stringify(isEngines(name) ? { version: 1, ...data } : { version: 1, data }),
    ]),
  );

/** The device afterwards, and how many questions were asked. */
async function restore(device, copy, choice) {
  const [before, { things }] = [entries(device), await checkCopy(entries(copy))];
  const { conflicts } = await merge(before, things, new Map());
  assert.ok(choice || !conflicts.length, "a question was asked");
  const { changes } = await merge(before, things, new Map(conflicts.map((c) => [c.key, choice])));
  const after = { ...device };
  for (const [name, text] of changes) {
    const { version: _version, ...entry } = JSON.parse(text) ?? {};
    if (text === null) delete after[name];
    else after[name] = isEngines(name) ? entry : entry.data;
  }
  return Object.defineProperty(after, "asked", { value: conflicts.length });
}

function game(shots, more = {}) {
  const seats = [{ name: "Zoë", fleet: { sub: "A1-A2" }, token_hash: hashOf(TOKEN) }];
  const setup = JSON.stringify({ rules: { base: "paper" }, seats, started: true, ...more });
  const moves = shots.map((cell) => [1, cell]);
  return { revision: moves.length + 1, setup, turn_since: moves.length, moves };
}

const seat = (code, seen = 1) => ({ code, token: TOKEN, name: "Zoë", others: [], seen });
const room = (...shots) => ({ "engine/game:ACDEFH": game(shots), seats: [seat("ACDEFH")] });
const roomAt = (revision, ...games) => ({
  "engine/room:ACDEFH": { version: 2, revision, room: JSON.stringify({ games }) },
});

function paperGame(cells, seen = 1) {
  const moves = cells.map((cell) => ({ kind: "round", shots: [cell] }));
  const notebook = { rules: {}, players: ["Al"], me: "Al", moves, fleets: {}, seals: {}, keys: {} };
  return { notebook, draft: { shots: [] }, seen };
}

const hunt = (...ids) => ({
  changes: ids.length,
  setup: { title: "Park", caches: [] },
  edits: Object.fromEntries(ids.map((id) => [id, { entry: null, replaces: [] }])),
});

test("every entry that a page stores has a kind", () => {
  const sources = (root, ending) =>
    readdirSync(root, { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => readFileSync(new URL(name, root), "utf8"))
      .join("");
  const found = sources(ROOT, ".js").matchAll(/\b(?:stored|typedRecord)\(\s*["`]([\w:-]+)/g);
  const names = [...found].map(([, name]) => name).filter((name) => !NOT_COPIED.includes(name));
  assert.ok(names.includes("link-games") && names.includes("notes:"));
  assert.deepEqual(
    names.filter((name) => kindOf(name) === UNKNOWN),
    [],
    "Add it to device/kinds.js",
  );
});

test("each thing goes on from whichever side is further, with no question", async () => {
  const device = { ...room("A1", "B2"), companion: { [ID]: paperGame(["A1"], 9) } };
  const copy = { ...room("A1"), companion: { [ID]: paperGame(["A1", "C3"]) } };
  const expected = { ...device, companion: copy.companion };
  assert.deepEqual(await restore(device, copy), expected);
  assert.deepEqual(await restore(copy, device), expected);
});

test("keeping both of a room gives the copy's its own code, token and notes", async () => {
  const notes = { aimed: [], marks: { 2: { E5: "maybe" } } };
  const copy = { ...room("A1", "C3"), "notes:ACDEFH:1": notes };
  const both = await restore(room("A1", "B2"), copy, "both");
  assert.deepEqual(both["engine/game:ACDEFH"], game(["A1", "B2"]));
  const [twin, { token, code }] = [both["engine/game:ACDEFH3"], both.seats[1]];
  assert.deepEqual([code, twin.moves], ["ACDEFH3", game(["A1", "C3"]).moves]);
  assert.notEqual(token, TOKEN);
  assert.equal(JSON.parse(twin.setup).seats[0].token_hash, hashOf(token));
  assert.deepEqual([both["notes:ACDEFH:1"], both["notes:ACDEFH3:1"]], [undefined, notes]);

  assert.deepEqual(await restore(both, copy), both);
  const later = await restore(both, room("A1", "C3", "D4"));
  assert.deepEqual([later["engine/game:ACDEFH3"].moves.length, later.seats.length], [3, 2]);
});

test("an older copy brings back neither a deleted game nor a room's old people", async () => {
  const rematch = { "engine/game:KMNPRT": game(["B1"], { first_game: "ACDEFH" }) };
  const inEachFormat = [
    { "engine/game:ACDEFH": game(["A1", "A2", "A3"], { rematch: "KMNPRT" }), ...rematch },
    {
      "engine/game:ACDEFH": game(["A1", "A2", "A3"]),
      ...rematch,
      ...roomAt(1, "ACDEFH", "KMNPRT"),
    },
  ];
  const device = {
    ...rematch,
    "engine/deleted:ACDEFH": { room: "ACDEFH" },
    ...roomAt(2, "KMNPRT"),
  };
  for (const copy of inEachFormat)
    for (const after of [await restore(device, copy), await restore(copy, device)]) {
      assert.deepEqual(Object.keys(after).filter(isEngines).sort(), Object.keys(device).sort());
      assert.equal(after["engine/room:ACDEFH"].revision, 2);
    }
});

test("deleting a rematch on one side erases none of its rounds on the other", async () => {
  const played = {
    "engine/game:ACDEFH": game(["A1"]),
    "engine/game:KMNPRT": game(["B1", "B2"], { first_game: "ACDEFH" }),
    ...roomAt(1, "ACDEFH", "KMNPRT"),
  };
  const deleted = {
    "engine/game:ACDEFH": game(["A1"]),
    "engine/deleted:KMNPRT": { room: "ACDEFH" },
    ...roomAt(2, "ACDEFH"),
  };
  for (const after of [await restore(played, deleted), await restore(deleted, played)]) {
    assert.deepEqual(after["engine/game:KMNPRT"], played["engine/game:KMNPRT"]);
    assert.equal(after["engine/deleted:KMNPRT"], undefined);
  }
});

test("a room is one thing with its rematches, and no seat leads to a game that went", async () => {
  const rematched = (code, shots, started, seen) => ({
    "engine/game:ACDEFH": game(["A1"], { rematch: code }),
    [`engine/game:${code}`]: game(shots, { first_game: "ACDEFH", started }),
    seats: [seat(code, seen)],
  });
  const [unstarted, copy] = [
    rematched("JJJJJJ", [], false, 9),
    rematched("KKKKKK", ["B2"], true, 1),
  ];
  assert.deepEqual(await restore(unstarted, copy), copy);
  const device = rematched("JJJJJJ", ["C3"], true, 0);
  assert.deepEqual(await restore(device, copy, "device"), device);
  assert.deepEqual(await restore(device, copy, "copy"), copy);
});

test("however two devices play and swap copies, keeping both loses no round", async () => {
  let seed = 1;
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const lines = (device) =>
    Object.values(device.companion).map(({ notebook }) => notebook.moves.map((m) => m.shots[0]));
  for (let trial = 0; trial < 30; trial++) {
    const devices = [0, 1].map(() => ({ companion: { [ID]: paperGame([]) } }));
    for (let step = 0; step < 10; step++) {
      const at = random(2);
      const [device, copy] = [devices[at], devices[1 - at]];
      const ids = Object.keys(device.companion);
      if (random(2)) {
        const which = random(ids.length);
        const next = paperGame([...lines(device)[which], `A${step}`]);
        devices[at] = { companion: { ...device.companion, [ids[which]]: next } };
        continue;
      }
      devices[at] = await restore(device, copy, "both");
      const kept = lines(devices[at]).map(String);
      for (const line of [...lines(device), ...lines(copy)])
        assert.ok(kept.some((each) => each.startsWith(String(line))));
      assert.deepEqual(await restore(devices[at], copy), devices[at]);
    }
  }
});

test("hunts join their finds, sent or not", async () => {
  const page = (id, note) => ({ view: null, pending: [{ id, replaces: [] }], notes: { B2: note } });
  const joined = await restore(
    { "engine/hunt:T": hunt("a", "b"), "hunt:T": page("x", "Muddy.") },
    { "engine/hunt:T": hunt("a", "c"), "hunt:T": page("y", "Nettles.") },
  );
  assert.deepEqual(joined["engine/hunt:T"], hunt("a", "b", "c"));
  const { pending, notes } = joined["hunt:T"];
  assert.deepEqual([pending.map(({ id }) => id), notes.B2], [["x", "y"], "Muddy. Nettles."]);
});

test("solved puzzles and seals of both sides stay, and settings are never asked about", async () => {
  const [solved, begun] = [true, false].map((solved) => ({
    fleet: {},
    steps: [],
    wrong: 0,
    solved,
  }));
  const side = (name, one, two) => ({
    puzzles: { "easy/1": one, "easy/2": two },
    seals: [{ send: name, keep: name }],
    preferences: { name, tipsSeen: [] },
  });
  const joined = await restore(side("Al", solved, begun), side("Bo", begun, solved));
  assert.deepEqual(Object.values(joined.puzzles), [solved, solved]);
  assert.deepEqual([joined.seals.length, joined.preferences.name], [2, "Al"]);
});

test("two devices' streaks and records against the bots add up", async () => {
  const inTime = { fleet: {}, steps: [], wrong: 0, solved: true, seconds: 61 };
  const side = (code, puzzle) => ({
    puzzles: { "hard/20270102": puzzle },
    "bot-games": {
      ACDEFH: { bot: "cadet", outcome: "won" },
      [code]: { bot: "captain", outcome: "lost" },
    },
  });
  const joined = await restore(side("333333", { ...inTime, late: true }), side("444444", inTime));
  assert.deepEqual(Object.values(joined.puzzles), [inTime]);
  assert.deepEqual(Object.keys(joined["bot-games"]).sort(), ["333333", "444444", "ACDEFH"]);
});

test("a draft that only gained spots goes on, and one with a moved spot is a conflict", async () => {
  const draft = (savedAt, ...lats) => {
    const spots = lats.map((lat, number) => ({ lat, lon: 7, number }));
    return { drafts: { [ID]: { draft: { title: "", spots, trails: [], others: [] }, savedAt } } };
  };
  assert.deepEqual(await restore(draft(1, 46), draft(2, 46, 47)), draft(2, 46, 47));
  assert.equal(Object.keys((await restore(draft(1, 46), draft(2, 45), "both")).drafts).length, 2);
});

test("an entry of an unknown kind is added, but never replaced unasked", async () => {
  const after = await restore({ moon: { a: 1 } }, { moon: { b: 2 }, sun: 3 }, "device");
  assert.deepEqual([after, after.asked], [{ moon: { a: 1 }, sun: 3 }, 1]);
});

test("damage is found in each entry, and a good copy mends a damaged device", async () => {
  const good = { ...room("A1"), companion: { [ID]: paperGame(["A1"]) } };
  for (const text of [
    '{"version":1,"data":{"a',
    "null",
    '{"version":1,"data":[7]}',
    '{"data":{}}',
  ]) {
    const { damaged } = await checkCopy(new Map([...entries(good), ["companion", text]]));
    assert.deepEqual(damaged, ["Saved data named “companion”"]);
    const { things } = await checkCopy(entries(good));
    const { changes } = await merge(new Map([["companion", text]]), things, new Map());
    assert.deepEqual(JSON.parse(changes.get("companion")).data, good.companion);
    assert.equal(JSON.parse(changes.get("unreadable:companion")), text);
  }
  const gameless = await restore(
    {},
    { ...good, "engine/game:ACDEFH": { ...game([]), setup: "{" } },
  );
  assert.deepEqual(gameless, { companion: good.companion });
});

test("nothing is joined with what a newer paperfleet wrote", async () => {
  const newer = new Map([["seats", '{"version":2,"data":[]}']]);
  await assert.rejects(checkCopy(newer), /newer paperfleet/);
  const { things } = await checkCopy(entries(room()));
  await assert.rejects(merge(newer, things, new Map()), /newer paperfleet/);
});
