/**
 * Joining a saved copy with what the device has, thing by thing.
 *
 * To keep both sides of a conflict, the copy's gets one more character on its ids. So the two
 * are still known as twins, and a later copy goes on with the right one.
 */

import { ApiError } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { KINDS, kindOf, UNKNOWN } from "./kinds.js";
import { changedEntries, hasShape, notNaming, thingsIn } from "./things.js";
import { isEqual } from "./values.js";

/** @typedef {import("./types.js").Choice} Choice */
/** @typedef {import("./types.js").Entries} Entries */
/** @typedef {import("./types.js").Kind} Kind */
/** @typedef {import("./types.js").Things} Things */

const SUFFIXES = ["", ..."34679ACDEFHJKMNPRTUWXY"]; // what a game's code may hold

const stemOf = (/** @type {string} */ id) => id.slice(0, id.length - (id.length % 2));

/** @param {Kind} kind @param {string} id @param {unknown} thing */
const idsOf = (kind, id, thing) => [id, ...(kind.ids?.(thing) ?? [])];

/** @template T @param {T} value @param {Map<string, string>} renames @returns {T} */
const renamed = (value, renames) =>
  JSON.parse(JSON.stringify(value).replace(/\w+/g, (word) => renames.get(word) ?? word));

/**
 * What restoring would write. That counts only once no conflict is left.
 * @param {Entries} device
 * @param {Things} copy
 * @param {Map<string, Choice>} choices by a conflict's key
 */
export async function merge(device, copy, choices) {
  const { things: before, unreadable, newer } = thingsIn(device);
  if (newer.some((name) => copy.get(kindOf(name))?.size)) {
    const text = _(
      "A newer paperfleet has saved things on this device. Reload while you have a signal, then try again.",
    );
    throw new ApiError("newer_format", text, 400);
  }
  /** @type {Things} */
  const after = new Map();
  /** @type {import("./types.js").Conflict[]} */
  const conflicts = [];
  /** @type {Map<string, string>} what the copy's things are called on this device */
  const renames = new Map();
  const gone = { device: new Set(), copy: new Set() };

  /** The copy's thing, as it would be under another id. @param {Kind} kind @param {string} id @param {unknown} thing @param {string} place */
  async function movedTo(kind, id, thing, place) {
    if (place === id) return { place, thing, pairs: [] };
    const rename = (/** @type {string} */ old) => stemOf(old) + place.slice(stemOf(place).length);
    /** @type {[string, string][]} */
    const pairs = idsOf(kind, id, thing).map((old) => [old, rename(old)]);
    pairs.push(...((await kind.alsoRenamed?.(thing, rename, copy)) ?? []));
    return { place, thing: renamed(thing, new Map(pairs)), pairs };
  }

  /**
   * @param {Kind} kind
   * @param {Map<string, any>} things the device's, so far
   * @param {Set<string>} settled those that stand for another thing of the copy
   * @param {string} id
   * @param {unknown} thing
   */
  async function settle(kind, things, settled, id, thing) {
    const family = kind.keepsBoth ? SUFFIXES.map((suffix) => stemOf(id) + suffix) : [];
    const places = [...new Set([id, ...family])];
    const held = places.filter(
      (place) => things.has(place) && !settled.has(place) && hasShape(kind, things.get(place)),
    );
    for (const place of held) {
      const [mine, moved] = [things.get(place), await movedTo(kind, id, thing, place)];
      const joined = isEqual(mine, moved.thing) ? mine : await kind.join(mine, moved.thing);
      if (joined !== undefined) return { ...moved, joined };
    }
    const rival = held.find((place) => kind.isSame?.(things.get(place), thing) ?? place === id);
    if (rival !== undefined) {
      const [key, mine] = [`${KINDS.indexOf(kind)} ${id}`, things.get(rival)];
      const choice = choices.get(key);
      if (!choice) conflicts.push({ key, kind, id, mine, theirs: thing });
      const moved = await movedTo(kind, id, thing, rival);
      if (choice !== "both") return { ...moved, joined: choice === "copy" ? moved.thing : mine };
    }
    const free = places.find((place) => !held.includes(place) && !settled.has(place));
    if (free === undefined) throw new RangeError(`${id} is kept too many times.`);
    const moved = await movedTo(kind, id, thing, free);
    return { ...moved, joined: moved.thing };
  }

  const attachedLast = [...KINDS, UNKNOWN].sort(
    (one, other) => Number(one.isAttached ?? 0) - Number(other.isAttached ?? 0),
  );
  for (const kind of attachedLast) {
    const things = new Map(
      kind.isAttached ? notNaming(before.get(kind), gone.device) : before.get(kind),
    );
    const saved = kind.isAttached
      ? notNaming(new Map(renamed([...(copy.get(kind) ?? [])], renames)), gone.copy)
      : (copy.get(kind) ?? []);
    const settled = new Set();
    for (const [id, original] of saved) {
      const { place, thing, pairs, joined } = await settle(kind, things, settled, id, original);
      const kept = idsOf(kind, place, joined);
      const lacking = (/** @type {unknown} */ loser) =>
        hasShape(kind, loser) ? idsOf(kind, place, loser).filter((old) => !kept.includes(old)) : [];
      for (const old of lacking(things.get(place))) gone.device.add(old);
      for (const old of lacking(thing)) gone.copy.add(old);
      for (const [old, next] of pairs) renames.set(old, next);
      things.set(place, joined);
      settled.add(place);
    }
    after.set(kind, things);
  }

  const changes = changedEntries(before, after);
  // What can't be read may still hold a key, so it is set aside and not lost.
  for (const name of unreadable.filter((each) => changes.has(each)))
    changes.set(`unreadable:${name}`, JSON.stringify(device.get(name)));
  return { changes, conflicts };
}
