/** The league's results, which the page holds, and who finished ahead of whom. */

import { byId } from "../lib/dom.js";

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} name
 * @property {number} rating
 * @property {[number, number]} interval
 * @property {number} games
 * @property {number} wins
 * @property {number} ties
 * @property {number} faults
 *
 * @typedef {object} Game
 * @property {number} game its number
 * @property {string} key
 * @property {string[]} players
 * @property {number[]} places in the order of `players`
 * @property {string[]} winners
 * @property {{bot: string, cause: string, message: string}[]} faults
 * @property {string} record
 */

/** @type {{rules: import("../game/types.js").Rules, standings: Standing[], games: Game[]}} */
export const { rules, standings, games } = JSON.parse(byId("results").textContent ?? "");

/** @type {Map<string, Game[]>} */
const gamesByBot = new Map(standings.map(({ name }) => [name, []]));
for (const game of games) for (const name of game.players) gamesByBot.get(name)?.push(game);
const positions = new Map(standings.map(({ name }, index) => [name, index + 1]));

/** @param {string} name */
export const gamesOf = (name) => gamesByBot.get(name) ?? [];

/** @param {string} name @param {string} [rival] */
export const botLink = (name, rival) =>
  `#bot-${positions.get(name)}${rival ? `-${positions.get(rival)}` : ""}`;

/** @param {Game} game */
export const gameLink = (game) => `#game-${game.game}`;

/** 1 if `name` finished ahead of `rival`, -1 if behind. @param {Game} game @param {string} name @param {string} rival */
export function lead({ players, places }, name, rival) {
  return Math.sign((places[players.indexOf(rival)] ?? 0) - (places[players.indexOf(name)] ?? 0));
}

/** @param {string} name @param {string} rival */
export function meetings(name, rival) {
  const met = name === rival ? [] : gamesOf(name).filter(({ players }) => players.includes(rival));
  const count = (/** @type {number} */ sign) =>
    met.filter((game) => lead(game, name, rival) === sign).length;
  return { met, ahead: count(1), behind: count(-1) };
}
