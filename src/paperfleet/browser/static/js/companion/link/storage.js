/**
 * The games by link in this browser. A move is stored before its link is shown.
 *
 * A restored copy may add a second side of one game. Its id is the game's with one more character.
 */

import { outcomeOf } from "../../game/results.js";
import { askRules } from "../../game/rules-api.js";
import { entry } from "../../game/sheet.js";
import { ApiError } from "../../lib/api.js";
import { _ } from "../../lib/i18n.js";
import { stored } from "../../lib/storage.js";
import { openGames } from "./listing.js";

/** @typedef {import("./types.js").StoredGame} StoredGame */
/** @typedef {import("./types.js").LinkGame} LinkGame */
/** @typedef {{name: string, rules: import("./types.js").Rules | null, fleets: Record<string, import("../../game/types.js").Fleet>}} Setup */

export const games = openGames();
/** `fleets` are those being placed: by an invitation's game, or "new". */
export const setup = stored(
  "link-setup",
  /** @type {Setup} */ ({ name: "", rules: null, fleets: {} }),
);

/** @param {string} id */
export const storedGame = (id) => entry(games.get(), id);

/** The ids of this browser's sides of a game. @param {string} game */
export const sidesOf = (game) => Object.keys(games.get()).filter((id) => id.startsWith(game));

/** The games that were in a copy saved from Safari, and so may have moved to the installed app. */
export const copied = stored("link-games-copied", /** @type {string[]} */ ([]));

/** @param {string} id */
export const linksOf = (id) => storedGame(id)?.side.links.join();

/** @param {string} id @param {Partial<StoredGame>} changes */
export function note(id, changes) {
  const game = storedGame(id);
  if (game) games.update((all) => ({ ...all, [id]: { ...game, ...changes } }));
}

/** @param {string} id */
export const forget = (id) => games.update(({ [id]: _gone, ...others }) => others);

/**
 * Ask the rules for a step, and store its result.
 * @param {"invite" | "join" | "receive" | "fire" | "resign"} step
 * @param {{side?: import("./types.js").Side, [key: string]: unknown}} body
 * @param {string} [sideId] of a game that is stored already
 * @returns {Promise<LinkGame>}
 */
export async function takeStep(step, body, sideId) {
  /** @type {LinkGame} */
  const game = await askRules(`/ui/by-link/${step}`, body);
  const { side, base, opponent, stage, link } = game;
  const id = sideId ?? game.id;
  // Opened afresh, as `games` holds on to changes that could not be stored.
  const onDisk = openGames();
  const before = entry(onDisk.get(), id);
  if (before?.side.links.join() !== body.side?.links.join())
    throw new ApiError(
      "conflict",
      _("This game has moved on in another tab. Nothing has changed."),
      409,
    );
  const isNewLink = link !== null && !before?.side.links.includes(link);
  const unsent = isNewLink || (link !== null && Boolean(before?.unsent));
  const seen = Math.floor(Date.now() / 1000);
  const kept = { ...before, side, base, opponent, stage, unsent, draft: { shots: [] }, seen };
  const outcome = stage === "checked" && game.sheet ? outcomeOf(game.sheet) : undefined;
  if (onDisk.update((all) => ({ ...all, [id]: { ...kept, outcome } }))) {
    games.set(onDisk.get());
    return { ...game, id };
  }
  // A link that this browser won't remember would strand the game, or lose its key.
  throw new ApiError(
    "storage_full",
    _("This browser can’t save the game, so nothing has changed."),
    507,
  );
}
