/** Showing how the download stands, and that a call is waiting for the engine. */

import { fill, h } from "../lib/dom.js";
import { hasEngine } from "../lib/edition.js";
import { _, pgettext } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { download, downloadEvents } from "./registration.js";

const UNNOTICED_MS = 700;
const waitingNote = h("p", { class: "engine-note", role: "status", hidden: true });
let callsWaiting = 0;

function sentence() {
  const { state, percent } = download;
  return {
    unknown: "",
    loading: _("Downloading for offline use: {percent}%", { percent }),
    cut: _("The download stopped at {percent}%. It carries on when there is a signal.", {
      percent,
    }),
    full: _("This device has no room to keep paperfleet for offline use. Free some space."),
    ready: _("Ready for offline use."),
    impossible: isSecureContext
      ? _("This browser won’t keep paperfleet for offline use. Try a window that isn’t private.")
      : _("Offline use needs an address that starts with https."),
  }[state];
}

function drawWaiting() {
  const isLoading = download.state === "loading";
  fill(
    waitingNote,
    isLoading ? _("Downloading: {percent}%", { percent: download.percent }) : _("Starting…"),
  );
}

export function showDownload() {
  downloadEvents.addEventListener("change", () => {
    const { state, percent } = download;
    const page = document.documentElement.dataset;
    const before = page.offline;
    page.offline = state;
    drawWaiting();
    if (!hasEngine) return; // the pages are kept, but can do little by themselves
    const places = document.querySelectorAll(".offline-status");
    const bar = ["loading", "cut"].includes(state);
    for (const place of places) {
      const progress = h("progress", {
        max: 100,
        value: percent,
        "aria-label": pgettext("noun", "Download"),
      });
      fill(place, sentence(), bar && progress);
    }
    const isNews = state !== before && (state === "full" || (state === "ready" && before));
    if (isNews && !places.length) toast(sentence(), { problem: state === "full" });
  });
}

/** @template T @param {Promise<T>} starting */
export function showWaiting(starting) {
  callsWaiting += 1;
  const timer = setTimeout(() => {
    drawWaiting();
    waitingNote.hidden = false;
    document.body.append(waitingNote);
  }, UNNOTICED_MS);
  return starting.finally(() => {
    clearTimeout(timer);
    callsWaiting -= 1;
    if (!callsWaiting) waitingNote.hidden = true;
  });
}
