/** The form for a new game: the players, their order and the rules. */

import { GAMES } from "../game/descriptions.js";
import { askRules } from "../game/rules-api.js";
import { button, iconButton } from "../lib/buttons.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";

import { rulesChooser } from "./rules-form.js";
import { openNewGame, setup } from "./storage.js";

/** @typedef {import("./storage.js").Setup} Setup */

const note = (/** @type {Partial<Setup>} */ changes) =>
  setup.update((old) => ({ ...old, ...changes }));

export function setupForm() {
  const seats = h("div", { class: "stack tight" });
  const error = h("p", { class: "error", role: "alert" });

  /** @param {Partial<Setup>} changes */
  function change(changes) {
    note(changes);
    const { rules, names } = setup.get();
    const add = button(_("Add a player"), addSeat, { icon: "plus" });
    fill(
      seats,
      names.map((_name, seat) => seatRow(seat, change)),
      names.length < GAMES[rules?.base ?? "paper"].seats && h("div", null, add),
    );
  }

  function addSeat() {
    change({ names: [...setup.get().names, ""] });
    [...seats.querySelectorAll("input")].findLast(({ type }) => type === "text")?.focus();
  }

  change({});
  return h(
    "form",
    { class: "stack", onsubmit: action(begin, error) },
    h("fieldset", null, h("legend", null, _("The players, in the order that they fire")), seats),
    h(
      "details",
      null,
      h("summary", null, _("Another game or grid")),
      rulesChooser(setup.get().rules, (rules) => change({ rules })),
    ),
    error,
    h("button", { class: "button primary large" }, _("Next: your fleet")),
  );
}

/** @param {number} seat @param {(changes: Partial<Setup>) => void} change */
function seatRow(seat, change) {
  const { names, me } = setup.get();
  const number = seat + 1;
  const label = _("Player {number}", { number });
  const name = h("input", {
    ...{ value: names[seat], maxlength: 80, required: true, autocomplete: "off" },
    ...{ "aria-label": label, placeholder: label, "data-key": seat },
    oninput: () =>
      note({ names: setup.get().names.map((old, at) => (at === seat ? name.value : old)) }),
  });
  const mine = h("input", {
    ...{
      type: "radio",
      name: "me",
      checked: seat === me,
      "aria-label": _("Me: Player {number}", { number }),
    },
    onchange: () => note({ me: seat }),
  });

  function remove() {
    const now = setup.get();
    change({
      names: now.names.filter((_name, other) => other !== seat),
      me: now.me === seat ? 0 : now.me - Number(now.me > seat),
    });
  }

  return h(
    "div",
    { class: "seat" },
    name,
    h("label", { class: "check" }, mine, _("Me")),
    names.length > 2 && iconButton("close", _("Remove player {number}", { number }), remove),
  );
}

async function begin() {
  const { rules, names, me } = setup.get();
  const entered = { fleets: {}, seals: {}, keys: {}, moves: [] };
  const body = { ...entered, rules: rules ?? "paper", players: names, me: names[me] };
  /** @type {import("./types.js").Sheet} */
  const sheet = await askRules("/ui/companion/sheet", body);
  const players = sheet.players.map(({ name }) => name);
  openNewGame({ ...entered, rules: sheet.rules, players, me: players[me] ?? "" });
}
