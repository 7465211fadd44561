/** The screen for one game. */

import { readGrid } from "../../game/cells.js";
import { gridLayers } from "../../game/layers.js";
import { fleetTitle } from "../../game/reports.js";
import { sharesGrid, shipsByCell } from "../../game/sheet.js";
import { ask } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { keepSafeNote } from "../../lib/keep-safe.js";
import { region } from "../../lib/redraw.js";
import { listing } from "../../lib/words.js";
import { createBoard } from "../../widgets/board.js";
import { createPencil } from "../../widgets/pencil.js";
import { createGrids } from "../grids.js";
import { roundInWords } from "../history.js";
import { shotsForm } from "../shots-form.js";
import { reviewSection } from "./review.js";
import { heading, linkPanel, news } from "./status.js";
import { note, storedGame, takeStep } from "./storage.js";

/** @typedef {import("./types.js").LinkGame} LinkGame */
/** @typedef {import("./types.js").Sheet} Sheet */
/** @typedef {{show: (game: LinkGame) => void, open: (text: string) => Promise<unknown>}} Moves */

/** @param {LinkGame} game @param {Moves} moves @param {import("../../lib/api.js").ApiError} [refusal] of a link */
export function playScreen(game, { show, open }, refusal) {
  const [head, panel] = [region({ class: "turn" }), region()];
  const mayBeLost = ["repeated_link", "own_link"].includes(refusal?.code ?? "");

  function drawStatus() {
    const unsent = Boolean(storedGame(game.id)?.unsent);
    head.show([unsent], () => heading(game, unsent));
    panel.show([unsent], () => linkPanel(game, unsent, { onSent, open, mayBeLost }));
  }

  function onSent() {
    note(game.id, { unsent: false });
    drawStatus();
  }

  drawStatus();
  const problem = refusal && h("p", { class: "note problem", role: "alert" }, refusal.message);
  const top = [head.element, problem, news(game), panel.element];
  const status = h("div", { class: "stack tight heading" }, top);
  if (!game.sheet) return h("div", { class: "narrow by-link" }, status);
  return h("div", { class: "table by-link" }, status, sheetParts(game, game.sheet, show));
}

/** @param {LinkGame} game @param {Sheet} sheet @param {Moves["show"]} show */
function sheetParts(game, sheet, show) {
  const { id, side, stage, opponent } = game;
  const isMyTurn = stage === "firing";
  const read = () => storedGame(id)?.draft ?? { shots: [] };
  const form = shotsForm({
    grid: sheet.rules.grid,
    words: {
      box: _("Your shots, such as C3 C8"),
      button: _("Fire"),
      none: _("Tap where to fire first."),
    },
    read,
    write(draft) {
      note(id, { draft });
      draw();
    },
    async use(shots) {
      if (await isMeant(sheet, shots)) show(await takeStep("fire", { side, shots }, id));
    },
  });
  const players = sheet.players.map(({ name }) => name);
  const grids = createGrids({ rules: sheet.rules, players, me: side.me }, form.toggle);

  const isRunning = isMyTurn || stage === "waiting";
  /** @type {import("../../widgets/pencil.js").Hand} */
  const hand = { pencilling: false, guessFrom: null };
  const pencilled = () => (isRunning && storedGame(id)?.pencil) || { marks: {}, guesses: {} };
  const pencil = createPencil({
    rules: sheet.rules,
    read: () => ({ ...pencilled(), ...hand, opponent: opponent ?? "" }),
    write(written) {
      note(id, { pencil: written });
      hold({ guessFrom: null });
    },
    change: hold,
  });

  /** @param {Partial<typeof hand>} changes */
  function hold(changes) {
    Object.assign(hand, changes);
    draw();
  }

  function draw() {
    const { marks, guesses } = pencilled();
    form.draw(isMyTurn ? (sheet.allowance ?? 0) : 0);
    pencil.draw();
    const overlay = {
      aimed: isMyTurn ? read().shots : sheet.in_flight,
      marks: new Map(Object.entries(marks)),
      guesses,
      guessFrom: hand.guessFrom,
      onPencil: hand.pencilling ? pencil.tap : undefined,
    };
    grids.draw(sheet, overlay, side.me);
  }

  draw();
  const rest = [
    reviewSection(game),
    theirFleet(sheet, opponent ?? ""),
    ...grids.rest,
    rounds(sheet, side.me),
  ];
  return [
    h("div", { class: "main-grid" }, grids.main),
    isRunning && h("div", { class: "calling pencil-case" }, pencil.toggle, pencil.element),
    form.element,
    h("div", { class: "stack kept" }, rest, isMyTurn && keepSafeNote()),
  ];
}

/** A salvo can't be taken back. @param {Sheet} sheet @param {string[]} shots */
function isMeant({ rules, you, allowance }, shots) {
  const aboard = shipsByCell((sharesGrid(rules) && you?.fleet) || {});
  const own = shots.filter((cell) => aboard.has(cell));
  const spare = (allowance ?? 0) - shots.length;
  const text = [
    own.length > 0 && _("You would hit your own fleet at {cells}.", { cells: listing(own) }),
    spare > 0 &&
      ngettext(
        "You have {spelled} shot left to aim.",
        "You have {spelled} shots left to aim.",
        spare,
      ),
  ].filter(Boolean);
  const question = {
    title: _("Fire now?"),
    text: text.join(" "),
    yes: _("Fire anyway"),
    no: _("Go back"),
  };
  return text.length === 0 || ask(question);
}

/** On a shared grid, the main one shows only the player's own. @param {Sheet} sheet @param {string} name */
function theirFleet(sheet, name) {
  if (!sheet.fleets || !sharesGrid(sheet.rules)) return null;
  const label = fleetTitle(name, sheet.you?.name);
  const board = createBoard({ ...readGrid(sheet.rules.grid), label, picture: true });
  board.update(gridLayers(sheet, sheet.rounds, name));
  const title = h("h2", { class: "clipped center" }, label);
  return h("section", { class: "other-grid" }, title, board.element);
}

/** @param {Sheet} sheet @param {string} me */
function rounds(sheet, me) {
  const items = sheet.rounds.map((round) =>
    h(
      "li",
      null,
      h("b", { class: "hand number" }, round.round),
      h("div", { class: "grow" }, roundInWords(round, me)),
    ),
  );
  const list = h("ol", { class: "ruled history" }, items.reverse());
  return items.length > 0 && h("section", null, h("h2", null, _("Rounds")), list);
}
