/** The screen on which a puzzle or a lesson is solved. */

import { lineCells, readGrid } from "../game/cells.js";
import { shipTitle, splittable } from "../game/titles.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { openLanguages } from "../lib/language-choice.js";
import { createDamage } from "../widgets/damage.js";
import { createShipMover, fleetOf, layoutOf } from "../widgets/ship-mover.js";
import { clockTime, dayOf, isLate } from "./daily.js";
import { dailyCard } from "./daily-card.js";
import { faultIn, nextStep, resultOf, roundsThatHit } from "./state.js";
import { stopwatch } from "./stopwatch.js";
import { progressOf, saveProgress, saveTime } from "./storage.js";

const ROW_NAME = _("Damage");
const HOW_TO_LAY = _(
  "Tap a ship’s box to light the rounds that hit it. Then drag from one of its ends to the other.",
);

/**
 * @param {import("./types.js").Puzzle} puzzle
 * @param {{id: string, title: string, whenSolved: () => import("../lib/dom.js").Child, signal: AbortSignal}} about
 *   `signal` is aborted when the screen is left
 */
export function solvingScreen(puzzle, { id, title, whenSolved, signal }) {
  const grid = readGrid(puzzle.grid);
  const ships = Object.entries(puzzle.ships).map(([name, length]) => ({ name, length }));
  const rules = { grid, ships, diagonals: puzzle.diagonals, touching: true };
  const rounds = new Map(
    puzzle.rounds.flatMap(({ shots }, index) => shots.map((cell) => [cell, index + 1])),
  );
  const saved = progressOf(id);
  // A lesson can be done again. A puzzle opens at its result.
  const progress = saved.solved && puzzle.task ? { ...saved, fleet: {}, solved: false } : saved;
  /** @type {import("./state.js").Remark | null} */
  let remark = null;
  /** @type {{index: number, lay?: string[]}[]} the steps shown, and where each one's ship lay */
  const shown = [];
  const isTimed = !puzzle.task && !progress.solved;
  const clock = isTimed
    ? stopwatch(progress.seconds ?? 0, (seconds) => saveTime(id, seconds), signal)
    : null;

  const mover = createShipMover(
    rules,
    layoutOf(progress.fleet),
    _("The sheet"),
    (change) => {
      if (progress.solved) mover.layout = layoutOf(progress.fleet);
      // A step's picture stays while its ship is laid.
      if (!(remark && "kind" in remark && remark.ship === mover.chosen)) remark = null;
      if (progress.solved) mover.chosen = null;
      else if (change === "moved") save();
      draw();
    },
    { redraws: true },
  );
  const damage = createDamage({ onPick: (_player, { ship }) => choose(ship) });
  const words = h("p", { class: "puzzle-words", role: "status" });
  const dock = h("div", { class: "dock of-buttons" });
  const stamp = h("p", { class: "solved-stamp", "aria-hidden": true }, _("Solved!"));
  const daily = h("div", { class: "card", hidden: true });
  const back = { href: "#", class: "button quiet icon-only", "aria-label": _("All puzzles") };
  const element = h(
    "div",
    { "--side": grid.cols },
    h(
      "div",
      { class: "row" },
      h("a", back, icon("back")),
      h("h1", { class: "grow" }, title),
      clock?.element,
      iconButton("globe", _("Language"), openLanguages, { kind: "quiet puzzle-languages" }),
    ),
    h("div", { class: "puzzle-grid" }, mover.board.element, stamp),
    h(
      "div",
      { class: "puzzle-boxes" },
      h("div", { class: "puzzle-ships", "--ships": ships.length }, ships.map(shipHeading)),
      damage.element,
    ),
    h("div", { class: "stack tight" }, words, daily),
    dock,
  );
  const stepBack = iconButton("back", _("Previous step"), showStepBefore, { kind: "" });
  const tools = [
    iconButton("trash", _("Take this ship off"), takeOff, { kind: "" }),
    stepBack,
    button(_("Next step"), showStep, { icon: "hint" }),
    button(_("Check"), check, { icon: "check", kind: "primary" }),
  ];

  function save() {
    progress.fleet = fleetOf(mover.layout);
    if (clock) progress.seconds = clock.read();
    saveProgress(id, progress);
  }

  /** @param {string} ship */
  function choose(ship) {
    [mover.chosen, remark] = [ship, null];
    draw();
  }

  function takeOff() {
    mover.layout.delete(mover.chosen ?? "");
    remark = null;
    save();
    draw();
  }

  function showStep() {
    const index = nextStep(puzzle, mover.layout, shown.at(-1)?.index ?? -1);
    const step = puzzle.steps[index];
    if (!step) return check();
    if (!progress.steps.includes(index)) progress.steps.push(index);
    shown.push({ index, lay: mover.layout.get(step.ship) });
    if (step.kind === "placed") mover.layout.set(step.ship, step.cells);
    explain(step);
  }

  /** A ship that the step laid goes back to where it was. */
  function showStepBefore() {
    const { index = -1, lay } = shown.pop() ?? {};
    const step = puzzle.steps[index];
    if (!step) return;
    if (step.kind === "placed" && lay) mover.layout.set(step.ship, lay);
    else if (step.kind === "placed") mover.layout.delete(step.ship);
    explain(puzzle.steps[shown.at(-1)?.index ?? -1]);
  }

  /** @param {import("./types.js").Step} [step] */
  function explain(step) {
    remark = step?.kind === "placed" ? { ...step, places: [] } : (step ?? null);
    mover.chosen = step?.ship ?? mover.chosen;
    save();
    draw();
  }

  function check() {
    remark = faultIn(puzzle, mover.layout);
    progress.wrong += remark?.wrong ? 1 : 0;
    progress.solved = !remark;
    if (progress.solved && isLate(id, new Date())) progress.late = true;
    mover.chosen = remark?.ship ?? null;
    save();
    draw();
  }

  const time = () =>
    progress.seconds ? _("Your time was {time}.", { time: clockTime(progress.seconds) }) : "";

  function draw() {
    const { board, layout, chosen } = mover;
    const hitIn = chosen ? roundsThatHit(puzzle, chosen) : [];
    const aboard = [...layout.values()].flat();
    board.update({
      rounds,
      ships: [...layout].map(([name, cells]) => ({
        name,
        cells,
        tone: name === chosen ? "chosen" : "",
      })),
      hits: progress.solved ? aboard.filter((cell) => rounds.has(cell)) : [],
      lit: remark?.cells ?? [...rounds.keys()].filter((cell) => hitIn.includes(rounds.get(cell))),
      places: remark?.places?.map(lineCells) ?? [],
    });
    const boxes = ships.map(({ name, length }) => ({
      ship: name,
      length,
      rounds: roundsThatHit(puzzle, name),
    }));
    damage.update([{ player: ROW_NAME, boxes }], {
      box: chosen ? { player: ROW_NAME, ship: chosen } : null,
    });
    const text = progress.solved
      ? (puzzle.moral ?? [time(), resultOf(progress)].join(" ").trim())
      : (remark?.text ?? advice(chosen, layout));
    if (words.textContent !== text) fill(words, text);
    words.className = `puzzle-words note ${remark?.wrong ? "problem" : ""}`;
    element.className = `puzzle ${progress.solved ? "solved" : chosen ? "laying" : ""}`;
    stepBack.setAttribute("aria-disabled", String(!shown.length));
    if (progress.solved && dayOf(id) && daily.hidden) {
      daily.hidden = false;
      dailyCard(daily, signal);
    }
    if (progress.solved === dock.contains(tools[0]) || !dock.firstChild) {
      fill(dock, progress.solved ? whenSolved() : tools);
    }
  }

  /** @param {string | null} chosen @param {import("../game/layout.js").Layout} layout */
  function advice(chosen, layout) {
    if (!chosen || !layout.has(chosen)) return puzzle.task ?? HOW_TO_LAY;
    const ship = shipTitle(chosen);
    return layout.size < ships.length
      ? _("Tap another ship’s box, or drag again to redraw the {ship}.", {
          ship,
        })
      : _("Tap Check, or drag again to redraw the {ship}.", { ship });
  }

  mover.chosen = ships.find(({ name }) => !mover.layout.has(name))?.name ?? null;
  draw();
  return element;
}

/** @param {{name: string, length: number}} ship */
function shipHeading({ name, length }) {
  const cells = ngettext("{count} cell", "{count} cells", length);
  return h(
    "span",
    null,
    h("b", null, splittable(shipTitle(name))),
    " ",
    h("span", { class: "unbroken" }, cells),
  );
}
