/** The language switch. */

import { ApiError } from "./api.js";
import { button } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _, language } from "./i18n.js";
import { chosenLanguage, keepChoice } from "./language-choice.js";
import { languages, nameOf } from "./languages.js";
import { canReload, isWithinReach } from "./reloading.js";

export function openLanguageDialog() {
  const named = languages.map((tag) => ({ tag, name: nameOf(tag) }));
  named.sort((one, other) => one.name.localeCompare(other.name));
  const dialog = openDialog(
    _("Language"),
    h(
      "div",
      { class: "stack tight" },
      named.map(({ tag, name }) => choice(tag, h("span", { lang: tag, translate: "no" }, name))),
      choice("", _("Same as the browser")),
    ),
  );

  /** @param {string} tag @param {import("./dom.js").Child} label */
  function choice(tag, label) {
    const isChosen = tag === chosenLanguage.get();
    const look = { icon: isChosen ? "check" : undefined, "aria-pressed": String(isChosen) };
    return button(label, () => choose(tag), look);
  }

  /** @param {string} tag */
  async function choose(tag) {
    if (tag === chosenLanguage.get() && (!tag || tag === language)) return dialog.close();
    if (tag !== language && !(await canShow(tag))) {
      const text = _("That language can’t be loaded now. Find a signal, then try again.");
      throw new ApiError("offline", text, 0);
    }
    if (!keepChoice(tag)) {
      const text = _(
        "This browser won’t remember a language. Allow cookies and site data, or change the browser’s own language.",
      );
      throw new ApiError("storage_blocked", text, 0);
    }
    dialog.close(); // at which the page follows the choice
  }
}

/** This file is in static/HASH/, or in static/HASH-TAG/ if it is not in English. @param {string} tag */
async function canShow(tag) {
  const suffix = tag === "en" ? "" : `-${tag}`;
  const script = import.meta.url.replace(
    /(\/static\/\w+)[\w-]*(?=\/js\/lib\/[^/]+$)/,
    `$1${suffix}`,
  );
  return (await canReload()) && (!tag || (await isWithinReach(script)));
}
