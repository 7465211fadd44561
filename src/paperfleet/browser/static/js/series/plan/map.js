/** A draft's map. It has no tiles, so it needs no network and tells nobody where the spots are. */

import { iconButton } from "../../lib/buttons.js";
import { fill, h, setProps, svg } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { number } from "../../lib/words.js";
import { watchGestures } from "./gestures.js";
import { flatMap } from "./ground.js";
import { LEAST_APART } from "./spacing.js";

/** @typedef {import("./storage.js").Draft} Draft */
/** @typedef {import("./storage.js").Position} Position */
/** @typedef {import("./storage.js").Spot} Spot */
/** @typedef {import("./gestures.js").Point} Point */

const REACH = 24; // pixels around a spot in which a finger takes it
const NUMBERED_FROM = 0.12; // pixels to a metre, at which spots have room for their numbers

/** @param {{onPick: (number: number | null) => void, onMove: (number: number, to: Position) => void}} listeners */
export function createMap({ onPick, onMove }) {
  const trails = svg("path", { class: "map-trail" });
  const marks = svg("g");
  const label = _("A map of the spots. The list below it does the same.");
  const picture = svg("svg", { role: "img", "aria-label": label }, trails, marks);
  const ruler = h("span", { class: "map-ruler" });
  /** @type {{draft: Draft | null, picked: number | null, crowded: Set<number>}} */
  let shown = { draft: null, picked: null, crowded: new Set() };
  let ground = flatMap({ lat: 0, lon: 0 });
  let centre = { x: 0, y: 0 };
  let scale = 1; // pixels to a metre
  /** Where the picked spot is being dragged. @type {Point | null} */
  let dragged = null;

  const middle = () => ({ x: element.clientWidth / 2, y: element.clientHeight / 2 });
  const corner = () => ({ x: middle().x - centre.x * scale, y: middle().y - centre.y * scale });
  /** @param {Position} position */
  const pixelOf = (position, origin = corner()) => {
    const { x, y } = ground.pointOf(position);
    return { x: origin.x + x * scale, y: origin.y + y * scale };
  };
  /** @param {Point} pixel */
  const pointAt = ({ x, y }) => ({ x: (x - corner().x) / scale, y: (y - corner().y) / scale });
  /** @param {Spot} spot @param {Point} pixel */
  const gap = (spot, { x, y }) => Math.hypot(pixelOf(spot).x - x, pixelOf(spot).y - y);
  const pickedSpot = () => shown.draft?.spots.find((spot) => spot.number === shown.picked);

  function draw() {
    const [origin, half] = [corner(), middle()];
    setProps(trails, { transform: `translate(${origin.x} ${origin.y}) scale(${scale})` });
    const reach = LEAST_APART * scale;
    const others = (shown.draft?.others ?? [])
      .map((other) => ({ ...pixelOf(other, origin), certain: other.certain }))
      .filter(
        ({ x, y }) =>
          Math.abs(x - half.x) < half.x + reach && Math.abs(y - half.y) < half.y + reach,
      )
      .map(({ x, y, certain }) =>
        svg("circle", { class: ["map-other", !certain && "unsure"], cx: x, cy: y, r: reach }),
      );
    fill(marks, others, shown.draft?.spots.map((spot) => mark(spot, origin)) ?? []);
    const power = 10 ** Math.floor(Math.log10(110 / scale));
    const metres = power * ([5, 2].find((step) => step * power * scale <= 110) ?? 1);
    ruler.textContent =
      metres < 1000
        ? _("{metres} m", { metres })
        : _("{kilometres} km", { kilometres: number(metres / 1000) });
    setProps(ruler, { "--length": `${metres * scale}px` });
  }

  /** @param {Spot} spot @param {Point} origin */
  function mark(spot, origin) {
    const isPicked = spot.number === shown.picked;
    const { x, y } = (isPicked && dragged) || pixelOf(spot, origin);
    const isNumbered = isPicked || scale >= NUMBERED_FROM;
    const r = isNumbered ? 11 : Math.max(2.5, scale * 60);
    const kinds = [spot.hidden && "is-hidden", shown.crowded.has(spot.number) && "is-crowded"];
    return svg(
      "g",
      {
        class: ["map-spot", ...kinds],
        transform: `translate(${x} ${y})`,
        "data-spot": spot.number,
      },
      isPicked && svg("circle", { class: "map-reach", r: Math.max(LEAST_APART * scale, 16) }),
      svg("rect", { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: spot.mystery ? 0 : r }),
      isNumbered && svg("text", { y: 3.5 }, spot.number),
    );
  }

  /** @param {number} factor @param {Point} [about] */
  function zoom(factor, about = middle()) {
    const before = pointAt(about);
    scale = Math.min(4, Math.max(0.0002, scale * factor));
    const after = pointAt(about);
    centre = { x: centre.x + before.x - after.x, y: centre.y + before.y - after.y };
    draw();
  }

  /** Show all the spots, or the trails if there are none. */
  function fit() {
    const lines = (shown.draft?.trails ?? []).map((one) => one.map(([lat, lon]) => ({ lat, lon })));
    const places = shown.draft?.spots.length ? shown.draft.spots : lines.flat();
    ground = flatMap(places[0] ?? { lat: 0, lon: 0 });
    const path = (/** @type {Position[]} */ line) =>
      `M${line.map(ground.pointOf).map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`)}`;
    setProps(trails, {
      d: lines
        .filter((line) => line.length)
        .map(path)
        .join(""),
    });
    let [left, right, top, bottom] = [-200, 200, -200, 200];
    for (const { x, y } of places.map(ground.pointOf)) {
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
    centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    scale = 1.7 * Math.min(middle().x / (right - left), middle().y / (bottom - top));
    draw();
  }

  /** @param {Position} position */
  function goTo(position) {
    centre = ground.pointOf(position);
    scale = Math.max(scale, 0.3);
    draw();
  }

  watchGestures(picture, {
    tap(pixel) {
      const spots = [...(shown.draft?.spots ?? [])].sort((a, b) => gap(a, pixel) - gap(b, pixel));
      onPick(spots[0] && gap(spots[0], pixel) < REACH ? spots[0].number : null);
    },
    drag(from, by) {
      const spot = pickedSpot();
      if (from && spot && gap(spot, from) < REACH) dragged = pixelOf(spot);
      if (dragged) dragged = { x: dragged.x + by.x, y: dragged.y + by.y };
      else centre = { x: centre.x - by.x / scale, y: centre.y - by.y / scale };
      draw();
    },
    drop(isCancelled) {
      const [spot, to] = [pickedSpot(), dragged];
      dragged = null;
      if (spot && to && !isCancelled) onMove(spot.number, ground.positionOf(pointAt(to)));
      draw();
    },
    zoom,
  });

  const tools = h(
    "div",
    { class: "map-tools" },
    iconButton("plus", _("Zoom in"), () => zoom(2), { kind: "" }),
    iconButton("minus", _("Zoom out"), () => zoom(0.5), { kind: "" }),
    iconButton("map", _("Show all the spots"), fit, { kind: "" }),
  );
  /** @type {HTMLElement} */
  const element = h("div", { class: "series-map" }, picture, tools, ruler);
  new ResizeObserver(draw).observe(element);

  /** @param {typeof shown} next */
  function update(next) {
    shown = next;
    draw();
  }

  return { element, update, fit, goTo };
}
