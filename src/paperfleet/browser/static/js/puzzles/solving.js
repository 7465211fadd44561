/** The screen on which a puzzle or a lesson is solved. */

import { lineCells, readGrid } from "../game/cells.js";
import { shipTitle } from "../game/titles.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { createDamage } from "../widgets/damage.js";
import { createShipMover, fleetOf, layoutOf } from "../widgets/ship-mover.js";
import { faultIn, nextStep, resultOf, roundsThatHit } from "./state.js";
import { progressOf, saveProgress } from "./storage.js";

const ROW_NAME = _("Damage");
const HOW_TO_LAY = _(
  "Tap a ship’s box to light the rounds that hit it. Then drag from one of its ends to the other.",
);

/**
 * @param {import("./types.js").Puzzle} puzzle
 * @param {{id: string, title: string, whenSolved: () => import("../lib/dom.js").Child}} about
 */
export function solvingScreen(puzzle, { id, title, whenSolved }) {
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
  let lastStep = -1;

  const mover = createShipMover(rules, layoutOf(progress.fleet), _("The sheet"), (change) => {
    if (progress.solved) mover.layout = layoutOf(progress.fleet);
    // A step's picture stays while its ship is laid.
    if (remark?.wrong || remark?.ship !== mover.chosen) remark = null;
    if (change === "moved") save();
    draw();
  });
  const damage = createDamage({ onPick: (_player, { ship }) => choose(ship) });
  const words = h("p", { class: "puzzle-words", role: "status" });
  const dock = h("div", { class: "dock" });
  const back = { href: "#", class: "button quiet icon-only", "aria-label": _("All puzzles") };
  const element = h(
    "div",
    { "--side": grid.cols },
    h("div", { class: "row" }, h("a", back, icon("back")), h("h1", { class: "grow" }, title)),
    h("div", { class: "puzzle-grid" }, mover.board.element),
    damage.element,
    words,
    dock,
  );
  const tools = [
    iconButton("trash", _("Take this ship off"), takeOff, { kind: "" }),
    button(_("Next step"), showStep, { icon: "hint" }),
    button(_("Check"), check, { icon: "check", kind: "primary" }),
  ];

  function save() {
    progress.fleet = fleetOf(mover.layout);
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
    lastStep = nextStep(puzzle, mover.layout, lastStep);
    const step = puzzle.steps[lastStep];
    if (!step) return check();
    if (!progress.steps.includes(lastStep)) progress.steps.push(lastStep);
    const isPlaced = step.kind === "placed";
    if (isPlaced) mover.layout.set(step.ship, step.cells);
    [mover.chosen, remark] = [step.ship, isPlaced ? { ...step, places: [] } : step];
    save();
    draw();
  }

  function check() {
    remark = faultIn(puzzle, mover.layout);
    progress.wrong += remark?.wrong ? 1 : 0;
    progress.solved = !remark;
    mover.chosen = remark?.ship ?? null;
    save();
    draw();
  }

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
      ? (puzzle.moral ?? resultOf(progress))
      : (remark?.text ?? advice(chosen, layout));
    if (words.textContent !== text) fill(words, text);
    words.className = `puzzle-words note ${remark?.wrong ? "problem" : ""}`;
    element.className = `puzzle ${chosen && !layout.has(chosen) ? "laying" : ""}`;
    if (progress.solved === dock.contains(tools[0]) || !dock.firstChild) {
      fill(dock, progress.solved ? whenSolved() : tools);
    }
  }

  /** @param {string | null} chosen @param {import("../game/layout.js").Layout} layout */
  function advice(chosen, layout) {
    if (!chosen || !layout.has(chosen)) return puzzle.task ?? HOW_TO_LAY;
    const ship = shipTitle(chosen);
    return layout.size < ships.length
      ? _("Drag the {ship} to move it, or tap it to turn it. Then tap another ship’s box.", {
          ship,
        })
      : _("Drag the {ship} to move it, or tap it to turn it. Then tap Check.", { ship });
  }

  mover.chosen = ships.find(({ name }) => !mover.layout.has(name))?.name ?? null;
  draw();
  return element;
}
