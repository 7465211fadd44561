/** What people call a ship. Its name in the rules is its id, which records and the API keep. */

import { _, pgettext } from "../lib/i18n.js";
import { WHOLE_FLEET } from "./sheet.js";

const STANDARD_SHIPS = new Map([
  ["aircraft carrier", _("aircraft carrier")],
  ["battleship", _("battleship")],
  ["cruiser", _("cruiser")],
  ["destroyer", _("destroyer")],
  ["patrol boat", _("patrol boat")],
  ["sub", _("sub")],
  ["submarine", _("submarine")],
]);

/** A house rule's own ship is called what its author typed. @param {string} name */
export const shipTitle = (name) => STANDARD_SHIPS.get(name) ?? name;

/** A damage box is for a ship, or for a whole fleet. @param {string} name */
export const boxTitle = (name) => (name === WHOLE_FLEET ? _("fleet") : shipTitle(name));

// Translators: A box has room for nine letters. List your ships' titles that are longer, with ", "
// between, and a ~ where each may be split at the end of a line, like "Flugzeug~träger".
const SPLIT_TITLES = pgettext("titles to split", "aircraft carrier, patrol boat").split(", ");

/** With soft hyphens, as a browser may have no rules for splitting words. @param {string} title */
export function splittable(title) {
  const split = SPLIT_TITLES.find((one) => one.replaceAll("~", "") === title);
  return split?.replaceAll("~", "\u00ad") ?? title;
}

/** An item of "your {ships}", for languages that repeat the "your". @param {string} name */
export function yourTitle(name) {
  // Translators: A direct object in a list, like "deinen Kreuzer". English says "your" once, before
  // the list. To say it for each ship, write it here, and leave it out of every "your {ships}".
  return pgettext("each ship in “your {ships}”", "{ship}", { ship: boxTitle(name) });
}
