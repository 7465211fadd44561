/** What `lib/api.js` uses in place of `fetch` when this device answers. */

import { askEngine } from "./engine.js";
import { gameEvents } from "./game-events.js";
import { finishOpening, openingView } from "./openings.js";

export { start } from "./engine.js";

/**
 * @param {string} path
 * @param {import("../lib/api-error.js").Call} call
 * @returns {Promise<Response>}
 */
export async function send(path, call) {
  const [, code, route] = path.match(/^\/(?:api|ui)\/games\/(\w+)(.*)$/) ?? [];
  if (code) {
    const view = !route && (call.method ?? "GET") === "GET" && (await openingView(code, call));
    if (view) return new Response(JSON.stringify(view));
    await finishOpening(code);
    if (route === "/events") return gameEvents(code, call);
  }
  return askEngine(path, call);
}
