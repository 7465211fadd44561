/** Games by link. The fragment is empty, `new`, `game-ID`, or the code of a link to open. */

import { ApiError, startEngine } from "../../lib/api.js";
import { button } from "../../lib/buttons.js";
import { byId, fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { askRules } from "../rules-api.js";
import { showTop } from "../state.js";
import { menuButton } from "./menu.js";
import { inviteScreen, joinScreen } from "./placing.js";
import { playScreen } from "./play.js";
import { elsewhereScreen, startScreen } from "./start.js";
import { linksOf, storedGame, takeStep } from "./storage.js";

/** @typedef {import("./types.js").LinkGame} LinkGame */

const NOT_HERE = _(
  "That game is not in this browser. If a friend sent you this address, ask them to press “Send the link” instead.",
);

/** @type {LinkGame | null} */
let shown = null;
/** Counts changes of address, so that a slow answer can't replace a later screen. */
let visit = 0;

/** @param {HTMLElement} screen @param {LinkGame | null} game */
function display(screen, game = null) {
  shown = game;
  const rules = h("a", { class: "button quiet", href: "/rules" }, _("How to play"));
  fill(byId("controls"), game ? menuButton(game, show) : rules);
  fill(byId("main"), screen);
  showTop();
}

/** A reload must not open the link a second time. @param {LinkGame} game @param {ApiError} [refusal] */
function show(game, refusal) {
  history.replaceState(null, "", `#game-${game.id}`);
  display(playScreen(game, { show, open }, refusal), game);
}

/** @param {string} link or a whole message that holds one */
async function open(link) {
  const mine = visit;
  /** @type {{id: string, invitation: import("./types.js").Invitation | null}} */
  const { id, invitation } = await askRules("/ui/by-link/identify", { link });
  if (mine !== visit) return;
  if (!storedGame(id))
    return display(invitation ? joinScreen(id, link, invitation, show) : elsewhereScreen(link));
  try {
    const game = await takeStep("receive", { side: storedGame(id)?.side, link });
    if (mine === visit) show(game);
  } catch (error) {
    if (!(error instanceof ApiError) || mayPass(error)) throw error;
    await showStored(id, error);
  }
}

/** Such a link stays in the address, to be tried again. @param {ApiError} error */
const mayPass = ({ status, code }) => !status || status >= 429 || code === "newer_link";

/** @param {string} id @param {ApiError} [refusal] */
async function showStored(id, refusal) {
  const [mine, side] = [visit, storedGame(id)?.side];
  if (!side) return display(startScreen(open, NOT_HERE));
  const game = await askRules("/ui/by-link/view", { side });
  if (mine === visit) show(game, refusal);
}

async function route() {
  const [mine, fragment] = [++visit, location.hash.slice(1)];
  if (!fragment) return display(startScreen(open));
  if (fragment === "new") return display(inviteScreen(show));
  display(h("h1", { class: "narrow muted" }, _("Opening your game…")));
  try {
    await (fragment.startsWith("game-") ? showStored(fragment.slice(5)) : open(location.href));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (mine === visit)
      display(mayPass(error) ? retryScreen(error) : startScreen(open, error.message));
  }
}

/** @param {ApiError} error */
const retryScreen = ({ message }) =>
  h(
    "div",
    { class: "stack narrow" },
    h("h1", null, _("Play by link")),
    h("p", { class: "note problem", role: "alert" }, message),
    button(_("Try again"), () => location.reload(), { kind: "primary" }),
  );

addEventListener("hashchange", route);
// A link that is tapped opens a new tab, and the old one follows it.
addEventListener("storage", () => {
  if (shown ? linksOf(shown.id) !== shown.side.links.join() : !location.hash) route();
});
startEngine();
route();
