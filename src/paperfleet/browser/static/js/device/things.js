/** Entries taken apart into things, and put together again. */

import { kindOf, UNKNOWN } from "./kinds.js";
import { fits, isEqual } from "./values.js";

/** @typedef {import("./types.js").Entries} Entries */
/** @typedef {import("./types.js").Kind} Kind */
/** @typedef {import("./types.js").Things} Things */

const isEngines = (/** @type {string} */ name) => name.startsWith("engine/");

/** An unknown entry's thing is its text. @param {Entries} entries */
export function thingsIn(entries) {
  /** @type {Things} */
  const things = new Map();
  /** @type {{unreadable: string[], newer: string[]}} */
  const { unreadable, newer } = { unreadable: [], newer: [] };
  for (const [name, text] of entries) {
    const kind = kindOf(name);
    const ofKind = things.get(kind) ?? new Map();
    things.set(kind, ofKind);
    try {
      const entry = JSON.parse(text);
      if (kind === UNKNOWN) ofKind.set(name, text);
      else if (!Number.isInteger(entry.version)) unreadable.push(name);
      else if (entry.version > (kind.version ?? 1)) newer.push(name);
      else {
        for (const [id, part] of kind.layout.split(name, isEngines(name) ? entry : entry.data)) {
          const known = ofKind.get(id);
          ofKind.set(id, known ? (kind.layout.combine?.(known, part) ?? known) : part);
        }
      }
    } catch {
      unreadable.push(name);
    }
  }
  return { things, unreadable, newer };
}

/** @param {Kind} kind @param {unknown} thing */
export function hasShape(kind, thing) {
  try {
    return fits(thing, kind.shape);
  } catch {
    return false;
  }
}

/** The things that mention none of these ids. @param {Map<string, unknown> | undefined} things @param {Set<string>} ids */
export const notNaming = (things, ids) =>
  [...(things ?? [])].filter((pair) => !JSON.stringify(pair).match(/\w+/g)?.some(ids.has, ids));

/**
 * The entries to write, so that `before` becomes `after`. `null` deletes one.
 * @param {Things} before
 * @param {Things} after
 * @returns {Map<string, string | null>}
 */
export function changedEntries(before, after) {
  const changes = new Map();
  for (const [kind, things] of after) {
    const [old, now] = [before.get(kind) ?? [], things].map(
      (some) => new Map(kind.layout.gather([...some])),
    );
    for (const name of old.keys()) if (!now.has(name)) changes.set(name, null);
    for (const [name, data] of now) {
      if (isEqual(old.get(name), data)) continue;
      const entry = isEngines(name) ? data : { version: kind.version ?? 1, data };
      changes.set(name, kind === UNKNOWN ? data : JSON.stringify(entry));
    }
  }
  return changes;
}
