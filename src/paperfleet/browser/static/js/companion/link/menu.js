/** The menu of a game by link. */

import { ask } from "../../lib/dialog.js";
import { go } from "../../lib/edition.js";
import { _ } from "../../lib/i18n.js";
import { openLanguages } from "../../lib/language-choice.js";
import { toast } from "../../lib/notify.js";
import { download } from "../../lib/share.js";
import { choicesButton } from "../choices.js";
import { forget, storedGame, takeStep } from "./storage.js";

/** @typedef {import("./types.js").LinkGame} LinkGame */

/** @param {LinkGame} game @param {(game: LinkGame) => void} show */
export function menuButton({ id, side, stage, sheet }, show) {
  async function resign() {
    const text = _("You lose, and get a last link to send, which shows your fleet.");
    if (await ask({ title: _("Resign?"), text, yes: _("Resign"), no: _("Play on"), danger: true }))
      show(await takeStep("resign", { side }, id));
  }

  async function saveRecord() {
    await download("paperfleet-notes.txt", "/ui/by-link/record", {
      body: { side },
      anywhere: true,
    });
    if (isRunning) toast(_("Saved. It shows your fleet, so keep it to yourself until the end."));
  }

  async function forgetGame() {
    const isNeeded = stage !== "checked" || storedGame(id)?.unsent;
    const text = isNeeded
      ? _(
          "Your fleet and its key are kept only here. Without them, this game can never be finished.",
        )
      : _("It is kept only in this browser.");
    const question = { title: _("Forget this game?"), text, yes: _("Forget it"), no: _("Keep it") };
    if (!(await ask({ ...question, danger: true }))) return;
    forget(id);
    location.assign("#");
  }

  const isRunning = stage === "firing" || stage === "waiting";
  return choicesButton(() => [
    [_("How to play"), "help", () => go("/rules")],
    isRunning && [_("Resign"), "flag", resign],
    sheet && [_("Download the record"), "download", saveRecord],
    [_("Language"), "globe", openLanguages],
    [_("All my games by link"), "back", () => location.assign("#")],
    [_("Forget this game"), "trash", forgetGame, "red"],
  ]);
}
