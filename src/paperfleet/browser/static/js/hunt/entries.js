/** Entries: what each is about, and its line in the log. */

import { shipTitle } from "../game/titles.js";
import { _, pgettext } from "../lib/i18n.js";
import { capitalised } from "../lib/words.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Saved} Saved */

const MAX_NOTE = 1000;

/** @type {Record<string, string>} */
export const RESULTS = {
  miss: pgettext("a cache's result", "miss"),
  hit: pgettext("a cache's result", "hit"),
  found: pgettext("a cache's result", "found"),
  missing: pgettext("a cache's result", "missing"),
};

/** @param {Entry["kind"]} kind @param {Partial<Entry>} [parts] @returns {Entry} */
export function entryOf(kind, { cell = null, ship = null, card = "", note = "" } = {}) {
  return { kind, cell, ship, card: oneLine(card), note: oneLine(note.slice(0, MAX_NOTE)) };
}

/** Half of an emoji, cut by `maxlength`, would make the whole request unreadable. @param {string} text */
export const oneLine = (text) => text.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim();

/** @param {import("./types.js").Cache} [cache] */
export const isClosed = (cache) => cache?.status === "disabled" || cache?.status === "archived";

/** A card without its case and spacing. @param {string} card */
export const squeezed = (card) => card.toUpperCase().replaceAll(" ", "");

/** A ship's title, or the final's. @param {string} name */
export const targetTitle = (name) =>
  name === "final" ? pgettext("the last cache of a series", "final") : shipTitle(name);

/** "Patrol boat", "PT-1". @param {string} name */
export const targetHeading = (name) =>
  /^[a-z]{1,2}[ -]?\d+$/.test(name) ? name.toUpperCase() : capitalised(targetTitle(name));

/** "C6", "sank destroyer", "clue destroyer", "clue" (the final's) or "won". @param {Entry} entry */
export const placeOf = ({ kind, cell, ship }) => cell ?? (ship ? `${kind} ${ship}` : kind);

/** The kind and the target of a place that is not a cell. @param {string} place */
export function partsOf(place) {
  const [kind, ship = null] = /^(sank|clue|won)(?: (.+))?$/.exec(place)?.slice(1) ?? [];
  return { kind: /** @type {Entry["kind"] | undefined} */ (kind), ship };
}

/** @param {string} place */
export function placeName(place) {
  const { kind, ship } = partsOf(place);
  const target = targetTitle(ship ?? "final");
  if (!kind) return place;
  return kind === "clue"
    ? _("the {target}'s formula", { target })
    : _("the {target}'s mystery", { target });
}

/** The same in a log, which is never translated. @param {string} place */
function placeInLog(place) {
  const { kind, ship } = partsOf(place);
  return kind ? `the ${ship ?? "final"}'s ${kind === "clue" ? "formula" : "mystery"}` : place;
}

/** The fullest view that there is, and the unsent edits that it lacks. @param {import("./types.js").StoredHunt} kept @returns {import("./types.js").StoredHunt} */
export function withPreview(kept) {
  const { view, preview, pending } = kept;
  if (!preview || preview.view.version !== view?.version) return kept;
  return {
    ...kept,
    view: preview.view,
    pending: pending.filter(({ id }) => !preview.edits.includes(id)),
  };
}

/** The server's entries, with this phone's unsent edits on top. @param {import("./types.js").StoredHunt} kept @returns {Saved[]} */
export function currentEntries({ view, pending }) {
  const replaced = new Set(pending.flatMap(({ replaces }) => replaces));
  const unsent = pending.flatMap(({ id, entry }) => (entry ? [{ id, ...entry }] : []));
  const byId = new Map([...unsent, ...(view?.entries ?? [])].map((entry) => [entry.id, entry]));
  const order = new Set([...(view?.entries ?? []), ...unsent].map(({ id }) => id));
  return [...order].filter((id) => !replaced.has(id)).flatMap((id) => byId.get(id) ?? []);
}

/** @param {Entry} entry */
export function logLine({ kind, cell, ship, card, note }) {
  const start = cell
    ? `${cell}: ${ship ?? kind}`
    : `${{ sank: "Sank", won: "Found" }[/** @type {string} */ (kind)] ?? "Formula"} ${ship ?? "final"}`;
  return start + (card && `${cell ? "," : ":"} ${card}`) + (note && `  # ${note}`);
}

/** The same for a hunter to read, without its note. @param {Entry} entry */
export function shownLine({ kind, cell, ship, card }) {
  const start = cell ? `${cell}: ${ship ? shipTitle(ship) : RESULTS[kind]}` : "";
  return [start, card].filter(Boolean).join(", ") || _("No card");
}

/** @param {import("./types.js").Draft} draft */
export const draftText = ({ card, note }) => oneLine(`${card ?? ""} ${note ?? ""}`);

/** Written here, so that it works with no signal and holds what is unsent. @param {import("./types.js").StoredHunt} kept @param {import("./types.js").Drafts} drafts */
export function logOf(kept, drafts) {
  const unsaved = Object.entries(drafts).map(
    ([at, draft]) => `# ${placeInLog(at)}, not saved: ${draftText(draft)}`,
  );
  const notes = Object.entries(kept.notes ?? {}).map(
    ([at, note]) => `# ${placeInLog(at)}: ${note}`,
  );
  const lines = currentEntries(kept).map(logLine);
  return [...(kept.view?.header ?? []), "", ...lines, ...notes, ...unsaved, ""].join("\n");
}
