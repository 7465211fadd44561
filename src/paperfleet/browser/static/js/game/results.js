/** How a game ended for its viewer, and their record against each bot. */

import { pgettext } from "../lib/i18n.js";
import { stored } from "../lib/storage.js";
import { BOTS, botAbove } from "./bots.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {"won" | "lost" | "tied"} Outcome */

export const OUTCOMES = {
  won: pgettext("state of a game", "Won"),
  lost: pgettext("state of a game", "Lost"),
  tied: pgettext("state of a game", "Tied"),
};

/** By the game's code, so that none is counted twice. It outlasts the list of games. */
const duels = stored(
  "bot-games",
  /** @type {Record<string, {bot: string, outcome: Outcome}>} */ ({}),
);

/** @param {View} view @returns {Outcome | undefined} */
export function outcomeOf({ status, winners, you }) {
  if (status !== "finished" || !you) return undefined;
  if (!winners.includes(you.name)) return "lost";
  return winners.length > 1 ? "tied" : "won";
}

/** The viewer's only opponent, if that has been a bot from the start. @param {View} view */
export function loneBot({ players, you }) {
  const [other, ...more] = players.filter(({ seat }) => seat !== you?.seat);
  const isDuel = you && !more.length && !players.some(({ finished_by }) => finished_by);
  return (isDuel && other?.bot) || null;
}

/** @param {View} view */
export function recordDuel(view) {
  const [bot, outcome] = [loneBot(view), outcomeOf(view)];
  if (bot && outcome && !duels.get()[view.code])
    duels.update((all) => ({ ...all, [view.code]: { bot, outcome } }));
}

/** @param {string} bot */
export function recordAgainst(bot) {
  const record = { won: 0, lost: 0, tied: 0 };
  for (const duel of Object.values(duels.get())) if (duel.bot === bot) record[duel.outcome] += 1;
  return record;
}

/** The one above the strongest that has been beaten, or that one if it is the top. */
export function botToBeat() {
  const bots = Object.keys(BOTS);
  const beaten = bots.filter((bot) => recordAgainst(bot).won).at(-1);
  return beaten ? (botAbove(beaten) ?? beaten) : (bots[0] ?? "");
}
