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

/** An item of "your {ships}", for languages that repeat the "your". @param {string} name */
export function yourTitle(name) {
  // Translators: A direct object in a list, like "deinen Kreuzer". English says "your" once, before
  // the list. To say it for each ship, write it here, and leave it out of every "your {ships}".
  return pgettext("each ship in “your {ships}”", "{ship}", { ship: boxTitle(name) });
}
