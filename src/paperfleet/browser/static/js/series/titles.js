/** What the pages call a cache. */

import { shipTitle } from "../game/titles.js";
import { pgettext } from "../lib/i18n.js";

/** @param {string} key a cell, a ship or "final" */
export const placeTitle = (key) =>
  key === "final" ? pgettext("the last cache of a series", "final") : shipTitle(key);
