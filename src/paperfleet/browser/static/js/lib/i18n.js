/**
 * Sentences in the page's language. English is each one's id, and must be a plain literal in the
 * call: `browser/script_translation.py` puts the translation in its place. A blank is `{name}`.
 */

/** @typedef {Record<string, string | number>} Blanks */

export const language = globalThis.document?.documentElement.lang || "en";
/** For `Intl`. Our English has no comma before "and", and puts the day before the month. */
export const locale = language === "en" ? "en-GB" : language;

/** Which plural form a count takes. The catalogue's rule is put in its place. @param {number} n */
const formOf = (n) => Number(n !== 1);

/** @param {string} text @returns {string | undefined} */
function genderOf(text) {
  const nouns = _(
    "aircraft carrier=n, battleship=n, cruiser=n, destroyer=n, patrol boat=n, sub=n, submarine=n, fleet=n, final=n, latitude=n, longitude=n, *'s mystery=n, *'s formula=n",
  );
  for (const item of nouns.split(",")) {
    const [noun = "", gender] = item.split("=").map((part) => part.trim());
    const pattern = noun.replace(/[$()+.?[\\\]^{|}]/g, "\\$&").replaceAll("*", ".*");
    if (new RegExp(`^${pattern}$`, "i").test(text)) return gender;
  }
  return undefined;
}

/** @param {string} label @param {string} text */
function fits(label, text) {
  if (label === "vowel") return /^[^\p{L}\p{N}_]*[aeiouæœ]/iu.test(text.normalize("NFD"));
  if (!/^[=~]\d+$/.test(label)) return label === genderOf(text);
  if (!/^\d{1,15}$/.test(text)) return false;
  const [given, named] = [Number(text), Number(label.slice(1))];
  return label[0] === "=" ? given === named : formOf(given) === formOf(named);
}

/**
 * A translation with its choices made, such as `[ship|m:Der|n:Das|Das Schiff]`: see i18n/choices.py.
 * @param {string} message @param {Record<string, unknown>} blanks
 */
const agreeing = (message, blanks) =>
  message.replace(/\[(\w+)\|([^[\]]*)\]/g, (_choice, name, /** @type {string} */ options) => {
    const text = String(Object(blanks[name]).textContent ?? blanks[name] ?? "");
    const labelled = options.split("|");
    const otherwise = labelled.pop() ?? "";
    const option = labelled.find((one) => fits(one.split(":")[0] ?? "", text));
    return option?.slice(option.indexOf(":") + 1) ?? otherwise;
  });

/** @param {string} message @param {Blanks} blanks */
const filled = (message, blanks) =>
  agreeing(message, blanks).replace(/\{(\w+)\}/g, (blank, name) => String(blanks[name] ?? blank));

/** @param {string} message @param {Blanks} [blanks] */
export const _ = (message, blanks = {}) => filled(message, blanks);

/**
 * For a short word that has two meanings, or that a translator couldn't place.
 * @param {string} _context @param {string} message @param {Blanks} [blanks]
 */
export const pgettext = (_context, message, blanks = {}) => filled(message, blanks);

const NUMBERS = _(
  "no, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty",
).split(", ");

/**
 * `{count}` is the count in figures, and `{spelled}` in words up to twenty.
 * @param {string | string[]} singular once it is translated, all the forms
 * @param {string} plural @param {number} count @param {Blanks} [blanks]
 */
export function ngettext(singular, plural, count, blanks = {}) {
  const form = Array.isArray(singular) ? singular[formOf(count)] : count === 1 ? singular : plural;
  return filled(form ?? plural, { count, spelled: NUMBERS[count] ?? count, ...blanks });
}

/**
 * A sentence with elements in it, as children for `h`. A blank may be an element, and
 * `<b>words</b>` becomes what `blanks.b` makes of the words.
 * @param {string} message
 * @param {Record<string, string | number | Node | ((words: string) => Node)>} blanks
 * @returns {(string | Node)[]}
 */
export function richText(message, blanks) {
  const parts = agreeing(message, blanks).split(/(<\w+>.*?<\/\w+>|\{\w+\})/);
  return parts.map((part) => {
    const [, tag, words = "", name] = part.match(/^(?:<(\w+)>(.*)<\/\w+>|\{(\w+)\})$/) ?? [];
    const blank = blanks[tag ?? name ?? ""] ?? part;
    if (typeof blank === "function") return blank(filled(words, /** @type {Blanks} */ (blanks)));
    return typeof blank === "number" ? String(blank) : blank;
  });
}
