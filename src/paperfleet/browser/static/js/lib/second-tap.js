/** A control that appears under a finger doesn't take that finger's second tap. */

const CONTROLS = "a, button, input, label, select, summary, textarea, [data-cell]";
/** How long after a tap its result may appear, and how long that result then lets taps through. */
const [WATCH_MS, DEAF_MS] = [1500, 400];
const NEAR_PX = 32;
const KEY = "paperfleet last tap";

/** @typedef {{x: number, y: number, time: number, name: string}} Tap */

/** @type {Tap | null} */
let last = null;
/** @type {Element | null} */
let tapped = null;
let [deafUntil, timer] = [0, 0];
const changes = globalThis.MutationObserver && new MutationObserver(deafenNewcomer);

/** A control that is redrawn is still the same one. @param {Element | null} control */
const nameOf = (control) =>
  control?.getAttribute("data-cell") ??
  control?.getAttribute("data-key") ??
  control?.getAttribute("aria-label") ??
  control?.textContent ??
  "";

function deafenNewcomer() {
  const control = last && document.elementFromPoint(last.x, last.y)?.closest(CONTROLS);
  if (!(control instanceof HTMLElement) || control === tapped || nameOf(control) === last?.name)
    return;
  deafUntil ||= Date.now() + DEAF_MS;
  if (Date.now() >= deafUntil) return;
  control.style.setProperty("pointer-events", "none");
  setTimeout(() => control.style.removeProperty("pointer-events"), deafUntil - Date.now());
}

/** @param {Tap} tap @param {Element | null} control */
function watch(tap, control) {
  [last, tapped, deafUntil] = [tap, control, 0];
  const attributeFilter = ["hidden", "open", "class"];
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter });
  clearTimeout(timer);
  timer = setTimeout(() => changes.disconnect(), tap.time + WATCH_MS - Date.now());
}

/** For what can't be made to let a tap through, such as a dialog's backdrop. @param {MouseEvent} press */
export const isSecondTap = ({ clientX, clientY }) =>
  last !== null &&
  Date.now() < last.time + DEAF_MS &&
  Math.hypot(clientX - last.x, clientY - last.y) < NEAR_PX;

/** @param {MouseEvent} event */
function hearClick({ target, detail, clientX, clientY }) {
  const control = target instanceof Element && target.closest(CONTROLS);
  // A key's click has no place, and a label passes its click on to its field.
  if (!control || !detail || control instanceof HTMLInputElement) return;
  watch({ x: clientX, y: clientY, time: Date.now(), name: nameOf(control) }, control);
}

/** A tap may lead to another page. */
function carryOverPages() {
  try {
    const before = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    addEventListener("pagehide", () => {
      try {
        sessionStorage.setItem(KEY, JSON.stringify(last));
      } catch {} // storage is full: only the next page's first moment goes unguarded
    });
    if (!(Date.now() < before?.time + WATCH_MS)) return;
    watch(before, null);
    deafenNewcomer();
  } catch {
    // Storage is blocked.
  }
}

if (changes) {
  addEventListener("click", hearClick, { capture: true });
  carryOverPages();
}
