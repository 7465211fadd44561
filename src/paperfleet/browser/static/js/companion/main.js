/** The companion: the address's fragment names the game that is open. */

import { entry } from "../game/sheet.js";
import { startEngine } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { fleetScreen } from "./fleet.js";
import { menuButton } from "./menu.js";
import { playScreen } from "./play.js";
import { startScreen } from "./start.js";
import { createPage, showTop } from "./state.js";
import { storedGames } from "./storage.js";

/** @type {import("./state.js").CompanionPage | null} */
let page = null;

function route() {
  const id = location.hash.slice(1);
  const game = entry(storedGames.get(), id);
  page?.close();
  page = game ? createPage(id, game, route) : null;
  const rules = h("a", { class: "button quiet", href: "/rules" }, _("How to play"));
  fill(byId("controls"), page && !game?.placing ? menuButton(page) : rules);
  fill(byId("main"), page ? (game?.placing ? fleetScreen : playScreen)(page) : startScreen());
}

addEventListener("hashchange", () => {
  route();
  showTop();
});
// Another tab wrote in this game: take its notebook, or the next tap here would undo that.
addEventListener("storage", () => {
  if (page && !page.isCurrent()) route();
});
startEngine();
route();
