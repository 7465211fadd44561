/** The time spent on a puzzle. It runs only while the page is in sight. */

import { fill, h } from "../lib/dom.js";
import { pgettext } from "../lib/i18n.js";
import { clockTime } from "./daily.js";

const TICK_MS = 500;
/** A longer wait between ticks means that the device slept. */
const LONGEST_TICK_MS = 5000;

/**
 * @param {number} seconds so far
 * @param {(seconds: number) => void} keep called when the puzzle goes out of sight
 * @param {AbortSignal} signal stops it
 */
export function stopwatch(seconds, keep, signal) {
  const element = h("span", {
    class: "stopwatch",
    role: "timer",
    "aria-label": pgettext("taken so far", "Time"),
  });
  let [spent, last, inSight] = [seconds * 1000, performance.now(), !document.hidden];

  function read() {
    const now = performance.now();
    if (inSight && !signal.aborted) spent += Math.min(now - last, LONGEST_TICK_MS);
    [last, inSight] = [now, !document.hidden];
    const whole = Math.ceil(spent / 1000);
    if (element.textContent !== clockTime(whole)) fill(element, clockTime(whole));
    return whole;
  }

  const timer = setInterval(read, TICK_MS);
  const save = () => keep(read());
  document.addEventListener("visibilitychange", save, { signal });
  addEventListener("pagehide", save, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    save();
  });
  read();
  return { element, read };
}
