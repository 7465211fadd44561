/** The dialogs for one cache: its card and listing, and moving or retiring it. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { capitalised } from "../lib/words.js";
import { openListing } from "./listing.js";
import { positionField, withWholePositions } from "./positions.js";
import { savedWords } from "./standing.js";
import { placeTitle } from "./titles.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */
/** @typedef {import("./types.js").Place} Place */

/** @param {OpenSeries} series @param {string} key a cell, a ship or "final" */
export function openPlace(series, key) {
  const place = series.described.places[key];
  if (!place) return;
  const isCell = !place.posted;
  /** @param {() => unknown} next */
  const instead = (next) => async () => {
    await next();
    dialog.close();
  };
  const retire = async () => {
    const change = await series.use("retire", { cell: key, retired: !place.retired });
    confirmChange(
      series,
      place.retired ? _("Bring {cell} back?", { cell: key }) : _("Retire {cell}?", { cell: key }),
      change,
    );
  };
  const dialog = openDialog(
    isCell ? _("Cell {cell}", { cell: key }) : place.name,
    h(
      "div",
      null,
      place.label &&
        h("p", null, h("bdi", null, place.label), place.retired && ` ${_("(retired)")}`),
      h("p", { class: "mono" }, place.position),
      place.posted &&
        h(
          "p",
          { class: "small muted" },
          withWholePositions(
            _("Posted {distance} away, at {position}", {
              distance: place.away ?? "",
              position: place.posted,
            }),
          ),
        ),
    ),
    (isCell || place.card) && cardPicture(place, isCell),
    h(
      "div",
      { class: "row" },
      (isCell || place.card) &&
        button(_("Reprint the card"), () => series.reprint([key]), { icon: "print" }),
      button(
        _("Listing"),
        instead(() => openListing(series, key)),
        { icon: "copy" },
      ),
      button(
        pgettext("a cache", "Move"),
        instead(() => openMove(series, key, place)),
        { icon: "pin" },
      ),
      isCell &&
        button(place.retired ? _("Bring it back") : _("Retire"), instead(retire), { icon: "flag" }),
    ),
  );
  dialog.classList.add("series-dialog");
}

/** @param {Place} place @param {boolean} isCell */
function cardPicture({ card }, isCell) {
  const news =
    card &&
    (isCell
      ? _("Hit! {ship}", { ship: capitalised(placeTitle(card.ship)) })
      : _("Sunk! For the final:"));
  const line = card && h("span", { class: "series-line", translate: "no" }, card.text);
  return h("p", { class: "series-card" }, h("b", null, news ?? _("Miss")), line);
}

/** @param {OpenSeries} series @param {string} key @param {Place} place */
function openMove(series, key, place) {
  const position = positionField(_("Where it is hidden now"));
  const posted = positionField(
    _("New posted position (optional)"),
    _("If empty, it stays where it can."),
  );
  const error = h("p", { class: "error", role: "alert" });
  position.set(place.position);
  const look = async () => {
    const body = { cache: key, position: position.input.value, posted: posted.input.value };
    confirmChange(series, _("Make this move?"), await series.use("move", body));
    dialog.close();
  };
  const form = h(
    "form",
    { class: "stack", onsubmit: action(look, error) },
    position.element,
    place.posted && posted.element,
    error,
    h("button", { class: "button primary" }, _("See what would change")),
  );
  const dialog = openDialog(
    place.posted ? _("Move the {ship}", { ship: placeTitle(key) }) : _("Move the cache"),
    form,
  );
  position.input.focus();
}

/**
 * Nothing is saved until the owner has seen what follows from it.
 * @param {OpenSeries} series
 * @param {string} question
 * @param {import("./types.js").Change} change
 */
export function confirmChange(series, question, { steps, to_print: toPrint, after, base }) {
  const fresh = after.warnings.filter((text) => !series.described.warnings.includes(text));
  const save = async () => {
    await series.save(after, base);
    const keep = button(_("Download the new series.json"), () =>
      series.download("private/series.json"),
    );
    const print = button(_("Print the new cards"), () => series.reprint(toPrint), {
      kind: "primary",
    });
    const words = `${savedWords(series)} ${_("Copies that you downloaded before are out of date.")}`;
    const advice = h("p", { class: ["note", series.isCopy && "problem"], role: "alert" }, words);
    fill(ending, advice, h("div", { class: "row" }, toPrint.length > 0 && print, keep));
    (toPrint.length ? print : keep).focus();
  };
  const ending = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "row end" },
      button(_("Cancel"), () => dialog.close()),
      button(_("Save the change"), save, { kind: "primary" }),
    ),
  );
  const dialog = openDialog(
    question,
    h(
      "ul",
      { class: "ruled series-changes" },
      steps.map((step) => h("li", null, withWholePositions(step))),
    ),
    fresh.map((text) => h("p", { class: "note problem" }, text)),
    ending,
  );
  dialog.classList.add("series-dialog");
}
