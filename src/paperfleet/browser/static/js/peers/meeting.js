/**
 * Finding the others at a table, through Trystero.
 *
 * Guests are passive peers, so they connect to the host and never to each other. A passive peer
 * waits for an announcement, which comes once a minute, so a guest knocks to ask for one now.
 */

import { root } from "../lib/edition.js";
import { randomId } from "../lib/storage.js";

/** Raise it when a message between phones changes. The phone with the lower one must reload. */
export const PROTOCOL = 1;

/**
 * What `site/build.py` writes.
 * @type {{library: string, relays: string[], ice: RTCIceServer[] | null, level: number}}
 */
export const settings = JSON.parse(document.documentElement.dataset.peers ?? "{}");

const APP = "paperfleet";
const KNOCK = "knock";
const [ANSWER_KNOCKS_MS, REJOIN_MS] = [500, 2000];

/** @typedef {Awaited<ReturnType<typeof meet>>} Meeting */

/**
 * @param {string} key the table's. Relays see only hashes of it, and what it has encrypted.
 * @param {{passive: boolean, maxReceiveBytes: number}} role
 * @param {(room: any) => void} onRoom is given Trystero's room, and again if that is replaced
 */
export async function meet(key, role, onRoom) {
  const entry = new URL(settings.library, root);
  const [nostr, core] = await Promise.all(
    [entry, new URL("../core/index.js", entry)].map((url) => import(url.href)),
  );
  const config = {
    ...role,
    appId: APP,
    password: key,
    relayConfig: { urls: settings.relays, warnOnRelayFailure: false },
    rtcConfig: settings.ice ? { iceServers: settings.ice } : {},
  };
  const topic = await core.sha1([core.libName, APP, key].join("@"));
  const leaving = new AbortController();
  /** @type {any} */
  let room;

  function join() {
    const joined = leaving.signal.aborted ? room : nostr.joinRoom(config, key);
    if (joined === room) return;
    room = joined;
    onRoom(room);
  }

  /** @returns {WebSocket[]} */
  const openRelays = () =>
    Object.values(nostr.getRelaySockets()).filter(
      ({ readyState }) => readyState === WebSocket.OPEN,
    );

  /** Relays drop an event that they have seen, hence the nonce. @param {object} message */
  async function publish(message) {
    const event = await nostr.createEvent(topic, JSON.stringify({ ...message, nonce: randomId() }));
    for (const relay of openRelays()) relay.send(event);
  }

  function answerKnocks() {
    let isWanted = false;
    const hear = (/** @type {MessageEvent} */ { data }) => {
      isWanted ||= String(data).includes(`\\"${KNOCK}\\"`);
    };
    const timer = setInterval(() => {
      // A relay that reconnects has a new socket. Adding a listener twice does nothing.
      for (const relay of openRelays())
        relay.addEventListener("message", hear, { signal: leaving.signal });
      if (isWanted) publish({ peerId: nostr.selfId });
      isWanted = false;
    }, ANSWER_KNOCKS_MS);
    leaving.signal.addEventListener("abort", () => clearInterval(timer));
  }

  join();
  if (!role.passive) answerKnocks();
  // Trystero leaves at this event, yet the page may stay, or come back by the Back button.
  addEventListener("beforeunload", () => setTimeout(join, REJOIN_MS), { signal: leaving.signal });
  return {
    knock: () => publish({ [KNOCK]: true }),
    hasRelay: () => openRelays().length > 0,
    /** @returns {Promise<void>} */
    leave() {
      leaving.abort();
      return room.leave();
    },
  };
}
