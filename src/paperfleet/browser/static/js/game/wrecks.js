/** Where sunk ships lie, once the public reports leave them one place. */

import { cellName, onGrid, readGrid } from "./cells.js";
import { clashes, headings } from "./layout.js";
import { calledCells, entry, hitCount, roundsAt, sunkShips } from "./sheet.js";

/** @typedef {import("./types.js").Round} Round */
/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {{name: string, cells: string[]}} Laid */

// After so many tries a place counts as possible, so a wreck may be drawn late but never wrongly.
const MOST_TRIES = 3000;

/** @type {Map<string, string[][]>} */
const linesKept = new Map();

/**
 * @param {Rules} rules
 * @param {Round[]} rounds
 * @param {{name: string, state: string}} player
 * @returns {Laid[]}
 */
export function wrecksOf(rules, rounds, { name: player, state }) {
  const sunk = sunkShips(rounds, player);
  if (!sunk.length) return [];
  // Someone who has resigned reports nothing, wherever later shots land.
  const heard =
    state === "resigned" ? rounds.findLastIndex((r) => hitCount(r, player)) + 1 : undefined;
  const reported = roundsAt(rules, rounds.slice(0, heard), player);
  /** @type {Map<string, Laid[]>} */
  const known = new Map();

  /** @param {Rules["ships"][number]} ship */
  function placesOf({ name, length }) {
    const places =
      known.get(name) ??
      linesOf(rules, length)
        .filter(fitsReports(reported, player, name))
        .map((cells) => ({ name, cells }));
    known.set(name, places);
    return places;
  }

  return rules.ships
    .filter(({ name }) => sunk.includes(name))
    .flatMap((ship) => {
      const places = placesOf(ship);
      if (places.length < 2) return places;
      const others = rules.ships.filter((other) => other !== ship).map(placesOf);
      others.sort((a, b) => a.length - b.length);
      const fits = (/** @type {Laid} */ place) => leavesRoom(place, others, rules.touching);
      const first = places.find(fits);
      return first && first === places.findLast(fits) ? [first] : [];
    });
}

/** @param {Rules} rules @param {number} length */
function linesOf({ grid: size, diagonals }, length) {
  const [grid, key] = [readGrid(size), [size, diagonals, length].join()];
  const ways = headings(diagonals).slice(0, length > 1 ? undefined : 1);
  const from = (/** @type {unknown} */ _cell, /** @type {number} */ at) =>
    ways.map(([down, across]) =>
      Array.from({ length }, (_step, step) => ({
        row: Math.floor(at / grid.cols) + step * down,
        col: (at % grid.cols) + step * across,
      })),
    );
  const lines =
    linesKept.get(key) ??
    Array.from({ length: grid.rows * grid.cols }, from)
      .flat()
      .filter((line) => line.every((place) => onGrid(grid, place)))
      .map((line) => line.map(cellName));
  linesKept.set(key, lines);
  return lines;
}

/**
 * A test of whether a ship on some cells would have brought these reports.
 * @param {Round[]} rounds
 * @param {string} player
 * @param {string} ship
 */
function fitsReports(rounds, player, ship) {
  const called = calledCells(rounds);
  const sunkIn = rounds.find(({ sunk }) => entry(sunk, player)?.includes(ship))?.round;
  const last = rounds.at(-1)?.round ?? 0;
  return (/** @type {string[]} */ cells) => {
    const isAllHit = cells.every((cell) => (called.get(cell) ?? Infinity) <= (sunkIn ?? last));
    if (isAllHit !== Boolean(sunkIn)) return false;
    return rounds.every((round) => {
      const struck = cells.filter((cell) => called.get(cell) === round.round);
      const named = entry(round.cells, player);
      if (named && struck.some((cell) => entry(named, cell) !== ship)) return false;
      if (round.round === sunkIn && !struck.length) return false;
      return round.counts
        ? struck.length <= hitCount(round, player)
        : struck.length === (entry(entry(round.hits, player), ship) ?? 0);
    });
  };
}

/** Whether each other ship still has a place. @param {Laid} place @param {Laid[][]} others @param {boolean} touching */
function leavesRoom(place, others, touching) {
  let tries = 0;
  /** @param {Laid[]} laid @returns {boolean} */
  function canFinish(laid) {
    const layout = new Map(laid.map(({ name, cells }) => [name, cells]));
    if (++tries > MOST_TRIES) return true;
    if (clashes(layout, touching).length) return false;
    return others[laid.length - 1]?.some((next) => canFinish([...laid, next])) ?? true;
  }
  return canFinish([place]);
}
