/** The grid, and under it what to do next. */

import { lineCells, placeOf, readGrid } from "../game/cells.js";
import { button } from "../lib/buttons.js";
import { fill, h, setProps } from "../lib/dom.js";
import { hasEngine } from "../lib/edition.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { percent } from "../lib/percent.js";
import { capitalised, isolated } from "../lib/words.js";
import { createBoard } from "../widgets/board.js";
import { signingForm } from "./checker.js";
import { coordinates } from "./controls.js";
import { isClosed, RESULTS, targetTitle } from "./entries.js";

/** @typedef {import("./status.js").Status} Status */

const SUGGESTED = 3;
const ROUGH = hasEngine
  ? _("These odds are rough until they are worked out.")
  : _("These odds are rough until there is a signal.");
const ESTIMATED = _("These odds are estimates: there are too many ways for the fleet to lie.");
/** @type {Record<string, string>} */
const SPOKEN = {
  ...RESULTS,
  found: _("found, result not written down"),
  disputed: pgettext("a cache's result", "disputed"),
};

/** @param {import("./main.js").Page} page @param {import("./types.js").View} view */
export function gridPanel(page, view) {
  const board = createBoard({
    ...readGrid(view.grid),
    label: _("The hunt's grid"),
    onPick: page.record,
  });
  const advice = h("div", { class: "stack tight" });
  const won = h("div", { class: "card won center" });
  const signing = signingForm(page);

  /** @param {Status} status */
  function update(status) {
    const cells = status.settled.filter(({ cell }) => cell);
    const named = (/** @type {string[]} */ ...kinds) =>
      cells.filter(({ kind }) => kinds.includes(kind)).map(({ cell }) => cell ?? "");
    board.update({
      pegs: true,
      rounds: new Map(named("miss", "hit").map((cell) => [cell, 1])),
      hits: named("hit"),
      ships: status.ships.flatMap(drawn),
      lit: status.problems.flatMap(({ places }) => places),
      heat: Object.fromEntries(status.next),
      exact: status.exact,
      suggested: suggestions(status).map(([cell]) => cell),
    });
    annotate(board.grid, status);
    fill(advice, !status.won && nextSteps(page, status));
    fill(won, status.won && victory(page, status)).hidden = !status.won;
    signing.hidden = !(status.won && status.view.checker) || Boolean(page.hunt.get().signed);
  }

  return { parts: [won, signing, board.element, advice], update };
}

/** @param {Pick<Status, "view" | "next">} status */
const suggestions = ({ view, next }) =>
  next.filter(([cell]) => !isClosed(view.caches[cell])).slice(0, SUGGESTED);

/** A ship is drawn once all its cells are known. @param {import("./status.js").Target} ship */
function drawn({ name, needs, sources, found }) {
  const order = (/** @type {string} */ cell) => placeOf(cell).row * 26 + placeOf(cell).col;
  const cells = sources
    .map(({ cell }) => cell ?? "")
    .sort((one, other) => order(one) - order(other));
  const whole =
    cells.length === needs && String(lineCells(`${cells[0]}-${cells.at(-1)}`)) === String(cells);
  return whole ? [{ name, cells, tone: found ? "sunk" : undefined }] : [];
}

/** Add what only a hunt has: a hit's ship, and caches with no result. @param {HTMLElement} grid @param {Status} status */
function annotate(grid, { places, settled, next, exact, ships }) {
  const known = new Map(settled.map((entry) => [entry.cell, entry]));
  const odds = new Map(next);
  for (const box of grid.querySelectorAll("div[data-cell]")) {
    const cell = box.getAttribute("data-cell") ?? "";
    const [entry, chance] = [known.get(cell), odds.get(cell)];
    const state = entry?.kind ?? (places.has(cell) ? "disputed" : null);
    const words = state && SPOKEN[state];
    const ship = entry?.ship && targetTitle(entry.ship);
    setProps(/** @type {HTMLElement} */ (box), {
      "data-state": state,
      "data-ship": ship && initials(ship, ships),
      "aria-label": [cell, words, ship, chance && percent(chance, exact).words]
        .filter(Boolean)
        .join(", "),
    });
  }
}

/**
 * Two letters where one won't do, as for cuirassé and croiseur.
 * @param {string} title @param {Status["ships"]} ships
 */
function initials(title, ships) {
  const alike = ships.filter((ship) => capitalised(ship.title)[0] === capitalised(title)[0]);
  return capitalised(title).slice(0, alike.length > 1 ? 2 : 1);
}

/** Nobody went to a cache for what its owner published. @param {Status["entries"]} entries */
function visitsIn(entries) {
  const finds = entries.filter(({ cell, kind }) => cell && kind !== "missing");
  return new Set(finds.flatMap(({ cell, published }) => (published ? [] : cell))).size;
}

/** @param {import("./main.js").Page} page @param {Status} status */
function victory({ hunt }, { view, final, entries }) {
  const { signed } = hunt.get();
  const board = `/series/${view.series}#finishers`;
  return [
    h("h2", null, _("You have won!")),
    h(
      "p",
      null,
      ngettext(
        "The whole hunt took {count} cache on the grid.",
        "The whole hunt took {count} caches on the grid.",
        visitsIn(entries),
      ),
    ),
    final?.reading?.position && coordinates(final.reading.position.text),
    signed && h("p", null, _("{name} is on the board of finishers.", { name: isolated(signed) })),
    view.checker && h("a", { href: board }, _("See the board")),
  ];
}

/** @param {import("./main.js").Page} page @param {Status} status */
function nextSteps(page, { view, ships, final, next, rough, exact, settled, entries }) {
  const located = [...ships, ...(final ? [final] : [])].filter(({ stage }) => stage === "located");
  const unanswered = settled.filter(({ kind }) => kind === "found");
  const tries = suggestions({ view, next }).map(([cell, chance]) =>
    button(
      [h("b", null, cell), " ", h("small", null, percent(chance, exact).short)],
      () => page.record(cell),
      { "data-key": `try ${cell}` },
    ),
  );
  return [
    unanswered.length > 0 &&
      h(
        "div",
        { class: "note row" },
        h(
          "p",
          { class: "grow" },
          capitalised(
            ngettext(
              "{spelled} find with no result.",
              "{spelled} finds with no result.",
              unanswered.length,
            ),
          ),
        ),
        button(_("Fill in"), () => page.askAbout(unanswered.map(({ cell }) => cell ?? "")), {
          "data-key": "fill",
        }),
      ),
    located.map(({ name, title, reading }) =>
      h(
        "div",
        { class: "note row" },
        h(
          "div",
          { class: "grow" },
          h("p", { class: "hand" }, _("The {target} is located", { target: title })),
          coordinates(reading?.position?.text ?? ""),
          reading?.unused?.map((text) => h("p", { class: "small" }, text)),
        ),
        button(pgettext("to a position", "Go"), () => page.show("fleet", name), {
          "aria-label": _("Go to the {target}", { target: title }),
          "data-key": `go ${name}`,
        }),
      ),
    ),
    tries.length > 0 && h("h2", null, _("Try next")),
    tries.length > 0 && h("div", { class: "evenly tries" }, tries),
    tries.length > 0 && !exact && h("p", { class: "small muted" }, rough ? ROUGH : ESTIMATED),
    !visitsIn(entries) &&
      h(
        "p",
        { class: "small muted" },
        _("Found a cache? Tap its cell. The warmer a cell, the likelier a card."),
      ),
  ];
}
