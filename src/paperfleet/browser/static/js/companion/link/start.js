/** The screens outside a game: the list, and a link whose game is not in this browser. */

import { titleOf } from "../../game/descriptions.js";
import { OUTCOMES } from "../../game/results.js";
import { button } from "../../lib/buttons.js";
import { h, icon } from "../../lib/dom.js";
import { pageUrl } from "../../lib/edition.js";
import { _, pgettext } from "../../lib/i18n.js";
import { keepSafeNote } from "../../lib/keep-safe.js";
import { copyText } from "../../lib/share.js";
import { fromNow, isolated } from "../../lib/words.js";
import { pasteForm } from "./links.js";
import { titleOfGame } from "./listing.js";
import { games } from "./storage.js";

/** @typedef {import("./types.js").StoredGame} StoredGame */

const STAGES = {
  invited: pgettext("state of a game", "Invited"),
  firing: _("Your turn"),
  waiting: pgettext("state of a game", "Waiting"),
  unchecked: _("Last link to come"),
  checked: pgettext("state of a game", "Over"),
};
const STEPS = [
  _("Place your ships, and send a friend the link."),
  _("After each turn, send the new link in any chat."),
  _("At the end both fleets are checked, so nobody can cheat."),
];

/** @param {(text: string) => Promise<unknown>} open @param {string} [problem] */
export function startScreen(open, problem) {
  const kept = Object.entries(games.get()).sort(([, a], [, b]) => b.seen - a.seen);
  const steps = STEPS.map((step) => h("li", null, step));
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", null, _("Play by link")),
    problem && h("p", { class: "note problem", role: "alert" }, problem),
    h("p", { class: "lead" }, _("A game for two, as easy as texting.")),
    h("ol", { class: "steps" }, steps),
    h("a", { class: "button primary large", href: "#new" }, icon("plus"), _("Start a game")),
    kept.length > 0 &&
      card(_("Your games"), h("ul", { class: "ruled stored-games" }, kept.map(gameLink))),
    kept.length > 0 && keepSafeNote(),
    card(_("Got a link?"), pasteForm(_("Paste it here"), open)),
    card(
      _("By letter instead"),
      h("p", null, _("With pencils and envelopes, a seal shows that your ships never moved.")),
      h("p", null, h("a", { href: "/seal" }, _("Seal a fleet, or check a game by post"))),
    ),
  );
}

/** @param {string} title @param {...HTMLElement} content */
const card = (title, ...content) =>
  h("section", { class: "card stack tight" }, h("h2", null, title), content);

/** @param {[string, StoredGame]} game */
function gameLink([id, game]) {
  const { side, base, stage, unsent, seen } = game;
  const state = unsent
    ? _("Send your link")
    : game.outcome
      ? OUTCOMES[game.outcome]
      : STAGES[stage];
  const about = { game: titleOf(base), player: isolated(side.me), ago: fromNow(seen) };
  const words = h(
    "span",
    { class: "grow" },
    h("b", { class: "clipped" }, titleOfGame(id, game)),
    h("span", { class: ["badge", (unsent || stage === "firing") && "mine"] }, state),
    " ",
    h("small", { class: "muted" }, _("{game}, as {player}, {ago}", about)),
  );
  return h("li", null, h("a", { href: `#game-${id}` }, words, icon("next")));
}

/** @param {string} link as it was opened or pasted */
export function elsewhereScreen(link) {
  const steps = [
    _("Copy the link."),
    _("Open paperfleet where you placed your ships, and choose “Play by link”."),
    _("Paste it under “Got a link?”."),
  ].map((step) => h("li", null, step));
  const erased = _(
    "If it was this browser, the game was forgotten or erased. A saved copy brings it back.",
  );
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", null, _("Your game is in another browser")),
    h("p", null, _("Chat apps often open links in a browser of their own. Nothing is lost:")),
    h("ol", { class: "steps" }, steps),
    copyButton(link),
    h(
      "p",
      { class: "small muted" },
      erased,
      " ",
      h("a", { href: "/device" }, _("Restore a copy.")),
    ),
    h("p", null, h("a", { href: pageUrl("/link") }, _("The games in this browser"))),
  );
}

/**
 * On an iPhone a tapped link opens in Safari, even once the game has gone on in the installed app.
 * @param {string | null} link the one that was opened, if any
 * @param {() => Promise<unknown>} playHere
 */
export function movedScreen(link, playHere) {
  const steps = [
    _("Copy the link."),
    _("Open the paperfleet app, and choose “Play by link”."),
    _("Paste it under “Got a link?”."),
  ].map((step) => h("li", null, step));
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", null, _("Is this game in the app now?")),
    h(
      "p",
      null,
      _(
        "Safari and the installed app each keep their own games. If you moved this one to the app, play it only there, or a turn may be played twice.",
      ),
    ),
    link && h("ol", { class: "steps" }, steps),
    link && copyButton(link),
    button(_("It isn’t: play on in Safari"), playHere),
  );
}

/** @param {string} link */
const copyButton = (link) =>
  button(_("Copy the link"), () => copyText(link, _("The link is copied.")), {
    icon: "copy",
    kind: "primary large",
  });
