/** The sync status, and warnings about entries that need correcting. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { keepSafeNote } from "../lib/keep-safe.js";
import { capitalised } from "../lib/words.js";
import { placeName } from "./entries.js";
import { startFromCopy } from "./start.js";

const MOST_BUTTONS = 8;
const TEMPORARY_ERRORS = ["offline", "unavailable", "busy", "rate_limited", "server_error"];
// The page has a banner of its own for these.
const STORAGE_ERRORS = ["storage_full", "storage_blocked"];

/** A few words for the top of the page. @param {import("./state.js").SyncedHunt} hunt */
export function syncStatus({ get, syncError }) {
  const waiting = get().pending.length;
  if (!syncError) return waiting ? (isStatic ? _("Saving…") : _("Sending…")) : _("All saved");
  if (isStatic) return _("Not saved");
  const offline = syncError.code === "offline";
  if (!waiting) return offline ? _("No signal") : _("Not sent");
  return offline
    ? _("No signal: {count} on this phone", { count: waiting })
    : _("Not sent: {count} on this phone", { count: waiting });
}

/** @param {import("./main.js").Page} page @param {import("./status.js").Status} status */
export function alerts({ hunt, record }, { problems, view }) {
  const { syncError, durable } = hunt;
  const restart = () => startFromCopy(hunt.get(), view);
  return [
    !durable &&
      problem(
        _("This browser won't keep the hunt. Leave the page open until it says “All saved”."),
      ),
    syncError && hunt.get().pending.length > 0 && keepSafeNote(),
    syncError &&
      ![...TEMPORARY_ERRORS, ...STORAGE_ERRORS].includes(syncError.code) &&
      problem(
        [syncError.message, _("This phone still has its copy.")].join(" "),
        button(_("Start again from this copy"), restart, { "data-key": "restart" }),
      ),
    view.notes.map((text) => h("p", { class: "note" }, text)),
    problems.map(({ message, places }) =>
      problem(
        message,
        places.slice(0, MOST_BUTTONS).map((place) =>
          button(capitalised(placeName(place)), () => record(place), {
            icon: "pencil",
            "data-key": `mend ${place}`,
          }),
        ),
      ),
    ),
  ];
}

/** @param {string} text @param {import("../lib/dom.js").Child} [buttons] */
const problem = (text, buttons) =>
  h(
    "div",
    { class: "note problem stack tight" },
    h("p", null, text),
    buttons && h("div", { class: "row" }, buttons),
  );
