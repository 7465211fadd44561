/** The games by link as a list shows them, here and on the home page. */

import { _ } from "../../lib/i18n.js";
import { stored } from "../../lib/storage.js";
import { isolated } from "../../lib/words.js";

/** @typedef {import("./types.js").StoredGame} StoredGame */

const STATES = /** @type {const} */ ({
  invited: "waiting",
  firing: "turn",
  waiting: "waiting",
  unchecked: "waiting",
  checked: "finished",
});

export const openGames = () => stored("link-games", /** @type {Record<string, StoredGame>} */ ({}));

/** Until a friend answers, only the start of its id tells one from another. @param {string} id @param {StoredGame} game */
export const titleOfGame = (id, { opponent }) =>
  opponent
    ? _("Against {players}", { players: isolated(opponent) })
    : _("Invitation {code}", { code: id.slice(0, 4).toUpperCase() });

export const gamesByLink = () =>
  Object.entries(openGames().get()).map(([id, game]) => ({
    id,
    title: titleOfGame(id, game),
    state: game.unsent ? /** @type {const} */ ("unsent") : (game.outcome ?? STATES[game.stage]),
    base: game.base,
    seen: game.seen,
  }));
