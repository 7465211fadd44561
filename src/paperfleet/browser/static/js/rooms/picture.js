/** A picture of a finished game, to send to someone: who won, their fleet, and what to retell. */

import { placeOf, readGrid } from "../game/cells.js";
import { titleOf } from "../game/descriptions.js";
import { factsOf } from "../game/facts.js";
import { gridLayers } from "../game/layers.js";
import { outcome } from "../game/reports.js";
import { roundsAt } from "../game/sheet.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { saveFile } from "../lib/share.js";
import { drawShip } from "../widgets/ships.js";

/** @typedef {import("../game/types.js").View} View */
/** @typedef {CanvasRenderingContext2D} Pen */

const [WIDTH, HEIGHT, MARGIN, GRID_TOP, GRID_SIZE] = [1080, 1350, 60, 270, 800];
// The light theme's, whatever the sender's: it is a picture of paper.
const COLOURS = {
  ...{ paper: "#f8f3e6", sheet: "#fffdf6", graph: "#2f5d9e18", rule: "#c3cfdf", marker: "#ffe58a" },
  ...{ ink: "#1b2f5e", soft: "#4f5f80", wash: "#e4eaf4", red: "#b8261d", redWash: "#fbe4de" },
};

/** @param {import("./session.js").Session} session */
export async function offerPicture({ view, code }) {
  const [headline, facts] = [outcome(view.winners, undefined), factsOf(view, undefined)];
  await Promise.all(
    [400, 700].map((weight) =>
      document.fonts.load(`${weight} 1em Hand`, [headline, ...facts].join()),
    ),
  );
  const canvas = h("canvas", { width: WIDTH, height: HEIGHT });
  drawPage(/** @type {Pen} */ (canvas.getContext("2d")), view, headline, facts);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const file = new File([blob ?? ""], `paperfleet-${code}.png`, { type: "image/png" });
  const src = URL.createObjectURL(file);
  const canSend = "canShare" in navigator && navigator.canShare({ files: [file] });
  // Closing the device's own dialog rejects, and is no fault.
  const send = () => "share" in navigator && navigator.share({ files: [file] }).catch(() => {});
  const dialog = openDialog(
    _("A picture of the game"),
    h("img", {
      class: "game-picture",
      src,
      alt: [headline, ...facts].join(" "),
      width: WIDTH,
      height: HEIGHT,
    }),
    h(
      "div",
      { class: "row even" },
      canSend &&
        button(pgettext("a picture of the game", "Share"), send, {
          icon: "upload",
          kind: "primary",
        }),
      button(_("Save the picture"), () => saveFile(file.name, file), {
        icon: "download",
        kind: canSend ? "" : "primary",
      }),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(src));
}

/** @param {Pen} pen @param {View} view @param {string} headline @param {string[]} facts */
function drawPage(pen, view, headline, facts) {
  pen.fillStyle = COLOURS.paper;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = COLOURS.graph;
  for (let at = 0; at < HEIGHT; at += 45) {
    pen.fillRect(at, 0, 2, HEIGHT);
    pen.fillRect(0, at, WIDTH, 2);
  }
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  /** @param {string} text @param {number} y @param {number} size @param {string} colour */
  function write(text, y, size, colour, highlighted = false) {
    pen.font = `700 ${size}px Hand, sans-serif`;
    const natural = pen.measureText(text).width;
    const width = Math.min(natural, WIDTH - 2 * MARGIN);
    pen.font = `700 ${(size * width) / natural}px Hand, sans-serif`;
    pen.fillStyle = COLOURS.marker;
    if (highlighted)
      pen.fillRect((WIDTH - width) / 2 - 24, y - size * 0.55, width + 48, size * 0.95);
    pen.fillStyle = colour;
    pen.fillText(text, WIDTH / 2, y);
  }
  const rounds = ngettext("{count} round", "{count} rounds", view.rounds.length);
  write(headline, 125, 116, COLOURS.ink, true);
  write(`${titleOf(view.rules.base)} · ${rounds}`, 222, 40, COLOURS.soft);
  for (const [index, fact] of facts.entries()) write(fact, 1140 + index * 62, 46, COLOURS.ink);
  write("paperfleet", 1295, 40, COLOURS.soft);
  drawGrid(pen, view);
}

/** The winner's fleet, and every shot at it. @param {Pen} pen @param {View} view */
function drawGrid(pen, view) {
  const [winner = ""] = view.winners;
  const { rounds, ships, hits, pegs } = gridLayers(
    view,
    roundsAt(view.rules, view.rounds, winner),
    winner,
  );
  const { rows, cols } = readGrid(view.rules.grid);
  const cell = GRID_SIZE / Math.max(rows, cols);
  pen.translate((WIDTH - cols * cell) / 2, GRID_TOP + (GRID_SIZE - rows * cell) / 2);
  pen.save();
  pen.scale(cell, cell);
  pen.fillStyle = COLOURS.sheet;
  pen.fillRect(0, 0, cols, rows);
  Object.assign(pen, { strokeStyle: COLOURS.rule, lineWidth: 0.025, lineJoin: "round" });
  for (let row = 0; row < rows; row++) pen.strokeRect(0, row, cols, 1);
  for (let col = 0; col < cols; col++) pen.strokeRect(col, 0, 1, rows);
  Object.assign(pen, { strokeStyle: COLOURS.ink, lineWidth: 0.055 });
  pen.strokeRect(0, 0, cols, rows);
  for (const ship of ships) {
    const drawing = drawShip(ship, (name) => rounds.has(name));
    const [hull, deck] = [...drawing.children].map(
      (path) => new Path2D(path.getAttribute("d") ?? ""),
    );
    const { a, b, c, d, e, f } = drawing.transform.baseVal.consolidate()?.matrix ?? new DOMMatrix();
    pen.save();
    pen.transform(a, b, c, d, e, f);
    pen.fillStyle = ship.tone ? COLOURS.redWash : COLOURS.wash;
    pen.strokeStyle = ship.tone ? COLOURS.red : COLOURS.ink;
    if (hull) pen.fill(hull);
    for (const path of [hull, deck]) if (path) pen.stroke(path);
    pen.restore();
  }
  pen.restore();
  for (const [name, round] of rounds) {
    const [{ row, col }, isHit] = [placeOf(name), hits.includes(name)];
    pen.font = `${isHit ? 700 : 400} ${cell * (pegs ? 0.9 : 0.55)}px Hand, sans-serif`;
    pen.fillStyle = isHit ? COLOURS.red : COLOURS.soft;
    const mark = pegs ? (isHit ? "×" : "•") : String(round);
    pen.fillText(mark, (col + 0.5) * cell, (row + 0.58) * cell, cell * 0.9);
  }
}
