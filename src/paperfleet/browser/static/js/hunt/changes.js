/**
 * Telling a hunter what has changed under them. Every notice comes of one comparison, between
 * what this phone last showed and what it shows now, whatever brought the change about.
 */

import { _ } from "../lib/i18n.js";
import { listing } from "../lib/words.js";
import { positionsOf } from "./status.js";

/** @typedef {import("./status.js").Status} Status */
/** What a hunter may set out on, such as "target destroyer" or "state C6". @typedef {Record<string, string[]>} Facts */
/** `untrue` holds what was once shown and is no longer so, until the hunter dismisses it. @typedef {{shown: Facts, untrue: Facts}} Seen */

/** @param {Status} status */
const targetsOf = ({ ships, final }) => (final ? [...ships, final] : ships);

/** @param {Status} status @param {Facts} shown @returns {Facts} */
function factsOf(status, shown) {
  /** @type {Facts} */
  const facts = {};
  for (const target of targetsOf(status)) {
    const key = `target ${target.name}`;
    // With no reading, its cards are still being put together.
    facts[key] = target.reading ? positionsOf(target).map(({ text }) => text) : (shown[key] ?? []);
  }
  for (const [cell, cache] of Object.entries(status.view.caches)) {
    facts[`cache ${cell}`] = [cache.position.text];
    facts[`state ${cell}`] = [cache.status || "open"];
  }
  return facts;
}

/** @param {Seen | undefined} seen @param {Status} status @returns {Seen} */
export function compared(seen, status) {
  const shown = factsOf(status, seen?.shown ?? {});
  const untrue = Object.entries(seen?.shown ?? {}).flatMap(([key, before]) => {
    const ever = new Set([...(seen?.untrue[key] ?? []), ...before]);
    const gone = [...ever].filter((value) => !shown[key]?.includes(value));
    return gone.length ? [[key, gone]] : [];
  });
  const unlisted = Object.entries(seen?.untrue ?? {}).filter(
    ([key]) => !seen?.shown[key] && !shown[key],
  );
  return { shown, untrue: Object.fromEntries([...unlisted, ...untrue]) };
}

/** @param {Seen | undefined} seen @param {Status} status @returns {string[]} */
export function noticesOf(seen, status) {
  if (!seen || status.won) return [];
  const { shown, untrue } = seen;
  const ofTargets = targetsOf(status).flatMap(({ name, title: target }) => {
    const [gone, now = []] = [untrue[`target ${name}`], shown[`target ${name}`]];
    if (!gone) return [];
    const blanks = { target, before: listing(gone, "or"), now: listing(now, "or") };
    return now.length
      ? _("The {target}'s position has changed. It is now {now}, and no longer {before}.", blanks)
      : _("Your cards no longer put the {target} at {before}.", blanks);
  });

  /** @param {string} kind @param {(now: string | undefined) => boolean} fits @param {(cells: string) => string} say */
  function ofCells(kind, fits, say) {
    const keys = Object.keys(untrue).filter((key) => key.startsWith(kind) && fits(shown[key]?.[0]));
    return keys.length ? [say(listing(keys.map((key) => key.slice(kind.length + 1))))] : [];
  }

  const is = (/** @type {string=} */ value) => (/** @type {string=} */ now) => now === value;
  return [
    ...ofTargets,
    ...ofCells("cache", Boolean, (cells) =>
      _("Moved: {cells}. Tap a cell for its new position.", { cells }),
    ),
    ...ofCells("cache", is(undefined), (cells) =>
      _("No longer among the series' caches: {cells}.", { cells }),
    ),
    ...ofCells("state", is("archived"), (cells) =>
      _("Retired, and no longer there to find: {cells}.", { cells }),
    ),
    ...ofCells("state", is("disabled"), (cells) => _("Disabled for now: {cells}.", { cells })),
    ...ofCells("state", is("open"), (cells) => _("Back in play: {cells}.", { cells })),
  ];
}
