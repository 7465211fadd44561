/** The dialog that shows what a change would do, and saves it. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { withWholePositions } from "./positions.js";
import { savedWords } from "./standing.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */

/**
 * Nothing is saved until the owner has seen what follows from it.
 * @param {OpenSeries} series
 * @param {string} question
 * @param {import("./types.js").Change} change
 */
export function confirmChange(series, question, { steps, to_print: toPrint, after, base }) {
  const known = [...series.described.warnings, ...after.reminders];
  const fresh = after.warnings.filter((text) => !known.includes(text));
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
