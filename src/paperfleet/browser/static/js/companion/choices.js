/** A game's Menu button, and its list of choices. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @typedef {[label: string, icon: string, work: () => unknown, tone?: string]} Choice */

/** @param {() => (Choice | false | null | undefined | "")[]} choices as they are when it is opened */
export function choicesButton(choices) {
  function open() {
    const items = choices().map((choice) => choice && item(...choice));
    const dialog = openDialog(_("This game"), h("div", { class: "choices" }, items));

    /** @param {Choice} choice */
    function item(...[label, icon, work, tone = ""]) {
      function choose() {
        dialog.close();
        return work();
      }
      return button(label, choose, { icon, kind: `quiet ${tone}` });
    }
  }

  return button(_("Menu"), open, { icon: "menu", kind: "quiet" });
}
