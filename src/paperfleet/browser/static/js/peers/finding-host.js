/** A guest's connection to the one peer that proves the table's key. */

import { randomId } from "../lib/storage.js";
import { fingerprintsIn, isProved } from "./keys.js";
import { meet, PROTOCOL, settings } from "./meeting.js";
import { setStatus, status } from "./status.js";
import { keepTable, thisTable } from "./storage.js";

/**
 * @typedef {object} Host
 * @property {string} peer
 * @property {AbortController} gone
 * @property {(request: import("./messages.js").Request, timeoutMs: number) => Promise<ArrayBuffer>} ask
 * @property {() => Promise<unknown>} ping
 */

const MOST_ANSWER_BYTES = 16_000_000;
const TICK_MS = 250;
/** How long a search goes on before the page speaks of it: at first, and for a host once known. */
const [FIRST_PATIENCE_MS, PATIENCE_MS] = [12_000, 4000];
const [PING_MS, SILENCE_MS] = [3000, 6000];
/** Knocks slow down, as a host that comes back announces itself. */
const [FIRST_KNOCK_GAP_MS, LONGEST_KNOCK_GAP_MS] = [1000, 30_000];

/** @type {Host | null} */
let host = null;
let [searchBegan, nextKnockAt, knockGap] = [performance.now(), 0, FIRST_KNOCK_GAP_MS];

export const connectedHost = () => (status === "connected" ? host : null);

/** Someone is waiting, so knock now. */
export function lookHarder() {
  if (knockGap > 4 * FIRST_KNOCK_GAP_MS) [nextKnockAt, knockGap] = [0, FIRST_KNOCK_GAP_MS];
}

function loseTouch() {
  if (status !== "connected") return;
  [searchBegan, nextKnockAt, knockGap] = [performance.now(), 0, FIRST_KNOCK_GAP_MS];
  setStatus("looking");
}

/** A frozen page keeps its connection, and answers nothing. @param {Host} proved */
async function keepInTouch(proved) {
  while (host === proved) {
    const silence = setTimeout(() => host === proved && loseTouch(), SILENCE_MS);
    const hasAnswered = await proved.ping().then(
      () => true,
      () => false,
    );
    clearTimeout(silence);
    if (hasAnswered && host === proved) setStatus("connected");
    await new Promise((resolve) => setTimeout(resolve, PING_MS));
  }
}

/** @param {string} key @param {any} room Trystero's */
export function greetPeers(key, room) {
  const [hello, ask] = ["hello", "ask"].map((name) => room.makeAction(name, { kind: "request" }));

  function dropHost() {
    loseTouch();
    host?.gone.abort();
    host = null;
  }

  dropHost();
  room.onPeerLeave = (/** @type {string} */ peer) => peer === host?.peer && dropHost();
  room.onPeerJoin = async (/** @type {string} */ peer) => {
    /** @type {RTCPeerConnection} */
    const connection = room.getPeers()[peer];
    const claim = {
      nonce: randomId() + randomId(),
      host: fingerprintsIn(connection.remoteDescription),
      guest: fingerprintsIn(connection.localDescription),
    };
    const greeting = { nonce: claim.nonce, protocol: PROTOCOL, level: settings.level };
    // With no time limit: a host that is slow to answer is still the only one.
    const reply = await hello.request(greeting, { target: peer }).catch(() => null);
    if (!(await isProved(key, claim, reply?.proof))) return;
    // The proof is of a connection. Anyone can take the id of a peer that has left meanwhile.
    if (room.getPeers()[peer] !== connection) return;
    dropHost();
    keepTable(key, { room: String(reply.room), host: String(reply.host), ...ownKeys() });
    if (reply.protocol > PROTOCOL) return setStatus("outdated");
    // An engine answers the pages of earlier editions, but may lack what a later one needs.
    if (reply.protocol < PROTOCOL || reply.level < settings.level)
      return setStatus("host_outdated");
    const gone = new AbortController();
    host = {
      peer,
      gone,
      ask: (request, timeoutMs) =>
        ask.request(request, { target: peer, timeoutMs, signal: gone.signal }),
      ping: () => room.ping(peer),
    };
    setStatus("connected");
    keepInTouch(host);
  };
}

/** A copy may have been restored since this page opened. */
const ownKeys = () => (thisTable()?.keys ? { keys: thisTable()?.keys } : {});

/** @param {string} key */
export async function findHost(key) {
  const role = { passive: true, maxReceiveBytes: MOST_ANSWER_BYTES };
  const meeting = await meet(key, role, (room) => greetPeers(key, room)).catch(() => null);
  if (!meeting) return setStatus("incomplete");
  setInterval(() => {
    if (status === "connected") return;
    const [now, hasRelay] = [performance.now(), navigator.onLine && meeting.hasRelay()];
    if (hasRelay && now >= nextKnockAt) {
      meeting.knock();
      [nextKnockAt, knockGap] = [now + knockGap, Math.min(1.5 * knockGap, LONGEST_KNOCK_GAP_MS)];
    }
    const patience = thisTable() || !navigator.onLine ? PATIENCE_MS : FIRST_PATIENCE_MS;
    if (now - searchBegan > patience && !status.endsWith("outdated"))
      setStatus(hasRelay ? "away" : "no_signal");
  }, TICK_MS);
  document.addEventListener("visibilitychange", lookHarder);
  addEventListener("online", lookHarder);
}
