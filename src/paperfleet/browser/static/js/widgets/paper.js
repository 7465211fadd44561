/** Choosing a paper size for a PDF. */

import { field, select } from "../lib/dom.js";
import { pgettext } from "../lib/i18n.js";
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
