/** Entering or changing one's own fleet. */

import { askRules } from "../game/rules-api.js";
import { entry } from "../game/sheet.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { fleetPlacer } from "./placer.js";
import { removeGame } from "./storage.js";

/** @param {import("./state.js").CompanionPage} page */
export function fleetScreen(page) {
  const { notebook, placing } = page.game;
  const before = entry(notebook.fleets, notebook.me);
  const placer = fleetPlacer(notebook.rules, placing?.fleet ?? before, (fleet) =>
    page.change({ placing: { fleet } }),
  );

  async function keep() {
    const placed = { ...notebook, fleets: { ...notebook.fleets, [notebook.me]: placer.placed() } };
    await askRules("/ui/companion/sheet", placed); // a sealed fleet can't be changed
    page.change({ notebook: placed, placing: null });
    page.reopen();
  }

  function back() {
    if (before) page.change({ placing: null });
    else removeGame(page.id);
    page.reopen();
  }

  return h(
    "div",
    { class: "stack tight narrow placing" },
    h("h1", null, _("Your fleet")),
    h(
      "p",
      { class: "muted" },
      _("Lay the ships as they are on your paper, or copy these onto it."),
    ),
    placer.element,
    h(
      "div",
      { class: "dock" },
      button(_("Back"), back, { icon: "back", kind: "quiet" }),
      button(_("This is my fleet"), keep, { kind: "primary large grow" }),
    ),
  );
}
