/** How this page stands with the other phones. */

/**
 * @typedef {"looking" | "connected" | "away" | "no_signal" | "incomplete" | "host_outdated" | "outdated"} Status
 *   A guest is `looking` at first, and its host is `away` once that has gone on for a while.
 *   A page is `incomplete` if Trystero didn't load. A browser asks for it again only after a reload.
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
