/** Modal dialogs and yes-or-no questions. */

import { button, iconButton } from "./buttons.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { isSecondTap } from "./second-tap.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Open a modal dialog. It is removed when it closes: by its cross, Escape or a tap outside.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const head = h(
    "div",
    { class: "dialog-head" },
    h("h2", { class: "grow" }, title),
    iconButton("close", _("Close"), () => dialog.close()),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "dialog-page stack" }, head, ...content),
    h("div", { class: "announcements visually-hidden", "aria-live": "polite" }),
  );
  // A drag that selects text may end outside; only a whole tap there closes the dialog.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === dialog && !isSecondTap(event);
  });
  dialog.addEventListener("click", (event) => {
    if (pressedOutside && event.target === dialog) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask a question, and resolve to whether the answer was yes.
 * @param {{title: string, text?: Child, yes: string, no?: string, danger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, yes, no = _("Cancel"), danger = false }) {
  const answers = [
    button(no, () => dialog.close(), { autofocus: true }),
    button(yes, () => dialog.close("yes"), { kind: danger ? "primary danger" : "primary" }),
  ];
  const dialog = openDialog(
    title,
    text && h("p", { id: "question" }, text),
    h("div", { class: "row end" }, answers),
  );
  if (text) dialog.setAttribute("aria-describedby", "question");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
