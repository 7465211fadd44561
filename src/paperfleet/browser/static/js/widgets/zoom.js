/** Zooming a grid whose cells would be too small to tap: by buttons, or by pinching. */

import { iconButton } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const SMALLEST_TAP = 24;
const LARGEST_CELL = 56;
const STEP = 1.4;

/**
 * @param {HTMLElement} board takes `--zoomed`, the least size of a cell
 * @param {HTMLElement} scroller
 * @param {HTMLElement} cell any one of them, to measure
 * @returns {HTMLElement} the buttons, shown only where they are needed
 */
export function zoomControls(board, scroller, cell) {
  const size = () => cell.getBoundingClientRect().width;

  /** Keeps the middle of the view where it is. @param {number} pixels */
  function zoomTo(pixels) {
    const before = size();
    const [halfWidth, halfHeight] = [scroller.clientWidth / 2, scroller.clientHeight / 2];
    const [x, y] = [scroller.scrollLeft + halfWidth, scroller.scrollTop + halfHeight];
    board.classList.remove("shrunk");
    board.style.setProperty("--zoomed", `${Math.min(pixels, LARGEST_CELL)}px`);
    const ratio = size() / before;
    scroller.scrollTo(x * ratio - halfWidth, y * ratio - halfHeight);
  }

  const controls = h(
    "div",
    { class: "board-zoom", hidden: true },
    h("span", { class: "grow muted small" }, _("Slide the grid to see the rest.")),
    iconButton("minus", _("Zoom out"), () => zoomTo(size() / STEP), { kind: "small" }),
    iconButton("plus", _("Zoom in"), () => zoomTo(size() * STEP), { kind: "small" }),
  );
  const review = () => {
    const { scrollLeft, scrollTop } = scroller;
    // A page gives less room to a grid that pans, so measure it in the room of one that doesn't.
    controls.classList.add("whole");
    const spare = scroller.scrollWidth - scroller.clientWidth;
    const overflows = Math.max(spare, scroller.scrollHeight - scroller.clientHeight) > 2;
    const isWanted = board.style.getPropertyValue("--zoomed") || board.closest(".large-print");
    controls.hidden = !overflows && size() >= SMALLEST_TAP && !isWanted;
    controls.classList.toggle("whole", !overflows);
    if (overflows && scroller.scrollTop !== scrollTop) scroller.scrollTo(scrollLeft, scrollTop);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(review));
  observer.observe(scroller);
  observer.observe(cell);
  onPinch(
    scroller,
    (ratio) => zoomTo(size() * ratio),
    () => !controls.hidden,
  );
  return controls;
}

/**
 * @param {HTMLElement} area
 * @param {(ratio: number) => unknown} scale
 * @param {() => boolean} wanted if not, the browser zooms the page as usual
 */
function onPinch(area, scale, wanted) {
  let last = 0;
  /** @param {TouchEvent} event */
  function follow(event) {
    const [one, other] = event.touches;
    const apart = one && other ? Math.hypot(one.pageX - other.pageX, one.pageY - other.pageY) : 0;
    if (apart && wanted()) {
      if (event.cancelable) event.preventDefault();
      if (last && event.type === "touchmove") scale(apart / last);
    }
    last = apart;
  }
  area.addEventListener("touchstart", follow, { passive: false });
  area.addEventListener("touchmove", follow, { passive: false });
}
