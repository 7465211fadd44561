/** Hosting a table: one tab of this phone meets the guests, and proves to each who it is. */

import { tableKey } from "../lib/edition.js";
import { askEngine, start } from "../site/engine.js";
import { send as sendToEngine } from "../site/transport.js";
import { fingerprintsIn, prove } from "./keys.js";
import { meet, PROTOCOL, settings } from "./meeting.js";
import { MOST_REQUEST_BYTES, writeAnswer } from "./messages.js";
import { shareAttendance } from "./other-tabs.js";
import { guestsAreTold, serveGuest } from "./serving.js";
import { setStatus, status } from "./status.js";
import { thisTable } from "./storage.js";

export { start };

const MOST_GUESTS = 32;
const NO_SIGNAL_SECONDS = 10;
const RETRY_MS = 5000;

const tellOtherTabs = shareAttendance(
  new BroadcastChannel(`paperfleet table ${tableKey}`),
  askEngine,
);

/**
 * The host's own pages ask the engine directly.
 * @param {string} path @param {import("../lib/api-error.js").Call} call
 */
export async function send(path, call) {
  const response = await sendToEngine(path, call);
  if (response.ok) tellOtherTabs(path, call.token);
  // The page leaves once it has deleted a game, and guests would wait for it for ever.
  if (call.method === "DELETE") await guestsAreTold();
  return response;
}

/** @param {any} room Trystero's */
function welcomeGuests(room) {
  /** @type {Map<string, {host: string, guest: string, server: ReturnType<typeof serveGuest>}>} */
  const guests = new Map();
  const onReceive = (/** @type {{byteLength: number, peerId: string}} */ { byteLength, peerId }) =>
    byteLength <= MOST_REQUEST_BYTES && guests.has(peerId);

  /** @param {any} greeting @param {{peerId: string}} from */
  async function greet(greeting, { peerId }) {
    const [guest, table] = [guests.get(peerId), thisTable()];
    if (!(guest?.server.admits() && table?.keys)) return null;
    if (greeting.protocol > PROTOCOL || greeting.level > settings.level) setStatus("outdated");
    const proof = await prove(table.keys, { ...guest, nonce: String(greeting.nonce) });
    return { proof, protocol: PROTOCOL, level: settings.level, room: table.room, host: table.host };
  }

  /** @param {any} request @param {{peerId: string}} from */
  async function answer(request, { peerId }) {
    const response = await guests.get(peerId)?.server.answer(request);
    if (response?.ok) tellOtherTabs(request.path, request.token);
    return response ? writeAnswer(response) : null;
  }

  room.makeAction("hello", { kind: "request", onReceive, onRequest: greet });
  room.makeAction("ask", { kind: "request", onReceive, onRequest: answer });
  room.onPeerLeave = (/** @type {string} */ peer) => {
    guests.get(peer)?.server.stop();
    guests.delete(peer);
  };
  room.onPeerJoin = (/** @type {string} */ peer) => {
    /** @type {RTCPeerConnection} */
    const connection = room.getPeers()[peer];
    if (guests.size >= MOST_GUESTS) return connection.close();
    guests.set(peer, {
      host: fingerprintsIn(connection.localDescription),
      guest: fingerprintsIn(connection.remoteDescription),
      server: serveGuest(thisTable()?.room ?? "", peer),
    });
  };
}

/** @param {string} key @param {Promise<unknown>} ended */
async function hostUntil(key, ended) {
  const role = { passive: false, maxReceiveBytes: MOST_GUESTS * MOST_REQUEST_BYTES };
  const meeting = await meet(key, role, welcomeGuests).catch(() => null);
  if (!meeting) return setStatus("incomplete");
  let secondsAlone = 0;
  const timer = setInterval(() => {
    secondsAlone = meeting.hasRelay() ? 0 : secondsAlone + 1;
    const isAlone = secondsAlone >= (navigator.onLine ? NO_SIGNAL_SECONDS : 1);
    if (status !== "outdated") setStatus(isAlone ? "no_signal" : "connected");
  }, 1000);
  await ended;
  clearInterval(timer);
  await meeting.leave();
}

/**
 * A browser may freeze a hidden tab with its lock, so a tab that comes into sight takes the lock.
 * @param {string} key
 */
async function hostInOneTab(key) {
  let [isHosting, steal] = [false, !document.hidden];
  let queueing = new AbortController();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || isHosting) return;
    steal = true;
    queueing.abort();
  });
  for (;;) {
    queueing = new AbortController();
    let hosting = Promise.resolve();
    const options = steal ? { steal } : { signal: queueing.signal };
    steal = false;
    /** It settles when the lock is taken away, or is no longer waited for. @type {Promise<void>} */
    const ended = navigator.locks
      .request(`paperfleet table ${key}`, options, () => {
        isHosting = true;
        hosting = hostUntil(key, ended);
        return ended;
      })
      .catch(({ name }) => {
        if (name !== "AbortError") return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      });
    await ended;
    isHosting = false;
    await hosting;
  }
}

/** A browser lets go when the page is hidden, and Safari may want a tap first. */
function keepScreenAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  async function ask() {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  document.addEventListener("visibilitychange", ask);
  addEventListener("click", ask);
  ask();
}

if (tableKey) {
  hostInOneTab(tableKey);
  keepScreenAwake();
}
