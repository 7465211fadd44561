/** The dialogs for one cache: its card and listing, and moving or retiring it. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { capitalised } from "../lib/words.js";
import { confirmChange } from "./changes.js";
import { hideHere } from "./hiding.js";
import { openListing } from "./listing.js";
import { positionField, withWholePositions } from "./positions.js";
import { placeTitle } from "./titles.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */
/** @typedef {import("./types.js").Place} Place */

const LOOK_EVERY = 20_000; // milliseconds, while a card is shown

/**
 * A card may be copied from the screen, so it shows only while it is known to be the latest.
 * @param {OpenSeries} series
 * @param {string} key a cell, a ship or "final"
 */
export async function openPlace(series, key) {
  const isLatest = await series.tryCatchUp();
  const place = series.described.places[key];
  if (!place) return;
  const content = h("div", { class: "stack" });
  /** @param {boolean} isKnown */
  const draw = (isKnown) =>
    fill(
      content,
      placeView(series, key, isKnown, () => dialog.close()),
    );
  draw(isLatest);
  const dialog = openDialog(place.posted ? place.name : _("Cell {cell}", { cell: key }), content);
  dialog.classList.add("series-dialog");

  let shown = isLatest && series.described;
  const look = async () => {
    if (document.hidden) return;
    const latest = (await series.tryCatchUp()) && series.described;
    if (latest !== shown) draw(Boolean(latest));
    shown = latest;
  };
  const timer = setInterval(look, LOOK_EVERY);
  const open = new AbortController();
  for (const event of ["focus", "online", "storage", "visibilitychange"]) {
    addEventListener(event, look, { signal: open.signal });
  }
  dialog.addEventListener("close", () => {
    clearInterval(timer);
    open.abort();
  });
}

/** @param {OpenSeries} series @param {string} key @param {boolean} isLatest @param {() => void} close */
function placeView(series, key, isLatest, close) {
  const place = series.described.places[key];
  if (!place) return [];
  const isCell = !place.posted;
  const holdsCard = isCell || Boolean(place.card);
  /** @param {() => unknown} next */
  const instead = (next) => async () => {
    await next();
    close();
  };
  const retire = async () => {
    const change = await series.use("retire", { cell: key, retired: !place.retired });
    const question = place.retired
      ? _("Bring {cell} back?", { cell: key })
      : _("Retire {cell}?", { cell: key });
    confirmChange(series, question, change);
  };
  const doubt = !isLatest
    ? _("The series online can't be reached, so this may be out of date. The card is not shown.")
    : series.isCopy && _("This copy of the series may be out of date. Don't write a card from it.");
  const posted =
    place.posted &&
    _("Posted {distance} away, at {position}", {
      distance: place.away ?? "",
      position: place.posted,
    });
  return [
    doubt && h("p", { class: "note problem", role: "alert" }, doubt),
    h(
      "div",
      null,
      place.label &&
        h("p", null, h("bdi", null, place.label), place.retired && ` ${_("(retired)")}`),
      h("p", { class: "mono" }, place.position),
      posted && h("p", { class: "small muted" }, withWholePositions(posted)),
    ),
    holdsCard && isLatest && cardPicture(place, isCell),
    h(
      "div",
      { class: "row" },
      holdsCard && button(_("Reprint the card"), () => series.reprint([key]), { icon: "print" }),
      button(
        _("Listing"),
        instead(() => openListing(series, key)),
        { icon: "copy" },
      ),
      !place.retired &&
        button(
          _("Hide here"),
          instead(() => hideHere(series, key)),
          { icon: "pin" },
        ),
      button(
        pgettext("a cache", "Move"),
        instead(() => openMove(series, key, place)),
        { icon: "keyboard" },
      ),
      isCell &&
        button(place.retired ? _("Bring it back") : _("Retire"), instead(retire), { icon: "flag" }),
    ),
  ];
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
