/** Choosing a paper size for a PDF. */

import { field, h, select } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { stored } from "../lib/storage.js";

const USES_LETTER = /^en$|-(US|CA|MX|PH|CL|CO|VE|CR|GT|PR)$/i;
const paperSize = stored("paper-size", USES_LETTER.test(navigator.language) ? "letter" : "a4");

export function paperChooser() {
  const sizes = /** @type {const} */ ([
    ["letter", pgettext("paper size", "Letter")],
    ["a4", "A4"],
  ]);
  const list = select(sizes, paperSize.get(), { onchange: () => paperSize.set(list.value) });
  return { element: field(pgettext("paper size", "Paper"), list), paper: () => list.value };
}

/** The same, for a game's sheet, which also comes in large print. */
export function sheetChooser() {
  const { element, paper } = paperChooser();
  const checked = document.documentElement.classList.contains("large-print");
  const large = h("input", { type: "checkbox", checked });
  const choices = () => ({ paper: paper(), lettering: large.checked ? "large" : "usual" });
  return {
    paperField: element,
    largeField: h("label", { class: "check" }, large, h("span", null, _("Large print"))),
    choices,
    query: () => new URLSearchParams(choices()),
  };
}
