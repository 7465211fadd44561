/** The series that this browser remembers. */

import { openDialog } from "../lib/dialog.js";
import { go } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { download } from "../lib/share.js";
import { randomId, stored } from "../lib/storage.js";
import { callTool, toolCall } from "./requests.js";

/** @typedef {{id: string, token: string}} Hosted */
/** @typedef {"unrelated" | "same" | "older" | "newer" | "different"} Relation */
/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} series the text of series.json
 * @property {number} savedAt
 * @property {Hosted} [hosted]
 * @property {string} [link] the private link in the file that it came from, perhaps another server's
 * @property {boolean} [isDetached] whether its link failed when it was last tried
 * @property {boolean} [isUnsent] whether it was changed while the online series was out of reach
 * @property {string} [draft] the key of the draft that it was built from
 * @property {string} [offered] another copy of it, until the owner has chosen between the two
 */

/** @type {Record<string, Entry>} */
const nothing = {};
const storage = stored("series", nothing);

/** Newest first. */
export const storedSeries = () =>
  Object.entries(storage.get()).sort(([, one], [, other]) => other.savedAt - one.savedAt);

/** @param {string} key */
export const storedEntry = (key) => storedSeries().find(([other]) => other === key)?.[1];

/**
 * @param {string} key
 * @param {{title: string, series: string}} described
 * @param {Partial<Entry>} [changes] to the rest of its entry
 * @returns {boolean} whether it will outlast the page
 */
export function storeSeries(key, { title, series }, changes = {}) {
  return storage.update((all) => ({
    ...all,
    [key]: { ...all[key], ...changes, title, series, savedAt: Date.now() },
  }));
}

/**
 * The key of the series that was built from a draft, if this browser has it.
 * @param {string} key the draft's
 * @param {{built?: string}} draft
 */
export const builtFrom = (key, { built }) =>
  storedSeries().find(
    ([, entry]) => entry.draft === key || (built && entry.series.includes(`"mark": "${built}"`)),
  )?.[0];

/** @param {string} key */
export function forget(key) {
  storage.update((all) =>
    Object.fromEntries(Object.entries(all).filter(([other]) => other !== key)),
  );
}

/** How one copy stands to another. @param {string} series @param {string} other @returns {Promise<Relation>} */
export const compare = async (series, other) =>
  series === other ? "same" : (await callTool("compare", { series, other })).relation;

/** The stored copies of a series, those that are online first. @param {{title: string, series: string}} described */
export async function storedCopies({ title, series }) {
  const copies = [];
  for (const [key, entry] of storedSeries().filter(([, entry]) => entry.title === title)) {
    // A stored series that can't be read must not stop its backup from opening.
    const relation = await compare(series, entry.series).catch((error) =>
      ["unreadable", "newer_format"].includes(error.code) ? "unrelated" : Promise.reject(error),
    );
    copies.push({ key, entry, relation });
  }
  return copies
    .filter(({ relation }) => relation !== "unrelated")
    .sort((one, other) => Number(!one.entry.hosted) - Number(!other.entry.hosted));
}

/**
 * Go to a series' page. If the browser has the series already, or it is online, this copy is only
 * offered there. If the browser will remember nothing, the owner gets the files instead.
 * @param {import("./types.js").Described} described
 * @param {string} [draft]
 */
export async function storeAndOpen(described, draft) {
  const [known] = await storedCopies(described);
  const key = known?.key ?? randomId();
  const link = described.private_link;
  /** @type {Partial<Entry>} */
  const changes = known || link ? { offered: described.series } : { draft };
  if (link) Object.assign(changes, { link, hosted: known?.entry.hosted ?? hostedAt(link) });
  if (storeSeries(key, known?.entry ?? described, changes)) return go(`/series/manage#${key}`);
  const body = { series: described.series, path: "", paper: described.paper };
  await download(`${described.title}.zip`, "/ui/series/file", toolCall(body));
  openDialog(
    _("Your series is in your downloads"),
    _(
      "This browser can't remember it, so all of its files were saved as a zip. To change it later, open its series.json in a browser that allows storage.",
    ),
  );
}

/** @param {string} link a private link */
export function hostedAt(link) {
  const [, id, token] = link.match(/#(\w+)\.([\w-]+)$/) ?? [];
  return id && token ? { id, token } : undefined;
}
