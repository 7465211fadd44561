/** The grids and the damage boxes. Tapping a round in either highlights it in both. */

import { readGrid } from "../game/cells.js";
import { gridLayers } from "../game/layers.js";
import { nameFor, watersTitle } from "../game/reports.js";
import { calledCells, damageBoxes, roundsAt, sharesGrid } from "../game/sheet.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { changeDetector } from "../lib/redraw.js";
import { createBoard } from "../widgets/board.js";
import { createDamage } from "../widgets/damage.js";
import { fleetShips } from "../widgets/ships.js";

/** @typedef {import("../game/types.js").View} Sheet */
/** @typedef {Partial<Pick<import("../widgets/board.js").Layers, "heat" | "suggested" | "exact" | "aimed" | "marks">> & {guesses?: import("../game/types.js").Fleet, guessFrom?: string | null, onPencil?: (cell: string) => void}} Overlay */
/** @typedef {{rounds: readonly number[], box?: {player: string, ship: string}}} Light */

/**
 * @param {Pick<import("./types.js").Notebook, "rules" | "players" | "me">} game
 * @param {(cell: string) => void} onCall
 */
export function createGrids({ rules, players, me }, onCall) {
  /** @type {Overlay} */
  let shown = {};
  const shared = sharesGrid(rules);
  /** @type {Light} */
  let light = { rounds: [] };
  let paint = () => {};
  const damageChanged = changeDetector();

  /** A second tap puts the light out. @param {Light} next */
  function toggleLight(next) {
    light = JSON.stringify(next) === JSON.stringify(light) ? { rounds: [] } : next;
    paint();
    if (light.box)
      document.querySelector(".cell.lit")?.closest(".board")?.scrollIntoView({ block: "nearest" });
  }

  const grids = (shared ? [me] : players).map((owner) => {
    const label = shared ? _("The grid") : watersTitle(owner, me);
    const grid = { owner, called: new Map(), isTarget: false };
    const onPick = (/** @type {string} */ cell) => {
      if (grid.isTarget && shown.onPencil) shown.onPencil(cell);
      else if (grid.called.has(cell) && !shown.aimed?.includes(cell))
        toggleLight({ rounds: [grid.called.get(cell)] });
      else if (grid.isTarget) onCall(cell);
    };
    const board = createBoard({ ...readGrid(rules.grid), label, onPick });
    const title = h("h2", { class: shared ? "visually-hidden" : "clipped center" }, label);
    return Object.assign(grid, { board, element: h("section", null, title, board.element) });
  });
  const damage = createDamage({
    onPick: (player, { ship, rounds }) => toggleLight({ rounds, box: { player, ship } }),
  });
  const [main, other] = [h("div"), h("div", { class: "other-grid" })];
  const scores = h("section", null, h("h2", null, _("Damage")), damage.element);

  /** @param {Sheet} sheet @param {Overlay} overlay @param {string} shooter whose target comes first */
  function draw(sheet, overlay, shooter) {
    shown = overlay;
    const { aimed = [], guesses = {}, guessFrom, onPencil: _tap, ...layers } = overlay;
    const target = grids.find(({ owner }) => owner !== shooter) ?? grids[0];
    paint = () => {
      for (const grid of grids) {
        const rounds = roundsAt(rules, sheet.rounds, grid.owner);
        const struck = shared || !light.box || light.box.player === grid.owner;
        Object.assign(grid, { called: calledCells(rounds), isTarget: grid === target });
        const drawn = gridLayers(sheet, rounds, grid.owner);
        const lit = rounds
          .filter(({ round }) => struck && light.rounds.includes(round))
          .flatMap(({ shots }) => shots);
        grid.board.update({
          ...drawn,
          ...(shared || grid.owner !== me ? layers : {}),
          ships: [...drawn.ships, ...fleetShips(grid.isTarget ? guesses : {}, () => "guess")],
          aimed: grid.isTarget ? aimed : [],
          lit: grid.isTarget && guessFrom ? [guessFrom] : lit,
        });
        const place = grid.isTarget ? main : other;
        if (grid.element.parentNode !== place) fill(place, grid.element);
      }
      if (!damageChanged(sheet, light)) return;
      damage.update(damageRows(sheet), {
        box: light.box,
        round: light.box ? null : light.rounds[0],
      });
    };
    paint();
  }

  return { main, rest: [scores, !shared && other], draw };
}

/** @param {Sheet} sheet */
const damageRows = ({ rules, players, rounds, turn, you }) =>
  players.map(({ name, state, shots }) => ({
    player: name,
    label: nameFor(name, you?.name),
    note: {
      in: ngettext("{count} shot", "{count} shots", shots),
      sunk: pgettext("a player is", "out"),
      resigned: pgettext("a player is", "resigned"),
    }[state],
    boxes: damageBoxes(rules, rounds, name),
    onTurn: name === turn,
    out: state !== "in",
  }));
