/** Lists, numbers, names and times in the page's language. */

import { _, locale, pgettext } from "./i18n.js";

const LISTS = {
  and: new Intl.ListFormat(locale),
  or: new Intl.ListFormat(locale, { type: "disjunction" }),
};

/** "a, b and c". @param {readonly (string | number)[]} items @param {"and" | "or"} [kind] */
export const listing = (items, kind = "and") => LISTS[kind].format(items.map(String));

/** "1,234.5". @param {number} value */
export const number = (value, decimals = 0) =>
  value.toLocaleString(locale, {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

/** In the language's own quotation marks. @param {string} text */
export const quoted = (text) => pgettext("what someone typed", '"{text}"', { text });

/** "Ann: Good shot!". French has a space before the colon. @param {string} label @param {string} text */
export const labelled = (label, text) =>
  // Translators: Keep {text} last.
  pgettext("a name or heading, and its text", "{label}: {text}", { label, text });

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Fence in a right-to-left name, which would reorder the sentence around it. @param {string} name */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/** A name cut to fit a line. @param {string} name */
export function shortened(name, most = 16) {
  const letters = [...name];
  return isolated(
    letters.length > most
      ? `${letters
          .slice(0, most - 2)
          .join("")
          .trim()}…`
      : name,
  );
}

/** "in 3 days" or "2 hours ago". @param {number} moment in epoch seconds */
export function fromNow(moment) {
  const minutes = (moment - Date.now() / 1000) / 60;
  const format = new Intl.RelativeTimeFormat(locale);
  if (Math.abs(minutes) < 1) return _("just now");
  if (Math.abs(minutes) < 60) return format.format(Math.round(minutes), "minute");
  if (Math.abs(minutes) < 36 * 60) return format.format(Math.round(minutes / 60), "hour");
  return format.format(Math.round(minutes / (24 * 60)), "day");
}
