/** What follows from the rounds: called cells, damage boxes and shots left. */

import { lineCells } from "./cells.js";

/** @typedef {import("./types.js").Round} Round */
/** @typedef {import("./types.js").Rules} Rules */
/** @typedef {import("./types.js").Fleet} Fleet */

/** The one box that a player has when reports only count hits. */
export const WHOLE_FLEET = "fleet";

/** Whether every shot strikes every player. @param {Rules} rules */
export const sharesGrid = (rules) => rules.base === "paper";

/** With one shot a turn at one player, a round's number tells nothing. @param {Rules} rules */
export const usesPegs = (rules) => rules.shots === 1 && !sharesGrid(rules);

/**
 * A player's or a ship's entry. Someone called "constructor" must not find Object's own.
 * @template T
 * @param {Record<string, T> | undefined} table
 * @param {string} name
 */
export const entry = (table, name) =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;

/** The rounds that were fired at a player. @param {Rules} rules @param {Round[]} rounds @param {string} player */
export const roundsAt = (rules, rounds, player) =>
  sharesGrid(rules) ? rounds : rounds.filter((round) => round.player !== player);

/** Each called cell's round. @param {Round[]} rounds */
export const calledCells = (rounds) =>
  new Map(rounds.flatMap(({ round, shots }) => shots.map((cell) => [cell, round])));

/** @param {Fleet} fleet */
export const shipsByCell = (fleet) =>
  new Map(
    Object.entries(fleet).flatMap(([ship, ends]) => lineCells(ends).map((cell) => [cell, ship])),
  );

/** @param {Round} round @param {string} player */
export function hitCount(round, player) {
  const byShip = Object.values(entry(round.hits, player) ?? {});
  return entry(round.counts, player) ?? byShip.reduce((sum, hits) => sum + hits, 0);
}

/** @param {Round[]} rounds @param {string} player */
export const sunkShips = (rounds, player) =>
  rounds.flatMap(({ sunk }) => entry(sunk, player) ?? []);

/** The shots that a fleet has left. @param {Rules} rules @param {string[]} sunk */
export function shotsLeft(rules, sunk) {
  const afloat = rules.ships.filter(({ name }) => !sunk.includes(name));
  if (rules.shots === "ships") return afloat.reduce((sum, { shots }) => sum + shots, 0);
  return afloat.length ? rules.shots : 0;
}

/**
 * @param {Rules} rules
 * @param {Round[]} rounds
 * @param {string} player
 * @returns {import("../widgets/damage.js").Box[]}
 */
export function damageBoxes(rules, rounds, player) {
  const sunk = sunkShips(rounds, player);
  const written = (/** @type {(round: Round) => number} */ hitsIn) =>
    rounds.flatMap((round) => Array(hitsIn(round)).fill(round.round));
  if (rules.reports === "count") {
    const length = rules.ships.reduce((sum, ship) => sum + ship.length, 0);
    const hits = written((round) => hitCount(round, player));
    return [{ ship: WHOLE_FLEET, length, rounds: hits, sunk: hits.length === length, lost: sunk }];
  }
  return rules.ships.map(({ name, length }) => ({
    ship: name,
    length,
    rounds: written((round) => entry(entry(round.hits, player), name) ?? 0),
    sunk: sunk.includes(name),
  }));
}

/**
 * Which pen writes a player's calls. With a grid each, one pen is enough.
 * @param {{rules: Rules, players: {name: string}[]}} game
 * @param {string} player
 */
export const inkOf = ({ rules, players }, player) =>
  sharesGrid(rules) ? players.findIndex(({ name }) => name === player) : undefined;
