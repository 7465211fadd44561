/**
 * A kept page's address is the same in every language, and holds only this script. It picks the
 * language and loads the page as NAME.TAG.js, which writes it out. Both block the parser, so
 * nothing is shown or fetched in another language. `best_language` is the server's same rule.
 */

{
  const languages = (document.documentElement.dataset.languages ?? "").split(" ");
  const baseOf = (/** @type {string} */ tag) => tag.split("-")[0];

  /** @param {string} wanted */
  const match = (wanted) =>
    languages.find((tag) => tag.toLowerCase() === wanted) ??
    languages.find((tag) => tag === baseOf(wanted)) ??
    languages.find((tag) => baseOf(tag) === baseOf(wanted));

  /** See `lib/language-choice.js`. */
  const chosen = () => {
    try {
      return JSON.parse(localStorage.getItem("paperfleet:language") ?? "{}").data;
    } catch {
      return "";
    }
  };

  const wanted = [chosen(), ...navigator.languages].map((tag) => String(tag).toLowerCase());
  const language = wanted.map(match).find(Boolean) ?? "en";
  document.write(`<script src="${document.currentScript?.dataset.page}.${language}.js"></script>`);
}
