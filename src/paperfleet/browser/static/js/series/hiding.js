/** "Hide here" on a series that is built: a move to where the phone is. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { field, h, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action, toast } from "../lib/notify.js";
import { capitalised } from "../lib/words.js";
import { confirmChange } from "./changes.js";
import { choiceOfSpot, fixNotes, phonePosition } from "./phone.js";
import { metresBetween, written } from "./plan/ground.js";
import { LEAST_APART, spacingWarnings, warningNotes } from "./plan/spacing.js";
import { nameOf, storedDraft } from "./plan/storage.js";
import { problem } from "./requests.js";
import { placeTitle } from "./titles.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */

/** @param {OpenSeries} series @param {string} [picked] a cell, a ship or "final" */
export async function hideHere(series, picked) {
  const here = await phonePosition();
  const nearest = Object.entries(series.described.places)
    .filter(([, place]) => !place.retired)
    .map(([key, place]) => ({ key, place, metres: Math.round(metresBetween(place, here)) }))
    .sort((one, other) => one.metres - other.metres);
  const likely = nearest.find((one) => one.place.stage === "planned" && one.metres < LEAST_APART);
  /** @type {[string, string][]} */
  const options = nearest.map(({ key, place, metres }) => {
    const title = capitalised(placeTitle(key));
    const spot = place.spot && nameOf({ number: place.spot, mystery: Boolean(place.posted) });
    return [
      key,
      choiceOfSpot(spot ? `${spot} (${title})` : title, metres, place.stage !== "planned"),
    ];
  });
  const which = select([["", _("Choose one")], ...options], picked ?? likely?.key ?? "");
  const error = h("p", { class: "error", role: "alert" });
  const look = async () => {
    if (!which.value) throw problem(_("Choose the cache that you are hiding."));
    const body = { cache: which.value, position: written(here), hidden: true };
    confirmChange(series, _("Hide it here?"), await series.use("move", body));
    dialog.close();
  };
  const again = () => hideHere(series, which.value || undefined).then(() => dialog.close());
  // Only the draft knows other owners' caches. The move itself checks the series' own.
  const others = storedDraft(series.entry?.draft ?? "")?.others ?? [];
  const dialog = openDialog(
    _("Hide here"),
    fixNotes(here),
    warningNotes(spacingWarnings({ spots: [], others }, here)),
    h(
      "form",
      { class: "stack", onsubmit: action(look, error) },
      // Translators: The label of a list of caches, one of which is being hidden.
      field(_("This is"), which),
      error,
      h(
        "div",
        { class: "row end" },
        button(_("Measure again"), again),
        h("button", { class: "button primary" }, _("See what would change")),
      ),
    ),
  );
}

/** Go on with a "Hide here" that was tapped in the series' draft. @param {OpenSeries} series */
export async function hideFromDraft(series) {
  const asked = new URLSearchParams(location.search).get("hide");
  if (asked === null) return;
  history.replaceState(null, "", location.pathname + location.hash);
  const spot = storedDraft(series.entry?.draft ?? "")?.spots.find(
    (one) => one.number === Number(asked),
  );
  // A series from before version 3 has no numbers.
  const [key] =
    Object.entries(series.described.places).find(([, place]) =>
      place.spot ? place.spot === Number(asked) : spot && metresBetween(spot, place) < 2,
    ) ?? [];
  await hideHere(series, asked ? (key ?? "") : undefined);
  if (asked && !key) toast(_("The spot that you picked is not in this series."), { problem: true });
}
