/** A line for each player over the rounds, with one player's line in ink. */

import { h, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const [WIDTH, HEIGHT] = [340, 124];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 326, 9, 104];

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {Map<string, number[]>} chart.lines by player: the value at the start, and after each round
 * @param {string} chart.chosen
 * @param {number[]} chart.ticks the values to rule, from the lowest that fits to the highest
 * @param {(value: number) => string} chart.format
 */
export function lineChart({ title, lines, chosen, ticks, format }) {
  const rounds = (lines.get(chosen)?.length ?? 2) - 1;
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const x = (/** @type {number} */ round) => LEFT + ((RIGHT - LEFT) * round) / rounds;
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const chosenLast = [...lines].sort(([a], [b]) => Number(a === chosen) - Number(b === chosen));
  const endings = [...lines].map(([name, values]) => `${name} ${format(values.at(-1) ?? 0)}`);
  const step = [1, 2, 5, 10, 20, 50, 100].find((size) => rounds / size <= 8) ?? 200;
  const marked = Array.from({ length: Math.floor(rounds / step) }, (_slot, n) => (n + 1) * step);

  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": _("{title}, round by round. At the end: {figures}.", {
        title,
        figures: endings.join(", "),
      }),
    },
    ticks.map((value) => [
      svg("path", { class: value ? "rule" : "axis", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
      svg("text", { x: LEFT - 5, y: y(value) + 4, "text-anchor": "end" }, format(value)),
    ]),
    svg("text", { x: 0, y: HEIGHT - 3 }, _("Round")),
    marked.map((round) =>
      svg("text", { x: x(round), y: HEIGHT - 3, "text-anchor": "middle" }, round),
    ),
    chosenLast.map(([name, values]) =>
      svg(
        "polyline",
        {
          class: name === chosen ? "chosen" : "other",
          points: values.map((value, round) => `${x(round)},${y(value)}`).join(" "),
        },
        svg("title", null, name),
      ),
    ),
  );
  return h("figure", { class: "chart" }, h("figcaption", null, title), drawing);
}

/** What the two kinds of line stand for. @param {string} chosen @param {string} others */
export function chartKey(chosen, others) {
  const entry = (/** @type {string} */ kind, /** @type {string} */ name) =>
    h(
      "span",
      { class: "clipped" },
      svg(
        "svg",
        { viewBox: "0 0 28 10", "aria-hidden": true },
        svg("polyline", { class: kind, points: "2,5 26,5" }),
      ),
      h("bdi", null, name),
    );
  return h("p", { class: "chart-key row small" }, entry("chosen", chosen), entry("other", others));
}
