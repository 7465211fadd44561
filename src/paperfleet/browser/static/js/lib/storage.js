/** What this browser remembers. Each entry carries its format's version. */

import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";

export const PREFIX = "paperfleet:";
const WARNINGS = {
  storage_full: _(
    "This browser’s storage is full, so your last change wasn’t saved. Free some space on the device, or remove an old hunt or series.",
  ),
  storage_blocked: _(
    "This browser won’t store anything for paperfleet, so nothing can be saved. Allow site data, or use a window that isn’t private.",
  ),
  storage_newer: _(
    "A newer paperfleet saved this, or it is damaged, so your changes won’t be saved. Reload the page while you have a signal.",
  ),
};

/**
 * An entry that a newer paperfleet wrote, or that can't be read, is left untouched. Changes then
 * last as long as the page does, as they do when the browser refuses to store anything.
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {number} [version]
 */
export function stored(name, fallback, version = 1) {
  const key = PREFIX + name;
  /** @type {{data: T} | null} */
  let unsaved = null;

  /** @returns {{version: number, data: T} | null} */
  function entry() {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return { version: Number.POSITIVE_INFINITY, data: fallback };
    }
  }

  const isNewer = () => (entry()?.version ?? 0) > version;

  function get() {
    if (unsaved) return unsaved.data;
    return (isNewer() ? null : entry()?.data) ?? structuredClone(fallback);
  }

  /**
   * @param {T} data
   * @returns {boolean} whether it will outlast the page
   */
  function set(data) {
    unsaved = { data };
    try {
      if (localStorage.getItem(key) !== null && isNewer()) {
        warnOfStorage("storage_newer");
      } else {
        localStorage.setItem(key, JSON.stringify({ version, data }));
        unsaved = null;
      }
    } catch (error) {
      warnOfStorage(storageFault(error));
    }
    return !unsaved;
  }

  function remove() {
    unsaved = null;
    if (!isNewer()) localStorage.removeItem(key);
  }

  /** Reads afresh, so that another tab's change is kept. @param {(data: T) => T} change */
  const update = (change) => set(change(get()));

  return { get, set, update, remove, isNewer };
}

/** @param {unknown} error */
export const storageFault = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError"
    ? "storage_full"
    : "storage_blocked";

/**
 * Say, until it is dismissed, that something wasn't saved.
 * @param {keyof typeof WARNINGS} fault
 * @returns {string} what was said
 */
export function warnOfStorage(fault) {
  const shown = document.querySelector(".storage-warning");
  if (shown?.textContent === WARNINGS[fault]) return WARNINGS[fault];
  shown?.remove();
  const onclick = () => banner.remove();
  const close = { class: "button icon-only quiet", "aria-label": _("Dismiss"), onclick };
  const banner = h(
    "div",
    { class: "note problem row storage-warning", role: "alert" },
    h("p", { class: "grow small" }, WARNINGS[fault]),
    h("button", close, icon("close")),
  );
  document.body.prepend(banner);
  return WARNINGS[fault];
}

/** Hex digits for a local id; `crypto.randomUUID` needs HTTPS. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
