/**
 * A round, acted out: the shots land one by one, there is a beat, and then come the reports.
 *
 * The sheet is already drawn in full. A class on it for each phase only makes
 * drama.css hold parts back, so input, screen readers and a redraw never wait for it. Every shot
 * lands alike: a cell gets an effect of its own only when it is the whole salvo.
 */

import { momentOf } from "../game/moments.js";
import { outcome } from "../game/reports.js";
import { gapBetween, MS, untilReports } from "../game/timing.js";
import { h, setProps } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { blot, scraps, stamp } from "../widgets/effects.js";
import { play } from "./sounds.js";

/** @typedef {import("../game/types.js").Round} Round */
/** @typedef {import("./state.js").Cue} Cue */
/** @typedef {import("../game/moments.js").Moment} Moment */

const HAND_OVER_MS = 3000;
const MOST_HEARD = 8;
const SMALLEST_STAGE = 230;
const PHASES = ["landing", "reporting", "closing", "celebrating"];

/** @type {{skip: () => void, after: Set<() => void>, cue?: Cue} | undefined} */
let running;
/** A shared device covers the sheet as a round ends, and the cover acts it out. @type {{cue?: Cue, until: number} | undefined} */
let handedOn;
const skip = () => running?.skip();

// The result pushes the grid down, and must not slide a button under a finger that is still down.
addEventListener("pointerdown", () => running?.cue?.isEnd || skip(), { capture: true });
for (const type of ["click", "keydown", "visibilitychange"])
  addEventListener(type, skip, { capture: true });

/** Do this once the reports are out, or now. @param {() => void} work */
export function afterDrama(work) {
  if (running) running.after.add(work);
  else work();
}

/**
 * Acts out what the page cues. Draw it after the rest of the sheet.
 * @param {import("./state.js").RoomPage} page
 * @param {HTMLElement} sheet
 */
export function roundDrama(page, sheet) {
  page.session.signal.addEventListener("abort", () => {
    handedOn = { cue: page.takeCue() ?? running?.cue, until: Date.now() + HAND_OVER_MS };
    skip();
  });
  // An iPhone sends no click from a place that has no listener.
  sheet.addEventListener("click", () => {});

  function draw() {
    const cue = page.takeCue() ?? (handedOn && Date.now() < handedOn.until && handedOn.cue);
    handedOn = undefined;
    if (cue && !document.hidden) perform(page.session, sheet, cue);
  }

  return { draw };
}

/** @param {import("./session.js").Session} session @param {HTMLElement} sheet @param {Cue} cue */
function perform({ view, reader }, sheet, cue) {
  const { round, isEnd } = cue;
  const { at, place, finish } = begin(sheet, cue);
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** @type {HTMLElement[]} */
  const cells = (round?.shots ?? []).flatMap((cell) => [
    .../** @type {NodeListOf<HTMLElement>} */ (
      sheet.querySelectorAll(`.newest [data-cell="${cell}"]`)
    ),
  ]);

  /** All is put up before anything moves: adding an element restyles the page, which takes frames. @param {Round} round */
  function setUp(round) {
    const moment = momentOf(view.rules, round, reader);
    const stage = stageFor(sheet, cells, moment.kind);
    const player = isolated(round.player);
    const firing = round.player === reader ? _("You fire…") : _("{player} fires…", { player });
    if (!isStill) {
      place(sheet.querySelector(".status"), h("b", { class: "firing clipped" }, firing));
      for (const cell of cells) place(cell, h("i", { class: "splash" }));
      if (moment.kind === "miss")
        for (const cell of cells) place(cell, h("i", { class: "ripple" }));
      else if (round.shots.length === 1) place(cells[0], h("i", { class: "burst" }, blot()));
    }
    place(stage.element, stamp(moment, stage.isLow));
    sheet.dataset.moment = moment.kind;
    return moment;
  }

  /** @param {Moment} moment */
  function land(moment) {
    const gap = gapBetween(cells.length);
    sheet.classList.add("landing");
    for (const [index, cell] of cells.entries()) {
      setProps(cell, { "data-shot": "falling", "--at": `${index * gap}ms` });
      if (index % Math.ceil(cells.length / MOST_HEARD) === 0)
        at(index * gap + MS.fall, () => play("shot"));
    }
    at(untilReports(cells.length), () => report(moment));
  }

  /** @param {Moment} moment */
  function report({ kind, length }) {
    sheet.classList.remove("landing");
    sheet.classList.add("reporting");
    for (const cell of cells) cell.dataset.shot = "landed";
    play(kind);
    at(length ? MS.sinking : kind === "miss" ? MS.miss : MS.hit, isEnd ? end : finish);
  }

  function end() {
    const isGlad = !reader || view.winners.includes(reader);
    const { place, at, finish } = begin(sheet);
    sheet.classList.add("celebrating");
    play(isGlad ? "win" : "over");
    if (isGlad && !isStill) place(document.body, scraps(outcome(view.winners, reader)));
    at(MS.win, finish);
  }

  if (!round || (isEnd && isStill)) return end();
  sheet.classList.toggle("closing", Boolean(isEnd));
  (isStill ? report : land)(setUp(round));
}

/** Start a scene in place of any other. Finishing it takes away all that it put up. @param {HTMLElement} sheet @param {Cue} [cue] */
function begin(sheet, cue) {
  skip();
  /** @type {(() => void)[]} */
  const undoings = [];
  /** @type {Set<() => void>} */
  const after = new Set();

  function finish() {
    running = undefined;
    sheet.classList.remove(...PHASES);
    delete sheet.dataset.moment;
    for (const cell of sheet.querySelectorAll("[data-shot]")) cell.removeAttribute("data-shot");
    for (const work of [...undoings, ...after]) work();
  }

  running = { skip: finish, after, cue };
  return {
    finish,
    /** @param {number} ms @param {() => void} work */
    at(ms, work) {
      const timer = setTimeout(work, ms);
      undoings.push(() => clearTimeout(timer));
    },
    /** @param {Element | null | undefined} parent @param {HTMLElement} effect */
    place(parent, effect) {
      effect.setAttribute("aria-hidden", "true");
      parent?.append(effect);
      undoings.push(() => effect.remove());
    },
  };
}

/**
 * The grid that the stamp goes on, and its half with fewer of the shots.
 * A grid too small for a stamp passes it to the large one, unless it is only a miss.
 * @param {HTMLElement} sheet
 * @param {Element[]} cells
 * @param {string} kind
 */
function stageFor(sheet, cells, kind) {
  const board = cells[0]?.closest(".board");
  const { top = 0, width = 0, height = 0 } = board?.getBoundingClientRect() ?? {};
  if (board?.closest(".own-grid") || (board?.closest(".pair") && width < SMALLEST_STAGE))
    return { element: kind === "miss" ? null : sheet.querySelector(".grids"), isLow: false };
  const above = cells.filter((cell) => cell.getBoundingClientRect().top < top + height / 2);
  return { element: board, isLow: above.length * 2 > cells.length };
}
