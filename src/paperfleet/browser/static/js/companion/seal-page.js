/** The page that seals a fleet, and checks a finished game. */

import { askRules } from "../game/rules-api.js";
import { byId, field, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { recordForm } from "./files.js";
import { fleetPlacer } from "./placer.js";
import { rulesChooser } from "./rules-form.js";
import { addSeal, drawSeals } from "./seal-list.js";
import { sealDraft } from "./storage.js";

/** @typedef {import("../game/types.js").Rules} Rules */

const note = (/** @type {Partial<import("./storage.js").SealDraft>} */ changes) =>
  sealDraft.update((old) => ({ ...old, ...changes }));

const name = h("input", { value: sealDraft.get().name, maxlength: 80, autocomplete: "nickname" });
const placerHolder = h("div");
/** @type {{rules: Rules, placed: ReturnType<typeof fleetPlacer>["placed"]} | null} */
let placing = null;

function drawPlacer() {
  const { rules, fleet } = sealDraft.get();
  if (!rules) return;
  const { element, placed } = fleetPlacer(rules, fleet, (moved) => note({ fleet: moved }));
  placing = { rules, placed };
  fill(placerHolder, element);
}

/** @param {Rules} rules */
function useRules(rules) {
  note({ rules, fleet: null });
  drawPlacer();
}

async function seal() {
  if (!placing) return;
  const body = { rules: placing.rules, name: name.value, fleet: placing.placed() };
  addSeal(await askRules("/ui/seal", body));
}

/** @param {Blob} record */
async function check(record) {
  fill(byId("verdicts"));
  /** @type {{verdicts: string[]}} */
  const { verdicts } = await askRules("/ui/seal/check", record);
  fill(
    byId("verdicts"),
    verdicts.map((verdict) => h("li", null, verdict)),
  );
}

name.addEventListener("input", () => note({ name: name.value }));
const otherRules = h("summary", null, _("Another game or grid"));
fill(
  byId("sealing"),
  field(_("Your name"), name),
  h("details", null, otherRules, rulesChooser(sealDraft.get().rules, useRules)),
  placerHolder,
);
byId("seal").addEventListener("click", action(seal, byId("seal-error")));
fill(byId("checking"), recordForm("record-to-check", _("Check it"), check));
drawPlacer();
drawSeals();
