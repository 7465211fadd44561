/** Keeping a browser from erasing what it has stored, and saying so where it still may. */

import { fill, h } from "./dom.js";
import { _ } from "./i18n.js";

/** Safari's own tabs erase a site's storage after seven days, whatever was granted. */
export const isSafariTab = () =>
  navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

/** @type {Promise<boolean> | undefined} */
let asked;

/** Ask for persistent storage, once. @returns {Promise<boolean>} whether what is stored is safe */
export function askToKeep() {
  const ask = async () => (await navigator.storage.persisted()) || navigator.storage.persist();
  asked ??= ask().then(
    (granted) => granted && !isSafariTab(),
    () => false,
  );
  return asked;
}

export const erasureWarning = () =>
  isSafariTab()
    ? _("Safari erases what is kept here after seven days without a visit.")
    : _("This browser may erase what is kept here if it runs short of space.");

let isSafe = false;

/** For a page where a loss would hurt. It shows until the browser has promised to keep things. */
export function keepSafeNote() {
  const note = h("p", { class: "note small no-print keep-safe", hidden: isSafe });
  askToKeep().then((granted) => {
    isSafe = granted;
    note.hidden = granted;
  });
  const link = h("a", { href: "/device" }, _("Install paperfleet, or save a copy."));
  return fill(note, erasureWarning(), " ", link);
}
