/** Files and records that the user hands over. They go to the rules as they are, in any encoding. */

import { button } from "../lib/buttons.js";
import { field, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action, showError } from "../lib/notify.js";
import { typedRecord } from "./storage.js";

const EXAMPLE = `Game: paper
Players: Red, Blue
Round 1, Red: C3, C8, G5
Blue: One hit on my cruiser`;

/** @param {string} label @param {(file: File) => Promise<unknown>} use */
export function filePicker(label, use) {
  const input = h("input", { type: "file", hidden: true, "aria-label": label });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (file) await use(file);
    input.value = "";
  });
  return [button(label, () => input.click(), { icon: "upload", "data-key": label }), input];
}

/**
 * A box to type or paste a record in, which a reload does not empty, and a button to pick a file.
 * @param {string} name under which the text is kept
 * @param {string} verb
 * @param {(record: Blob) => Promise<unknown>} use
 */
export function recordForm(name, verb, use) {
  const kept = typedRecord(name);
  const props = {
    class: "mono",
    rows: 6,
    placeholder: EXAMPLE,
    translate: "no",
    spellcheck: "false",
  };
  const box = h("textarea", { ...props, oninput: () => kept.set(box.value) }, kept.get());
  const error = h("p", { class: "error", role: "alert" });
  const picker = filePicker(_("Open a file"), (file) => {
    fill(error);
    return use(file).catch((refusal) => showError(refusal, error));
  });
  return h(
    "form",
    { class: "stack tight", onsubmit: action(() => use(new Blob([box.value])), error) },
    field(_("The record"), box),
    error,
    h("div", { class: "row" }, h("button", { class: "button" }, verb), picker),
  );
}
