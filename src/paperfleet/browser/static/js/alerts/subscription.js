/** This browser's subscription to a seat's alerts. */

import { ApiError, api } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { seatPath } from "../rooms/storage.js";

/** @typedef {import("../rooms/addons.js").GamePage} GamePage */

/** An alert holds no token, so `push-worker.js` finds the seat's link here, by the alert's tag. */
const links = () => caches.open("alert-links");

/** @param {GamePage} game */
export const tagOf = ({ view }) => `${view.room}-${view.member?.seat}`;

/** @param {GamePage} game */
export async function wasAskedHere(game) {
  if (Notification.permission !== "granted") return false;
  return Boolean(await (await links()).match(`/${tagOf(game)}`));
}

/** Asking again does no harm, and renews an address that has changed. @param {GamePage} game */
export async function subscribe(game) {
  // First, as Safari asks only straight after a tap.
  if (
    Notification.permission !== "granted" &&
    (await Notification.requestPermission()) !== "granted"
  ) {
    throw refusal(
      _(
        "Alerts aren’t allowed here. Allow notifications for this site in the settings, then try again.",
      ),
    );
  }
  const { public_key } = await api("/api/alerts");
  const subscription = await fromBrowser(public_key).catch(() => {
    throw refusal(_("This browser couldn’t set up alerts. A private window can’t have them."));
  });
  const { code, token } = game;
  await (await links()).put(`/${tagOf(game)}`, new Response(seatPath(code, token ?? "")));
  await api(`/api/games/${code}/alerts`, { method: "PUT", token, body: subscription });
}

/** @param {GamePage} game */
export async function unsubscribe(game) {
  await api(`/api/games/${game.code}/alerts`, { method: "DELETE", token: game.token });
  await (await links()).delete(`/${tagOf(game)}`);
}

/** @param {string} message */
const refusal = (message) => new ApiError("no_alerts", message, 0);

/** @param {string} key */
async function fromBrowser(key) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  return pushManager.subscribe(options).catch(async (error) => {
    // It has one for another key, as when the server's database was replaced.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
}
