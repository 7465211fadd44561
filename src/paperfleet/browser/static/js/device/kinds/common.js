/** What several kinds need: the rules' opinion, and words for how far a thing has got. */

import { askRules } from "../../game/rules-api.js";
import { isStatic } from "../../lib/edition.js";
import { locale, ngettext } from "../../lib/i18n.js";

/** A server's pages never open the engine's entries. @param {[string, unknown][]} entries */
export async function openInEngine(entries) {
  const texts = entries.map(([name, data]) => [name.replace("engine/", ""), JSON.stringify(data)]);
  if (isStatic) await askRules("/ui/device/check", { entries: Object.fromEntries(texts) });
}

/** @param {number} moment in epoch milliseconds */
export const timeOf = (moment) =>
  new Date(moment).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} count @param {number} moment in epoch seconds */
export const roundsUntil = (count, moment) =>
  ngettext("{count} round, {when}", "{count} rounds, {when}", count, {
    when: timeOf(moment * 1000),
  });
