/** The bar in thumb's reach: the tools, and the one thing that this person can do now. */

import { button } from "../lib/buttons.js";
import { fill, h } from "../lib/dom.js";
import { isOneDevice } from "../lib/edition.js";
import { _, pgettext } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { slot } from "./addons.js";

/** @typedef {import("./main.js").Part} Part */
/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @param {object} parts
 * @param {Part & {oneTap: HTMLElement | false}} [parts.salvo]
 * @param {HTMLElement} [parts.pencil]
 * @param {Part} [parts.cover] in place of the salvo, between the turns on a shared device
 * @returns {Part}
 */
export function sheetDock(session, { salvo, pencil, cover }) {
  const isCalling = Boolean(session.viewpoint.callingFor);
  const call = callButton(session);
  const talk = async () => (await import("./talk.js")).openTalk(session);
  const say = button(pgettext("make a remark", "Say"), talk, { icon: "say", kind: "small" });
  const playerTools = h("span", { class: "slot" }, pencil, slot("tools"), salvo?.oneTap);
  const tools = h("div", { class: "tools" }, isCalling ? backButton(session) : [playerTools, say]);
  const element = h("div", { class: "dock" }, salvo?.element, call.element, cover?.element, tools);

  function draw() {
    const isIn = session.me?.state === "in";
    for (const part of [call, salvo, cover]) part?.draw();
    playerTools.hidden = !isIn;
    if (salvo) salvo.element.hidden = !isIn || !call.element.hidden;
    say.hidden = isOneDevice || !session.view.member || !session.view.options.remarks;
    element.hidden = !isIn && !cover && say.hidden && call.element.hidden;
  }

  return { element, draw };
}

/** Gives the host the sheet of a player who has only a pencil, with no ships on it. @param {Session} session */
function callButton(session) {
  const label = h("span", { class: "clipped" });
  const onTurn = () => session.view.players.find(({ name }) => name === session.view.turn);
  const begin = () =>
    session.turnTo({ token: session.viewpoint.token, callingFor: onTurn()?.seat });
  const element = button(label, begin, { kind: "primary large call" });

  function draw() {
    const { member } = session.received;
    const player = onTurn();
    const isCalled = player?.seat === session.viewpoint.callingFor;
    element.hidden =
      !(member?.host || member?.stand_in) || !player?.pencil || Boolean(player.bot) || isCalled;
    fill(label, _("Call {player}’s shots", { player: isolated(session.view.turn ?? "") }));
  }

  return { element, draw };
}

/** The host's ships stay out of sight until they go back, as others are looking on. @param {Session} session */
function backButton(session) {
  const back = () => session.turnTo(session.home);
  session.listen(async (view, before) => {
    if (view.status === "finished") return back();
    const own = view.rounds.slice(before.rounds.length).find((r) => r.player === view.you?.name);
    if (own) (await import("./no-phone.js")).showReportsToRead(session, own);
  });
  return button(_("Back to my sheet"), back, { icon: "back", kind: "small" });
}
