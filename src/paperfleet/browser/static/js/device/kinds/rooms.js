/** A room on this device: a game and its rematches, as `rooms/device_games.py` stores them. */

import { titleOf } from "../../game/descriptions.js";
import { isolated, labelled, listing } from "../../lib/words.js";
import { inList } from "../layouts.js";
import { fits, holds, isEqual, laterOf } from "../values.js";
import { openInEngine, roundsUntil } from "./common.js";

/** @typedef {{revision: number, setup: string, turn_since: number, moves: [number, string | null][]}} Game */
/** @typedef {Record<string, any>} Room its entries, by name */

const [GAME, ROOM, DELETED] = ["engine/game:", "engine/room:", "engine/deleted:"];

// The side with the newer people and tokens is the later one, though it may have deleted games.
const PEOPLE_FIRST = 1e9;

const codeIn = (/** @type {string} */ name) => name.slice(name.indexOf(":") + 1);

/** @param {Room} room @returns {[string, Game][]} */
const gamesIn = (room) => Object.entries(room).filter(([name]) => name.startsWith(GAME));

const setupOf = (/** @type {Game} */ game) => JSON.parse(game.setup);

/** @param {string} name @param {any} entry */
const roomOf = (name, entry) =>
  name.startsWith(DELETED)
    ? entry.room
    : (entry.setup && setupOf(entry).first_game) || codeIn(name);

/** @param {Game} game */
const fleetsOf = (game) => setupOf(game).seats.map((/** @type {any} */ seat) => seat.fleet);

/** In format 1 a room had no entry, and a game named its rematch. @param {Room} room @param {string} name */
function hasRematch(room, name) {
  const entry = room[ROOM + roomOf(name, room[name])];
  if (!entry) return Boolean(setupOf(room[name]).rematch);
  return JSON.parse(entry.room).games.slice(0, -1).includes(codeIn(name));
}

/**
 * A game that has not started holds nothing to lose. Nor does one that was deleted, if it has a
 * rematch: any other may have been played on since.
 * @param {Room} later
 * @param {Room} earlier
 */
const continues = (later, earlier) =>
  gamesIn(earlier).every(([name, game]) => {
    if (!setupOf(game).started) return true;
    if (later[DELETED + codeIn(name)] && hasRematch(earlier, name)) return true;
    const next = later[name];
    return (
      next &&
      setupOf(next).started &&
      isEqual(fleetsOf(next), fleetsOf(game)) &&
      holds(next.moves, game.moves)
    );
  });

const lastGame = (/** @type {Room} */ room) =>
  gamesIn(room)
    .map(([, game]) => game)
    .reduce((last, game) =>
      setupOf(game).started && (!setupOf(last).started || game.turn_since > last.turn_since)
        ? game
        : last,
    );

/** @param {string} token */
async function hashOf(token) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(token));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {import("../types.js").Kind} */
export const seats = {
  layout: inList("seats", "token"),
  shape: { code: "string", token: "string", name: "string", others: ["string"], seen: "number" },
  join: (mine, theirs) => (theirs.seen > mine.seen ? theirs : mine),
  isAttached: true,
};

/** @type {import("../types.js").Kind} */
export const rooms = {
  version: 2,
  layout: {
    owns: (name) => [GAME, ROOM, DELETED].some((kind) => name.startsWith(kind)),
    split: (name, entry) => [[roomOf(name, entry), { [name]: entry }]],
    combine: (one, other) => ({ ...one, ...other }),
    gather: (things) => things.flatMap(([, room]) => Object.entries(room)),
  },
  shape: (/** @type {Room} */ room) =>
    gamesIn(room).length > 0 &&
    gamesIn(room).every(
      ([, game]) =>
        fits(game, { revision: "number", turn_since: "number", moves: [Array.isArray] }) &&
        fits(setupOf(game), { rules: {}, seats: [{ name: "string" }], started: "boolean" }),
    ),
  open: (room) => openInEngine(Object.entries(room)),
  join: laterOf(continues, (room) =>
    Object.entries(room).reduce(
      (sum, [name, { revision = 0 }]) =>
        sum + revision * (name.startsWith(ROOM) ? PEOPLE_FIRST : 1),
      0,
    ),
  ),
  title(room) {
    const { rules, seats: people } = setupOf(lastGame(room));
    const names = people.map((/** @type {{name: string}} */ { name }) => isolated(name));
    return labelled(titleOf(rules.base), listing(names));
  },
  progress(room) {
    const { moves, turn_since } = lastGame(room);
    return roundsUntil(moves.filter(([, shots]) => shots).length, turn_since);
  },
  ids: (room) => [...new Set(Object.keys(room).map(codeIn))],
  // Each seat needs a token of its own, and a page on plain HTTP can't hash one.
  keepsBoth: Boolean(globalThis.crypto?.subtle),
  async alsoRenamed(room, rename, copy) {
    /** @type {[string, string][]} */
    const pairs = [];
    for (const [token, { code }] of copy.get(seats) ?? []) {
      if (!Object.hasOwn(room, GAME + code)) continue;
      pairs.push([token, rename(token)], [await hashOf(token), await hashOf(rename(token))]);
    }
    return pairs;
  },
};
