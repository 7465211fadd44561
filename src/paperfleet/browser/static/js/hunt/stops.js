/** How far a hunter has got with an outing, and which of its stops are no longer as planned. */

import { isClosed } from "./entries.js";

/** @typedef {import("./types.js").Outing} Outing */
/** @typedef {import("./status.js").Status} Status */

const SAME_PLACE_DEGREES = 0.00001;

/** @param {Status} status @param {Outing} outing */
export function progressOf({ view, places }, { stops, known = [] }) {
  // Nobody went to a cache for what its owner published, nor today for what was known before.
  const wentTo = (/** @type {string} */ cell) =>
    places.get(cell)?.some(({ id, published }) => !published && !known.includes(id));
  const visited = stops.filter(({ cell }) => wentTo(cell));
  const left = stops.filter((stop) => !visited.includes(stop));
  const changed = left.filter(({ cell, lat, lon }) => {
    const cache = view.caches[cell];
    const off = cache ? Math.hypot(cache.position.lat - lat, cache.position.lon - lon) : 1;
    return off > SAME_PLACE_DEGREES || isClosed(cache);
  });
  return { visited, left, changed };
}
