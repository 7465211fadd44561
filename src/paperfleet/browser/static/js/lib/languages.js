/** The languages that paperfleet has. */

/** Their tags, such as "de" and "pt-BR". */
export const languages = (globalThis.document?.documentElement.dataset.languages ?? "en").split(
  " ",
);

/** A language's name in that language. @param {string} tag */
export function nameOf(tag) {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
}
