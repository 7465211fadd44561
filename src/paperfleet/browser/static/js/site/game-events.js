/** A game's stream of events, as a server would send it. The bots play while it is open. */

import { askEngine, storeEvents } from "./engine.js";

const HEARTBEAT_MS = 15_000;

/**
 * @param {string} code
 * @param {import("../lib/api-error.js").Call} call
 */
export async function gameEvents(code, { token, controller = new AbortController() }) {
  const look = () => askEngine(`/api/games/${code}`, { token });
  const first = await look();
  if (!first.ok) return first;

  /** It ends at a refusal. The page then asks again, and hears why. @param {(text: string) => void} send */
  async function follow(send) {
    while (!controller.signal.aborted) {
      const change = nextChange(controller.signal);
      const view = await look();
      if (!view.ok) return change.within(0);
      send(`data: ${await view.text()}\n\n`);
      const turn = await askEngine(`/ui/games/${code}/bot-turn`, { method: "POST" });
      const { wait } = await turn.json();
      await change.within(typeof wait === "number" ? wait * 1000 : HEARTBEAT_MS);
    }
  }

  let isRead = true;
  const events = new ReadableStream({
    start(stream) {
      const send = (/** @type {string} */ text) => stream.enqueue(new TextEncoder().encode(text));
      follow(send).then(
        () => isRead && stream.close(),
        (error) => stream.error(error),
      );
    },
    cancel() {
      isRead = false;
      controller.abort();
    },
  });
  return new Response(events);
}

/** It listens from now on, so that a change during a call isn't missed. @param {AbortSignal} signal */
export function nextChange(signal) {
  const listening = new AbortController();
  const heard = new Promise((resolve) => {
    storeEvents.addEventListener("change", resolve, { signal: listening.signal });
    signal.addEventListener("abort", resolve, { signal: listening.signal });
  }).then(() => listening.abort());
  return {
    /** @param {number} milliseconds */
    async within(milliseconds) {
      await Promise.race([heard, new Promise((resolve) => setTimeout(resolve, milliseconds))]);
      listening.abort();
    },
  };
}
