/** Games by link. The fragment is empty, `new`, `game-ID`, or the code of a link to open. */

import { askRules } from "../../game/rules-api.js";
import { ApiError, startEngine } from "../../lib/api.js";
import { button } from "../../lib/buttons.js";
import { byId, fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { isSafariTab } from "../../lib/keep-safe.js";
import { showTop } from "../state.js";
import { menuButton } from "./menu.js";
import { inviteScreen, joinScreen } from "./placing.js";
import { playScreen } from "./play.js";
import { elsewhereScreen, movedScreen, startScreen } from "./start.js";
import { copied, linksOf, sidesOf, storedGame, takeStep } from "./storage.js";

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
  display(playScreen(game, { show, open: (link) => open(link, game.id) }, refusal), game);
}

/** @param {string} link or a whole message that holds one @param {string} [pastedAt] a side's id */
async function open(link, pastedAt) {
  const mine = visit;
  /** @type {{id: string, is_for_guest: boolean, invitation: import("./types.js").Invitation | null}} */
  const { id, is_for_guest, invitation } = await askRules("/ui/by-link/identify", { link });
  if (mine !== visit) return;
  const sides = sidesOf(id).filter(
    (side, _at, all) => side === pastedAt || !all.includes(pastedAt ?? ""),
  );
  if (!sides.length)
    return display(invitation ? joinScreen(id, link, invitation, show) : elsewhereScreen(link));
  // The other side would take it too, as a link of its own that it lacks, and show its fleet.
  const addressed = sides.filter((side) => storedGame(side)?.side.is_guest === is_for_guest);
  const candidates = addressed.length ? addressed : sides;
  if (!candidates.some(mayHaveMoved)) return receive(link, candidates);
  display(movedScreen(link, () => playHere(candidates, () => receive(link, candidates))));
}

/** @param {string} id */
const mayHaveMoved = (id) =>
  isSafariTab() && copied.get().includes(id) && storedGame(id)?.stage !== "checked";

/** @param {string[]} ids @param {() => Promise<void>} then */
function playHere(ids, then) {
  copied.update((all) => all.filter((id) => !ids.includes(id)));
  return then();
}

/** The first of these sides that the link fits takes it. @param {string} link @param {string[]} ids */
async function receive(link, ids) {
  const mine = visit;
  /** @type {[string, ApiError][]} */
  const refusals = [];
  for (const id of ids) {
    try {
      const game = await takeStep("receive", { side: storedGame(id)?.side, link }, id);
      if (mine === visit) show(game);
      return;
    } catch (error) {
      if (!(error instanceof ApiError) || mayPass(error)) throw error;
      if (error.code !== "forked_link") refusals.unshift([id, error]);
      else refusals.push([id, error]);
      if (error.code === "repeated_link") break;
    }
  }
  const [[id = "", refusal] = []] = refusals;
  // Links that Safari never saw were most likely opened in the app.
  if (refusal?.code === "early_link" && isSafariTab())
    display(movedScreen(link, () => showStored(id, refusal)));
  else await showStored(id, refusal);
}

/** @param {string} id */
async function openStored(id) {
  if (!mayHaveMoved(id)) return showStored(id);
  display(movedScreen(null, () => playHere([id], () => showStored(id))));
}

/** Such a link stays in the address, to be tried again. @param {ApiError} error */
const mayPass = ({ status, code }) => !status || status >= 429 || code === "newer_link";

/** @param {string} id @param {ApiError} [refusal] */
async function showStored(id, refusal) {
  const [mine, side] = [visit, storedGame(id)?.side];
  if (!side) return display(startScreen(open, NOT_HERE));
  const game = await askRules("/ui/by-link/view", { side });
  if (mine === visit) show({ ...game, id }, refusal);
}

async function route() {
  const [mine, fragment] = [++visit, location.hash.slice(1)];
  if (!fragment) return display(startScreen(open));
  if (fragment === "new") return display(inviteScreen(show));
  display(h("h1", { class: "narrow muted" }, _("Opening your game…")));
  try {
    await (fragment.startsWith("game-") ? openStored(fragment.slice(5)) : open(location.href));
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
