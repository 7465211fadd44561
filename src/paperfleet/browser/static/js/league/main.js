/** A league's results. The address's fragment names the view, so the browser's Back works. */

import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { botView } from "./bot.js";
import { overview } from "./overview.js";
import { loadReplay, replayView } from "./replay.js";
import { games, standings } from "./results.js";

const main = byId("main");
let leaving = new AbortController();
let lastList = "#table";

/** @param {AbortSignal} signal */
async function currentView(signal) {
  const [kind, first, second] = location.hash.slice(1).split("-");
  const game = kind === "game" && games[Number(first) - 1];
  if (game) {
    const replay = await loadReplay(game).catch(() => null);
    if (replay) return signal.aborted ? null : replayView(game, replay, lastList, signal);
    const problem = _("This game’s file is missing. Keep the replays folder beside this page.");
    return h("p", { class: "note problem" }, problem, " ", h("a", { href: lastList }, _("Back")));
  }
  lastList = location.hash || "#table";
  const bot = kind === "bot" && standings[Number(first) - 1];
  return bot ? botView(bot, standings[Number(second) - 1]) : overview();
}

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const view = await currentView(signal);
  if (signal.aborted) return;
  fill(main, view);
  main.querySelector("h1")?.focus();
}

addEventListener("hashchange", show);
show();
