/** The geometry of laying ships on a grid. A layout maps each ship's name to its cells. */

import { cellName, placeOf } from "./cells.js";

/** @typedef {import("./cells.js").Grid} Grid */
/** @typedef {readonly [down: number, across: number]} Heading */
/** @typedef {Map<string, string[]>} Layout */
/** @typedef {{grid: Grid, ships: readonly {name: string, length: number}[], diagonals: boolean, touching: boolean}} FleetRules */

/** Clockwise from across. @param {boolean} diagonals @returns {Heading[]} */
export const headings = (diagonals) =>
  diagonals
    ? [
        [0, 1],
        [1, 1],
        [1, 0],
        [1, -1],
      ]
    : [
        [0, 1],
        [1, 0],
      ];

/** @param {readonly string[]} cells @returns {Heading} */
export function headingOf([first = "A1", second]) {
  if (!second) return [0, 1];
  const [from, to] = [placeOf(first), placeOf(second)];
  return [to.row - from.row, to.col - from.col];
}

/**
 * A line whose cell number `grip` is at `cell`, slid back onto the grid if it hangs over.
 * @param {Grid} grid
 * @param {number} length
 * @param {Heading} heading
 * @param {string} cell
 * @param {number} grip
 * @returns {string[] | null} null if it is too long to lie that way
 */
export function lay(grid, length, [down, across], cell, grip) {
  /** @param {number} at @param {number} step @param {number} size */
  const start = (at, step, size) => {
    const reach = step * (length - 1);
    if (Math.abs(reach) >= size) return null;
    return Math.max(0, -reach, Math.min(at - step * grip, size - 1, size - 1 - reach));
  };
  const place = placeOf(cell);
  const [row, col] = [start(place.row, down, grid.rows), start(place.col, across, grid.cols)];
  if (row === null || col === null) return null;
  return Array.from({ length }, (_, step) =>
    cellName({ row: row + step * down, col: col + step * across }),
  );
}

/**
 * The line turned to the next direction in which it fits, about its cell number `grip`.
 * @param {FleetRules} rules
 * @param {string[]} cells
 * @param {number} grip
 */
export function turned({ grid, diagonals }, cells, grip) {
  const ways = headings(diagonals);
  const now = ways.findIndex((way) => String(way) === String(headingOf(cells)));
  const next = [...ways.slice(now + 1), ...ways];
  const lines = next.map((way) => lay(grid, cells.length, way, cells[grip] ?? "A1", grip));
  return lines.find(Boolean) ?? cells;
}

/**
 * The pairs of ships that lie on each other, or touch where they may not.
 * @param {Layout} layout
 * @param {boolean} touching
 */
export function clashes(layout, touching) {
  const ships = [...layout].map(([name, cells]) => ({ name, places: cells.map(placeOf) }));
  return ships.flatMap((one, index) =>
    ships.slice(index + 1).flatMap((other) => {
      const gaps = one.places.flatMap((a) =>
        other.places.map((b) => Math.max(Math.abs(a.row - b.row), Math.abs(a.col - b.col))),
      );
      const gap = Math.min(...gaps);
      return gap > (touching ? 0 : 1) ? [] : [{ names: [one.name, other.name], overlap: !gap }];
    }),
  );
}
