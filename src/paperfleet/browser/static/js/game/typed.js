/** Reading typed cells, as notation/cells.py does. */

import { _, ngettext, pgettext } from "../lib/i18n.js";
import { quoted } from "../lib/words.js";
import { cellName, inReadingOrder, lineCells, lineEnds, onGrid, placeOf } from "./cells.js";
import { headingOf } from "./layout.js";
import { shipTitle } from "./titles.js";

/** @typedef {import("./cells.js").Grid} Grid */
/** @typedef {{cells: string[], problem: string | null}} Reading with a problem, the cells before it */

const CELL = /([a-z]) ?-? ?([0-9]{1,3})(?![0-9])/y;
const CONJUNCTIONS = ["and", pgettext("typed: all the words that may join two cells", "and")];
const PREPOSITIONS = [
  "my, the, at, on, from, to",
  pgettext("typed: all the small words in “my sub from A1 to A2”", "my, the, at, on, from, to"),
];
const BETWEEN_SHOTS = fillerOf('[ ,;.!¡"()&/、。]', CONJUNCTIONS);
const BETWEEN_ENDS = fillerOf('[ ,;.:="()&>→-]', [...CONJUNCTIONS, ...PREPOSITIONS]);
const LONGEST_EXCERPT = 40;

/**
 * A word of one letter, such as the Spanish "y", is a row unless a word or a cell follows.
 * @param {string} marks a pattern
 * @param {string[]} lists of words, with commas between
 */
function fillerOf(marks, lists) {
  const words = lists
    .flatMap((list) => list.toLowerCase().match(/\p{L}+/gu) ?? [])
    .flatMap((word) => [word, word.normalize("NFD").replace(/\p{M}/gu, "")]);
  const word = String.raw`(?:\b|(?!\w))(?![a-z](?! ?\p{L}))(?:${words.join("|")})(?![\p{L}\p{N}_])`;
  return new RegExp(`(?:${marks}|${word})*`, "uy");
}

/** Read "C3, C8", "c 3; c-8" or "C3 and C8". @param {string} text @param {Grid} grid */
export const readShots = (text, grid) => readCells(text, grid, BETWEEN_SHOTS);

/**
 * Whether text that can't be read as shots may be a question. A mistyped salvo is none: it starts
 * as a cell does, or has several numbers.
 * @param {string} text
 */
export const mayBeQuestion = (text) => {
  const folded = fold(text);
  return folded.includes("?") || !/^\P{L}*(\p{L} ?-? ?)?\d|\d\D+\d/u.test(folded);
};

/**
 * Read where a ship lies: its two ends, in either order, or all its cells.
 * @param {string} text
 * @param {{name: string, length: number}} ship
 * @param {{grid: Grid, diagonals: boolean}} rules
 * @returns {Reading}
 */
export function readShip(text, { name, length }, { grid, diagonals }) {
  const { cells: typed, problem } = readCells(text, grid, BETWEEN_ENDS);
  if (problem) return { cells: [], problem };
  const sorted = inReadingOrder(typed);
  const cells = typed.length ? lineCells(lineEnds(sorted)) : [];
  const ship = shipTitle(name);
  const isLine = cells.length > 0 && (typed.length < 3 || String(sorted) === String(cells));
  if (!isLine || (!diagonals && headingOf(cells).every(Boolean))) {
    const problem = diagonals
      ? _("Lay the {ship} in a straight line: across, down or diagonally.", { ship })
      : _("Lay the {ship} in a straight line: across or down.", { ship });
    return { cells: [], problem };
  }
  if (cells.length === length) return { cells, problem: null };
  return {
    cells: [],
    problem: ngettext(
      "The {ship} is {count} cell long, not {given}.",
      "The {ship} is {count} cells long, not {given}.",
      length,
      { ship, given: cells.length },
    ),
  };
}

/** @param {string} text @param {Grid} grid @param {RegExp} filler @returns {Reading} */
function readCells(text, grid, filler) {
  const { cells, rest } = takeCells(fold(text), filler);
  const outside = cells.find((cell) => !onGrid(grid, placeOf(cell)));
  const good = outside ? cells.slice(0, cells.indexOf(outside)) : cells;
  if (rest) {
    const word = excerpt(rest.split(/[,;]/)[0] ?? "");
    return {
      cells: good,
      problem: _("{text} is not a cell. Write a letter and a number, like C3.", { text: word }),
    };
  }
  if (!outside) return { cells, problem: null };
  const last = cellName({ row: grid.rows - 1, col: grid.cols - 1 });
  return {
    cells: good,
    problem: _("{cell} is off the grid, which runs from A1 to {last}.", { cell: outside, last }),
  };
}

/** @param {string} folded @param {RegExp} filler */
function takeCells(folded, filler) {
  const cells = [];
  filler.lastIndex = 0;
  while (true) {
    filler.exec(folded);
    CELL.lastIndex = filler.lastIndex;
    const [, letter, number] = CELL.exec(folded) ?? [];
    if (!letter) return { cells, rest: folded.slice(filler.lastIndex) };
    cells.push(`${letter.toUpperCase()}${Number(number)}`);
    filler.lastIndex = CELL.lastIndex;
  }
}

/** Drop case, spacing, and the style of quotes and dashes. @param {string} text */
const fold = (text) =>
  text
    .normalize("NFKC")
    .replace(/[“”„‟]/g, '"')
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[‐‑‒–—―−]/g, "-")
    .replace(/[\u200b\u200e\u200f\u2060\ufeff\u00ad]/g, "")
    .replace(/\p{White_Space}+/gu, " ")
    .trim()
    .toLowerCase();

/** @param {string} text */
function excerpt(text) {
  const letters = [...text.trim().replace(/\p{C}/gu, "?")];
  const shown = letters.slice(0, LONGEST_EXCERPT).join("");
  return quoted(letters.length > LONGEST_EXCERPT ? `${shown}…` : shown);
}
