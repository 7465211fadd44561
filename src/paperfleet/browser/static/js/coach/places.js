/** The places left for the ship whose damage box is lit. */

import { lineCells } from "../game/cells.js";
import { entry, sharesGrid } from "../game/sheet.js";
import { _, ngettext } from "../lib/i18n.js";
import { showError } from "../lib/notify.js";

/** @typedef {{player: string, ship: string}} Box */

/**
 * @param {import("../rooms/addons.js").GamePage} game
 * @param {import("./types.js").Source} source
 * @param {(picture: import("../rooms/addons.js").Overlay | null) => void} paint
 * @returns {(box: Box | null) => void}
 */
export function createPlaces(game, source, paint) {
  /** @type {Box | null} */
  let lit = null;
  let latest = 0;
  let seen = game.view;
  /** @type {Record<string, Record<string, import("./types.js").Places>> | null} */
  let known = null;

  /** @param {boolean} withCaption not after a new round, whose news it would hide */
  async function refresh(withCaption) {
    const asked = ++latest;
    const { rules, you, hints_allowed, status } = game.view;
    const isMine = lit?.player === you?.name;
    const hasPlaces = rules.reports !== "count" && (sharesGrid(rules) || !isMine);
    paint(null);
    if (!(lit && hasPlaces && hints_allowed && status === "playing")) return;
    try {
      const all = known ?? (await source.ask("/places"));
      if (asked !== latest) return;
      known = all;
      const left = entry(entry(known ?? {}, lit.player), lit.ship);
      if (!left) return;
      const caption = withCaption ? captionFor(left, isMine) : undefined;
      paint({ places: left.places.map(lineCells), caption });
    } catch (error) {
      if (asked === latest) showError(error);
    }
  }

  game.onView((view) => {
    const before = seen;
    seen = view;
    const facts = (/** @type {typeof view} */ { rounds, hints_allowed, status }) =>
      [rounds.length, hints_allowed, status].join();
    if (facts(view) === facts(before)) return;
    known = null;
    if (lit) refresh(false);
  });

  return (box) => {
    lit = box;
    refresh(true);
  };
}

/** @param {import("./types.js").Places} left @param {boolean} isMine */
function captionFor({ places_left: count, places, exact }, isMine) {
  if (count === 1)
    return isMine ? _("The reports give away its place.") : _("Only one place is left for it.");
  if (!exact)
    return ngettext(
      "At most {count} place is left for it.",
      "At most {count} places are left for it.",
      count,
    );
  if (isMine)
    return ngettext(
      "The reports leave the others {count} place to try.",
      "The reports leave the others {count} places to try.",
      count,
    );
  return places.length
    ? ngettext(
        "The lines show the {count} place left for it.",
        "The lines show the {count} places left for it.",
        count,
      )
    : ngettext(
        "{count} place is left for it: too many to draw.",
        "{count} places are left for it: too many to draw.",
        count,
      );
}
