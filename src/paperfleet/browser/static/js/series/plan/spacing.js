/** Warnings for a spot that is too close to another cache. The page's template gives the limits. */

import { byId, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { metresBetween } from "./ground.js";
import { nameOf } from "./storage.js";

/** @typedef {import("./storage.js").Draft} Draft */
/** @typedef {import("./storage.js").Spot} Spot */

export const LEAST_APART = Number(byId("spacing").dataset.least);
const MARGIN = Number(byId("spacing").dataset.margin);
const NEAR_IN_DEGREES = 0.01; // of latitude: what is farther is not measured

/**
 * What is wrong with a spot, nearest first. `breaksRule` is false for what only may be too close.
 * @param {Pick<Draft, "spots" | "others">} draft
 * @param {Pick<Spot, "lat" | "lon" | "accuracy"> & {number?: number}} spot
 */
export function spacingWarnings(draft, spot) {
  const isNear = (/** @type {{lat: number}} */ { lat }) =>
    Math.abs(lat - spot.lat) < NEAR_IN_DEGREES;
  const own = draft.spots
    .filter((other) => other.number !== spot.number && isNear(other))
    .map((other) => ({ ...other, name: nameOf(other), certain: true }));
  const wanted = LEAST_APART + Math.max(MARGIN, spot.accuracy ?? 0);
  return [...own, ...draft.others.filter(isNear)]
    .map((other) => ({ ...other, metres: metresBetween(spot, other) }))
    .filter(({ metres, certain }) => metres < (certain ? wanted - 0.1 : LEAST_APART))
    .sort((one, other) => one.metres - other.metres)
    .slice(0, 4)
    .map(({ name, metres, certain }) => ({
      breaksRule: certain && metres < LEAST_APART,
      text: sentence(name, Math.floor(metres), certain),
    }));
}

/** @param {{breaksRule: boolean, text: string}[]} warnings */
export const warningNotes = (warnings) =>
  warnings.map(({ breaksRule, text }) =>
    h("p", { class: ["note", breaksRule && "problem"] }, text),
  );

/** @param {string} name @param {number} metres @param {boolean} certain */
function sentence(name, metres, certain) {
  const blanks = { name, metres, least: LEAST_APART };
  if (!certain)
    return _("The puzzle {name} is posted {metres} m away. It may have a container.", blanks);
  return metres < LEAST_APART
    ? _("Too close: {name} is {metres} m away. Caches must be {least} m apart.", blanks)
    : _("{name} is {metres} m away, which leaves little room for GPS error.", blanks);
}
