/** The language that was chosen on this device. A page is in one language, so a change reloads it. */

import { isStatic } from "./edition.js";
import { language } from "./i18n.js";
import { stored } from "./storage.js";

/** A language's tag, or "" to follow the browser. `site/choose-page.js` reads it too. */
export const chosenLanguage = stored("language", "");

/** `server/language.py` reads it. Safari keeps a script's cookie for a week, so each page renews it. */
const COOKIE = "paperfleet-language";
const YEAR_SECONDS = 365 * 24 * 3600;

const dialog = () => import("./language-dialog.js");
export const openLanguages = async () => (await dialog()).openLanguageDialog();

/** @returns {boolean} whether the server had been told otherwise */
function tellServer() {
  if (isStatic) return false;
  const told = () => document.cookie.split("; ").find((one) => one.startsWith(`${COOKIE}=`));
  const [tag, before] = [chosenLanguage.get(), told()];
  // biome-ignore lint/suspicious/noDocumentCookie: `cookieStore` needs HTTPS
  document.cookie = `${COOKIE}=${encodeURIComponent(tag)}; path=/; samesite=lax; max-age=${tag ? YEAR_SECONDS : 0}`;
  return told() !== before;
}

let choiceShown = chosenLanguage.get();

/** Bring this page into the language that is chosen now. */
export async function applyChoice() {
  const tag = chosenLanguage.get();
  tellServer();
  if (tag === language) choiceShown = tag;
  if (tag !== choiceShown) await (await import("./reloading.js")).reloadIfPossible();
}

export function followChoice() {
  if (tellServer() && choiceShown !== language) location.reload();
  // With no signal the page stays as it is, and tries again when there is one.
  for (const event of ["storage", "pageshow", "online"])
    addEventListener(event, () => applyChoice().catch(() => {}));
}
