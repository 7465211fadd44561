/** What this browser stores of hunts. */

import { stored } from "../lib/storage.js";

/** @type {import("./types.js").StoredHunt} */
const NOTHING = { view: null, pending: [], outing: null, wishes: null };

/** The title of each hunt that this browser has opened, by its token. */
export const myHunts = stored("hunts", /** @type {Record<string, string>} */ ({}));

export const storedHunt = (/** @type {string} */ token) => stored(`hunt:${token}`, NOTHING);

/** Apart from the hunt, as they are written at every key. @param {string} token */
export const storedDrafts = (token) =>
  stored(`hunt-drafts:${token}`, /** @type {import("./types.js").Drafts} */ ({}));

/** The token of this browser's newest hunt of a hosted series. @param {string} series */
export const huntOfSeries = (series) =>
  Object.keys(myHunts.get())
    .reverse()
    .find((token) => storedHunt(token).get().view?.series?.toUpperCase() === series.toUpperCase());
