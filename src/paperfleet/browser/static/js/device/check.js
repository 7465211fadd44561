/** Checking each thing in a copy, before any is written. */

import { ApiError } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { entryTitle } from "./kinds.js";
import { hasShape, notNaming, thingsIn } from "./things.js";

/**
 * The sound things in a copy, and a name for each that is damaged.
 * @param {import("./types.js").Entries} entries
 */
export async function checkCopy(entries) {
  const { things, unreadable, newer } = thingsIn(entries);
  if (newer.length) throw newerCopy();
  const damaged = unreadable.map(entryTitle);
  const lost = [...unreadable];
  for (const [kind, ofKind] of things) {
    for (const [id, thing] of ofKind) {
      if (await isSound(kind, thing, id)) continue;
      ofKind.delete(id);
      const names = kind.layout.gather([[id, thing]]).map(([name]) => name);
      const title = hasShape(kind, thing) && kind.title?.(thing, id);
      damaged.push(...(title ? [title] : names.map(entryTitle)));
      lost.push(...names);
    }
  }
  // A seat or a title would lead nowhere without what the engine keeps for it.
  const ids = lost.flatMap((name) => name.match(/^engine\/(?:game|hunt):(\w+)/)?.[1] ?? []);
  for (const [kind, ofKind] of things)
    if (kind.isAttached) things.set(kind, new Map(notNaming(ofKind, new Set(ids))));
  return { things, damaged: [...new Set(damaged)] };
}

export const newerCopy = () =>
  new ApiError(
    "unreadable",
    _("A newer paperfleet made that copy. Reload while you have a signal, then try again."),
    400,
  );

/** Throws if the rules can't say. @param {import("./types.js").Kind} kind @param {unknown} thing @param {string} id */
async function isSound(kind, thing, id) {
  if (!hasShape(kind, thing)) return false;
  try {
    await kind.open?.(thing, id);
    return true;
  } catch (error) {
    const isRefusal = error instanceof ApiError && error.status >= 400 && error.status < 429;
    if (isRefusal && !error.code.startsWith("newer_")) return false;
    throw error;
  }
}
