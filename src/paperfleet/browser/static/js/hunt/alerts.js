/** The sync status, and warnings about entries that need correcting. */

import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { keepSafeNote } from "../lib/keep-safe.js";
import { capitalised } from "../lib/words.js";
import { noticesOf } from "./changes.js";
import { withPositions } from "./controls.js";
import { draftText, entryOf, placeName } from "./entries.js";
import { startFromCopy } from "./start.js";

const MOST_BUTTONS = 8;
const TEMPORARY_ERRORS = ["offline", "unavailable", "busy", "rate_limited", "server_error"];
// The page has a banner of its own for these.
const STORAGE_ERRORS = ["storage_full", "storage_blocked"];

/** A few words for the top of the page. @param {import("./state.js").SyncedHunt} hunt */
export function syncStatus({ get, drafts, syncError }) {
  if (Object.keys(drafts()).length) return _("Not all saved");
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
export function alerts(page, status) {
  const [{ hunt, record }, { problems, view }] = [page, status];
  const { syncError, durable } = hunt;
  const restart = () => startFromCopy(hunt, view);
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
    changes(hunt, status),
    Object.entries(hunt.drafts()).map(([place, draft]) => unsaved(page, place, draft)),
    view.notes.map((text) => h("p", { class: "note" }, text)),
    problems.map(({ message, places, bare }) =>
      problem(message, [
        bare && bareButton(hunt, status, bare),
        places.slice(0, MOST_BUTTONS).map((place) =>
          button(capitalised(placeName(place)), () => record(place), {
            icon: "pencil",
            "data-key": `mend ${place}`,
          }),
        ),
      ]),
    ),
  ];
}

/** @param {import("./state.js").SyncedHunt} hunt @param {import("./status.js").Status} status */
function changes(hunt, status) {
  const { seen } = hunt.get();
  const notices = noticesOf(seen, status);
  if (!seen || !notices.length) return null;
  const dismiss = () => hunt.set({ seen: { ...seen, untrue: {} } });
  return h(
    "div",
    { class: "note changes stack tight" },
    notices.map((text) => h("p", null, withPositions(text))),
    h("div", { class: "row" }, button(_("Got it"), dismiss, { "data-key": "got it" })),
  );
}

/** @param {import("./main.js").Page} page @param {string} place @param {import("./types.js").Draft} draft */
function unsaved({ hunt, record }, place, draft) {
  const words = _("What you typed for {place} is not saved yet.", { place: placeName(place) });
  const typed = h("span", { class: "mono", translate: "no" }, draftText(draft));
  return problem(
    [words, " ", typed],
    [
      button(_("Finish it"), () => record(place), {
        icon: "pencil",
        "data-key": `finish ${place}`,
      }),
      button(_("Throw it away"), () => hunt.setDraft(place, {}), {
        kind: "quiet",
        "data-key": `discard ${place}`,
      }),
    ],
  );
}

/**
 * The card as it was typed goes into its note.
 * @param {import("./state.js").SyncedHunt} hunt
 * @param {import("./status.js").Status} status
 * @param {{id: string, card: string}} bare
 */
function bareButton(hunt, { entries }, { id, card }) {
  const old = entries.find((entry) => entry.id === id);
  if (!old || (old.kind === "clue" && !card)) return null;
  const entry = entryOf(old.kind, { ...old, card, note: `${old.card} ${old.note}` });
  const label = card ? _("Read it as “{card}”", { card }) : _("It is only a remark");
  return button(label, () => hunt.edit({ entry, replaces: [old] }), { "data-key": `bare ${id}` });
}

/** @param {import("../lib/dom.js").Child} text @param {import("../lib/dom.js").Child} [buttons] */
const problem = (text, buttons) =>
  h(
    "div",
    { class: "note problem stack tight" },
    h("p", null, text),
    buttons && h("div", { class: "row" }, buttons),
  );
