/** A cache's listing, part by part, and the form for what the owner says in it. */

import { button, iconButton } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { field, h, select } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action, toast } from "../lib/notify.js";
import { copyText } from "../lib/share.js";
import { number } from "../lib/words.js";
import { withWholePositions } from "./positions.js";
import { savedWords } from "./standing.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */

/** @type {[string, string][]} */
const SIZES = [
  ["Micro", _("Micro")],
  ["Small", _("Small")],
  ["Regular", _("Regular")],
  ["Large", _("Large")],
  ["Other", _("Other")],
];
/** @type {[string, string][]} */
const RATINGS = [1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5].map((stars) => [
  String(stars),
  number(stars, stars % 1 ? 1 : 0),
]);

/** @param {OpenSeries} series @param {string} key a cell, a ship or "final" */
export async function openListing(series, key) {
  /** @type {{parts: Record<string, string>}} */
  const { parts } = await series.use("listing", { cache: key, link: series.publicLink });
  const language = series.described.language.replace("_", "-");
  const description = Object.keys(parts).at(-1); // it is in the series' language, not the page's
  const items = Object.entries(parts).map(([name, text]) =>
    h(
      "li",
      { class: "series-item series-part" },
      h(
        "div",
        { class: "grow" },
        h("small", null, name),
        h(
          "p",
          { dir: "auto", lang: name === description && language, class: [!text && "muted"] },
          text ? withWholePositions(text) : _("Not given yet"),
        ),
      ),
      text && iconButton("copy", _("Copy: {name}", { name }), () => copyText(text), { kind: "" }),
    ),
  );
  const edit = () => {
    dialog.close();
    editDetails(series, key);
  };
  const dialog = openDialog(
    _("Listing"),
    h("div", null, button(_("Edit the details"), edit, { icon: "pencil" })),
    h("ul", { class: "ruled" }, items),
  );
  dialog.classList.add("wide");
}

/** @param {[string, string][]} options @param {string | number | null} chosen */
function choice(options, chosen) {
  const all = new Map([["", _("Not given")], ...options]);
  const value = String(chosen ?? "");
  return select([...all.set(value, all.get(value) ?? value)], value);
}

/** @param {OpenSeries} series @param {string} key */
function editDetails(series, key) {
  const place = series.described.places[key];
  if (!place) return;
  const old = place.details;
  const description = h("textarea", { rows: 5, dir: "auto" }, old.description);
  const hint = h("input", { value: old.hint, dir: "auto" });
  const size = choice(SIZES, old.container);
  const [difficulty, terrain] = [choice(RATINGS, old.difficulty), choice(RATINGS, old.terrain)];
  const error = h("p", { class: "error", role: "alert" });
  const save = async () => {
    const details = {
      description: description.value,
      hint: hint.value,
      container: size.value,
      difficulty: Number(difficulty.value) || null,
      terrain: Number(terrain.value) || null,
    };
    const known = series.described.warnings;
    await series.edit("details", { cache: key, details });
    await openListing(series, key);
    dialog.close();
    const warning = series.described.warnings.find((text) => !known.includes(text));
    toast(warning ?? savedWords(series), { problem: Boolean(warning) });
  };
  const dialog = openDialog(
    place.name,
    h(
      "form",
      { class: "stack", onsubmit: action(save, error) },
      field(_("Your description"), description, _("It is public. The rules are added after it.")),
      field(pgettext("a cache's listing", "Hint"), hint),
      h(
        "div",
        { class: "columns series-ratings" },
        field(_("Size"), size),
        field(_("Difficulty"), difficulty),
        field(_("Terrain"), terrain),
      ),
      error,
      h("button", { class: "button primary" }, _("Save")),
    ),
  );
  dialog.classList.add("series-dialog");
}
