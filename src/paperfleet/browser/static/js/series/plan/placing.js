/** Giving a spot its position: from the phone, or typed. */

import { button } from "../../lib/buttons.js";
import { ask, openDialog } from "../../lib/dialog.js";
import { field, fill, h, icon, select } from "../../lib/dom.js";
import { go } from "../../lib/edition.js";
import { _ } from "../../lib/i18n.js";
import { action, toast } from "../../lib/notify.js";
import { choiceOfSpot, fixNotes, phonePosition } from "../phone.js";
import { positionField } from "../positions.js";
import { callTool } from "../requests.js";
import { builtFrom } from "../storage.js";
import { metresBetween, written } from "./ground.js";
import { LEAST_APART, spacingWarnings, warningNotes } from "./spacing.js";
import { nameOf } from "./storage.js";

/** @typedef {import("./state.js").OpenDraft} OpenDraft */
/** @typedef {import("./storage.js").Spot} Spot */

/** The spot that the owner means to hide next, if one is picked. @param {OpenDraft} open */
const pickedToHide = (open) => (open.isJustHidden ? undefined : open.pickedSpot);

/**
 * The cards are made from the series, so once there is one, hiding happens there.
 * @param {OpenDraft} open
 * @param {(spot: Spot) => void} onPlaced
 */
export async function hideHere(open, onPlaced) {
  const built = builtFrom(open.key, open.reload());
  if (built) return go(`/series/manage?hide=${pickedToHide(open)?.number ?? ""}#${built}`);
  const question = {
    title: _("The cards are made already"),
    text: _(
      "A change to the draft won't reach them. Open the series on this device, by its series.json or its private link, and use Hide here there.",
    ),
    yes: _("Change only the draft"),
  };
  if (!open.draft.built || (await ask(question)))
    await hideInDraft(open, onPlaced, pickedToHide(open)?.number);
}

/** @param {OpenDraft} open @param {(spot: Spot) => void} onPlaced @param {number | string} [picked] */
async function hideInDraft(open, onPlaced, picked) {
  const here = await phonePosition();
  const nearest = open
    .reload()
    .spots.map((spot) => ({ spot, metres: Math.round(metresBetween(spot, here)) }))
    .sort((one, other) => one.metres - other.metres)
    .filter(({ spot }, index) => index < 5 || String(spot.number) === String(picked));
  const likely = nearest.find(({ spot, metres }) => !spot.hidden && metres < LEAST_APART);
  /** @type {[string | number, string][]} */
  const moves = nearest.map(({ spot, metres }) => [
    spot.number,
    choiceOfSpot(nameOf(spot), metres, spot.hidden),
  ]);
  const which = select(
    [...moves, ["cache", _("A new cache")], ["mystery", _("A new mystery")]],
    picked ?? likely?.spot.number ?? "cache",
    { onchange: () => judge() },
  );
  /** @returns {Spot} */
  const placed = () => ({
    ...(nearest.find(({ spot }) => String(spot.number) === which.value)?.spot ?? {
      number: open.nextNumber(),
      mystery: which.value === "mystery",
    }),
    ...here,
    hidden: true,
  });
  const verdict = h("div", { class: "stack tight", role: "status" });
  const save = () => {
    const spot = placed();
    open.put(spot.number, spot);
    open.isJustHidden = true;
    dialog.close();
    onPlaced(spot);
  };
  const confirm = button("", save, { kind: "primary" });
  function judge() {
    const warnings = spacingWarnings(open.draft, placed());
    const isClear = h(
      "p",
      null,
      icon("check"),
      " ",
      _("It is clear of every cache in this draft."),
    );
    fill(verdict, warnings.length ? warningNotes(warnings) : isClear);
    fill(confirm, warnings.some((one) => one.breaksRule) ? _("Hide it anyway") : _("Hide it here"));
  }
  const again = () => hideInDraft(open, onPlaced, which.value).then(() => dialog.close());
  judge();
  const dialog = openDialog(
    _("Hide here"),
    fixNotes(here),
    field(_("This is"), which),
    verdict,
    h("div", { class: "row end" }, button(_("Measure again"), again), confirm),
  );
}

/** @param {OpenDraft} open @param {Spot | undefined} old @param {(spot: Spot) => void} onPlaced */
export function typePosition(open, old, onPlaced) {
  const position = positionField(
    _("Position"),
    _("Like {example}", { example: "N 46° 17.382 W 119° 08.047" }),
  );
  const error = h("p", { class: "error", role: "alert" });
  if (old) position.set(written(old));
  const save = async () => {
    const { lat, lon, notes } = await callTool("position", { text: position.input.value });
    const base = old ?? { number: open.nextNumber(), mystery: false, hidden: false };
    const spot = { ...base, lat, lon, accuracy: null };
    open.put(spot.number, spot);
    dialog.close();
    if (notes) toast(notes.join(" "));
    onPlaced(spot);
  };
  const dialog = openDialog(
    old ? _("Move {spot}", { spot: nameOf(old) }) : _("Add a spot"),
    h(
      "form",
      { class: "stack", onsubmit: action(save, error) },
      position.element,
      error,
      h("button", { class: "button primary" }, _("Put it there")),
    ),
  );
  position.input.focus();
}
