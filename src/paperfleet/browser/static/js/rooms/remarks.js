/** The remarks that this browser shows. */

import { choicesIn } from "./storage.js";

/**
 * Those made since the view counted `heard`. A full game drops old remarks, so its list doesn't grow.
 * @param {import("../game/types.js").View} view
 * @param {number} heard
 */
export function remarksSince(view, heard) {
  const [count, shown] = [(view.remarks_made ?? 0) - heard, shownRemarks(view)];
  return count > 0 ? view.remarks.slice(-count).filter((remark) => shown.includes(remark)) : [];
}

/** All but those of the muted. One's own are always shown. @param {import("../game/types.js").View} view */
export function shownRemarks({ remarks, room, member }) {
  if (!remarks.length) return remarks;
  const { muted, mutedAll } = choicesIn(room).get();
  return remarks.filter(
    ({ player }) => player === member?.name || !(mutedAll || muted.includes(player)),
  );
}
