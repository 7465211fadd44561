/**
 * Sentences in the page's language. English is each one's id, and must be a plain literal in the
 * call, so that it is extracted. A blank is `{name}`.
 */

/** @typedef {Record<string, string | number>} Blanks */
/** @typedef {{formOf: (count: number) => number, messages: Record<string, string[]>}} Catalogue */

/** The page's first script sets it, unless the page is in English. @type {Catalogue | undefined} */
const catalogue = Reflect.get(globalThis, "catalogue");

export const language = globalThis.document?.documentElement.lang || "en";
/** For `Intl`. Our English has no comma before "and", and puts the day before the month. */
export const locale = language === "en" ? "en-GB" : language;

/** @param {string} key @returns {string | undefined} */
const lookUp = (key, form = 0) => catalogue?.messages[key]?.[form];

/** @param {string} message @param {Blanks} blanks */
const filled = (message, blanks) =>
  message.replace(/\{(\w+)\}/g, (blank, name) => String(blanks[name] ?? blank));

/** @param {string} message @param {Blanks} [blanks] */
export const _ = (message, blanks = {}) => filled(lookUp(message) ?? message, blanks);

/**
 * For a short word that has two meanings, or that a translator couldn't place.
 * @param {string} context @param {string} message @param {Blanks} [blanks]
 */
export const pgettext = (context, message, blanks = {}) =>
  filled(lookUp(`${context}\x04${message}`) ?? message, blanks);

const NUMBERS = _(
  "no, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty",
).split(", ");

/**
 * `{count}` is the count in figures, and `{spelled}` in words up to twenty.
 * @param {string} singular @param {string} plural @param {number} count @param {Blanks} [blanks]
 */
export function ngettext(singular, plural, count, blanks = {}) {
  const form = lookUp(singular, catalogue?.formOf(count)) ?? (count === 1 ? singular : plural);
  return filled(form, { count, spelled: NUMBERS[count] ?? count, ...blanks });
}

/**
 * A sentence with elements in it, as children for `h`. A blank may be an element, and
 * `<b>words</b>` becomes what `blanks.b` makes of the words.
 * @param {string} message
 * @param {Record<string, string | number | Node | ((words: string) => Node)>} blanks
 * @returns {(string | Node)[]}
 */
export function richText(message, blanks) {
  const parts = (lookUp(message) ?? message).split(/(<\w+>.*?<\/\w+>|\{\w+\})/);
  return parts.map((part) => {
    const [, tag, words = "", name] = part.match(/^(?:<(\w+)>(.*)<\/\w+>|\{(\w+)\})$/) ?? [];
    const blank = blanks[tag ?? name ?? ""] ?? part;
    if (typeof blank === "function") return blank(filled(words, /** @type {Blanks} */ (blanks)));
    return typeof blank === "number" ? String(blank) : blank;
  });
}
