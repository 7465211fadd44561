/** Ships, seen from above. One unit is one cell. */

import { lineCells, placeOf } from "../game/cells.js";
import { svg } from "../lib/dom.js";

/**
 * @typedef {object} DrawnShip
 * @property {string} name
 * @property {readonly string[]} cells from stern to bow
 * @property {string} [tone] any of "sunk", "ghost", "chosen", "clash", "guess" and "wreck"
 * @property {"just-sunk" | "just-found" | false} [news] what the last round did to it
 * @property {number} [ink] its owner's
 */

// From the middle of a cell to the side, and to the tip of the bow. Neighbouring diagonals are
// only 0.71 apart, so a diagonal ship is slimmer.
const STRAIGHT = { beam: 0.36, bow: 0.46 };
const DIAGONAL = { beam: 0.28, bow: 0.36 };

/**
 * @param {Record<string, string>} fleet such as `{sub: "K9-L10"}`
 * @param {(name: string) => string | undefined} [toneOf]
 * @returns {DrawnShip[]}
 */
export function fleetShips(fleet, toneOf) {
  return Object.entries(fleet).map(([name, ends]) => ({
    name,
    cells: lineCells(ends),
    tone: toneOf?.(name),
  }));
}

/**
 * @param {DrawnShip} ship
 * @param {(cell: string) => boolean} [isWrittenOn] such a cell's deck is left bare
 */
export function drawShip({ cells, tone, ink, news }, isWrittenOn) {
  const { span, isDiagonal, transform } = bearing(cells);
  const step = span / Math.max(cells.length - 1, 1);
  const deck = cells.map((cell, index) =>
    isWrittenOn?.(cell) ? "" : fitting(index, cells.length, index * step),
  );
  return svg(
    "g",
    { class: ["ship", tone, news], transform, "data-ink": ink },
    svg("path", { class: "hull", d: hull(span, isDiagonal ? DIAGONAL : STRAIGHT) }),
    svg("path", {
      class: "deck",
      d: tone === "wreck" ? crack(span / 2 + (cells.length % 2) * (step / 2)) : deck.join(""),
    }),
  );
}

/** A small picture of a ship, to stand beside its name. @param {number} length @param {string} [tone] */
export function shipPicture(length, tone) {
  const cells = Array.from({ length }, (_, col) => `A${col + 1}`);
  const props = { class: "ship-picture", viewBox: `0 0 ${length} 1`, "aria-hidden": true };
  return svg("svg", { ...props, "--length": length }, drawShip({ name: "", cells, tone }));
}

/**
 * A place where a ship may lie: a thin line, so that several can cross and still be told apart.
 * @param {readonly string[]} cells
 * @param {number} index among the places drawn. Those that share a line are set side by side.
 */
export function drawPlace(cells, index) {
  const { span, transform } = bearing(cells);
  const aside = [0.3, -0.3, 0.17, -0.17][index % 4];
  const end = (/** @type {number} */ x) => `M${x} ${aside}m0 -.07v.14`;
  const d = `M-.2 ${aside}H${span + 0.2}${end(-0.2)}${end(span + 0.2)}`;
  return svg("path", { class: "place", transform, d });
}

/**
 * How a line of cells lies. `span` is from the middle of the first to the middle of the last.
 * @param {readonly string[]} cells
 */
function bearing(cells) {
  const [stern, bow] = [placeOf(cells[0] ?? "A1"), placeOf(cells.at(-1) ?? "A1")];
  const [down, across] = [bow.row - stern.row, bow.col - stern.col];
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  return {
    span: Math.hypot(down, across),
    isDiagonal: Boolean(down && across),
    transform: `translate(${stern.col + 0.5} ${stern.row + 0.5}) rotate(${angle})`,
  };
}

/** @param {number} span @param {typeof STRAIGHT} shape */
function hull(span, { beam, bow }) {
  const shoulder = Math.max(span - 0.55, 0);
  return (
    `M0 ${-beam}H${shoulder}Q${span + 0.15} ${-beam} ${span + bow} 0` +
    `Q${span + 0.15} ${beam} ${shoulder} ${beam}H0A${beam} ${beam} 0 0 1 0 ${-beam}z`
  );
}

/** A break across a hull, between two cells. @param {number} x */
const crack = (x) => `M${x + 0.05} -.36l-.13 .22l.17 .14l-.17 .16l.1 .2`;

/** Guns fore and aft, and cabins between. @param {number} index @param {number} length @param {number} x */
function fitting(index, length, x) {
  const turret = (/** @type {number} */ at) =>
    `M${at - 0.14} 0a.14 .14 0 1 0 .28 0a.14 .14 0 1 0-.28 0`;
  if (index === length - 1) return `${turret(x - 0.12)}M${x + 0.02} 0h.2`;
  if (index === 0) return `${turret(x + 0.1)}M${x - 0.04} 0h-.2`;
  return `M${x - 0.28} -.15h.56v.3h-.56zM${x - 0.09} -.05v.1M${x + 0.09} -.05v.1`;
}
