/** Where the phone is, for "Hide here". */

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { rounded, written } from "./plan/ground.js";
import { problem } from "./requests.js";

/** @typedef {{lat: number, lon: number, accuracy: number}} Fix */

const ROUGH = 15; // metres of accuracy, past which hunters would search the wrong tree

/** @returns {Promise<Fix>} */
export function phonePosition() {
  const refusal = isSecureContext
    ? _("The phone won't say where it is. Allow location for this page, or type the position.")
    : _("A phone gives its position only to an https:// page. Type the position instead.");
  return new Promise((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) =>
        resolve({
          ...rounded({ lat: coords.latitude, lon: coords.longitude }),
          accuracy: Math.ceil(coords.accuracy),
        }),
      () => reject(problem(refusal)),
      { enableHighAccuracy: true, maximumAge: 0, timeout: 30_000 },
    ),
  );
}

/** @param {Fix} fix */
export function fixNotes(fix) {
  const blanks = { metres: fix.accuracy };
  return [
    h("p", { class: "mono" }, written(fix)),
    fix.accuracy > ROUGH
      ? h(
          "p",
          { class: "note" },
          _("This is only good to {metres} m. Wait, and measure again.", blanks),
        )
      : h("p", { class: "muted" }, _("Good to {metres} m.", blanks)),
  ];
}

/** One choice in the list of what is being hidden. @param {string} spot @param {number} metres @param {boolean} isHidden */
export const choiceOfSpot = (spot, metres, isHidden) =>
  isHidden
    ? _("{spot}, now hidden {metres} m away", { spot, metres })
    : _("{spot}, planned {metres} m away", { spot, metres });
