/** The tables that this phone hosts or has joined. */

import { ApiError } from "../lib/api-error.js";
import { tableKey } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { stored } from "../lib/storage.js";

/**
 * @typedef {object} Table
 * @property {string} room
 * @property {string} host the name of the person whose phone keeps it
 * @property {JsonWebKey} [keys] only on that phone
 *
 * @typedef {import("../game/types.js").View} View
 * @typedef {object} Sheet what a guest last heard
 * @property {View | null} view without its secrets
 * @property {Record<string, Pick<View, "you" | "member"> & {notes?: string}>} seats by token
 */

export const tables = stored("tables", /** @type {Record<string, Table>} */ ({}));

/** @param {string} key */
export const sheetAt = (key) =>
  stored(`table-sheet:${key}`, /** @type {Sheet} */ ({ view: null, seats: {} }));

/** @returns {Table | undefined} */
export const thisTable = () => (tableKey ? tables.get()[tableKey] : undefined);

/** Whether this page's table is on this phone, or on another. */
export const isTableHere = Boolean(thisTable()?.keys);
export const isGuest = Boolean(tableKey) && !isTableHere;

/** For when this phone's owner has no more to do, and may think that they can go. */
export const keepOpenReminder = () =>
  isTableHere ? _("The game stays on this phone, so keep this page open for the others.") : "";

/** @param {string} key @param {Table} table */
export const keepTable = (key, table) => tables.update((all) => ({ ...all, [key]: table }));

/** @param {string} key */
export function forgetTable(key) {
  sheetAt(key).remove();
  tables.update(({ [key]: _gone, ...others }) => others);
}

/** Plain HTTP has no keys, and a browser may have WebRTC turned off. */
export function checkCanConnect() {
  if (isSecureContext && "RTCPeerConnection" in window) return;
  const text = isSecureContext
    ? _("This browser can’t connect to other phones. Try another browser.")
    : _("Playing on several phones needs an address that starts with https.");
  throw new ApiError("unavailable", text, 503);
}
