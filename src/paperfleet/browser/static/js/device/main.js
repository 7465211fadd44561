/** The page for this device: saving and restoring everything, and installing. */

import { button } from "../lib/buttons.js";
import { openDialog } from "../lib/dialog.js";
import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { askToKeep, erasureWarning } from "../lib/keep-safe.js";
import { action } from "../lib/notify.js";
import { saveFile } from "../lib/share.js";
import { planRestore, readCopy, writeCopy } from "./copy.js";
import { offerInstall } from "./install.js";

const [outcome, error] = [byId("outcome"), byId("error")];
const chooser = byId("file", HTMLInputElement);

async function save() {
  const today = new Date().toLocaleDateString("sv"); // year first
  saveFile(`paperfleet-${today}.json`, await writeCopy());
}

async function restore() {
  const [file] = chooser.files ?? [];
  fill(outcome);
  if (!file) return;
  const copy = await readCopy(file).finally(() => {
    chooser.value = "";
  });
  const winner = (await planRestore(copy, false)).conflicts ? await askWhichWins() : "device";
  if (!winner) return;
  for (;;) {
    const plan = await planRestore(copy, winner === "copy");
    if (!plan.changes && plan.conflicts) return fill(outcome, _("Nothing was changed."));
    if (!plan.changes) return fill(outcome, _("This device has everything in that copy already."));
    if (await plan.apply()) return fill(outcome, _("The copy is restored."));
  }
}

/** @returns {Promise<string>} "device", "copy", or "" to restore nothing */
function askWhichWins() {
  const dialog = openDialog(
    _("Which should stay?"),
    h(
      "p",
      null,
      _(
        "Some things are both on this device and in the copy, and they differ. A game may have gone on since the copy was saved. Whatever only one of them has is kept.",
      ),
    ),
    h(
      "div",
      { class: "row end" },
      button(_("The copy’s"), () => dialog.close("copy")),
      button(_("This device’s"), () => dialog.close("device"), {
        kind: "primary",
        autofocus: true,
      }),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue));
  });
}

byId("save").addEventListener("click", action(save, error));
byId("restore").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", action(restore, error));
offerInstall();
fill(byId("safety"), erasureWarning());
askToKeep().then((isSafe) => {
  if (isSafe)
    fill(byId("safety"), _("This browser has promised not to erase any of it by itself."));
});
