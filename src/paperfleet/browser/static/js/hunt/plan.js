/** An outing's plan: asking for it, and following it. The plan and its map stay on the phone. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { hasEngine } from "../lib/edition.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { announce } from "../lib/notify.js";
import { percent } from "../lib/percent.js";
import { listing, number, quoted } from "../lib/words.js";
import { distance, saveGpx } from "./controls.js";
import { copyOf } from "./copy.js";
import { currentEntries, isClosed, RESULTS } from "./entries.js";
import { progressOf } from "./stops.js";

/** @typedef {import("./main.js").Page} Page */
/** @typedef {import("./types.js").Outing} Outing */
/** @typedef {import("./status.js").Status} Status */

export const USUAL = { start: "", count: 10, favour: "both", roundTrip: true };

/** @type {Record<string, string>} */
const ON_THE_MAP = {
  start: pgettext("of a route", "Start"),
  finish: pgettext("of a route", "Finish"),
  north: pgettext("north, on a map", "N"),
};

/** @param {Page} page @param {{start: string, finish: string | null, count: number, favour: string, again: string[]}} body */
export async function makePlan({ hunt }, body) {
  await hunt.sync(); // so that the plan knows of today's finds
  if (hunt.syncError && !hasEngine) throw hunt.syncError;
  const kept = hunt.get();
  const options = { ...body, trails: kept.trails };
  /** @type {Outing} */
  const outing = await (hunt.syncError && kept.view
    ? api("/ui/hunts/copy/outing", {
        body: { hunt: copyOf(kept, kept.view), options },
        onDevice: true,
      })
    : api("/ui/hunts/outing", { token: hunt.token, body: options, timeout: 70_000 }));
  const atStops = currentEntries(kept).filter((at) =>
    outing.stops.some(({ cell }) => cell === at.cell),
  );
  hunt.set({ outing: { ...outing, known: atStops.map(({ id }) => id) } });
  announce(
    ngettext(
      "Planned {count} cache, {distance}.",
      "Planned {count} caches, {distance}.",
      outing.stops.length,
      { distance: distance(outing.metres) },
    ),
  );
  window.scrollTo({ top: 0 });
}

const summary = (/** @type {Outing} */ { stops, metres }) =>
  ngettext("{count} cache, {distance}", "{count} caches, {distance}", stops.length, {
    distance: distance(metres),
  });

/** @param {Page} page @param {Status} status @param {Outing} outing */
export function planned(page, status, outing) {
  const odds = new Map(status.next);
  const { visited, left, changed } = progressOf(status, outing);
  /** Why a stop needs no visit now, or null if it does. @param {string} cell */
  function stateOf(cell) {
    const stop = left.find((other) => other.cell === cell);
    if (!stop) return RESULTS[status.places.get(cell)?.[0]?.kind ?? ""] ?? null;
    if (isClosed(status.view.caches[cell])) return pgettext("a cache", "closed");
    return stop.again || odds.has(cell) || status.problems.length ? null : _("skip it");
  }
  const rows = outing.stops.map(({ cell, name, metres, chance, again }, index) => {
    const prospect = again
      ? _("read again")
      : percent(odds.get(cell) ?? chance, status.exact).short;
    const parts = [
      h("span", { class: "stop-number" }, index + 1),
      h(
        "span",
        { class: "grow" },
        h("b", null, cell),
        " ",
        h("small", { class: "muted", dir: "auto" }, name),
      ),
      h("small", { class: "muted" }, distance(metres)),
      h("span", { class: "badge" }, stateOf(cell) ?? prospect),
    ];
    const look = { kind: stateOf(cell) ? "quiet done" : "quiet", "data-key": `stop ${cell}` };
    return h(
      "li",
      null,
      button(parts, () => page.record(cell), look),
    );
  });
  const here = visited.at(-1)?.cell;
  const rest = {
    start: here ?? typed(outing.start),
    finish: outing.finish && typed(outing.finish),
    count: left.length,
    favour: (page.hunt.get().wishes ?? USUAL).favour,
    again: left.filter(({ again }) => again).map(({ cell }) => cell),
  };
  const warnings = warningsOf(outing);
  if (changed.length) {
    const cells = listing(changed.map(({ cell }) => cell));
    warnings.push(
      _("Moved or closed since this plan and its GPX were made: {cells}. Plan again.", { cells }),
    );
  }
  return h(
    "div",
    { class: "card stack tight plan" },
    h("h2", null, summary(outing)),
    h(
      "p",
      { class: "small muted" },
      _("In straight lines. Expect about {number} cards.", {
        number: number(outing.expected_cards, 1),
      }),
    ),
    warnings.map((text) => h("p", { class: "note" }, text)),
    sketch(page, outing, stateOf),
    h("ol", { class: "ruled stops" }, rows),
    (here ? left : changed).length > 0 &&
      button(
        here ? _("Plan the rest from {cell}", { cell: here }) : _("Plan again"),
        () => makePlan(page, rest),
        { icon: "turn", "data-key": "rest" },
      ),
    button(_("Save as GPX"), () => saveGpx("outing", outing.gpx), {
      icon: "download",
      "data-key": "outing gpx",
    }),
  );
}

/** Worded now, as the plan may have been made in another language. @param {Outing} outing */
function warningsOf({ left_out: leftOut = [], warnings = [] }) {
  const [disabled, archived] = ["disabled", "archived"].map((status) =>
    listing(leftOut.filter((one) => one.status === status).map(({ cell }) => cell)),
  );
  const others = warnings.filter(({ code }) => code !== "left_out");
  return [
    ...(disabled ? [_("Left out as disabled: {cells}.", { cells: disabled })] : []),
    ...(archived ? [_("Left out as archived: {cells}.", { cells: archived })] : []),
    ...others.map(({ message, position, words }) =>
      position && words
        ? _("Read as {position}. Not used: {words}.", {
            position,
            words: listing(words.map(quoted)),
          })
        : message,
    ),
  ];
}

/** @param {{lat: number, lon: number}} position */
const typed = ({ lat, lon }) => `${lat.toFixed(7)}, ${lon.toFixed(7)}`;

/** @param {Page} page @param {Outing} outing @param {(cell: string) => string | null} stateOf */
function sketch(page, outing, stateOf) {
  const map = new DOMParser().parseFromString(outing.map, "image/svg+xml").documentElement;
  for (const stop of map.querySelectorAll("[data-cell]")) {
    const cell = stop.getAttribute("data-cell") ?? "";
    stop.classList.toggle("done", Boolean(stateOf(cell)));
    stop.addEventListener("click", () => page.record(cell));
  }
  for (const text of map.querySelectorAll("[data-says]")) {
    text.textContent = ON_THE_MAP[text.getAttribute("data-says") ?? ""] ?? text.textContent;
  }
  const label = _("A sketch map of the route, with north at the top. Its stops are listed below.");
  return h("div", { class: "sketch", role: "img", "aria-label": label }, map);
}
