/** This phone's copy of a hunt: working from it with no signal, and starting again from it. */

import { api } from "../lib/api.js";
import { currentEntries, entryOf } from "./entries.js";

/** @typedef {import("./types.js").StoredHunt} StoredHunt */
/** @typedef {import("./types.js").View} View */

/** @param {StoredHunt} kept @param {View} view */
export function copyOf(kept, view) {
  const { title, grid, ships, has_final, touching, diagonals, series, series_gone, editions } =
    view;
  /** @param {import("./types.js").Cache} cache @param {string | null} cell */
  const copied = ({ code, name, status, position: { lat, lon } }, cell) => ({
    cell,
    code,
    name,
    status,
    lat,
    lon,
  });
  const caches = [
    ...Object.entries(view.caches).map(([cell, cache]) => copied(cache, cell)),
    ...(view.mysteries ?? []).map((cache) => copied(cache, null)),
  ];
  const edits = currentEntries(kept).map((saved) => ({
    id: saved.id,
    entry: entryOf(saved.kind, saved),
  }));
  const rules = { grid, ships, has_final, touching, diagonals };
  return { title, ...rules, series, series_gone, editions, caches, edits };
}

/** The view that the server would give, from the engine on this phone. @param {StoredHunt} kept @param {View} view */
export async function previewOf(kept, view) {
  /** @type {View} */
  const worked = await api("/ui/hunts/copy/view", { body: copyOf(kept, view), onDevice: true });
  return {
    view: { ...worked, version: view.version, checker: view.checker },
    edits: kept.pending.map(({ id }) => id),
  };
}
