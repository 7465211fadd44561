/** Choosing a paper size and a language for a PDF. */

import { field, h, select } from "../lib/dom.js";
import { _, language, pgettext } from "../lib/i18n.js";
import { languages, nameOf } from "../lib/languages.js";
import { stored } from "../lib/storage.js";

const USES_LETTER = /^en$|-(US|CA|MX|PH|CL|CO|VE|CR|GT|PR)$/i;
const paperSize = stored("paper-size", USES_LETTER.test(navigator.language) ? "letter" : "a4");

/** Each language goes by its own name. */
export function languageList(chosen = language) {
  const options = languages.map((tag) =>
    h("option", { value: tag, lang: tag, selected: tag === chosen }, nameOf(tag)),
  );
  return h("select", { translate: "no" }, options);
}

export function paperChooser() {
  const sizes = /** @type {const} */ ([
    ["letter", pgettext("paper size", "Letter")],
    ["a4", "A4"],
  ]);
  const list = select(sizes, paperSize.get(), { onchange: () => paperSize.set(list.value) });
  const words = languageList();
  const element = h(
    "div",
    { class: "columns", "--column": "6rem" },
    field(pgettext("paper size", "Paper"), list),
    field(_("Language"), words),
  );
  return { element, choices: () => ({ paper: list.value, language: words.value }) };
}

/** The same, for a game's sheet, which also comes in large print. */
export function sheetChooser() {
  const chooser = paperChooser();
  const checked = document.documentElement.classList.contains("large-print");
  const large = h("input", { type: "checkbox", checked });
  const choices = () => ({ ...chooser.choices(), lettering: large.checked ? "large" : "usual" });
  return {
    paperField: chooser.element,
    largeField: h("label", { class: "check" }, large, h("span", null, _("Large print"))),
    choices,
    query: () => new URLSearchParams(choices()),
  };
}
