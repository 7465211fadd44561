/** Hints, for those who want them: the odds on the grid, and a salvo with its reason. */

import { button } from "../lib/buttons.js";
import { h, select } from "../lib/dom.js";
import { _, richText } from "../lib/i18n.js";
import { region } from "../lib/redraw.js";
import { listing } from "../lib/words.js";

/** @typedef {import("./types.js").Sheet} Sheet */
/** @typedef {{heat: Record<string, number>, salvo: string[], reason: string, exact: boolean}} Hint */

const NOTHING = { heat: null, suggested: [] };

/** @param {import("./state.js").CompanionPage} page */
export function hintPanel(page) {
  const [controls, words] = [region({ class: "row" }), region()];
  const element = h("div", { class: "stack tight hints" }, controls.element, words.element);
  let chosen = "";

  /** @param {string[]} opponents */
  function opponentList(opponents) {
    const names = opponents.map((name) => /** @type {const} */ ([name, name]));
    const list = select([["", _("Against everyone")], ...names], chosen, {
      ...{ class: "grow", "aria-label": _("Hints against"), "data-key": "against" },
      onchange() {
        chosen = list.value;
        page.change({});
      },
    });
    return list;
  }

  /** @param {Hint} hint @param {boolean} isMyTurn */
  function advice({ salvo, reason }, isMyTurn) {
    const call = () => page.write({ shots: salvo, typed: undefined });
    const cells = h("b", { class: "mono" }, listing(salvo));
    const suggestion = isMyTurn
      ? richText("Try {cells}.", { cells })
      : richText("On your turn, try {cells}.", { cells });
    return h(
      "div",
      { class: "note small stack tight" },
      h("p", null, suggestion, " ", reason),
      isMyTurn &&
        h("div", null, button(_("Call these"), call, { kind: "small", "data-key": "call" })),
    );
  }

  /**
   * @param {Sheet} sheet
   * @param {boolean} isOpen whether a round can be entered
   * @returns {import("./grids.js").Overlay}
   */
  function draw({ players, turn }, isOpen) {
    const { hints, correction, notebook } = page.game;
    const standing = players.filter(({ state }) => state === "in").map(({ name }) => name);
    const opponents = standing.filter((name) => name !== notebook.me);
    element.hidden = !isOpen || Boolean(correction) || !standing.includes(notebook.me);
    if (element.hidden) return NOTHING;
    if (!opponents.includes(chosen)) chosen = "";
    /** @type {{value?: Hint, error?: Error}} */
    const { value: hint, error } = hints ? page.query("hint", { opponent: chosen || null }) : {};
    const isMyTurn = turn === notebook.me;
    function toggle() {
      page.change({ hints: !hints });
      if (!hints) page.retry();
    }

    const look = { icon: "hint", kind: "small", "aria-pressed": hints, "data-key": "hints" };
    controls.show([hints, opponents.join()], () => [
      button(_("Hints"), toggle, look),
      hints && opponents.length > 1 && opponentList(opponents),
    ]);
    const waiting = error ? `${_("No hint.")} ${error.message}` : _("Counting…");
    words.show(
      [hints, hint, error?.message],
      () => hints && (hint ? advice(hint, isMyTurn) : h("p", { class: "note small" }, waiting)),
    );
    return hint
      ? { heat: hint.heat, exact: hint.exact, suggested: isMyTurn ? hint.salvo : [] }
      : NOTHING;
  }

  return { element, draw };
}
