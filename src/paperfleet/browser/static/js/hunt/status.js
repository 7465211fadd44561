/** The hunt's progress: the server's view, with this phone's unsent edits applied. */

import { cellName, readGrid } from "../game/cells.js";
import { assemble } from "./cards.js";

import { currentEntries, placeOf, squeezed, targetTitle, withPreview } from "./entries.js";

/** @typedef {import("./types.js").Saved} Saved */
/** @typedef {import("./types.js").View} View */
/** @typedef {ReturnType<typeof statusOf>} Status */
/** @typedef {ReturnType<typeof targetOf>} Target */

const RANKS = { missing: 0, found: 1, miss: 2, hit: 2, sank: 2, won: 2, clue: 2 };
const rank = (/** @type {Saved} */ { kind, ship, card, edition = 1 }) =>
  RANKS[kind] + +!!ship + +!!card * edition;

/** @param {import("./types.js").StoredHunt} stored @param {View} told @param {boolean} cutOff */
export function statusOf(stored, told, cutOff) {
  const kept = withPreview(stored);
  const view = kept.view ?? told;
  const entries = currentEntries(kept);
  /** Every entry about each place, fullest first. @type {Map<string, Saved[]>} */
  const places = new Map();
  for (const entry of [...entries].sort((one, other) => rank(other) - rank(one))) {
    places.set(placeOf(entry), [...(places.get(placeOf(entry)) ?? []), entry]);
  }
  const settled = [...places.values()].flatMap((all) => (disagree(all) ? [] : all.slice(0, 1)));
  const ships = view.ships.map((ship) => targetOf(view, ship.name, ship.length, entries, settled));
  const final = view.has_final ? targetOf(view, null, ships.length, entries, settled) : null;
  const won = final ? final.found : ships.every((ship) => ship.found);
  const rough = cutOff && kept.pending.length > 0;
  const odds = rough ? roughOdds(view, ships, settled) : (view.odds ?? {});
  const next = Object.entries(won ? {} : odds)
    .filter(([cell]) => !places.has(cell))
    .sort(([, one], [, other]) => other - one);
  const edited = new Set(kept.pending.flatMap(({ replaces }) => replaces));
  const stale = new Set(view.entries.filter(({ id }) => edited.has(id)).map(placeOf));
  const problems = view.problems.filter((problem) => !problem.places.some((at) => stale.has(at)));
  const exact = !rough && view.exact !== false;
  return { view, entries, places, settled, ships, final, won, next, rough, exact, problems };
}

/** Where a target is, or else where it may be. @param {Target} target */
export const positionsOf = ({ reading }) =>
  reading?.position ? [reading.position] : (reading?.choices ?? []);

/** @param {Saved[]} entries about one place */
function disagree(entries) {
  const results = new Set(entries.filter(({ kind }) => RANKS[kind] === 2).map(({ kind }) => kind));
  return results.size > 1 || new Set(entries.flatMap(({ ship }) => ship ?? [])).size > 1;
}

/** The entries whose cards lead to a ship's mystery, or to the final. @param {Saved[]} entries @param {string | null} ship */
export const leadingTo = (entries, ship) =>
  entries.filter((entry) =>
    entry.kind === "sank" ? !ship : entry.ship === ship && (ship || entry.kind === "clue"),
  );

/**
 * @param {View} view
 * @param {string | null} ship null for the final
 * @param {number} needs
 * @param {Saved[]} entries
 * @param {Saved[]} settled
 */
function targetOf(view, ship, needs, entries, settled) {
  const reading = readingOf(view, ship, entries, settled);
  const sources = leadingTo(settled, ship).filter(({ kind }) => kind !== "clue");
  const foundAt = ship ? `sank ${ship}` : "won";
  const found = entries.some((entry) => placeOf(entry) === foundAt);
  const hiding = sources.length ? "hit" : "hidden";
  const stage = found ? "sunk" : reading?.position ? "located" : hiding;
  const name = ship ?? "final";
  return { name, title: targetTitle(name), ship, needs, sources, reading, found, foundAt, stage };
}

/**
 * What a target's cards come to, or null if only Python can tell.
 * @param {View} view
 * @param {string | null} ship
 * @param {Saved[]} entries
 * @param {Saved[]} settled
 * @returns {import("./cards.js").Reading | null}
 */
function readingOf(view, ship, entries, settled) {
  const cardsIn = (/** @type {Saved[]} */ all) => leadingTo(all, ship).filter(({ card }) => card);
  const [now, judged] = [entries, view.entries].map((all) =>
    String(cardsIn(all).map(({ id }) => id)),
  );
  if (now === judged) return (ship ? view.targets[ship] : view.final) ?? null;
  if (view.editions?.[ship ?? "final"]) return null; // these may be cards from before a move
  const cards = new Map(cardsIn(settled).map((entry) => [placeOf(entry), entry.card]));
  const undisputed = cardsIn(entries).every(
    (entry) => squeezed(cards.get(placeOf(entry)) ?? "") === squeezed(entry.card),
  );
  return undisputed ? assemble([...cards.values()]) : null;
}

/**
 * With no signal: each ship's free placements, counted as if the others were not there.
 * @param {View} view
 * @param {Target[]} ships
 * @param {Saved[]} settled
 */
function roughOdds(view, ships, settled) {
  /** @type {Record<string, number>} */
  const odds = {};
  for (const ship of ships.filter(({ stage }) => stage === "hidden" || stage === "hit")) {
    const others = settled.filter(
      (at) => at.kind === "miss" || (at.ship ?? ship.name) !== ship.name,
    );
    const closed = new Set(others.map(({ cell }) => cell));
    const open = linesOf(readGrid(view.grid), ship.needs).filter(
      (line) =>
        !line.some((cell) => closed.has(cell)) &&
        ship.sources.every(({ cell }) => line.includes(cell ?? "")),
    );
    for (const cell of open.flat()) odds[cell] = Math.min(1, (odds[cell] ?? 0) + 1 / open.length);
  }
  return odds;
}

/** @param {import("../game/cells.js").Grid} grid @param {number} length */
function linesOf({ rows, cols }, length) {
  const steps = [...Array(length).keys()];
  const lines = [];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      if (col + length <= cols) lines.push(steps.map((step) => cellName({ row, col: col + step })));
      if (row + length <= rows) lines.push(steps.map((step) => cellName({ row: row + step, col })));
    }
  }
  return lines;
}
