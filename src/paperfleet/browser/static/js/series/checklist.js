/** The checklist of what is hidden, submitted and published. */

import { splittable } from "../game/titles.js";
import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { showError } from "../lib/notify.js";
import { capitalised } from "../lib/words.js";
import { openListing } from "./listing.js";
import { savedWords } from "./standing.js";
import { placeTitle } from "./titles.js";

const STAGES = ["planned", "hidden", "submitted", "published"];

/** @param {string} cache @param {number} step */
const tickLabel = (cache, step) =>
  [
    // Translators: {cache} is a cell or a ship's title, which stands for its cache.
    _("{cache} is hidden", { cache }),
    _("{cache} is submitted", { cache }),
    _("{cache} is published", { cache }),
  ][step - 1];

/** @param {import("./state.js").OpenSeries} series */
export function openChecklist(series) {
  /** Ticks that wait their turn to be saved. @type {Record<string, string>} */
  let waiting = {};
  /** @type {Record<string, string> | null} */
  let saving = null;
  /** @type {(() => void)[]} */
  const redraws = [];
  const progress = h("p", { role: "status" }, series.described.progress);

  async function save() {
    while (!saving && Object.keys(waiting).length) {
      [saving, waiting] = [waiting, {}];
      try {
        await series.edit("stages", { stages: saving });
        progress.textContent = `${series.described.progress} ${savedWords(series)}`;
      } catch (error) {
        showError(error);
      } finally {
        saving = null;
        for (const redraw of redraws) redraw();
      }
    }
  }

  /** A stage includes those before it. @param {string} key @param {number} step */
  function tickBox(key, step) {
    const onchange = () => {
      waiting[key] = STAGES[box.checked ? step : step - 1] ?? "planned";
      for (const redraw of redraws) redraw();
      save();
    };
    /** @type {HTMLInputElement} */
    const box = h("input", {
      type: "checkbox",
      "aria-label": tickLabel(placeTitle(key), step),
      onchange,
    });
    redraws.push(() => {
      const stage = waiting[key] ?? saving?.[key] ?? series.described.places[key]?.stage ?? "";
      box.checked = STAGES.indexOf(stage) >= step;
    });
    return h("td", null, h("label", null, box));
  }

  const rows = Object.entries(series.described.places)
    .filter(([, place]) => !place.retired)
    .map(([key, { label }]) => {
      const look = {
        kind: "small",
        "aria-label": _("Listing of {cache}", { cache: placeTitle(key) }),
      };
      const open = button(
        capitalised(splittable(placeTitle(key))),
        () => openListing(series, key),
        look,
      );
      const ownName = label && !label.includes(key) && h("small", null, label);
      const boxes = [1, 2, 3].map((step) => tickBox(key, step));
      return h("tr", null, h("th", { scope: "row" }, open, ownName), boxes);
    });
  const heads = [
    _("Listing"),
    pgettext("a cache's stage", "Hidden"),
    pgettext("a cache's stage", "Submitted"),
    pgettext("a cache's stage", "Published"),
  ];
  for (const redraw of redraws) redraw();
  openDialog(
    _("Listings and checklist"),
    progress,
    h(
      "table",
      { class: "series-checklist" },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          heads.map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", null, rows),
    ),
  );
}
