/** The pictures on the rules page. They follow one hunt for a destroyer. */

import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { fleetShips } from "../widgets/ships.js";
import { damagePicture, OPPONENT, picture, roundsOf } from "./pictures.js";

const SIDE = 6;
const salvos = ["A4 B2 C5 D1 E4 F2 F6", "A6 C3 E1 F4 D6"];

const fleet = fleetShips({
  battleship: "A1-A5",
  cruiser: "C1-F4",
  destroyer: "C6-E6",
  sub: "F1-F2",
});
fill(
  byId("hide"),
  picture(SIDE, _("Four ships on a grid, one of them diagonal."), { ships: fleet }),
);

fill(
  byId("fire"),
  picture(SIDE, _("Seven cells, each with a 1 in it."), { rounds: roundsOf(salvos.slice(0, 1)) }),
);

fill(
  byId("report"),
  h("p", { class: "speech" }, _("“One hit on my destroyer.”")),
  damagePicture({ player: OPPONENT, boxes: [{ ship: "destroyer", length: 3, rounds: [1] }] }),
);

fill(
  byId("deduce"),
  picture(SIDE, _("A 1 and a 2 lie on a diagonal, so the next shot is aimed along it."), {
    rounds: roundsOf(salvos),
    lit: ["B2", "C3"],
    aimed: ["D4"],
    ships: fleetShips({ destroyer: "B2-D4" }, () => "ghost"),
  }),
);

fill(
  byId("classic"),
  picture(SIDE, _("Dots for misses, and red crosses on a sunk ship."), {
    rounds: roundsOf(["A5 B1 C2 C3 C4 E2 E5 F4"]),
    pegs: true,
    hits: ["C2", "C3", "C4", "E5"],
    ships: fleetShips({ destroyer: "C2-C4" }, () => "sunk"),
  }),
);

if (location.hash === "#house-rules")
  byId("house-rules").closest("details")?.toggleAttribute("open", true);
