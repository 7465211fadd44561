/** A guest's last view and notes, for when the host's phone is away. */

import { tableKey } from "../lib/edition.js";
import { sheetAt } from "./storage.js";

/** @typedef {import("../game/types.js").View} View */

const sheet = sheetAt(tableKey ?? "");

/** @param {View} whole @param {string | null} token @returns {boolean} whether it was news */
export function keepView(whole, token) {
  const { you, member, ...view } = whole;
  const { view: old, seats } = sheet.get();
  const isSameGame = old?.code === view.code;
  const isPast = isSameGame ? view.version < old.version : Boolean(old && view.rematch);
  const isKnown = isSameGame && view.version === old.version && (!token || seats[token]?.notes);
  if (isPast || isKnown) return false;
  const kept = isSameGame ? seats : {};
  if (token) kept[token] = { notes: kept[token]?.notes, you, member };
  sheet.set({ view, seats: kept });
  return true;
}

/** Its version is 0, so that the host's next view replaces it. @param {string} code @param {string | null} token @returns {View | null} */
export function keptView(code, token) {
  const { view, seats } = sheet.get();
  if (view?.code !== code || (token && !seats[token])) return null;
  const { you, member } = (token && seats[token]) || {};
  return { ...view, you, member, rematch: null, version: 0 };
}

/** The tokens of this phone's seats. */
export const seatsAtTable = () => Object.keys(sheet.get().seats);

/** @param {string} token @param {string} notes */
export function keepNotes(token, notes) {
  const { view, seats } = sheet.get();
  if (seats[token]) sheet.set({ view, seats: { ...seats, [token]: { ...seats[token], notes } } });
}

/** @param {string | null} token */
export const keptNotes = (token) => (token && sheet.get().seats[token]?.notes) || null;
