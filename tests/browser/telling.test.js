/** A game in words: a round's moment, the facts at the end, and answers to questions. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { factsOf, hitsMade } from "../../src/paperfleet/browser/static/js/game/facts.js";
import { momentOf } from "../../src/paperfleet/browser/static/js/game/moments.js";
import { answer } from "../../src/paperfleet/browser/static/js/game/questions.js";
import { calledOut } from "../../src/paperfleet/browser/static/js/game/reports.js";
import {
  MS,
  pauseAfter,
  untilReports,
} from "../../src/paperfleet/browser/static/js/game/timing.js";
import { mayBeQuestion } from "../../src/paperfleet/browser/static/js/game/typed.js";

const ships = [
  { name: "cruiser", length: 3, shots: 2 },
  { name: "sub", length: 2, shots: 1 },
];
const rules = { base: "paper", grid: "5x5", ships, shots: "ships", reports: "ship" };
const rounds = [
  { player: "Red", shots: ["C1", "C2", "A5"], hits: { Zoë: { cruiser: 2 } } },
  { player: "Zoë", shots: ["B4"] },
  {
    player: "Red",
    shots: ["C3", "E1", "A1"],
    hits: { Zoë: { cruiser: 1, sub: 1 }, Red: { sub: 1 } },
    sunk: { Zoë: ["cruiser"] },
  },
  { player: "Zoë", shots: ["A2"], hits: { Red: { sub: 1 } }, sunk: { Red: ["sub"] } },
].map((round, index) => ({ round: index + 1, hits: {}, sunk: {}, ...round }));
const you = { name: "Red", fleet: { cruiser: "D3-D5", sub: "A1-A2" } };
const view = {
  rules,
  rounds,
  you,
  players: [you, { name: "Zoë" }],
  turn: "Red",
  allowance: 2,
  winners: [],
};

test("each watcher gets the moment that matters most to them", () => {
  const kinds = (me) => rounds.map((round) => momentOf(rules, round, me).kind).join(" ");
  assert.equal(kinds("Red"), "hit miss sinking loss");
  assert.equal(kinds("Zoë"), "struck miss loss sinking");
  assert.equal(kinds(undefined), "hit miss sinking sinking");
  assert.equal(momentOf(rules, rounds[0], "Red").title, "2 hits!");
  assert.equal(momentOf(rules, rounds[2], "Red").detail, "Zoë’s cruiser");
  assert.equal(momentOf(rules, { ...rounds[1], hits: { Zoë: { sub: 1 } } }, "Zoë").kind, "struck");
});

test("a salvo that also sinks one's own ship is a sinking, and counts only the others'", () => {
  const both = { ...rounds[2], sunk: { Red: ["cruiser"], Zoë: ["sub"] } };
  assert.equal(momentOf(rules, both, "Red").detail, "Zoë’s sub, and one more");
  assert.equal(momentOf(rules, both, "Red").kind, "sinking");
  assert.equal(momentOf(rules, both, "Zoë").kind, "loss");
  const [first] = factsOf({ rules, rounds: [both], winners: ["Red"], by_resignation: true }, "Red");
  assert.equal(first, "You sank your own cruiser in round 3.");
});

test("a round is called as a family calls it", () => {
  assert.equal(
    calledOut(rounds[0]),
    "Round 1, three shots: C1, C2, A5. Zoë: Two hits on my cruiser.",
  );
});

test("the ending names two facts at most, and a hit on oneself is no hit made", () => {
  const last = {
    round: 5,
    player: "Red",
    shots: ["E2"],
    hits: { Zoë: { sub: 1 } },
    sunk: { Zoë: ["sub"] },
  };
  const game = { rules, rounds: [...rounds, last], winners: ["Red"] };
  assert.deepEqual(factsOf(game, "Red"), [
    "You won just three hits from defeat.",
    "Nobody ever found your cruiser.",
  ]);
  assert.deepEqual(factsOf({ ...game, by_resignation: true }), ["Red made 5 hits with 7 shots."]);
  assert.deepEqual(factsOf({ ...game, rounds: [], by_resignation: true }), []);
  assert.equal(hitsMade(rounds, "Red"), 4);
});

const CRUISER =
  "Zoë’s fleet. Cruiser: sunk. Round 1, two hits among C1, C2, A5. Round 3, one hit among C3, E1, A1.";
for (const [question, expected] of Object.entries({
  "What hit Zoë’s cruiser?": CRUISER,
  "zoes CRUISER": CRUISER,
  cruiser: CRUISER,
  "what is free in row C": "C4 and C5 are free.",
  "col 1?": "B1 and D1 are free.",
  "row F": "The grid runs from A1 to E5.",
  "is d4 free": "D4 is free. Your cruiser lies there.",
  "B4?": "B4 was already called in round 2. Round 2. Zoë fired 1 shot: B4. No damage.",
  "round 2": "Round 2. Zoë fired 1 shot: B4. No damage.",
  "round 9": "That round hasn’t been played.",
  "last round": "Round 4. Zoë fired 1 shot: A2. You: One hit on my sub. My sub is sunk!",
  "where are my ships":
    "Your fleet. Cruiser: not hit. It lies on D3, D4 and D5. Sub: sunk. It lies on A1 and A2.",
  Zoë: "Zoë’s fleet. Cruiser: sunk. Sub: 1 hit of 2.",
  "whose turn is it": "Your turn. You have two shots.",
  "how many are free": "17 cells are free.",
  banana: null,
})) {
  test(`the question "${question}"`, () => assert.equal(answer(question, view, "Zoë"), expected));
}

test("one word of a name is enough, unless two names have it", () => {
  const table = {
    ...view,
    rules: { ...rules, ships: [...ships, { name: "aircraft carrier", length: 4 }] },
    players: [...view.players, { name: "Grandpa Joe" }, { name: "Grandpa Jim" }],
  };
  const ask = (question) => answer(question, table, "Zoë");
  assert.equal(ask("Joe's carrier"), "Grandpa Joe’s fleet. Aircraft carrier: not hit.");
  assert.equal(ask("grandpa jim sub"), "Grandpa Jim’s fleet. Sub: not hit.");
  assert.equal(ask("grandpas sub"), "That fits Grandpa Joe and Grandpa Jim. Which do you mean?");
});

test("a mistyped salvo is not taken for a question", () => {
  const salvos = ["Z3", "33", "Z3 C8", "CC3 C8 D4", "3C, 8C", "fire C3 C8", "c 3 x"];
  assert.deepEqual(salvos.filter(mayBeQuestion), []);
  const questions = ["C3?", "row C", "col 3", "round 12", "is d4 free", "Blue", "Player 2 sub"];
  assert.deepEqual(questions.filter(mayBeQuestion), questions);
});

test("a round takes two seconds at most, and a bot's pause outlasts it", () => {
  for (let shots = 1; shots <= 100; shots++) {
    const longest = untilReports(shots) + Math.max(MS.miss, MS.hit, MS.sinking);
    assert.ok(longest <= 2000 && longest < pauseAfter(shots) * 1000, `${shots} shots`);
  }
});

test("names that start alike keep the part that differs", async () => {
  globalThis.document = { documentElement: { dataset: {} } };
  const { splitName } = await import("../../src/paperfleet/browser/static/js/widgets/names.js");
  const names = ["Grandpa Joe", "Grandpa Jim", "Bartholomew1", "Bartholomew2", "Sam", "Sally"];
  assert.deepEqual(
    names.map((name) => splitName(name, names).join("|")),
    ["Grandpa| Joe", "Grandpa| Jim", "Bartholomew|1", "Bartholomew|2", "Sam|", "Sally|"],
  );
});
