/** The bots as steps, weakest first, each with this device's record against it. */

import { BOTS, botTitle } from "../game/bots.js";
import { recordAgainst } from "../game/results.js";
import { h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";

/** @param {string | null} chosen @param {(bot: string) => unknown} choose */
export function ladder(chosen, choose) {
  const steps = Object.entries(BOTS).map(([bot, { strength, about }], height) => {
    const { won, lost, tied } = recordAgainst(bot);
    const record = [
      won + lost + tied > 0 && ngettext("{count} win", "{count} wins", won),
      lost > 0 && ngettext("{count} loss", "{count} losses", lost),
      tied > 0 && ngettext("{count} tie", "{count} ties", tied),
    ].filter(Boolean);
    const props = {
      type: "button",
      title: about,
      "aria-pressed": bot === chosen,
      "data-key": `ladder ${bot}`,
      "--height": height,
      onclick: action(() => choose(bot)),
    };
    return h(
      "button",
      props,
      h("b", null, won > 0 && icon("star"), botTitle(bot)),
      " ",
      h(
        "small",
        null,
        record.map((part) => String(part).replaceAll(" ", "\u00a0")).join(", ") || strength,
      ),
    );
  });
  return h("div", { class: "ladder", role: "group", "aria-label": _("The bot’s strength") }, steps);
}
