/**
 * Keeping a session up to date. A visible tab holds a stream of events, and polls whenever that is
 * silent: a proxy may hold it back, or a phone's network may have dropped it. A hidden tab only
 * polls. A browser allows six connections to a host, so only the latest few windows get a stream.
 */

import { ApiError, api, request } from "../lib/api.js";
import { isStatic } from "../lib/edition.js";

// A server's heartbeats come a second after the first event, and then every five.
const FIRST_SILENCE_MS = 2500;
const SILENCE_MS = isStatic ? 35_000 : 7000;
const TICK_MS = 1000;
const POLL_MS = 5000;
const SLOW_POLL_MS = 60_000;
const LONGEST_RETRY_MS = 4000;
const REST_MS = 30_000;
const MOST_STREAMS = 3;

const windowId = Math.random();
const windows = isStatic ? null : new BroadcastChannel("paperfleet streams");
let polls = 0;

/** @typedef {import("./session.js").Session} Session */
/**
 * @typedef {object} Watch it lasts until the page is hidden or shown
 * @property {Session} session
 * @property {AbortSignal} signal
 * @property {number} liveUntil when the stream's silence starts to count against it
 * @property {() => void} reached
 * @property {(error?: any) => void} failed
 */

/**
 * @param {Session} session
 * @param {{onReach: (reachable: boolean) => void, onEnd: (error: ApiError) => void}} hooks
 */
export function stayConnected(session, { onReach, onEnd }) {
  let controller = new AbortController();
  let failures = 0;

  function connect() {
    if (session.signal.aborted) return;
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    /** @type {Watch} */
    const watch = {
      session,
      signal,
      liveUntil: performance.now() + FIRST_SILENCE_MS,
      reached() {
        failures = 0;
        if (!signal.aborted) onReach(true);
      },
      failed(error) {
        if (signal.aborted) return;
        if (error && !(error instanceof ApiError)) reportError(error);
        if (error?.status === 401 || error?.status === 404) {
          session.end();
          onEnd(error);
        } else if (++failures > 1) onReach(false);
      },
    };
    if (document.hidden) return pollWhileHidden(watch);
    if (!isStatic) pollWhileSilent(watch);
    return keepStreaming(watch);
  }

  const { signal } = session;
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("pageshow", (event) => event.persisted && connect(), { signal });
  signal.addEventListener("abort", () => controller.abort());
  connect();
}

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @template T
 * @param {Watch} watch
 * @param {(controller: AbortController) => Promise<T>} work aborted when the watch ends
 */
function during({ signal }, work) {
  const controller = new AbortController();
  signal.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  return work(controller).finally(() => controller.abort());
}

/** @param {Watch} watch @param {string} query @param {number} [timeout] */
function poll(watch, query, timeout) {
  const { session } = watch;
  const [{ token }, { version }] = [session.viewpoint, session.view];
  return during(watch, async (controller) => {
    const view = await api(session.path + query, { token, controller, timeout });
    if (view) session.accept(view, session.view.version === version);
    watch.reached();
  });
}

/** @param {Watch} watch */
async function pollWhileHidden(watch) {
  const { session, signal } = watch;
  while (!signal.aborted) {
    // A forgotten tab must not count as its player coming back.
    await poll(watch, session.view.options.days_per_turn ? "?unattended" : "").catch(watch.failed);
    const { options, status } = session.view;
    await sleep(options.days_per_turn || status === "finished" ? SLOW_POLL_MS : POLL_MS);
  }
}

/**
 * A poll doesn't wait for the last, as each of a browser's idle connections may be dead too. Each
 * has its own address, or the browser's cache would queue them.
 * @param {Watch} watch
 */
async function pollWhileSilent(watch) {
  let unanswered = 0;
  for (let tick = 0; !watch.signal.aborted; tick++) {
    if (performance.now() < watch.liveUntil) unanswered = 0;
    else if (unanswered || tick % 2) {
      if (++unanswered > 2) watch.failed();
      const { member, options, version } = watch.session.received;
      const isUnattended = member?.away && options.days_per_turn;
      const query = isUnattended ? "?unattended" : `?in-view=${++polls}&has=${version}`;
      poll(watch, query, POLL_MS).then(() => {
        unanswered = 0;
      }, watch.failed);
    }
    await sleep(TICK_MS);
  }
}

/** @param {Watch} watch */
async function keepStreaming(watch) {
  let failures = 0;
  while (!watch.signal.aborted) {
    let isUseless = false;
    try {
      isUseless = await during(watch, (controller) => stream(watch, controller));
      failures = 0;
    } catch (error) {
      failures += 1;
      // Where there are polls, they tell whether the game can be reached.
      if (isStatic || !(error instanceof ApiError) || [401, 404].includes(error.status))
        watch.failed(error);
    }
    const retry = Math.min(250 * 2 ** failures, LONGEST_RETRY_MS) * (0.75 + Math.random() / 2);
    await sleep(isUseless ? REST_MS : retry);
  }
}

/**
 * Follow the events until the stream ends, goes quiet or skips a round.
 * @param {Watch} watch
 * @param {AbortController} controller
 * @returns {Promise<boolean>} whether it was held back, or gave way to other windows
 */
async function stream(watch, controller) {
  const { session } = watch;
  const [{ token }, { version }] = [session.viewpoint, session.view];
  const { signal } = controller;
  const laterWindows = new Set();
  let [unread, hasBeaten, isFirst] = ["", isStatic, true];
  let watchdog = setTimeout(() => controller.abort(), SILENCE_MS);
  windows?.postMessage(windowId);
  windows?.addEventListener(
    "message",
    ({ data }) => laterWindows.add(data).size >= MOST_STREAMS && controller.abort(),
    { signal },
  );
  const response = await request(`${session.path}/events`, { token, controller }).catch((error) =>
    signal.aborted ? null : Promise.reject(error),
  );
  const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader?.read().catch(() => null);
  for (let chunk = await read(); chunk && !chunk.done; chunk = await read()) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => controller.abort(), SILENCE_MS);
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      hasBeaten ||= line.startsWith(":");
      if (line.startsWith("data:")) {
        const next = merged(session.received, JSON.parse(line.slice("data:".length)));
        if (!next) return false;
        session.accept(next, isFirst && session.view.version === version);
        isFirst = false;
      }
      watch.liveUntil = performance.now() + (hasBeaten ? SILENCE_MS : FIRST_SILENCE_MS);
      watch.reached();
    }
  }
  watch.liveUntil = Math.min(watch.liveUntil, performance.now() + TICK_MS);
  return signal.aborted && (!hasBeaten || laterWindows.size >= MOST_STREAMS);
}

/**
 * The view after an event, or null if a round was missed.
 * @param {import("../game/types.js").View} view
 * @param {any} event
 * @returns {import("../game/types.js").View | null}
 */
function merged(view, event) {
  if (event.event !== "round") return event;
  const { round, player, shots, hits, sunk, counts, cells, called_by, ...state } = event;
  if (round <= view.rounds.length) return view;
  if (round > view.rounds.length + 1) return null;
  // The view with the fleets follows the last round; the game isn't shown as over without them.
  if (state.status === "finished") return view;
  const played = { round, player, shots, hits, sunk, counts, cells, called_by };
  return { ...view, ...state, rounds: [...view.rounds, played] };
}
