/** Help with a card that names its ship in a language that the hunter doesn't read. */

import { shipTitle } from "../game/titles.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { capitalised, labelled } from "../lib/words.js";

/** @typedef {Record<string, string[]>} Titles each ship's, in every language */

/** Null for a fleet of the owner's own ships, which have one name each. @param {Titles} titles */
export function titlesTable(titles) {
  const lines = Object.entries(titles).flatMap(([ship, all]) => {
    const others = [...new Set(all)].filter((title) => title !== shipTitle(ship));
    if (!others.length) return [];
    const own = h("b", null, labelled(capitalised(shipTitle(ship)), ""));
    return h("p", { class: "small", translate: "no" }, own, others.join(", "));
  });
  if (!lines.length) return null;
  return h("details", null, h("summary", null, _("A card in another language?")), lines);
}

/**
 * A doubt, if the card was typed with a heading like "TREFFER! U-Boot" that is not this ship's.
 * @param {string} card @param {string | null} chosen @param {Titles} titles
 */
export function otherShipOn(card, chosen, titles) {
  const typed = card.toLowerCase().replace(/\s+/g, " ");
  const named = Object.keys(titles).filter((ship) =>
    titles[ship]?.some((title) => typed.includes(`! ${title.toLowerCase()} `)),
  );
  const [first] = named;
  if (!(chosen && first) || named.includes(chosen)) return undefined;
  return _("This card names another ship: {ship}.", { ship: shipTitle(first) });
}
