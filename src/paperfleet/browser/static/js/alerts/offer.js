/** The buttons that turn alerts on and off, and the host's list of who can be reached. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { changeDetector } from "../lib/redraw.js";
import { isolated, listing } from "../lib/words.js";
import { subscribe, tagOf, unsubscribe, wasAskedHere } from "./subscription.js";

/** @typedef {import("../rooms/addons.js").GamePage} GamePage */

const CHECK_EVERY_MS = 10_000;
const canPush = "PushManager" in window && "Notification" in window;
/** Only Apple's browsers say whether the page is an installed app. */
const isApp = "standalone" in navigator ? navigator.standalone : undefined;

/** @param {GamePage} game @returns {Promise<number[]>} */
const seatsWithAlerts = async ({ code, token }) =>
  (await api(`/ui/games/${code}/alerts?unattended`, { token })).seats;

/** @param {GamePage} game */
export async function offerAlerts(game) {
  showWhoIsReached(game);
  if (!canPush && isApp !== false) return;
  let isOn = false;

  async function turnOn() {
    if (!canPush) return go(`/alerts#${game.code}:${game.token}`);
    await subscribe(game);
    show(true);
    toast(_("You’ll be told when it’s your turn, even with this page closed."));
  }

  async function turnOff() {
    await unsubscribe(game);
    show(false);
    toast(_("Turn alerts are off."));
  }

  const offer = (/** @type {string} */ kind) =>
    button(_("Tell me when it's my turn"), turnOn, { icon: "bell", kind, hidden: true });
  const [inLobby, inPlay, inMenu] = [offer("small"), offer("small"), offer("quiet")];
  const off = button(_("Stop turn alerts"), turnOff, { icon: "bell", kind: "quiet", hidden: true });

  /** @param {boolean} on */
  function show(on) {
    isOn = on;
    const { options, players, turn, you } = game.view;
    inLobby.hidden = on || (players.length > 1 && players.filter(({ bot }) => !bot).length < 2);
    // On their own turn, a phone's screen is needed for the damage boxes.
    inPlay.hidden = on || !(isApp || (options.days_per_turn && turn !== you?.name));
    [inMenu.hidden, off.hidden] = [on, !on];
  }

  game.slot("lobby").append(inLobby);
  game.slot("panel").append(inPlay);
  game.slot("menu").append(inMenu, off);
  if (canPush && (await wasAskedHere(game).catch(() => false))) {
    const seats = await seatsWithAlerts(game).catch(() => null);
    isOn = seats?.includes(game.view.member?.seat ?? 0) ?? true;
    if (isOn) subscribe(game).catch(() => {}); // the next visit tries again
  }
  const hasMovedOn = changeDetector();
  game.onView(({ status, turn, you, next_round }) => {
    show(isOn);
    if (hasMovedOn(status, turn === you?.name && next_round) && isOn) noteSeen(game);
  });
  document.addEventListener("visibilitychange", () => isOn && noteSeen(game), {
    signal: game.signal,
  });
}

/** What the player has in view needs no alert. @param {GamePage} game */
async function noteSeen(game) {
  if (document.hidden || game.view.member?.away) return;
  api(`/ui/games/${game.code}/presence`, { token: game.token }).catch(() => {});
  const registration = await navigator.serviceWorker.getRegistration();
  for (const alert of (await registration?.getNotifications({ tag: tagOf(game) })) ?? [])
    alert.close();
}

/** It asks only while the host's slot is on the page. @param {GamePage} game */
function showWhoIsReached(game) {
  const list = h("div", { class: "stack tight small" });
  const hasChanged = changeDetector();

  async function draw() {
    const seats =
      list.isConnected && !document.hidden && (await seatsWithAlerts(game).catch(() => null));
    if (!seats) return;
    const people = game.view.players.filter(({ bot, pencil }) => !bot && !pencil);
    const [alerted, mailed, neither] = [
      people.filter(({ seat }) => seats.includes(seat)),
      people.filter(({ by_mail }) => by_mail),
      people.filter(({ seat, by_mail }) => !by_mail && !seats.includes(seat)),
    ].map((some) => listing(some.map(({ name }) => isolated(name))));
    const hasGuests = people.some(({ host }) => !host);
    if (!hasChanged(hasGuests, alerted, mailed, neither)) return;
    fill(
      list,
      hasGuests && [
        h("h3", null, _("Who is told of their turn")),
        alerted && h("p", null, _("By an alert: {names}.", { names: alerted })),
        mailed && h("p", null, _("By e-mail: {names}.", { names: mailed })),
        neither && h("p", null, _("Only while their page is open: {names}.", { names: neither })),
      ],
    );
  }

  game.slot("host").append(list);
  new IntersectionObserver(draw).observe(list);
  game.onView(draw);
  const timer = setInterval(draw, CHECK_EVERY_MS);
  game.signal.addEventListener("abort", () => clearInterval(timer));
}
