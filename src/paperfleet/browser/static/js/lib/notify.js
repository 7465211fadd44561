/** Telling the user: on screen, and through a screen reader. */

import { ApiError } from "./api.js";
import { byId, h } from "./dom.js";
import { _ } from "./i18n.js";
import { speak } from "./reading.js";

const toasts = h("div", { class: "toasts", "aria-hidden": true });

/** An open dialog covers and silences the rest of the page. */
export const topLayer = () =>
  [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

/**
 * Say something to a screen reader, and aloud if that is wanted. It is not shown.
 * @param {string} text
 * @param {string} [spoken] for the browser's own voice
 */
export function announce(text, spoken = text) {
  speak(spoken);
  const line = h("p", null, text);
  (topLayer().querySelector(":scope > .announcements") ?? byId("announcements")).append(line);
  setTimeout(() => line.remove(), 20_000);
}

/**
 * Show a sentence for long enough to read it, and announce it.
 * @param {string} text
 * @param {{problem?: boolean}} [options]
 */
export function toast(text, { problem = false } = {}) {
  const message = h("p", { class: ["toast", problem && "problem"] }, text);
  const others = [...toasts.children].filter((other) => other.textContent !== text);
  toasts.replaceChildren(...others.slice(-1), message);
  topLayer().append(toasts);
  announce(text);
  setTimeout(() => message.remove(), 2500 + 60 * text.length);
}

/** A failed `import()` has no class of its own. These are the words of Chrome, Firefox and Safari. */
const MODULE_NOT_LOADED = /dynamically imported module|Importing a module script failed/;

/** @param {unknown} error @returns {string} */
function sentenceFor(error) {
  // A browser never asks again for a module that it failed to get.
  if (error instanceof TypeError && MODULE_NOT_LOADED.test(error.message))
    return _("Part of the page didn’t load. Check the connection, then reload.");
  if (!(error instanceof ApiError)) throw error;
  const { line, message } = error;
  return line ? _("Line {line}: {message}", { line, message }) : message;
}

/**
 * Show a refusal or a failed download, in `place` or as a toast. Any other error is a bug, and is rethrown.
 * @param {unknown} error
 * @param {HTMLElement} [place] an element with role="alert"
 */
export function showError(error, place) {
  const text = sentenceFor(error);
  if (place) place.textContent = text;
  else toast(text, { problem: true });
}

/**
 * A listener that ignores a second tap while `work` runs, and shows its refusal.
 * @param {(event: Event) => unknown} work
 * @param {HTMLElement} [place] for the error
 */
export function action(work, place) {
  let busy = false;
  /** @type {(() => void) | undefined} */
  let nextChange;
  return async (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    const source = /** @type {HTMLInputElement} */ (event.currentTarget);
    // A second tap asks for the same thing, but a second choice is for another.
    if (busy && event.type === "change") nextChange = changeAgain(source);
    if (busy) return;
    busy = true;
    source.setAttribute("aria-busy", "true");
    place?.replaceChildren();
    try {
      await work(event);
    } catch (error) {
      showError(error, place);
    } finally {
      busy = false;
      source.removeAttribute("aria-busy");
    }
    const repeat = nextChange;
    nextChange = undefined;
    repeat?.();
  };
}

/** The work in hand may empty the field, so its files are kept. @param {HTMLInputElement} field */
function changeAgain(field) {
  const kept = new DataTransfer();
  for (const file of field.files ?? []) kept.items.add(file);
  return () => {
    if (field.files) field.files = kept.files;
    field.dispatchEvent(new Event("change"));
  };
}
