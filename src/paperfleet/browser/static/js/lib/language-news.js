/** After a change of language, this device's alerts and its seats' letters follow. */

import { ApiError, api } from "./api.js";
import { untold } from "./language-choice.js";
import { stored } from "./storage.js";

/** @type {Promise<void> | null} */
let telling = null;

export function tellServer() {
  telling ??= tellAll().finally(() => {
    telling = null;
  });
  return telling;
}

async function tellAll() {
  const seats = stored("seats", /** @type {import("../rooms/storage.js").SavedSeat[]} */ ([]));
  // The newest may have a rematch to come.
  const inUse = seats.get().filter(({ finished }, place) => !finished || place === 0);
  for (const { code, token } of inUse)
    await put(`/ui/games/${code}/mail/language?unattended`, { token });
  const registration = await navigator.serviceWorker?.getRegistration();
  const subscription = await registration?.pushManager?.getSubscription().catch(() => null);
  if (subscription) await put("/ui/alerts/language", { body: subscription });
  untold.remove();
}

/** A seat that is gone has no letters. @param {string} path @param {import("./api.js").Call} call */
const put = (path, call) =>
  api(path, { method: "PUT", ...call }).catch((error) => {
    if (!(error instanceof ApiError && [401, 403, 404].includes(error.status))) throw error;
  });
