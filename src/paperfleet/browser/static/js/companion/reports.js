/** The reports on the round that is being called: what to say, and taps for what is heard. */

import { report } from "../game/reports.js";
import { entry, hitCount } from "../game/sheet.js";
import { shipTitle } from "../game/titles.js";
import { button, iconButton } from "../lib/buttons.js";
import { field, h, select } from "../lib/dom.js";
import { _, pgettext, richText } from "../lib/i18n.js";
import { announce } from "../lib/notify.js";
import { withEntry, withReports } from "./draft.js";
import { typingProblem } from "./shots-form.js";

/** @typedef {import("./state.js").CompanionPage} CompanionPage */
/** @typedef {import("./types.js").Sheet} Sheet */

let lastSaid = "";

/** @param {CompanionPage} page @param {Sheet} sheet */
export function heardReports(page, sheet) {
  const others = sheet.targets.filter((name) => name !== page.game.notebook.me);
  const first = !sheet.rounds.length && sheet.rules.reports === "ship" && others.length > 0;
  return [
    first && h("p", { class: "small muted" }, _("Then tap a ship for each hit that is reported.")),
    ...others.map((name) => heardFrom(page, sheet, name)),
  ];
}

/** @param {CompanionPage} page @param {Sheet} sheet */
export function ownReport(page, { rules, targets, allowance }) {
  const { me } = page.game.notebook;
  const { shots } = page.draft;
  /** @param {string} tone @param {...import("../lib/dom.js").Child} words */
  const line = (tone, ...words) =>
    h("p", { class: ["own-report", tone] }, h("span", null, ...words));
  const problem = typingProblem(page.draft, rules.grid);
  if (problem) return line("muted", problem);
  if (!shots.length)
    return line(
      "muted",
      allowance === 1 ? _("Tap the cell that is called.") : _("Tap each cell as it is called."),
    );
  const { value, error } = page.query("salvo", { shots });
  if (error && (!error.status || error.status >= 429))
    return line("error", error.message, " ", button(_("Try again"), page.retry, { kind: "small" }));
  if (error) return line("error", error.message);
  if (!targets.includes(me)) return line("muted", _("What do they say?"));
  if (!value) return line("muted", richText("You say: {report}", { report: "…" }));
  const words = report(value, me);
  if (words !== lastSaid) announce(_("You say: {report}", { report: words }));
  lastSaid = words;
  const quoted = h("q", { class: ["hand", hitCount(value, me) > 0 && "red"] }, words);
  return line("", richText("You say: {report}", { report: quoted }));
}

/** @param {CompanionPage} page @param {Sheet} sheet @param {string} player */
function heardFrom(page, sheet, player) {
  const { draft } = page;
  const silent = { kind: /** @type {const} */ ("round"), player, shots: [], hits: {}, sunk: {} };
  const round = { ...withReports(silent, sheet.rules, draft, [player]), round: 0 };
  const isHit = hitCount(round, player) > 0;
  const clear = () =>
    page.write({
      hits: withEntry(draft.hits, player, undefined),
      sunk: withEntry(draft.sunk, player, undefined),
      counts: withEntry(draft.counts, player, undefined),
      cells: withEntry(draft.cells, player, undefined),
    });
  const controls = { ship: shipTaps, count: countTaps, cell: cellLists }[sheet.rules.reports];
  const words = h("q", { class: ["hand", isHit ? "red" : "muted"] }, report(round, player));
  return h(
    "div",
    { class: "heard", role: "group", "aria-label": _("{player} says", { player }) },
    h(
      "div",
      { class: "heard-words" },
      h(
        "p",
        { class: "grow" },
        richText("{player}: {report}", {
          player: h("bdi", { class: "clipped" }, player),
          report: words,
        }),
      ),
      iconButton("undo", _("No damage after all"), clear, {
        kind: "quiet small",
        "data-key": `${player}/clear`,
        "aria-disabled": !isHit,
      }),
    ),
    h("div", { class: "heard-taps" }, controls(page, sheet, player)),
  );
}

/**
 * Each tap adds one, up to `most`, and the next starts again from none.
 * @param {{key: string, label: string, count: number, most: number, sunk?: boolean}} tally
 * @param {(count: number) => void} set
 */
function tallyButton({ key, label, count, most, sunk }, set) {
  const props = {
    type: "button",
    class: ["button small", sunk && "sunk"],
    "data-key": key,
    "aria-pressed": count > 0,
    onclick: () => set(count < most ? count + 1 : 0),
  };
  return h(
    "button",
    props,
    h("span", null, label),
    " ",
    count > 0 && most > 1 && h("b", null, count),
  );
}

/** A sunk ship can be tapped too: what was said is written down, true or not.
 * @param {CompanionPage} page @param {Sheet} sheet @param {string} player */
function shipTaps(page, { rules, players, allowance }, player) {
  const hits = entry(page.draft.hits, player) ?? {};
  const afloat = players.find(({ name }) => name === player)?.afloat ?? [];
  return rules.ships.map(({ name, length }) => {
    const tally = {
      key: `${player}/${name}`,
      label: shipTitle(name),
      count: entry(hits, name) ?? 0,
    };
    return tallyButton(
      { ...tally, most: Math.min(length, allowance ?? 1), sunk: !afloat.includes(name) },
      (count) => {
        // One shot hits one ship, so a tap on another takes the first one's place.
        const said = withEntry(allowance === 1 ? {} : hits, name, count);
        page.write({ hits: withEntry(page.draft.hits, player, said) });
      },
    );
  });
}

/** @param {CompanionPage} page @param {Sheet} sheet @param {string} player */
function countTaps(page, { rules, allowance }, player) {
  const { counts, sunk } = page.draft;
  const [count, lost] = [entry(counts, player) ?? 0, entry(sunk, player) ?? []];
  const hits = tallyButton(
    {
      key: `${player}/`,
      label: pgettext("button that counts hits", "hit"),
      count,
      most: allowance ?? 1,
    },
    (next) =>
      page.write({
        counts: withEntry(counts, player, next),
        sunk: withEntry(sunk, player, next ? lost : []),
      }),
  );
  const sinkings = rules.ships.map(({ name }) => {
    const tally = {
      key: `${player}/${name}`,
      label: _("{ship} sunk", { ship: shipTitle(name) }),
      count: Number(lost.includes(name)),
      most: 1,
    };
    return tallyButton(tally, (sinks) => {
      const now = sinks ? [...lost, name] : lost.filter((other) => other !== name);
      page.write({
        sunk: withEntry(sunk, player, now),
        counts: withEntry(counts, player, Math.max(count, now.length)),
      });
    });
  });
  return [hits, ...sinkings];
}

/** @param {CompanionPage} page @param {Sheet} sheet @param {string} player */
function cellLists(page, { rules }, player) {
  const { shots, cells } = page.draft;
  const named = entry(cells, player) ?? {};
  /** @type {[string, string][]} */
  const choices = [
    ["", pgettext("a shot's result", "miss")],
    ...rules.ships.map(({ name }) => /** @type {[string, string]} */ ([name, shipTitle(name)])),
  ];
  return shots.map((cell) => {
    const onchange = () =>
      page.write({ cells: withEntry(cells, player, withEntry(named, cell, list.value)) });
    const list = select(choices, named[cell] ?? "", { onchange, "data-key": `${player}/${cell}` });
    return field(cell, list);
  });
}
