/** The drafts that this browser remembers. Each is the JSON of a draft.json. */

import { _ } from "../../lib/i18n.js";
import { randomId, stored } from "../../lib/storage.js";

/** @typedef {{lat: number, lon: number}} Position */
/** @typedef {Position & {number: number, mystery: boolean, hidden: boolean, accuracy: number | null}} Spot */
/** @typedef {Position & {name: string, certain: boolean}} Other */
/**
 * @typedef {object} Draft
 * @property {"paperfleet draft"} format
 * @property {1 | 2} version
 * @property {string} title
 * @property {Spot[]} spots
 * @property {[lat: number, lon: number][][]} trails
 * @property {Other[]} others
 * @property {boolean} [has_final]
 * @property {number | null} [final] the number of the spot that the owner chose for it
 * @property {string} [built] the mark of the series last built from it
 */

/** @type {Record<string, {draft: Draft, savedAt: number}>} */
const nothing = {};
const storage = stored("drafts", nothing);

/** @param {boolean} hasFinal @returns {Draft} */
export const emptyDraft = (hasFinal) => ({
  format: "paperfleet draft",
  version: 2,
  has_final: hasFinal,
  title: "",
  spots: [],
  trails: [],
  others: [],
});

/** Newest first. */
export const storedDrafts = () =>
  Object.entries(storage.get()).sort(([, one], [, other]) => other.savedAt - one.savedAt);

/** @param {string} key */
export const storedDraft = (key) => storedDrafts().find(([other]) => other === key)?.[1].draft;

/** @param {string} key @param {Draft} draft */
export const storeDraft = (key, draft) =>
  storage.update((all) => ({ ...all, [key]: { draft, savedAt: Date.now() } }));

/** Gives its key. The same draft again is not stored twice. @param {Draft} draft */
export function addDraft(draft) {
  const text = JSON.stringify(draft);
  const [key = randomId()] =
    storedDrafts().find(([, entry]) => JSON.stringify(entry.draft) === text) ?? [];
  storeDraft(key, draft);
  return key;
}

/** @param {string} key */
export function forgetDraft(key) {
  storage.update((all) =>
    Object.fromEntries(Object.entries(all).filter(([other]) => other !== key)),
  );
}

/** @param {Draft} draft */
export const draftFile = (draft) => new File([JSON.stringify(draft)], "draft.json");

/** @param {{mystery: boolean, number: number}} spot */
export const nameOf = ({ mystery, number }) =>
  mystery ? _("Mystery {number}", { number }) : _("Spot {number}", { number });
