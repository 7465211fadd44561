/** A game against one bot: a lobby with little in it, and after a win the offer of the next bot. */

import { BOTS, botAbove, botTitle } from "../game/bots.js";
import { loneBot, outcomeOf } from "../game/results.js";
import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { region } from "../lib/redraw.js";
import { ladder } from "../widgets/ladder.js";
import { seatPath } from "./storage.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("../game/types.js").View} View */

/**
 * Put `bot` in a seat's place in the order of play, or else last.
 * @param {Session["call"]} call
 * @param {View["players"]} players
 * @param {number | undefined} seat
 * @param {string} bot
 */
export async function replaceBot(call, players, seat, bot) {
  // A full table has no room for both.
  if (seat) await call("DELETE", `/seats/${seat}`);
  /** @type {View} */
  const view = await call("POST", "/bots", { bot });
  const order = view.players.map((player) => player.seat);
  const place = players.findIndex((player) => player.seat === seat);
  if (place < 0 || place >= order.length - 1) return;
  order.splice(place, 0, ...order.splice(-1));
  await call("PUT", "/seats", { order });
}

const botIn = (/** @type {View} */ view) => view.players.find(({ bot }) => bot);

/**
 * The ladder, and the lobby's other cards folded away until they are asked for or company comes.
 * @param {Session} session
 * @param {import("../lib/dom.js").Child} cards
 */
export function botLobby(session, cards) {
  const steps = region({ class: "first opponent stack tight" });
  const summary = h("summary", null, _("More players, or other rules"));
  const fold = h("details", null, summary, h("div", { class: "stack" }, cards));
  /** @type {string | null} */
  let coming = null;
  /** @type {Promise<unknown>} */
  let changes = Promise.resolve();

  /** One change at a time, so that the last tap is the one kept. @param {string} bot */
  function choose(bot) {
    coming = bot;
    draw();
    const change = async () => {
      const present = botIn(session.view);
      try {
        if (coming === bot && present?.bot !== bot)
          await replaceBot(session.call, session.view.players, present?.seat, bot);
      } finally {
        if (coming === bot) coming = null;
        session.changed();
      }
    };
    changes = changes.then(change, change);
    return changes;
  }

  function draw() {
    const isDuel = session.view.players.length === 1 || Boolean(loneBot(session.view));
    const chosen = coming ?? loneBot(session.view);
    steps.show([chosen], () => [
      h("h2", null, _("Your opponent")),
      ladder(chosen, choose),
      h("p", { class: "muted" }, BOTS[chosen ?? ""]?.about),
    ]);
    steps.element.hidden = !isDuel;
    if (!isDuel) fold.open = true;
  }

  return {
    element: h("div", { class: "slot" }, steps.element, fold),
    draw,
    isChanging: () => Boolean(coming),
    /** Resolves once the bot that is shown has its seat. */
    settled: () => changes.catch(() => {}),
  };
}

/** It is a rematch, so the rules and the standings go on. @param {Session} session */
export function nextBotButton(session) {
  const { view, token } = session;
  const bot = botAbove(loneBot(view) ?? "");
  if (!bot || !token || !view.member?.host || outcomeOf(view) !== "won") return null;

  async function climb(/** @type {string} */ bot) {
    const { code } = await session.call("POST", "/rematch");
    /** @type {Session["call"]} */
    const call = (method, route = "", body) =>
      api(`/api/games/${code}${route}`, { method, body, token });
    /** @type {View} */
    const next = await call("GET");
    // Another tab may have got there first.
    if (next.status === "lobby" && next.players.length <= 2 && loneBot(next) !== bot)
      await replaceBot(call, next.players, botIn(next)?.seat, bot);
    go(seatPath(code, token ?? ""));
  }

  const label = _("Next: {bot}", { bot: botTitle(bot) });
  return button(label, () => climb(bot), { kind: "primary next-bot" });
}
