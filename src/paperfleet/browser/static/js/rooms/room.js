/** Any of a room's codes leads to its present game, and a television follows from game to game. */

import { ApiError, api } from "../lib/api.js";
import { go, isOneDevice, pageUrl } from "../lib/edition.js";
import { sendHeartbeats } from "./presence.js";

/** @typedef {import("../game/types.js").View} View */

const asked = new URLSearchParams(location.search);

/** Whether this page was opened to look at a past game. */
export const isReplay = asked.has("replay");

/** @param {string} code */
const gamePath = (code) => `/g/${code}${asked.has("watch") ? "?watch" : ""}`;

/** @param {unknown} error */
const isMissing = (error) => error instanceof ApiError && error.status === 404;

/** @param {string} code @returns {Promise<string>} */
const presentCode = async (code) => (await api(`/api/games/${code}/room`)).games.at(-1);

/**
 * The present game of the room that `code` belongs to.
 * @param {string} code
 * @param {string | null} token
 * @param {string} [query]
 * @returns {Promise<View>}
 */
export async function presentView(code, token, query = "") {
  /** @param {string} game @returns {Promise<View>} */
  const viewOf = (game) => api(`/api/games/${game}${query}`, { token });
  const view = await viewOf(code).catch(async (error) => {
    // The game may be deleted, or be from before this person joined or got a new link.
    const mayLeadOn = error instanceof ApiError && [401, 404].includes(error.status);
    const present = mayLeadOn && (await presentCode(code));
    if (!present || present === code) throw error;
    return viewOf(present);
  });
  if (!view.rematch) return view;
  // One request finds the last of many games. Failing that, each game names the next.
  const present = await presentCode(code).catch(() => null);
  if (present) return viewOf(present);
  return presentView(view.rematch, token, query).catch((error) =>
    isMissing(error) ? view : Promise.reject(error),
  );
}

/** The game to show, whose code then replaces the one in the address. @param {string} code @param {string | null} token */
export async function findGame(code, token) {
  /** @type {View} */
  const view = await (isReplay ? api(`/api/games/${code}`) : presentView(code, token));
  if (!isReplay) history.replaceState(history.state, "", pageUrl(gamePath(view.code)));
  return { view, token };
}

/** After a game is deleted, go to its room's present game. False if there is none. @param {string} code */
export async function leadOn(code) {
  const present = !isReplay && (await presentCode(code).catch(() => null));
  if (!present) return false;
  history.replaceState(history.state, "", pageUrl(gamePath(present)));
  location.reload();
  return true;
}

/** Players move on when they choose. A screen with no seat moves on by itself. @param {import("./session.js").Session} session */
export function followRoom(session) {
  if (isOneDevice || isReplay) return;
  if (session.viewpoint.token) return sendHeartbeats(session);
  session.listen(({ rematch }) => rematch && go(gamePath(rematch), { replace: true }));
}
