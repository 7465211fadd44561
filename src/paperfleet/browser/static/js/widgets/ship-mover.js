/** A board whose ships can be moved: by a drag, or by a tap on a ship and then on the water. */

import { inReadingOrder, lineCells, lineEnds, placeOf } from "../game/cells.js";
import { headingOf, lay, turned } from "../game/layout.js";
import { createBoard } from "./board.js";

/** @typedef {import("../game/layout.js").FleetRules} FleetRules */
/** @typedef {import("../game/layout.js").Layout} Layout */

/**
 * A chosen ship that isn't in the layout yet is laid by a tap, or by a drag along its line.
 * @param {FleetRules} rules
 * @param {Layout} layout
 * @param {string} label
 * @param {(change: "chosen" | "dragging" | "moved") => void} onChange
 * @param {{redraws?: boolean}} [options] with `redraws`, every drag lays a ship along its line
 */
export function createShipMover(rules, layout, label, onChange, { redraws = false } = {}) {
  const board = createBoard({ ...rules.grid, label, onPick: pick });
  const mover = { board, layout, chosen: /** @type {string | null} */ (null), turn };
  const shipAt = (/** @type {string} */ cell) =>
    [mover.chosen, ...mover.layout.keys()].find(
      (name) => name && mover.layout.get(name)?.includes(cell),
    );
  const lengthOf = (/** @type {string} */ ship) =>
    rules.ships.find(({ name }) => name === ship)?.length ?? 0;

  /** @param {string} name @param {string[] | null} cells null if it doesn't fit @param {boolean} [done] */
  function move(name, cells, done = true) {
    mover.chosen = name;
    if (cells) mover.layout.set(name, cells);
    onChange(done ? "moved" : "dragging");
  }

  /** @param {string} cell */
  function pick(cell) {
    const [name, { chosen }] = [shipAt(cell), mover];
    const cells = mover.layout.get(chosen ?? "") ?? [];
    if (name && name !== chosen) {
      mover.chosen = name;
      onChange("chosen");
    } else if (name) move(name, turned(rules, cells, cells.indexOf(cell)));
    else if (chosen) {
      const length = lengthOf(chosen);
      move(chosen, lay(rules.grid, length, headingOf(cells), cell, middle(length)));
    }
  }

  function turn() {
    const name = mover.chosen ?? rules.ships[0]?.name ?? "";
    const cells = mover.layout.get(name);
    move(name, cells ? turned(rules, cells, middle(cells.length)) : null);
  }

  onDrag(board, (from) => {
    const { chosen } = mover;
    const isNew = chosen && !mover.layout.has(chosen);
    const name = redraws && isNew ? chosen : (shipAt(from) ?? (isNew || redraws ? chosen : null));
    if (!name) return null;
    const cells = !redraws && mover.layout.get(name);
    return (to, done) => {
      const line = cells
        ? lay(rules.grid, cells.length, headingOf(cells), to, cells.indexOf(from))
        : lay(rules.grid, lengthOf(name), towards(from, to, rules.diagonals), from, 0);
      move(name, line && inReadingOrder(line), done);
    };
  });
  return mover;
}

const middle = (/** @type {number} */ length) => Math.floor((length - 1) / 2);

/**
 * The nearest heading in which a ship may lie.
 * @param {string} from
 * @param {string} to
 * @param {boolean} diagonals
 * @returns {import("../game/layout.js").Heading}
 */
function towards(from, to, diagonals) {
  const [start, end] = [placeOf(from), placeOf(to)];
  const step = Math.PI / (diagonals ? 4 : 2);
  const angle = Math.round(Math.atan2(end.row - start.row, end.col - start.col) / step) * step;
  return [Math.round(Math.sin(angle)), Math.round(Math.cos(angle))];
}

/** Each ship's cells run in reading order. @param {Record<string, string>} fleet @returns {Layout} */
export function layoutOf(fleet) {
  return new Map(
    Object.entries(fleet).map(([name, ends]) => [name, inReadingOrder(lineCells(ends))]),
  );
}

/** @param {Layout} layout */
export const fleetOf = (layout) =>
  Object.fromEntries([...layout].map(([name, cells]) => [name, lineEnds(cells)]));

/**
 * @param {import("./board.js").Board} board
 * @param {(from: string) => ((to: string, done: boolean) => void) | null} begin
 */
function onDrag(board, begin) {
  board.grid.addEventListener("pointerdown", (down) => {
    let at = board.cellAt(down.clientX, down.clientY);
    const move = down.isPrimary && !down.button && begin(at);
    if (!move) return;
    let moved = false;
    const drag = new AbortController();
    const follow = (/** @type {PointerEvent} */ event) => {
      const to = board.cellAt(event.clientX, event.clientY);
      if (to === at || !event.isPrimary) return;
      // Once captured, the click that ends the drag goes to the grid, and so picks no cell.
      board.grid.setPointerCapture(event.pointerId);
      [at, moved] = [to, true];
      move(to, false);
    };
    const end = () => {
      drag.abort();
      if (moved) move(at, true);
    };
    addEventListener("pointermove", follow, { signal: drag.signal });
    addEventListener("pointerup", end, { signal: drag.signal });
    addEventListener("pointercancel", end, { signal: drag.signal });
  });
}
