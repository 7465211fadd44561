/** Saving a game's sheet as a PDF. */

import { openDialog } from "../lib/dialog.js";
import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { download } from "../lib/share.js";
import { sheetChooser } from "../widgets/paper.js";

/** @typedef {import("../lib/api.js").Call} Call */

/**
 * @param {object} sheet
 * @param {string} sheet.filename
 * @param {string} sheet.path
 * @param {Call | null} sheet.withShips how to ask for the sheet of the player who is asking
 * @param {Call} sheet.withoutShips and for one that anyone may see
 */
export function offerSheet({ filename, path, withShips, withoutShips }) {
  const { paperField, largeField, query } = sheetChooser();
  const ships = h("input", { type: "checkbox" });
  const warning = h("small", null, _("Leave this off if the sheet is for an opponent."));
  const error = h("p", { class: "error", role: "alert" });

  async function save() {
    const call = (ships.checked && withShips) || withoutShips;
    await download(filename, `${path}?${query()}`, call);
    dialog.close();
  }

  const dialog = openDialog(
    _("Print the sheet"),
    h(
      "form",
      { class: "stack", onsubmit: action(save, error) },
      h("p", null, _("The game as it stands, to play on with a pencil or to put in the post.")),
      paperField,
      largeField,
      withShips &&
        h("label", { class: "check" }, ships, h("span", null, _("Draw my ships"), warning)),
      error,
      h("button", { class: "button primary" }, icon("print"), _("Make the PDF")),
    ),
  );
}
