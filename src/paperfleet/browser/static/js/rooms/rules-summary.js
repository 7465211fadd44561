/** A game's rules in a paragraph, with its fleet. */

import { shipTitle } from "../game/titles.js";
import { h } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { capitalised } from "../lib/words.js";
import { shipPicture } from "../widgets/ships.js";

/** This table's rules, house rules included. @param {import("../game/types.js").View} view */
export function rulesInBrief({ rules, rules_summary: summary }) {
  const byShips = rules.shots === "ships";
  const ships = rules.ships.map(({ name, length, shots }) =>
    h(
      "li",
      null,
      h(
        "span",
        { class: "grow" },
        capitalised(shipTitle(name)),
        h(
          "span",
          { class: "visually-hidden" },
          ", ",
          ngettext("{count} cell", "{count} cells", length),
        ),
      ),
      shipPicture(length),
      byShips &&
        h("span", { class: "muted small" }, ngettext("{count} shot", "{count} shots", shots)),
    ),
  );
  return [h("p", null, summary), h("ul", { class: "fleet-list" }, ships)];
}
