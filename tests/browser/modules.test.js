import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { marksOn } from "../../src/paperfleet/browser/static/js/game/marks.js";

const ROOT = new URL("../../src/paperfleet/browser/static/js/", import.meta.url);
const SHARED = ["lib", "game", "widgets"];
const MAY_IMPORT = {
  lib: ["peers"], // `api` picks a transport
  game: ["lib"],
  widgets: ["lib", "game"],
  home: [...SHARED, "puzzles", "rooms", "site", "peers", "companion"], // it starts and lists games of each kind
  rooms: [...SHARED, "site", "peers"], // a game may be kept by the engine, or by another phone
  peers: ["lib", "site"], // the host answers its guests from the engine
  site: ["lib", "peers"], // a guest downloads no engine
  alerts: [...SHARED, "rooms"], // an alert, and an installed app, open a saved seat
  coach: [...SHARED, "rooms"], // an opened record is replayed on the game's own sheet
  companion: [...SHARED, "coach"], // a game by link ends in the review
  device: [...SHARED, "site"], // it saves and restores what the engine stores
};

const scriptsIn = (folder) =>
  readdirSync(new URL(folder, ROOT), { recursive: true }).filter((name) => name.endsWith(".js"));

test("features import only the shared folders, and what is listed", () => {
  const strays = readdirSync(ROOT).flatMap((folder) =>
    scriptsIn(folder).flatMap((name) => {
      const source = readFileSync(new URL(`${folder}/${name}`, ROOT), "utf8");
      return [...source.matchAll(/(?:from |await import\()"(\.[^"]+)"/g)]
        .map(([, path]) => new URL(path, new URL(`${folder}/${name}`, ROOT)))
        .map(({ href }) => href.slice(ROOT.href.length).split("/")[0])
        .filter((other) => ![folder, ...(MAY_IMPORT[folder] ?? SHARED)].includes(other))
        .map((other) => `${folder}/${name} imports ${other}`);
    }),
  );
  assert.deepEqual(strays, []);
});

test("a change is detected by value, and once", async () => {
  globalThis.document = { documentElement: { dataset: {} } };
  const { changeDetector } = await import(new URL("lib/redraw.js", ROOT));
  const hasChanged = changeDetector();
  const seen = [[1], [1], [2], [2], [1]].map((rounds) => hasChanged("lobby", { rounds }));
  assert.deepEqual(seen, [true, false, true, false, true]);
});

test("a shot on the ship of a player who has resigned is no hit", () => {
  const round = { round: 1, player: "Red", shots: ["A1"], hits: {}, sunk: {} };
  assert.equal(
    marksOn({ base: "paper" }, [round], "Blue", { sub: "A1-A2" }).get("A1").result,
    "miss",
  );
});
