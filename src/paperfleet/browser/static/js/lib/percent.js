/** Shares and chances as percentages, worded as text.py words them. */

import { _ } from "./i18n.js";

/** A half goes to the even side, as in Python. @param {number} share */
export function wholePercent(share) {
  const hundredths = share * 100;
  const number = hundredths % 1 === 0.5 ? 2 * Math.round(hundredths / 2) : Math.round(hundredths);
  return _("{number}%", { number });
}

/**
 * Never "100%" or "0%" for what is not certain.
 * @param {number} chance
 * @param {boolean} exact false for an estimate
 * @returns {{words: string, short: string}} `short` fits in a phone's cell, which ">99%" doesn't
 */
export function percent(chance, exact = true) {
  const certain = exact && (chance === 0 || chance === 1);
  if (!certain && chance >= 0.995) return { words: _("over 99%"), short: ">99" };
  if (!certain && chance <= 0.005) return { words: _("under 1%"), short: `<${wholePercent(0.01)}` };
  const short = wholePercent(chance);
  return { words: exact ? short : _("about {percent}", { percent: short }), short };
}
