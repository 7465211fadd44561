/** The grid. It knows no rules: it draws the layers that it is given, and reports taps. */

import { cellName, onGrid, placeOf, rowLetter } from "../game/cells.js";
import { shipTitle } from "../game/titles.js";
import { fill, h, setProps, svg } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { percent } from "../lib/percent.js";
import { drawPlace, drawShip } from "./ships.js";
import { zoomControls } from "./zoom.js";

/**
 * @typedef {object} Layers
 * @property {ReadonlyMap<string, number>} rounds the round in which each cell was called
 * @property {ReadonlyMap<number, number | undefined>} inks the pen that wrote each round
 * @property {readonly string[]} faded in faint ink
 * @property {boolean} pegs draw called cells as crosses and dots, not as numbers
 * @property {readonly import("./ships.js").DrawnShip[]} ships
 * @property {readonly (readonly string[])[]} places where a ship may lie, as thin lines
 * @property {readonly string[]} hits in red, and ringed
 * @property {readonly string[]} aimed under a gunsight
 * @property {readonly string[]} lit under a highlighter
 * @property {readonly string[]} fresh just written
 * @property {readonly string[]} suggested in a dashed frame
 * @property {ReadonlyMap<string, PencilMark>} marks in pencil
 * @property {Readonly<Record<string, number>> | null} heat odds from 0 to 1, as shading
 * @property {boolean} exact false if those odds are estimates
 * @property {ReadonlyMap<string, string>} notes more for a screen reader to say
 */
/** @typedef {"ship" | "maybe" | "empty"} PencilMark */
/** @typedef {ReturnType<typeof createBoard>} Board */

// Early odds are nearly even, and would be one wall of colour and figures.
const HEAT_CONTRAST = 1.6;
const LABELLED_CELLS = 12;
const FLAGS = /** @type {const} */ (["hits", "aimed", "lit", "fresh", "suggested", "faded"]);
const SPOKEN = {
  hits: pgettext("a cell is", "hit"),
  aimed: pgettext("a cell is", "aimed"),
  lit: pgettext("a cell is", "highlighted"),
  suggested: pgettext("a cell is", "suggested"),
  fresh: "",
  faded: "",
};
const PENCILLED = {
  ship: _("pencilled ship"),
  maybe: _("pencilled maybe"),
  empty: _("pencilled empty"),
};

/**
 * @param {object} options
 * @param {number} options.rows
 * @param {number} options.cols
 * @param {string} options.label
 * @param {(cell: string) => void} [options.onPick] a tap, Enter or Space
 * @param {boolean} [options.picture] only to be looked at: it always fits, and takes no focus
 */
export function createBoard({ rows, cols, label, onPick, picture = false }) {
  /** @type {Layers} */
  let layers = {
    ...{
      rounds: new Map(),
      inks: new Map(),
      marks: new Map(),
      notes: new Map(),
      heat: null,
      exact: true,
      pegs: false,
    },
    ...{ ships: [], places: [], hits: [], aimed: [], lit: [], fresh: [], suggested: [], faded: [] },
  };
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  const shipLayer = svg("svg", {
    class: "board-ships",
    viewBox: `0 0 ${cols} ${rows}`,
    "aria-hidden": true,
  });
  const grid = h("div", { class: "board-grid" }, gridRows(rows, cols, cells), shipLayer);
  const scroller = h("div", { class: "board-scroll" }, grid);
  const props = { class: ["board", picture && "picture"], "--rows": rows, "--cols": cols };
  const element = h("div", props, scroller);

  if (picture) {
    setProps(element, { role: "img", "aria-label": label });
    setProps(grid, { "aria-hidden": true });
  } else {
    const corner = /** @type {HTMLElement} */ (cells.get("A1"));
    setProps(grid, {
      role: "grid",
      "aria-label": label,
      class: ["board-grid", onPick && "pickable"],
    });
    element.append(zoomControls(element, scroller, corner));
    listen(grid, { rows, cols }, cells, onPick);
  }

  /** Change some layers, and keep the rest. @param {Partial<Layers>} changes */
  function update(changes) {
    layers = { ...layers, ...changes };
    const paint = painter(layers);
    for (const [cell, box] of cells) paint(cell, box);
    const isWrittenOn = (/** @type {string} */ cell) =>
      layers.rounds.has(cell) || layers.aimed.includes(cell) || layers.marks.has(cell);
    fill(
      shipLayer,
      layers.ships.map((ship) => drawShip(ship, isWrittenOn)),
      layers.places.map(drawPlace),
    );
  }

  /** The cell under a point of the window, or the nearest. @param {number} x @param {number} y */
  function cellAt(x, y) {
    const box = shipLayer.getBoundingClientRect();
    const index = (/** @type {number} */ share, /** @type {number} */ count) =>
      Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    return cellName({
      row: index((y - box.top) / box.height, rows),
      col: index((x - box.left) / box.width, cols),
    });
  }

  /** Pan a zoomed grid until one of these cells shows. @param {...string} names */
  function reveal(...names) {
    const view = scroller.getBoundingClientRect();
    const boxes = names.flatMap((cell) => cells.get(cell)?.getBoundingClientRect() ?? []);
    const shows = (/** @type {DOMRect} */ { left, right, top, bottom, width }) =>
      left > view.left + width / 2 &&
      right <= view.right &&
      top > view.top + width / 2 &&
      bottom <= view.bottom;
    const [first] = boxes;
    if (!first || boxes.some(shows)) return;
    scroller.scrollBy(
      first.left - view.left - view.width / 2,
      first.top - view.top - view.height / 2,
    );
  }

  /**
   * Show all of these cells at once, by panning or else by shrinking a zoomed grid to fit.
   * With none, it has its size again.
   * @param {...string} names
   */
  function revealAll(...names) {
    element.classList.remove("shrunk");
    const boxes = names.flatMap((cell) => cells.get(cell)?.getBoundingClientRect() ?? []);
    if (!boxes[0]) return;
    const view = scroller.getBoundingClientRect();
    const labels = boxes[0].width;
    const [across, down] = [
      offCentre(
        boxes.flatMap(({ left, right }) => [left, right]),
        view.left + labels,
        view.right,
      ),
      offCentre(
        boxes.flatMap(({ top, bottom }) => [top, bottom]),
        view.top + labels,
        view.bottom,
      ),
    ];
    if (across === null || down === null) element.classList.add("shrunk");
    else scroller.scrollBy(across, down);
  }

  update({});
  return { element, grid, update, cellAt, reveal, revealAll };
}

/**
 * How far the middle of some edges is from the middle of a range. Null if they can't fit in it.
 * @param {number[]} edges
 * @param {number} start
 * @param {number} end
 */
function offCentre(edges, start, end) {
  const [least, most] = [Math.min(...edges), Math.max(...edges)];
  return most - least > end - start ? null : (least + most - start - end) / 2;
}

/** @param {number} rows @param {number} cols @param {Map<string, HTMLElement>} cells to fill */
function gridRows(rows, cols, cells) {
  const columns = Array.from({ length: cols }, (_, col) => col);
  const numbers = columns.map((col) => h("div", null, col + 1));
  const head = h("div", { class: "board-row board-head", "aria-hidden": true }, h("div"), numbers);
  const body = Array.from({ length: rows }, (_, row) => {
    const boxes = columns.map((col) => {
      const cell = cellName({ row, col });
      const box = h("div", { role: "gridcell", "data-cell": cell }, h("span"));
      cells.set(cell, box);
      return box;
    });
    const letter = h("div", { class: "board-letter", "aria-hidden": true }, rowLetter(row));
    return h("div", { class: "board-row", role: "row" }, letter, boxes);
  });
  return [head, ...body];
}

/** @param {Layers} layers */
function painter(layers) {
  const flagged = FLAGS.map((flag) => ({ flag, cells: new Set(layers[flag]) }));
  const shipsOf = (/** @type {boolean} */ guessed) =>
    new Map(
      layers.ships
        .filter(({ tone }) => tone !== "wreck" && (tone === "guess") === guessed)
        .flatMap(({ name, cells }) => cells.map((cell) => [cell, shipTitle(name)])),
    );
  const [shipAt, guessAt] = [shipsOf(false), shipsOf(true)];
  const possible = new Set(layers.places.flat());
  const open = Object.entries(layers.heat ?? {}).filter(([cell]) => !layers.rounds.has(cell));
  const ranked = open.map(([, odds]) => odds).sort((a, b) => b - a);
  const hottest = ranked[0] || 1;
  const leastLabelled = Math.max(hottest / 2, ranked[LABELLED_CELLS - 1] ?? 0);

  return (/** @type {string} */ cell, /** @type {HTMLElement} */ box) => {
    const flags = flagged.filter(({ cells }) => cells.has(cell)).map(({ flag }) => flag);
    const [round, mark, odds] = [
      layers.rounds.get(cell),
      layers.marks.get(cell),
      layers.heat?.[cell],
    ];
    const chance = odds === undefined ? null : percent(odds, layers.exact);
    const heat = Math.min(1, (odds ?? 0) / hottest) ** HEAT_CONTRAST;
    const number = layers.pegs ? "" : String(round);
    const label = (odds ?? 0) >= leastLabelled ? (chance?.short.replace(/\s/, "") ?? "") : "";
    const written = round ? number : label;
    const spoken = [
      cell,
      round && _("round {round}", { round }),
      shipAt.get(cell),
      ...flags.map((flag) => SPOKEN[flag]),
    ];
    spoken.push(
      mark && PENCILLED[mark],
      guessAt.has(cell) ? _("pencilled {ship}", { ship: guessAt.get(cell) ?? "" }) : "",
      possible.has(cell) ? pgettext("a cell is", "possible") : "",
      chance?.words,
      layers.notes.get(cell),
    );
    setProps(box, {
      class: [
        "cell",
        round && (layers.pegs ? "peg" : "called"),
        shipAt.has(cell) && "aboard",
        (round ?? 0) > 99 && "long",
        ...flags,
      ],
      "aria-label": spoken.filter(Boolean).join(", "),
      "data-mark": mark,
      "data-ink": layers.inks.get(round ?? 0),
      "--warmth": heat ? heat.toFixed(2) : null,
    });
    const ink = /** @type {HTMLElement} */ (box.firstChild);
    if (ink.textContent !== written) ink.textContent = written;
  };
}

/**
 * Taps, and the keys of a grid: one tab stop, then arrows, Home, End, Page Up and Page Down.
 * @param {HTMLElement} grid
 * @param {import("../game/cells.js").Grid} size
 * @param {Map<string, HTMLElement>} cells
 * @param {(cell: string) => void} [onPick]
 */
function listen(grid, size, cells, onPick) {
  let current = "A1";
  cells.get(current)?.setAttribute("tabindex", "0");

  /** @param {string} cell */
  function moveTo(cell) {
    const [from, to] = [cells.get(current), cells.get(cell)];
    const hadFocus = from === document.activeElement;
    to?.setAttribute("tabindex", "0");
    if (hadFocus) to?.focus({ preventScroll: true });
    if (from !== to) from?.removeAttribute("tabindex");
    current = cell;
  }

  grid.addEventListener("click", ({ target }) => {
    const cell =
      target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell");
    if (!cell) return;
    moveTo(cell);
    onPick?.(cell);
  });
  grid.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = keyedPlace(event.key, placeOf(current), size);
    if (event.key === "Enter" || event.key === " ") onPick?.(current);
    else if (!next) return;
    else if (onGrid(size, next)) moveTo(cellName(next));
    cells.get(current)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    event.preventDefault();
  });
}

/** @param {string} key @param {import("../game/cells.js").Place} from @param {import("../game/cells.js").Grid} size */
function keyedPlace(key, { row, col }, size) {
  return {
    ArrowUp: { row: row - 1, col },
    ArrowDown: { row: row + 1, col },
    ArrowLeft: { row, col: col - 1 },
    ArrowRight: { row, col: col + 1 },
    Home: { row, col: 0 },
    End: { row, col: size.cols - 1 },
    PageUp: { row: 0, col },
    PageDown: { row: size.rows - 1, col },
  }[key];
}
