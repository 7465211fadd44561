/** Answering one guest from the host's engine, which keeps it to its room. */

import { ApiError } from "../lib/api-error.js";
import { askEngine, start } from "../site/engine.js";
import { nextChange } from "../site/game-events.js";
import { finishOpening } from "../site/openings.js";
import { fairShare } from "./fair-share.js";
import { HOLD_MS, isRequest } from "./messages.js";

/** @typedef {import("./messages.js").Request} Request */

const UNFINISHED = 202;
const MOST_HELD = 2;
const SENDING_MS = 150;
const GAME_PATH = /^\/api\/games\/\w+$/;

const newShare = fairShare();
/** @type {Set<string>} */
const gamesWithBotsMoving = new Set();
/** @type {Set<Promise<unknown>>} */
const looksUnderWay = new Set();

/** It has no sentence, as the guest words it in its own language. @param {string} code @param {number} status */
const refusal = (code, status) =>
  new Response(JSON.stringify({ error: { code } }), {
    status,
    headers: { "Content-Type": "application/json" },
  });

/** Once the guests who wait for a change have been sent the last one. */
export async function guestsAreTold() {
  await Promise.allSettled([...looksUnderWay]);
  await new Promise((resolve) => setTimeout(resolve, SENDING_MS));
}

/** The host's own page may be hidden, or at another of the room's games. @param {import("../game/types.js").View} view */
async function moveBots({ code, turn, players }) {
  if (gamesWithBotsMoving.has(code) || !players.find(({ name }) => name === turn)?.bot) return;
  gamesWithBotsMoving.add(code);
  try {
    for (;;) {
      const turn = await askEngine(`/ui/games/${code}/bot-turn`, { method: "POST" });
      const { wait } = await turn.json();
      if (typeof wait !== "number") return;
      await new Promise((resolve) => setTimeout(resolve, wait * 1000));
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error; // the next look tries again
  } finally {
    gamesWithBotsMoving.delete(code);
  }
}

/** @param {string} room @param {string} peer */
export function serveGuest(room, peer) {
  const share = newShare();
  /** @type {AbortController[]} */
  const held = [];
  let hasLeft = false;

  /** @param {Request} request */
  function ask({ method, path, token, language, body, id }, resumed = false) {
    const guest = { room, peer, request: id, resumed };
    return askEngine(path, { method, token, body: new Blob([body]) }, { guest, language });
  }

  /** @param {Request} request */
  async function askInTurn(request) {
    let response = await share.inTurn(() => ask(request));
    while (response.status === UNFINISHED && !hasLeft)
      response = await share.inTurn(() => ask(request, true));
    return response;
  }

  /** A look after a change is cheap, and everyone waits for it, so it needs no turn. @param {Request} request */
  function lookAtOnce(request) {
    const look = ask(request).finally(() => looksUnderWay.delete(look));
    looksUnderWay.add(look);
    return look;
  }

  /** @param {Request} request */
  async function viewAfterChange(request) {
    const holding = new AbortController();
    const timer = setTimeout(() => holding.abort(), HOLD_MS);
    if (held.push(holding) > MOST_HELD) held.shift()?.abort();
    try {
      for (let look = askInTurn; ; look = lookAtOnce) {
        const change = nextChange(holding.signal);
        const response = await look(request);
        if (!response.ok) return response;
        const view = await response.clone().json();
        moveBots(view);
        if (view.version !== request.after || holding.signal.aborted) return response;
        await change.within(HOLD_MS);
      }
    } finally {
      clearTimeout(timer);
      holding.abort();
      if (held.includes(holding)) held.splice(held.indexOf(holding), 1);
    }
  }

  /** @param {unknown} request @returns {Promise<Response>} */
  async function answer(request) {
    if (!share.admits()) return refusal("rate_limited", 429);
    if (!isRequest(request)) return refusal("unreadable", 400);
    try {
      await start();
      await finishOpening(room);
      const waits = "after" in request && request.method === "GET" && GAME_PATH.test(request.path);
      return await (waits ? viewAfterChange : askInTurn)(request);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "offline") return refusal("not_downloaded", 503);
      return refusal(error.status === 507 ? "storage_full" : "unavailable", 503);
    }
  }

  function stop() {
    hasLeft = true;
    for (const holding of [...held]) holding.abort();
  }

  return { answer, stop, admits: share.admits };
}
