/** The companion: the address's fragment names the game that is open. */

import { entry } from "../game/sheet.js";
import { byId, fill, h } from "../lib/dom.js";
import { fleetScreen } from "./fleet.js";
import { createKeeper, showTop } from "./keeper.js";
import { menuButton } from "./menu.js";
import { shelf } from "./shelf.js";
import { startScreen } from "./start.js";
import { tableScreen } from "./table.js";

/** @type {import("./keeper.js").Keeper | null} */
let keeper = null;

function route() {
  const id = location.hash.slice(1);
  const game = entry(shelf.get(), id);
  keeper?.close();
  keeper = game ? createKeeper(id, game, route) : null;
  const rules = h("a", { class: "button quiet", href: "/rules" }, "How to play");
  fill(byId("controls"), keeper && !game?.placing ? menuButton(keeper) : rules);
  fill(byId("main"), keeper ? (game?.placing ? fleetScreen : tableScreen)(keeper) : startScreen());
}

addEventListener("hashchange", () => {
  route();
  showTop();
});
// Another tab wrote in this game: take its notebook, or the next tap here would undo that.
addEventListener("storage", () => {
  if (keeper && !keeper.isCurrent()) route();
});
document.querySelector(".skip-link")?.addEventListener("click", (event) => {
  event.preventDefault();
  byId("main").focus();
});
route();
