/** Example positions, drawn with the game's own widgets. */

import { h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { createBoard } from "../widgets/board.js";
import { createDamage } from "../widgets/damage.js";
import { fleetShips } from "../widgets/ships.js";

export const OPPONENT = pgettext("a grandmother, who plays in the examples", "Gran");

/** @param {string[]} salvos each round's cells, with spaces between */
export const roundsOf = (salvos) =>
  new Map(salvos.flatMap((salvo, index) => salvo.split(" ").map((cell) => [cell, index + 1])));

/** @param {number} side @param {string} label @param {Partial<import("../widgets/board.js").Layers>} layers */
export function picture(side, label, layers) {
  const board = createBoard({ rows: side, cols: side, label, picture: true });
  board.update(layers);
  return board.element;
}

/** @param {import("../widgets/damage.js").Row} row @param {import("../widgets/damage.js").Highlight} [highlight] */
export function damagePicture(row, highlight) {
  const damage = createDamage();
  damage.update([row], highlight);
  damage.element.inert = true;
  return damage.element;
}

export function sampleSheet() {
  const salvos = ["B6 C2 D8 E5 G9 H1 J8", "A9 C7 E2 F10 G4 H6 I8", "B1 C5 D4 F6 F8 I4 J6"];
  const ships = fleetShips({
    battleship: "A3-A7",
    cruiser: "F1-I4",
    destroyer: "B10-D10",
    sub: "H9-I10",
  });
  const label = _(
    "A sheet after three rounds: four ships, and a round’s number in each called cell.",
  );
  const boxes = [
    { ship: "battleship", length: 5, rounds: [] },
    { ship: "cruiser", length: 4, rounds: [1, 3, 3] },
    { ship: "destroyer", length: 3, rounds: [2] },
    { ship: "sub", length: 2, rounds: [] },
  ];
  return [
    picture(10, label, {
      ships,
      rounds: roundsOf(salvos),
      hits: ["I4"],
      lit: ["D4", "E5", "F6"],
      aimed: ["G7"],
    }),
    damagePicture({ player: OPPONENT, boxes }, { box: { player: OPPONENT, ship: "cruiser" } }),
    h(
      "figcaption",
      { class: "hand center" },
      _("Three hits. Where is {player}’s cruiser?", { player: OPPONENT }),
    ),
  ];
}
