/** An outing's plan: asking for it, and following it. The plan and its map stay on the phone. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { h } from "../lib/dom.js";
import { hasEngine } from "../lib/edition.js";
import { _, ngettext } from "../lib/i18n.js";
import { announce } from "../lib/notify.js";
import { percent } from "../lib/percent.js";
import { listing, number } from "../lib/words.js";
import { distance, isClosed, saveGpx } from "./controls.js";
import { copyOf } from "./copy.js";
import { RESULTS } from "./entries.js";

/** @typedef {import("./main.js").Page} Page */
/** @typedef {import("./types.js").Outing} Outing */
/** @typedef {import("./status.js").Status} Status */

export const USUAL = { start: "", count: 10, favour: "both", roundTrip: true };
const SAME_PLACE_DEGREES = 0.00001;

/** @param {Page} page @param {{start: string, finish: string | null, count: number, favour: string}} body */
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
  hunt.set({ outing });
  announce(_("Planned {summary}.", { summary: summary(outing) }));
  window.scrollTo({ top: 0 });
}

const summary = (/** @type {Outing} */ { stops, metres }) =>
  ngettext("{count} cache, {distance}", "{count} caches, {distance}", stops.length, {
    distance: distance(metres),
  });

/** @param {Page} page @param {Status} status @param {Outing} outing */
export function planned(page, status, outing) {
  const odds = new Map(status.next);
  /** @param {string} cell */
  function stateOf(cell) {
    const kind = status.places.get(cell)?.[0]?.kind;
    if (kind) return RESULTS[kind] ?? null;
    return odds.has(cell) || status.problems.length ? null : _("skip it");
  }
  const rows = outing.stops.map(({ cell, name, metres, chance }, index) => {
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
      h(
        "span",
        { class: "badge" },
        stateOf(cell) ?? percent(odds.get(cell) ?? chance, status.exact).short,
      ),
    ];
    const look = { kind: stateOf(cell) ? "quiet done" : "quiet", "data-key": `stop ${cell}` };
    return h(
      "li",
      null,
      button(parts, () => page.record(cell), look),
    );
  });
  const visited = outing.stops.filter(({ cell }) => status.places.has(cell));
  const [here, count] = [visited.at(-1)?.cell, outing.stops.length - visited.length];
  const finish =
    outing.finish && `${outing.finish.lat.toFixed(7)}, ${outing.finish.lon.toFixed(7)}`;
  const { favour } = page.hunt.get().wishes ?? USUAL;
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
    [...(outing.warnings ?? []).map(({ message }) => message), ...changesSince(status, outing)].map(
      (text) => h("p", { class: "note" }, text),
    ),
    sketch(page, outing, stateOf),
    h("ol", { class: "ruled stops" }, rows),
    here &&
      count > 0 &&
      button(
        _("Plan the rest from {cell}", { cell: here }),
        () => makePlan(page, { start: here, finish, count, favour }),
        { icon: "turn", "data-key": "rest" },
      ),
    button(_("Save as GPX"), () => saveGpx("outing", outing.gpx), {
      icon: "download",
      "data-key": "outing gpx",
    }),
  );
}

/** What has happened to the stops still to visit, since the plan was made. @param {Status} status @param {Outing} outing */
function changesSince({ view, places }, { stops }) {
  const changed = stops.filter(({ cell, lat, lon }) => {
    const cache = view.caches[cell];
    const off = cache ? Math.hypot(cache.position.lat - lat, cache.position.lon - lon) : 1;
    return !places.has(cell) && (off > SAME_PLACE_DEGREES || isClosed(cache));
  });
  const cells = listing(changed.map(({ cell }) => cell));
  return changed.length
    ? [_("Moved or closed since this plan and its GPX were made: {cells}. Plan again.", { cells })]
    : [];
}

/** @param {Page} page @param {Outing} outing @param {(cell: string) => string | null} stateOf */
function sketch(page, outing, stateOf) {
  const map = new DOMParser().parseFromString(outing.map, "image/svg+xml").documentElement;
  for (const stop of map.querySelectorAll("[data-cell]")) {
    const cell = stop.getAttribute("data-cell") ?? "";
    stop.classList.toggle("done", Boolean(stateOf(cell)));
    stop.addEventListener("click", () => page.record(cell));
  }
  const label = _("A sketch map of the route, with north at the top. Its stops are listed below.");
  return h("div", { class: "sketch", role: "img", "aria-label": label }, map);
}
