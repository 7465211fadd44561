/**
 * Putting cards together at once, and on a page that has neither a signal nor the engine.
 *
 * Python reads every style of card. This knows only the plain ones: blanks, one-digit letters
 * and our sums, with no edition. For any other it says nothing, and the page waits for Python.
 */

import { _ } from "../lib/i18n.js";

/** @typedef {import("./types.js").Assembly & {doubt?: string}} Reading */

const SLOT = "[0-9A-Z_?]";
const half = (/** @type {string} */ letters, /** @type {string} */ degrees) =>
  `([${letters}]) ?(${SLOT}{${degrees}})(?:° ?| )(${SLOT}{2})[.,](${SLOT}{3})'?`;
const PATTERN = new RegExp(`^${half("NS", "2")},? ${half("EW", "2,3")}$`);
const WITH_O = new RegExp(`${half("NS", "2")},? ${half("O", "1,3")}`);
const LETTER = /(?:^|[ ,;])([A-Z]) ?= ?([0-9])(?=$|[ ;]|,(?![0-9]))/g;
const SUM = /^(?:SUM ?)?(\d\d?) OF (\d\d?):? (NS|N|S) ?(\d+),? (EW|E|W) ?(\d+)(?: CHECK (\d\d?))?$/;
// As on our cards in any language: "TREFFER! U-Boot", "COULÉ ! Pour la finale :".
const HEADING = /^¡?\p{Lu}{3,}\s?!(?:\s[\p{L}’'-]{2,}){1,3}?\s?:?\s(?=[NS]S? [\d_]|Sum \d)/u;
const NOTHING = { position: null, progress: "", lacking: "" };

/** @param {readonly string[]} typed @returns {Reading | null} */
export function assemble(typed) {
  const cards = typed.map((card) => card.replace(HEADING, ""));
  const texts = cards.map((card) => card.toUpperCase().replace(/\s+/g, " ").trim());
  const sums = texts.map((text) => SUM.exec(text));
  if (!cards.length) return NOTHING;
  if (texts.some((text) => WITH_O.test(text))) {
    return doubtful(
      _(
        "O is east in German, but west in French and Spanish. Write E or W, or the whole word: east or west.",
      ),
    );
  }
  if (sums.every((sum) => sum !== null)) return addUp(sums);
  return cards.some(mixesCase) ? null : overlay(texts);
}

/** In one formula, A and a may be two letters. @param {string} card */
const mixesCase = (card) => /[a-df-mo-rt-vyz]/.test(card) && /[A-DF-MO-RT-VYZ]/.test(card);

/** @param {string} doubt @returns {Reading} */
const doubtful = (doubt) => ({ ...NOTHING, doubt });

/** @param {string[]} texts @returns {Reading | null} */
function overlay(texts) {
  /** @type {Map<string, string>} */
  const letters = new Map();
  const patterns = [];
  for (const text of texts) {
    for (const [, letter = "", digit = ""] of text.matchAll(LETTER)) {
      const known = letters.get(letter) ?? digit;
      if (known !== digit) return doubtful(_("The cards disagree on {letter}.", { letter }));
      letters.set(letter, digit);
    }
    const rest = text.replace(LETTER, " ").replace(/^[ ,;]+|[ ,;]+$/g, "");
    const parts = PATTERN.exec(rest)?.slice(1);
    if (rest && !parts) return null;
    if (parts) patterns.push(parts);
  }
  if (letters.has("X") || !patterns.length) return null; // X may be a blank or a letter
  if (new Set(patterns.map((parts) => parts[5]?.length)).size > 1) return null;
  const rows = patterns.map((parts) => written(parts, letters));
  const columns = [...(rows[0] ?? "")].map((_char, place) => rows.map((row) => row.charAt(place)));
  const said = columns.map((column) => [...new Set(column)].filter((char) => char !== "_"));
  if (said.some((chars) => chars.length > 1)) return doubtful(_("The cards disagree on a digit."));
  return finished(said.map(([char]) => char ?? "_").join(""));
}

/** @param {string[]} parts @param {Map<string, string>} letters */
function written([ns, d1, m1, t1, ew, d2, m2, t2], letters) {
  const fill = (slots = "") => slots.replace(/[A-Z?]/g, (slot) => letters.get(slot) ?? "_");
  const degrees = fill(d2).padStart(3, /\d/.test(fill(d2)) ? "0" : "_");
  return `${ns} ${fill(d1)}° ${fill(m1)}.${fill(t1)} ${ew} ${degrees}° ${fill(m2)}.${fill(t2)}`;
}

/** @param {string} progress such as "N 40° 12.3_5 W 111° 39.450" @returns {Reading} */
function finished(progress) {
  if (progress.includes("_")) return { ...NOTHING, progress };
  const [lat = Number.NaN, lon = Number.NaN] = [...progress.matchAll(/(\w) (\d+)° (\S+)/g)].map(
    ([, letter = "", degrees, minutes]) =>
      Number(minutes) < 60
        ? ("SW".includes(letter) ? -1 : 1) * (Number(degrees) + Number(minutes) / 60)
        : Number.NaN,
  );
  if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) {
    return doubtful(_("The cards make a place that doesn't exist."));
  }
  return { ...NOTHING, progress, position: { lat, lon, text: progress } };
}

/** @param {RegExpExecArray[]} sums @returns {Reading} */
function addUp(sums) {
  /** @type {Map<number, string[]>} */
  const cards = new Map();
  const sets = new Set();
  for (const [, number = "", count = "", ns = "", lat = "", ew = "", lon = "", check] of sums) {
    const whole = number.padStart(2, "0") + count.padStart(2, "0") + ns + lat + ew + lon;
    const rest = [...whole].reduce((sum, char) => (sum * 36 + Number.parseInt(char, 36)) % 97, 0);
    const fits = lat.length === 6 + ns.length && lon.length === 7 + ew.length;
    if (!fits || (check && Number(check) !== rest) || !(+number >= 1 && +number <= +count)) {
      return doubtful(_("Sum {number} seems to be miscopied. Look at each digit.", { number }));
    }
    const columns = [ns, lat, ew, lon];
    sets.add(`${+count} ${ns} ${ew}`);
    if (sets.size > 1 || String(cards.get(+number) ?? columns) !== String(columns)) {
      return doubtful(_("These sums don't belong to one ship."));
    }
    cards.set(+number, columns);
  }
  if (cards.size < Number(sums[0]?.[2])) return NOTHING;
  const all = [...cards.values()];
  return finished(`${total(all)} ${total(all.map((columns) => columns.slice(2)))}`);
}

/** @param {string[][]} column each card's letters and number */
function total(column) {
  const [letters = "", first = ""] = column[0] ?? [];
  const sum = column.reduce((soFar, [, number]) => soFar + Number(number), 0);
  const digits = String(sum).padStart(first.length, "0").slice(-first.length);
  const hidden = letters.length - 1; // then the first digit tells the hemisphere
  const letter = hidden ? (letters[Number(digits[0]) - 1] ?? "?") : letters;
  return `${letter} ${digits.slice(hidden, -5)}° ${digits.slice(-5, -3)}.${digits.slice(-3)}`;
}
