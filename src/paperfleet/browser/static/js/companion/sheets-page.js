/** The page that makes blank sheets. */

import { GAMES } from "../game/descriptions.js";
import { byId, field, fill, h, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action, toast } from "../lib/notify.js";
import { download } from "../lib/share.js";
import { sheetChooser } from "../widgets/paper.js";
import { rulesChooser } from "./rules-form.js";

const USUAL_PLAYERS = 4;

/** @type {import("../game/types.js").Rules | null} */
let rules = null;
let count = select([], 0);
const counter = h("div");
// Translators: Any three short names, with commas between.
const names = h("input", { autocomplete: "off", placeholder: _("Ann, Bo, Cy"), maxlength: 1000 });
const { paperField, largeField, choices } = sheetChooser();

/** @param {NonNullable<typeof rules>} chosen */
function useRules(chosen) {
  rules = chosen;
  const { seats } = GAMES[chosen.base];
  const counts = Array.from({ length: seats - 1 }, (_none, index) => index + 2);
  count = select(
    counts.map((each) => [each, String(each)]),
    Math.min(seats, Number(count.value) || USUAL_PLAYERS),
  );
  fill(counter, field(_("Players"), count));
  followNames();
}

function followNames() {
  count.disabled = Boolean(names.value.trim());
}

async function make() {
  const players = names.value.trim() || count.value || String(USUAL_PLAYERS);
  const body = { rules: rules ?? "paper", players, ...choices() };
  await download("paperfleet-sheet.pdf", "/ui/sheets", { body, anywhere: true });
  toast(
    names.value.trim()
      ? _("Saved, with a sheet for each.")
      : _("Saved. Print a copy for each player."),
  );
}

names.addEventListener("input", followNames);
fill(
  byId("choices"),
  rulesChooser(null, useRules),
  counter,
  field(
    _("Names, if you know them"),
    names,
    _("In the order of play. Each player gets their own sheet."),
  ),
  paperField,
  largeField,
);
byId("order").addEventListener("submit", action(make, byId("error")));
