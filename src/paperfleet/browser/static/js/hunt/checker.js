/** A hosted series' checker and its board of finishers, from within a hunt. */

import { ApiError, api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { field, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action, toast } from "../lib/notify.js";
import { positionsOf } from "./status.js";

/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").View} View */
/** @typedef {import("./status.js").Target} Target */

/**
 * @param {View} view @param {string} mystery @param {Position} position
 * @returns {Promise<{right: boolean, proof: string | null}>}
 */
const check = ({ series }, mystery, { text }) =>
  api(`/ui/series/hosted/${series}/check`, { body: { mystery, position: text } });

/** @param {View} view @param {string} name @param {Position} position */
export function checkButton(view, name, position) {
  async function ask() {
    const { right } = await check(view, name, position);
    if (right) toast(_("That's it! The cache is at {position}.", { position: position.text }));
    else
      toast(
        _("{position} is not the place. Look at each card again.", { position: position.text }),
        { problem: true },
      );
  }
  return button(pgettext("a position", "Check"), ask, {
    icon: "check",
    "data-key": `check ${name} ${position.text}`,
  });
}

/** @param {View} view @param {Target} target */
async function proofFor(view, target) {
  for (const position of positionsOf(target)) {
    const { proof } = await check(view, target.name, position);
    if (proof) return proof;
  }
  const message = _(
    "Your cards don't give the {target}'s position, which the board asks for. Mend them, or type the position on the series' page.",
    { target: target.title },
  );
  throw new ApiError("forbidden", message, 403);
}

/** Made once, so that a name that is being typed outlasts a redraw. @param {import("./main.js").Page} page */
export function signingForm(page) {
  const name = h("input", { required: true, maxlength: 40, autocomplete: "nickname" });
  const error = h("p", { class: "error", role: "alert" });

  async function sign() {
    const { view, ships, final } = page.status();
    const proofs = [];
    for (const target of final ? [final] : ships) proofs.push(await proofFor(view, target));
    await api(`/ui/series/hosted/${view.series}/finishers`, { body: { name: name.value, proofs } });
    page.hunt.set({ signed: name.value.trim() });
  }

  return h(
    "form",
    { class: "card stack tight", onsubmit: action(sign, error) },
    h("h2", null, _("The board of finishers")),
    field(_("Your caching name"), name),
    error,
    h("button", { class: "button primary" }, _("Sign the board")),
  );
}
