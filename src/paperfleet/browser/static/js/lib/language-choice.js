/** The language that was chosen on this device. A page is in one language, so a change reloads it. */

import { isStatic } from "./edition.js";
import { language } from "./i18n.js";
import { stored } from "./storage.js";

/** A language's tag, or "" to follow the browser. `site/choose-page.js` reads it too. */
export const chosenLanguage = stored("language", "");
/** Whether this device's alerts and letters have yet to follow a change. */
export const untold = stored("language-untold", false);

/** `server/language.py` reads it. Safari keeps a script's cookie for a week, so each page renews it. */
const COOKIE = "paperfleet-language";
const YEAR_SECONDS = 365 * 24 * 3600;

/** @type {Set<EventTarget | null>} */
const edited = new Set();
let choiceShown = chosenLanguage.get();

const reloading = () => import("./reloading.js");

export const openLanguages = async () =>
  (await import("./language-dialog.js")).openLanguageDialog();

const readCookie = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "";

/** @returns {boolean} whether it changed */
function writeCookie() {
  if (isStatic) return false;
  const [tag, before] = [chosenLanguage.get(), readCookie()];
  // biome-ignore lint/suspicious/noDocumentCookie: `cookieStore` needs HTTPS
  document.cookie = `${COOKIE}=${encodeURIComponent(tag)}; path=/; samesite=lax; max-age=${tag ? YEAR_SECONDS : 0}`;
  return readCookie() !== before;
}

/** @param {string} tag @returns {boolean} false, with nothing changed, if a reload would lose it */
export function keepChoice(tag) {
  const before = chosenLanguage.get();
  const isKept = chosenLanguage.set(tag) && (isStatic || writeCookie() || readCookie() === tag);
  if (!isKept) chosenLanguage.set(before);
  else if (!isStatic) untold.set(true);
  return isKept;
}

/** With no signal the page stays as it is, and this is tried again when there is one. */
async function applyChoice() {
  const tag = chosenLanguage.get();
  if (tag === language) choiceShown = tag;
  if (tag === choiceShown && !untold.get()) return;
  writeCookie();
  if (tag === choiceShown) await (await import("./language-news.js")).tellServer();
  else await (await reloading()).reloadWhenPossible(edited);
}

export function followChoice() {
  if (writeCookie() && choiceShown !== language) return location.reload();
  const { typed, ...state } = history.state ?? {};
  if (typed) {
    history.replaceState(state, "");
    reloading().then(({ typeAgain }) => typeAgain(typed));
  }
  addEventListener("input", ({ target }) => edited.add(target), { capture: true });
  for (const event of ["storage", "pageshow", "online", "close"])
    addEventListener(event, () => applyChoice().catch(() => {}), { capture: true });
}
