/** What a round means to the person who watches it. It follows from the public reports alone. */

import { _, ngettext, pgettext } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { damaged } from "./reports.js";
import { entry, hitCount } from "./sheet.js";
import { shipTitle } from "./titles.js";

/**
 * @typedef {object} Moment
 * @property {"miss" | "hit" | "struck" | "sinking" | "loss"} kind "struck" and "loss" are one's own
 * @property {string} title
 * @property {string} [detail]
 * @property {number} [length] of the ship that goes down
 */

/**
 * The one thing that matters most to `me`.
 * @param {import("./types.js").Rules} rules
 * @param {import("./types.js").Round} round
 * @param {string | undefined} me
 * @returns {Moment}
 */
export function momentOf(rules, round, me) {
  // One's own ship comes first, but not before what one's own salvo sank.
  const rank = (/** @type {string} */ owner) => (owner !== me ? 0 : round.player === me ? -1 : 1);
  const sunk = Object.entries(round.sunk)
    .flatMap(([player, names]) =>
      rules.ships.filter(({ name }) => names.includes(name)).map((ship) => ({ ...ship, player })),
    )
    .sort((a, b) => rank(b.player) - rank(a.player) || b.length - a.length);
  if (sunk[0]) {
    const { player, name, length } = sunk[0];
    const blanks = { player: isolated(player), ship: shipTitle(name) };
    // Translators: These two are captions, and start with a capital.
    const ship = player === me ? _("Your {ship}", blanks) : _("{player}’s {ship}", blanks);
    const more = sunk.length - 1;
    const detail = more
      ? // Translators: {ship} is like "Your cruiser", and the others are ships too.
        ngettext("{ship}, and {spelled} more", "{ship}, and {spelled} more", more, { ship })
      : ship;
    return { kind: player === me ? "loss" : "sinking", title: _("Sunk!"), detail, length };
  }
  const taken = me ? hitCount(round, me) : 0;
  const made = damaged(round).reduce((sum, player) => sum + hitCount(round, player), -taken);
  if (taken && !(made && round.player === me)) {
    const [ship, another] = Object.keys(entry(round.hits, me ?? "") ?? {});
    const detail = ship && !another ? _("Your {ship}", { ship: shipTitle(ship) }) : undefined;
    return { kind: "struck", title: _("You’re hit!"), detail };
  }
  if (made > 1) return { kind: "hit", title: ngettext("{count} hit!", "{count} hits!", made) };
  return made
    ? { kind: "hit", title: _("Hit!") }
    : { kind: "miss", title: pgettext("a round hit nothing", "Splash") };
}
