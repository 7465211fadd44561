/** The cells of a salvo, tapped or typed, and the button that uses them. */

import { readGrid } from "../game/cells.js";
import { readShots } from "../game/typed.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { action, announce, toast } from "../lib/notify.js";

/** @typedef {{shots: string[], typed?: string}} Shots `typed` is kept while it can't all be read */

/** @param {Shots} draft @param {string} size the grid's */
export const typingProblem = ({ typed }, size) =>
  typed ? readShots(typed, readGrid(size)).problem : null;

/**
 * @param {object} options
 * @param {string} options.grid
 * @param {{box: string, button: string, none: string}} options.words
 * @param {() => Shots} options.read
 * @param {(draft: Shots) => void} options.write
 * @param {(shots: string[]) => unknown} options.use
 */
export function shotsForm({ grid: size, words, read, write, use }) {
  const grid = readGrid(size);
  let allowance = 0;
  const counter = h("b", { class: "hand unbroken" });
  const box = h("input", {
    ...{ class: "mono", "aria-label": words.box, placeholder: _("or type C3") },
    ...{ autocapitalize: "characters", autocomplete: "off", spellcheck: "false", maxlength: 2000 },
    oninput() {
      const { cells, problem } = readShots(box.value, grid);
      write({ shots: cells, typed: problem ? box.value : undefined });
    },
  });
  const submit = h("button", { class: "button primary large" }, words.button);
  const element = h("form", { class: "dock", onsubmit: action(send) }, counter, box, submit);

  function send() {
    const { shots } = read();
    const problem = typingProblem(read(), size) ?? (shots.length ? null : words.none);
    return problem ? toast(problem) : use(shots);
  }

  /** @param {string} cell */
  function toggle(cell) {
    const { shots } = read();
    const set = (/** @type {string[]} */ cells) => write({ shots: cells, typed: undefined });
    if (!allowance) return;
    // A tap would replace the text, and with it the cells after the slip.
    const problem = typingProblem(read(), size);
    if (problem) return toast(problem);
    if (shots.includes(cell)) set(shots.filter((other) => other !== cell));
    else if (allowance === 1) set([cell]);
    else if (shots.length < allowance) set([...shots, cell]);
    else
      return toast(
        ngettext(
          "This round has only {spelled} shot. Tap one to take it back.",
          "This round has only {spelled} shots. Tap one to take it back.",
          allowance,
        ),
      );
    const done = shots.includes(cell)
      ? _("{cell} taken back.", { cell })
      : _("{cell} called.", { cell });
    announce(`${done} ${counter.textContent}.`);
  }

  /** @param {number} [most] shots that may be called now; left out while that is not known */
  function draw(most) {
    allowance = most ?? 0;
    const { shots, typed } = read();
    const shown = readShots(box.value, grid);
    const isShown = typed ? box.value === typed : !shown.problem && `${shown.cells}` === `${shots}`;
    if (!isShown) box.value = typed ?? shots.join(" ");
    if (most === undefined) return;
    element.hidden = !most;
    fill(counter, _("{count} of {most}", { count: shots.length, most }));
  }

  return { element, toggle, draw };
}
