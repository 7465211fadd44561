/** Giving a spot its position: from the phone, or typed. */

import { button } from "../../lib/buttons.js";
import { openDialog } from "../../lib/dialog.js";
import { field, fill, h, icon, select } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { action } from "../../lib/notify.js";
import { positionField } from "../positions.js";
import { callTool, problem } from "../requests.js";
import { metresBetween, rounded, written } from "./ground.js";
import { LEAST_APART, spacingWarnings } from "./spacing.js";
import { nameOf } from "./storage.js";

/** @typedef {import("./state.js").OpenDraft} OpenDraft */
/** @typedef {import("./storage.js").Spot} Spot */

const ROUGH = 15; // metres of accuracy, past which hunters would search the wrong tree

/** @param {{breaksRule: boolean, text: string}[]} warnings */
export const warningNotes = (warnings) =>
  warnings.map(({ breaksRule, text }) =>
    h("p", { class: ["note", breaksRule && "problem"] }, text),
  );

/** @returns {Promise<GeolocationCoordinates>} */
function phonePosition() {
  const refusal = isSecureContext
    ? _("The phone won't say where it is. Allow location for this page, or type the position.")
    : _("A phone gives its position only to an https:// page. Type the position instead.");
  return new Promise((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve(coords),
      () => reject(problem(refusal)),
      { enableHighAccuracy: true, maximumAge: 0, timeout: 30_000 },
    ),
  );
}

/** @param {OpenDraft} open @param {(spot: Spot) => void} onPlaced */
export async function hideHere(open, onPlaced) {
  const coords = await phonePosition();
  const accuracy = Math.ceil(coords.accuracy);
  const here = { ...rounded({ lat: coords.latitude, lon: coords.longitude }), accuracy };
  const nearest = open
    .reload()
    .spots.map((spot) => ({ spot, metres: Math.round(metresBetween(spot, here)) }))
    .sort((one, other) => one.metres - other.metres)
    .filter(({ spot }, index) => index < 5 || spot.number === open.picked);
  const likely = nearest.find(({ spot, metres }) => !spot.hidden && metres < LEAST_APART);
  /** @type {[string | number, string][]} */
  const moves = nearest.map(({ spot, metres }) => [
    spot.number,
    spot.hidden
      ? _("{spot}, now hidden {metres} m away", { spot: nameOf(spot), metres })
      : _("{spot}, planned {metres} m away", { spot: nameOf(spot), metres }),
  ]);
  const which = select(
    [...moves, ["cache", _("A new cache")], ["mystery", _("A new mystery")]],
    likely?.spot.number ?? "cache",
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
  const again = () => hideHere(open, onPlaced).then(() => dialog.close());
  judge();
  const dialog = openDialog(
    _("Hide here"),
    h("p", { class: "mono" }, written(here)),
    accuracy > ROUGH
      ? h(
          "p",
          { class: "note" },
          _("This is only good to {metres} m. Wait, and measure again.", { metres: accuracy }),
        )
      : h("p", { class: "muted" }, _("Good to {metres} m.", { metres: accuracy })),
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
    const { lat, lon } = await callTool("position", { text: position.input.value });
    const base = old ?? { number: open.nextNumber(), mystery: false, hidden: false };
    const spot = { ...base, lat, lon, accuracy: null };
    open.put(spot.number, spot);
    dialog.close();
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
