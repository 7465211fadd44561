import assert from "node:assert/strict";
import { test } from "node:test";

const entries = new Map();
globalThis.document = { documentElement: { dataset: {} } };
globalThis.localStorage = {
  getItem: (key) => entries.get(key) ?? null,
  setItem: (key, text) => entries.set(key, text),
};
const load = (path) => import(`../../src/paperfleet/browser/static/js/${path}.js`);
const { clockTime, dailyId, isLate, streakUntil } = await load("puzzles/daily");
const { saveProgress, saveTime, progressOf, solvedDays } = await load("puzzles/storage");
const { botToBeat, recordAgainst, recordDuel } = await load("game/results");

const solved = { fleet: {}, steps: [], wrong: 0, solved: true };

test("a streak runs over a new year, waits for today, and is not mended late", () => {
  const day = (date) => new Date(2026, 11, date, 23, 30);
  for (const date of [28, 30, 31, 32]) saveProgress(dailyId(day(date)), solved);
  saveProgress(dailyId(day(29)), { ...solved, late: true });
  const streaks = [32, 33, 34].map((date) => streakUntil(day(date), solvedDays()));
  assert.deepEqual(streaks, [3, 3, 0]);
});

test("a day's puzzle counts until three in the morning, whenever its page was loaded", () => {
  const id = dailyId(new Date(2026, 11, 31));
  const times = [
    [2026, 11, 30, 22],
    [2027, 0, 1, 2, 59],
    [2027, 0, 1, 3],
    [2027, 0, 2, 1],
  ];
  assert.deepEqual(
    times.map((time) => isLate(id, new Date(...time))),
    [false, false, true, true],
  );
  assert.equal(isLate("easy/1", new Date()), false);
});

test("a time only grows, and stands once the puzzle is solved", () => {
  for (const seconds of [65, 10]) saveTime("easy/1", seconds);
  saveProgress("easy/1", { ...progressOf("easy/1"), solved: true });
  saveTime("easy/1", 500);
  assert.deepEqual([progressOf("easy/1").seconds, 3725].map(clockTime), ["1:05", "1:02:05"]);
});

test("the ladder counts each finished game against one bot, once", () => {
  const you = { name: "Ann", seat: 1 };
  const bot = (name, more) => ({ name, seat: 2, bot: name, ...more });
  const end = (code, winners, others, status = "finished") =>
    recordDuel({ code, status, winners, you, players: [you, ...others] });
  end("A", ["cadet"], [bot("cadet")]);
  end("B", ["Ann", "cadet"], [bot("cadet")]);
  end("C", ["Ann"], [bot("cadet", { finished_by: "cadet" })]);
  end("D", ["Ann"], [bot("cadet"), bot("captain", { seat: 3 })]);
  end("E", [], [bot("cadet")], "playing");
  assert.equal(botToBeat(), "cadet");
  for (const code of "EE") end(code, ["Ann"], [bot("cadet")]);
  assert.deepEqual(recordAgainst("cadet"), { won: 1, lost: 1, tied: 1 });
  assert.equal(botToBeat(), "captain");
});
