/** The page for this device: saving and restoring everything, and installing. */

import { byId, fill } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { askToKeep, erasureWarning, isSafariTab } from "../lib/keep-safe.js";
import { action } from "../lib/notify.js";
import { saveFile } from "../lib/share.js";
import { stored } from "../lib/storage.js";
import { checkCopy } from "./check.js";
import { planRestore, readCopy, writeCopy } from "./copy.js";
import { offerInstall } from "./install.js";
import { askAboutConflicts, askAboutDamage } from "./questions.js";

const [outcome, error] = [byId("outcome"), byId("error")];
const chooser = byId("file", HTMLInputElement);

async function save() {
  const today = new Date().toLocaleDateString("sv"); // year first
  saveFile(`paperfleet-${today}.json`, await writeCopy());
  // They may now go on in the installed app, while their links still open here.
  if (isSafariTab())
    stored("link-games-copied", [""]).set(Object.keys(stored("link-games", {}).get()));
}

async function restoreChosen() {
  const [file] = chooser.files ?? [];
  if (!file) return;
  fill(outcome, _("Checking the copy…"));
  let result = "";
  try {
    result = await restore(file);
  } finally {
    chooser.value = "";
    fill(outcome, result);
  }
}

/** @param {Blob} file @returns {Promise<string>} what to say of it */
async function restore(file) {
  const unchanged = _("Nothing was changed.");
  const { things, damaged } = await checkCopy(await readCopy(file));
  if (damaged.length && !(await askAboutDamage(damaged))) return unchanged;
  /** @type {Map<string, import("./types.js").Choice>} */
  const choices = new Map();
  for (;;) {
    const { hasChanges, conflicts, apply } = await planRestore(things, choices);
    if (conflicts.length) {
      const answers = await askAboutConflicts(conflicts);
      if (!answers) return unchanged;
      for (const [key, choice] of answers) choices.set(key, choice);
    } else if (!hasChanges) {
      if (choices.size || damaged.length) return unchanged;
      return _("This device has everything in that copy already.");
    } else if (await apply()) {
      return damaged.length ? _("The rest of the copy is restored.") : _("The copy is restored.");
    }
  }
}

byId("save").addEventListener("click", action(save, error));
byId("restore").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", action(restoreChosen, error));
offerInstall();
fill(byId("safety"), erasureWarning());
askToKeep().then((isSafe) => {
  if (isSafe)
    fill(byId("safety"), _("This browser has promised not to erase any of it by itself."));
});
