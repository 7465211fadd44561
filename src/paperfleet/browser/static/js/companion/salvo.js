/** The round that is being called, and the button that saves it. */

import { askRules } from "../game/rules-api.js";
import { _ } from "../lib/i18n.js";
import { announce } from "../lib/notify.js";
import { withReports } from "./draft.js";
import { shotsForm } from "./shots-form.js";

/** @typedef {import("./types.js").Sheet} Sheet */

/** @param {import("./state.js").CompanionPage} page */
export function salvoDock(page) {
  /** @type {Sheet | undefined} */
  let sheet;
  const form = shotsForm({
    grid: page.game.notebook.rules.grid,
    words: {
      box: _("The cells called, such as C3 C8"),
      button: _("Save round"),
      none: _("Tap the cells that were called first."),
    },
    read: () => page.draft,
    write: page.write,
    use: save,
  });

  /** @param {string[]} shots */
  async function save(shots) {
    const before = sheet;
    if (!before) return;
    const body = { ...page.notebook(), shots };
    const mine = await askRules("/ui/companion/salvo", body);
    if (page.draft.shots !== shots) return; // it was changed meanwhile
    const others = before.targets.filter((name) => name !== body.me);
    page.save(withReports(mine, before.rules, page.draft, others));
    announce(_("Round {round} is saved.", { round: before.rounds.length + 1 }));
    scrollTo(0, 0);
  }

  /** @param {Sheet | undefined} latest nothing while the rules have not answered */
  function draw(latest) {
    sheet = latest;
    form.draw(sheet && (sheet.fault ? 0 : (sheet.allowance ?? 0)));
  }

  return { element: form.element, toggle: form.toggle, draw };
}
