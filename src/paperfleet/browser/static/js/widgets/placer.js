/** Placing a fleet: drag a ship, or tap it and then tap where it goes, or type its ends. */

import { lineEnds } from "../game/cells.js";
import { clashes } from "../game/layout.js";
import { shuffled } from "../game/shuffle.js";
import { shipTitle } from "../game/titles.js";
import { readShip } from "../game/typed.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { field, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { announce } from "../lib/notify.js";
import { capitalised } from "../lib/words.js";
import { createShipMover, fleetOf, layoutOf } from "./ship-mover.js";

/** @typedef {Record<string, string>} Fleet such as `{sub: "K9-L10"}` */
/** @typedef {import("../game/layout.js").FleetRules} FleetRules */
/** @typedef {import("../game/layout.js").Layout} Layout */

/**
 * @param {FleetRules & {fleet?: Fleet | null,  onChange?: (fleet: Fleet | null) => void}} options
 *   With no `fleet` it starts with a random one. `onChange` gets null while ships clash.
 */
export function createPlacer({ fleet: given, onChange, ...rules }) {
  const start = given ? layoutOf(given) : shuffled(rules);
  const mover = createShipMover(rules, start, _("Your fleet"), changed);
  const help = h("p", { class: "placer-help" });

  /** The fleet, or null while ships clash. */
  const fleet = () => (clashes(mover.layout, rules.touching).length ? null : fleetOf(mover.layout));

  function draw() {
    const { board, layout, chosen } = mover;
    const found = clashes(layout, rules.touching);
    const clashing = found.flatMap(({ names }) => names);
    const ships = [...layout].map(([name, cells]) => {
      const tone = `${name === chosen ? "chosen" : ""} ${clashing.includes(name) ? "clash" : ""}`;
      return { name, cells, tone };
    });
    board.update({ ships, lit: layout.get(chosen ?? "") ?? [] });
    help.textContent = advice(found[0], chosen, layout);
    help.classList.toggle("error", found.length > 0);
  }

  /** @param {"chosen" | "dragging" | "moved"} change */
  function changed(change) {
    draw();
    if (change !== "dragging") announce(help.textContent ?? "");
    if (change === "moved") onChange?.(fleet());
  }

  /** @param {Layout} layout */
  function settle(layout) {
    mover.layout = layout;
    changed("moved");
  }

  function deal() {
    mover.chosen = null;
    settle(shuffled(rules));
  }

  const tools = h(
    "div",
    { class: "placer-tools" },
    button(pgettext("rotate a ship", "Turn"), mover.turn, { icon: "turn" }),
    button(_("Shuffle"), deal, { icon: "shuffle" }),
    button(pgettext("with a keyboard", "Type"), () => typeFleet(rules, mover.layout, settle), {
      icon: "keyboard",
    }),
  );
  draw();
  return {
    element: h("div", { class: "placer stack tight" }, mover.board.element, tools, help),
    fleet,
  };
}

/** @param {ReturnType<typeof clashes>[number] | undefined} clash @param {string | null} chosen @param {Layout} layout */
function advice(clash, chosen, layout) {
  if (clash) {
    const [ship = "", other = ""] = clash.names.map(shipTitle);
    return clash.overlap
      ? _("The {ship} and the {other} overlap. Move one of them.", { ship, other })
      : _("The {ship} and the {other} touch. Leave a gap between them.", { ship, other });
  }
  if (!chosen) return _("Drag a ship to move it. Or tap it, then tap where it should go.");
  const [first = "", last] = lineEnds(layout.get(chosen) ?? []).split("-");
  const ship = capitalised(shipTitle(chosen));
  const where = last
    ? _("{ship}, {first} to {last}.", { ship, first, last })
    : `${ship}, ${first}.`;
  return `${where} ${_("Tap it again to turn it, or tap the water to move it.")}`;
}

/** @param {FleetRules} rules @param {Layout} layout @param {(layout: Layout) => void} settle */
function typeFleet(rules, layout, settle) {
  const entries = rules.ships.map((ship) => {
    const value = lineEnds(layout.get(ship.name) ?? []);
    const props = { value, class: "mono", autocapitalize: "characters", autocomplete: "off" };
    return { ship, input: h("input", { ...props, spellcheck: "false", maxlength: 120 }) };
  });
  const error = h("p", { class: "error", role: "alert" });

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    /** @type {Layout} */
    const typed = new Map();
    for (const { ship, input } of entries) {
      const { cells, problem } = readShip(input.value, ship, rules);
      error.textContent = problem;
      if (problem) return input.focus();
      typed.set(ship.name, cells);
    }
    dialog.close();
    settle(typed);
  }

  const fields = entries.map(({ ship, input }) =>
    field(`${capitalised(shipTitle(ship.name))} (${ship.length})`, input),
  );
  const form = h(
    "form",
    { class: "stack", onsubmit: submit },
    h("div", { class: "columns fields", "--column": "8.5rem" }, fields),
    error,
    h("button", { class: "button primary" }, _("Place them")),
  );
  const dialog = openDialog(_("Type each ship’s two ends"), form);
}
