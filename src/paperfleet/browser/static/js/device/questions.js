/** The two things that restoring may have to ask. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @typedef {import("./types.js").Choice} Choice */
/** @typedef {import("./types.js").Conflict} Conflict */

/** @param {string} title @param {string} yes @param {...import("../lib/dom.js").Child} content @returns {Promise<boolean>} */
function confirm(title, yes, ...content) {
  const answers = [
    button(_("Cancel"), () => dialog.close()),
    button(yes, () => dialog.close("yes"), { kind: "primary" }),
  ];
  const dialog = openDialog(title, ...content, h("div", { class: "row end" }, answers));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** Whether to restore all but these. @param {string[]} titles */
export const askAboutDamage = (titles) =>
  confirm(
    _("Part of that copy is damaged"),
    _("Restore the rest"),
    h("p", null, _("Nothing has been restored yet. These can’t be opened:")),
    h(
      "ul",
      { class: "ruled" },
      titles.map((title) => h("li", null, title)),
    ),
  );

/** @param {Conflict[]} conflicts @returns {Promise<[string, Choice][] | null>} nothing if cancelled */
export async function askAboutConflicts(conflicts) {
  const groups = await Promise.all(conflicts.map(choicesFor));
  const about = _(
    "These have changed both on this device and in the copy. Everything else is joined, with nothing lost.",
  );
  if (!(await confirm(_("Which should stay?"), _("Restore"), h("p", null, about), groups)))
    return null;
  return conflicts.map(({ key }, at) => {
    const chosen = groups[at]?.querySelector(":checked")?.getAttribute("value");
    return [key, /** @type {Choice} */ (chosen)];
  });
}

/** @param {Conflict} conflict */
async function choicesFor({ key, kind, id, mine, theirs }) {
  // The device's own may be one that the rules refuse.
  const progressOf = async (/** @type {unknown} */ thing) => kind.progress?.(thing);
  const [here, saved] = await Promise.all(
    [mine, theirs].map((thing) => progressOf(thing).catch(() => "")),
  );

  /** @param {Choice} value @param {string} label @param {string} [detail] */
  function choice(value, label, detail) {
    const checked = value === (kind.keepsBoth ? "both" : "device");
    const words = h("span", null, label, " ", detail && h("small", null, detail));
    return h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: key, value, checked }),
      words,
    );
  }

  return h(
    "fieldset",
    { class: "stack tight" },
    h("legend", null, kind.title?.(mine, id)),
    kind.keepsBoth && choice("both", _("Keep both")),
    choice("device", _("This device’s"), here),
    choice("copy", _("The copy’s"), saved),
  );
}
