/** Placing a fleet on a device that others can see. */

import { readGrid } from "../game/cells.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { isolated } from "../lib/words.js";
import { createPlacer } from "../widgets/placer.js";

/** @typedef {import("../game/types.js").Fleet} Fleet */

/**
 * Call `hide` before the page can be pictured by the app switcher, or kept for the Back button.
 * @param {() => void} hide
 * @param {AbortSignal} signal
 */
export function onLookingAway(hide, signal) {
  addEventListener("blur", hide, { signal });
  addEventListener("pagehide", hide, { signal });
  document.addEventListener("visibilitychange", () => document.hidden && hide(), { signal });
}

/**
 * Fill the screen with a cover for one person to lift, and then with the placer.
 * @param {object} placing
 * @param {string} placing.name
 * @param {import("../game/types.js").Rules} placing.rules
 * @param {Fleet | null} [placing.fleet] to start from
 * @param {(ships: Fleet) => Promise<unknown>} placing.save
 * @returns {Promise<boolean>} whether the fleet was saved
 */
export function placeBehindCover({ name, rules, fleet, save }) {
  const player = isolated(name);
  const placer = createPlacer({ ...rules, grid: readGrid(rules.grid), fleet });
  const content = h("div", { class: "cover-page" });
  const dialog = h(
    "dialog",
    { class: "cover", "aria-label": _("{player}’s ships", { player }) },
    content,
    h("div", { class: "announcements visually-hidden", "aria-live": "polite" }),
  );
  const closed = new AbortController();

  /** @param {...import("../lib/dom.js").Child} children */
  function show(...children) {
    fill(content, ...children);
    dialog.querySelector(".announcements")?.replaceChildren();
    content.querySelector("h2")?.focus();
  }

  function cover() {
    // The dialog for typing a fleet would still be on top.
    for (const above of document.querySelectorAll("dialog.cover ~ dialog")) above.remove();
    show(
      h(
        "div",
        { class: "cover-sign stack" },
        icon("lock"),
        h("h2", { tabindex: -1 }, _("Pass to {player}", { player })),
        h("p", { class: "lead" }, _("Everyone else, look away.")),
        button(_("I’m {player}", { player }), uncover, { kind: "primary large" }),
        button(_("Not now"), () => dialog.close(), { kind: "quiet" }),
      ),
    );
  }

  function uncover() {
    show(
      h(
        "div",
        { class: "dialog-head" },
        h("h2", { class: "grow clipped", tabindex: -1 }, _("{player}’s ships", { player })),
        iconButton("close", _("Close without saving"), () => dialog.close()),
      ),
      placer.element,
      button(_("Hide my ships"), finish, { icon: "lock", kind: "primary large" }),
    );
  }

  async function finish() {
    const ships = placer.fleet();
    if (!ships) return toast(_("Move your ships apart first."));
    await save(ships);
    dialog.close("saved");
  }

  document.body.append(dialog);
  dialog.showModal();
  cover();
  onLookingAway(cover, closed.signal);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      closed.abort();
      dialog.remove();
      resolve(dialog.returnValue === "saved");
    });
  });
}
