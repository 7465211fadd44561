/** The companion's menu. */

import { entry, sharesGrid } from "../game/sheet.js";
import { button } from "../lib/buttons.js";
import { ask, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { openLanguages } from "../lib/language-choice.js";
import { toast } from "../lib/notify.js";
import { download } from "../lib/share.js";
import { choicesButton } from "./choices.js";
import { offerSheet } from "./print.js";
import { showSeals } from "./seal-dialog.js";
import { removeGame } from "./storage.js";

/** @typedef {import("./state.js").CompanionPage} CompanionPage */

/** @param {CompanionPage} page */
export function menuButton(page) {
  return choicesButton(() => {
    const { rules } = page.game.notebook;
    /** @type {import("./types.js").Sheet | undefined} */
    const sheet = page.query("sheet").value;
    const underWay = sheet?.turn && !sheet.fault && !page.game.correction;
    return [
      [_("How to play"), "help", () => go("/rules")],
      underWay && [_("Someone resigns"), "flag", () => chooseResigner(page, sheet)],
      underWay && sharesGrid(rules) && [_("It is a tie"), "people", () => agreeTie(page)],
      [_("Correct my fleet"), "pencil", () => changeFleet(page)],
      [_("Seals and revealed fleets"), "lock", () => showSeals(page)],
      [_("Print the sheet"), "print", () => printSheet(page)],
      [_("Download the record"), "download", () => saveRecord(page)],
      [_("Language"), "globe", openLanguages],
      [_("All my paper games"), "back", () => location.assign("#")],
      [_("Forget this game"), "trash", () => forget(page), "red"],
    ];
  });
}

/** @param {CompanionPage} page @param {import("./types.js").Sheet} sheet */
function chooseResigner(page, { players }) {
  const choices = players
    .filter(({ state }) => state === "in")
    .map(({ name }) =>
      button(h("bdi", { class: "clipped" }, name), () => {
        dialog.close();
        page.save({ kind: "resignation", player: name });
      }),
    );
  const dialog = openDialog(_("Who resigns?"), h("div", { class: "stack tight" }, choices));
}

/** @param {CompanionPage} page */
async function agreeTie(page) {
  const text = _("It is a tie when all who are left have exactly the same unhit cells.");
  if (await ask({ title: _("End in a tie?"), text, yes: _("It is a tie") }))
    page.save({ kind: "tie" });
}

/** @param {CompanionPage} page */
function changeFleet(page) {
  page.change({ placing: { fleet: null } });
  page.reopen();
}

/** @param {CompanionPage} page */
function printSheet({ game: { notebook } }) {
  offerSheet({
    filename: "paperfleet-sheet.pdf",
    path: "/ui/companion/pdf",
    withShips: { body: { ...notebook, ships: true }, anywhere: true },
    withoutShips: { body: { ...notebook, ships: false }, anywhere: true },
  });
}

/** @param {CompanionPage} page */
async function saveRecord({ game }) {
  await download("paperfleet-notes.txt", "/ui/companion/record", {
    body: game.notebook,
    anywhere: true,
  });
  toast(_("Saved. It shows your fleet, so keep it to yourself until the end."));
}

/** @param {CompanionPage} page */
async function forget({ id, game: { notebook } }) {
  const text = entry(notebook.keys, notebook.me)
    ? _(
        "Your seal’s key goes with it, and then nobody can check your fleet. Download the record first.",
      )
    : _("It is kept only in this browser. Download the record first if you may want it.");
  if (
    !(await ask({
      title: _("Forget this game?"),
      text,
      yes: _("Forget it"),
      no: _("Keep it"),
      danger: true,
    }))
  )
    return;
  removeGame(id);
  location.assign("#");
}
