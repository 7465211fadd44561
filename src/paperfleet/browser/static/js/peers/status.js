/** How this page stands with the other phones. */

/**
 * @typedef {"looking" | "connected" | "away" | "no_signal" | "host_outdated" | "outdated"} Status
 *   A guest is `looking` at first, and its host is `away` once that has gone on for a while.
 */

/** It sends "change" when the status has changed. */
export const statusEvents = new EventTarget();
/** @type {Status} */
export let status = "looking";

/** @param {Status} next */
export function setStatus(next) {
  if (next === status) return;
  status = next;
  statusEvents.dispatchEvent(new Event("change"));
}
