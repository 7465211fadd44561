/** Ink and torn paper, for what happens in a round. drama.css moves them. */

import { h, svg } from "../lib/dom.js";
import { shipPicture } from "./ships.js";

const LOBES = 11;
const SCRAPS = 36;

/** @param {import("../game/moments.js").Moment} moment @param {boolean} isLow on the grid */
export function stamp({ kind, title, detail, length }, isLow) {
  return h(
    "div",
    { class: ["stamp", kind, isLow && "low"] },
    kind === "hit" && blot(),
    length ? goingDown(length) : null,
    h("b", null, title),
    detail && h("span", null, detail),
  );
}

/** @param {number} length */
export const goingDown = (length) => h("div", { class: "going-down" }, shipPicture(length, "sunk"));

/** A drop of ink that fell from a height. No two are alike. */
export function blot() {
  /** @param {number} lobe @param {number} reach */
  const point = (lobe, reach) => {
    const angle = (lobe / LOBES) * 2 * Math.PI;
    return `${Math.cos(angle) * reach} ${Math.sin(angle) * reach}`;
  };
  const lobes = Array.from({ length: LOBES }, (_lobe, at) => ({
    at,
    reach: 0.68 + Math.random() * 0.42,
  }));
  const edge = lobes.map(
    ({ at, reach }) =>
      `C${point(at + 0.4, 0.58)} ${point(at + 0.2, reach * 0.9)} ${point(at + 0.5, reach * 0.9)}` +
      `S${point(at + 0.6, 0.58)} ${point(at + 1, 0.58)}`,
  );
  const drops = lobes
    .filter(({ reach }) => reach > 0.85)
    .map(({ at, reach }) => `M${point(at + 0.5, reach + 0.02)}a.04 .04 0 1 0 .001 0z`);
  const props = { class: "blot", viewBox: "-1 -1 2 2", preserveAspectRatio: "none" };
  return svg(
    "svg",
    props,
    svg("path", { d: `M${point(0, 0.58)}${edge.join("")}z` }),
    svg("path", { d: drops.join("") }),
  );
}

/** Torn paper, thrown in the air. @param {string} words */
export function scraps(words) {
  const scrap = (/** @type {unknown} */ _scrap, /** @type {number} */ index) =>
    h("i", {
      "data-ink": index % 6,
      "--across": `${(index / (SCRAPS - 1) - 0.5) * 100}vw`,
      "--up": `${-35 - Math.random() * 60}vh`,
      "--spin": `${Math.random() * 900 - 450}deg`,
    });
  return h("div", { class: "scraps" }, h("b", null, words), Array.from({ length: SCRAPS }, scrap));
}
