/** What every entry's dialog has: its note, the team's versions of it, and saving. */

import { button } from "../lib/buttons.js";
import { ask, openDialog } from "../lib/dialog.js";
import { field, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { capitalised } from "../lib/words.js";
import { entryOf, logLine, oneLine, placeName, shownLine, squeezed } from "./entries.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./status.js").Status} Status */

const DOUBLE_TAP_MS = 600;

/** What the owner published has a fixed mark in place of a note. @param {import("./types.js").Saved} entry */
const ownNote = ({ note, published }) => (published ? "" : note);

/** @param {import("./state.js").SyncedHunt} hunt @param {Status} status @param {string} place */
export function dialogFor(hunt, status, place) {
  // Only these are replaced. What a teammate writes while the dialog is open is kept beside ours.
  const seen = status.places.get(place) ?? [];
  const notes = oneLine(
    [...new Set([...seen.map(ownNote), hunt.get().notes?.[place] ?? ""])].join(" "),
  );
  const draft = hunt.drafts()[place] ?? {};
  const note = h("input", { value: draft.note ?? notes, maxlength: 1000, autocomplete: "off" });
  note.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    finish();
  });
  /** @type {{form: HTMLFormElement, unsaved: () => import("./types.js").Draft | null} | undefined} */
  let cardForm;
  /** @type {HTMLDialogElement} */
  let dialog;

  /** Leave, saving a card that is typed. If it can't be saved, the dialog stays and says why. */
  function finish() {
    if (cardForm?.unsaved()) cardForm.form.requestSubmit();
    else dialog.close();
  }

  /** At every key, so that not even a reload loses it. */
  function keepDraft() {
    const text = oneLine(note.value);
    const typed = dialog.open && text !== notes ? text : undefined;
    hunt.setDraft(place, { ...cardForm?.unsaved(), note: typed });
  }

  /** @param {Entry | null} entry @param {string} said */
  async function save(entry, said) {
    const dropped =
      !entry?.card && (cardForm?.unsaved()?.card || seen.find(({ card }) => card)?.card);
    const question = { title: _("Throw the card away?"), yes: _("Throw it away"), danger: true };
    if (dropped && !(await ask({ ...question, text: dropped }))) return;
    if (!dialog.open) return;
    hunt.setDraft(place, {});
    setLoneNote(entry || oneLine(note.value) === notes ? "" : oneLine(note.value));
    hunt.edit({
      entry: entry && entryOf(entry.kind, { ...entry, note: note.value }),
      replaces: seen,
    });
    dialog.close("saved");
    toast(said);
  }

  /** A note needs no result to be tapped again. With no entry to hold it, it waits on this phone. */
  function saveNote() {
    const text = oneLine(note.value);
    if (text === notes) return;
    const own = seen.filter(({ published }) => !published);
    setLoneNote(own.length ? "" : text);
    const changes = own.map((saved, index) => ({
      entry: entryOf(saved.kind, { ...saved, note: index ? "" : text }),
      replaces: [saved],
    }));
    const changed = changes.filter(({ entry }, index) => entry.note !== own[index]?.note);
    if (changed.length) hunt.edit(...changed);
    toast(
      own.length ? _("The note is saved.") : _("Saved on this phone only, until it has a result."),
    );
  }

  /** @param {string} text */
  function setLoneNote(text) {
    const { [place]: before = "", ...others } = hunt.get().notes ?? {};
    if (text !== before) hunt.set({ notes: text ? { ...others, [place]: text } : others });
  }

  /** @param {HTMLElement} body @param {boolean} followsAnother @returns {Promise<boolean>} */
  function open(body, followsAnother) {
    const retired = status.view.caches[place]?.status === "archived";
    const words = retired
      ? _("The owner retired this cache, and published its result.")
      : _("The owner published this result while the cache was retired.");
    const published = seen.some((entry) => entry.published) && h("p", { class: "note" }, words);
    dialog = openDialog(capitalised(placeName(place)), published, versions(seen), body);
    dialog.classList.add("sheet");
    outlastDoubleTap(dialog, followsAnother);
    dialog.addEventListener("input", keepDraft);
    onTapOutside(dialog, finish);
    return new Promise((resolve) => {
      dialog.addEventListener("close", () => {
        if (dialog.returnValue !== "saved") {
          saveNote();
          keepDraft();
        }
        resolve(dialog.returnValue === "saved");
      });
    });
  }

  /** @param {import("./types.js").Saved[]} entries the fullest and newest first */
  function versions(entries) {
    const line = (/** @type {Entry} */ entry) => logLine({ ...entry, note: "" });
    const current = entries.filter(
      ({ card, edition = 1 }) => !card || edition >= (entries[0]?.edition ?? 1),
    );
    const distinct = new Map(current.map((entry) => [squeezed(line(entry)), entry]));
    const keep = [...distinct.values()].map((entry) =>
      button(shownLine(entry), () => save(entry, _("Kept.")), {
        kind: "version mono",
        translate: "no",
      }),
    );
    const words = h(
      "p",
      null,
      _("Your team wrote this in more than one way. Tap the one to keep."),
    );
    return keep.length > 1 && h("div", { class: "note stack tight" }, words, keep);
  }

  const extras = (/** @type {HTMLElement[]} */ ...buttons) =>
    h(
      "details",
      { open: Boolean(note.value) },
      h("summary", null, buttons.length ? _("Missing cache, note or undo") : _("Note or undo")),
      h(
        "div",
        { class: "stack tight" },
        field(_("Note"), note, _("It is saved when you close this.")),
        h(
          "div",
          { class: "evenly" },
          buttons,
          seen.length > 0 &&
            button(pgettext("an entry", "Clear"), () => save(null, _("Cleared.")), {
              icon: "undo",
            }),
        ),
      ),
    );

  /** @param {NonNullable<typeof cardForm>} form */
  function watch(form) {
    cardForm = form;
  }

  return { status, place, first: seen[0], draft, save, open, extras, watch };
}

/** In place of closing. @param {HTMLDialogElement} dialog @param {() => void} leave */
function onTapOutside(dialog, leave) {
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog;
  });
  const intercept = (/** @type {MouseEvent} */ event) => {
    if (!pressedOutside || event.target !== dialog) return;
    event.stopImmediatePropagation();
    leave();
  };
  dialog.addEventListener("click", intercept, true);
}

/**
 * The second tap of a double tap would land on whatever the new dialog has under the finger.
 * @param {HTMLDialogElement} dialog
 * @param {boolean} followsAnother whether it took the place of one with the same buttons
 */
function outlastDoubleTap(dialog, followsAnother) {
  const buttons = followsAnother ? [...dialog.querySelectorAll("button")].slice(1) : [];
  const ignore = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1 || (followsAnother && event.target === dialog))
      event.stopImmediatePropagation();
  };
  dialog.addEventListener("click", ignore, true);
  for (const one of buttons) one.disabled = true;
  setTimeout(() => {
    dialog.removeEventListener("click", ignore, true);
    for (const one of buttons) one.disabled = false;
  }, DOUBLE_TAP_MS);
}
