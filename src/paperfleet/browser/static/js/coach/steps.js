/** The reasoning behind a hint, a step at a time, each with its picture on the grid. */

import { lineCells } from "../game/cells.js";
import { iconButton } from "../lib/buttons.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @typedef {{lit: string[], places: string[][], suggested: string[]}} Picture */

/**
 * @param {import("./types.js").Step[]} steps
 * @param {(picture: Picture) => void} paint
 * @param {() => void} close
 */
export function stepThrough(steps, paint, close) {
  let at = 0;
  const position = h("b", { class: "grow center" });
  const words = h("p", { "aria-live": "polite" });
  const small = { kind: "small" };
  const back = iconButton("back", _("Previous step"), () => turnTo(at - 1), small);
  const next = iconButton("next", _("Next step"), () => turnTo(at + 1), small);
  const done = iconButton("close", _("Hide the reasoning"), close, { kind: "small quiet" });

  /** @param {number} index */
  function turnTo(index) {
    const step = steps[index];
    if (!step) return;
    at = index;
    fill(position, _("Step {step} of {steps}", { step: at + 1, steps: steps.length }));
    fill(words, step.text);
    back.setAttribute("aria-disabled", String(at === 0));
    next.setAttribute("aria-disabled", String(at === steps.length - 1));
    const isAim = step.kind === "aim";
    const [lit, suggested] = isAim ? [[], step.cells] : [step.cells, []];
    paint({ lit, suggested, places: step.places.map(lineCells) });
  }

  turnTo(0);
  const controls = h("div", { class: "row" }, back, position, next, done);
  return {
    element: h("div", { class: "steps" }, controls, words),
    focus: () => next.focus({ preventScroll: true }),
  };
}
