/** Choosing the game, its grid and any house rules. Python says whether they can be played. */

import { readGrid } from "../game/cells.js";
import { GAMES, GRID_SIDES } from "../game/descriptions.js";
import { askRules } from "../game/rules-api.js";
import { shipTitle } from "../game/titles.js";
import { field, fill, h, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showError } from "../lib/notify.js";
import { listing } from "../lib/words.js";
import { filePicker } from "./files.js";

/** @typedef {import("../game/types.js").Rules} Rules */

/**
 * @param {Rules | null} saved with none, Paper Battleship is fetched
 * @param {(rules: Rules) => void} onChange
 */
export function rulesChooser(saved, onChange) {
  const holder = h("div", { class: "stack tight" });
  const error = h("p", { class: "error", role: "alert" });
  let rules = saved;
  let latest = 0;

  /** @param {string} path @param {unknown} body */
  async function choose(path, body) {
    const mine = ++latest;
    fill(error);
    try {
      const chosen = await askRules(path, body);
      if (mine !== latest) return;
      rules = chosen;
      onChange(chosen);
    } catch (refusal) {
      showError(refusal, error);
    }
    draw();
  }

  function draw() {
    if (!rules) return;
    const { rows, cols } = readGrid(rules.grid);
    const games = select(
      Object.entries(GAMES).map(([base, { title }]) => [base, title]),
      rules.base,
      { "data-key": "game", onchange: () => choose("/ui/rules", { rules: games.value }) },
    );
    const sides = [sideList(_("Rows"), rows, resize), sideList(_("Columns"), cols, resize)];
    function resize() {
      choose("/ui/rules", { rules, grid: sides.map(({ list }) => list.value).join("x") });
    }
    const fleet = listing(rules.ships.map(({ name, length }) => `${shipTitle(name)} (${length})`));
    const load = filePicker(_("Load house rules"), (file) => choose("/ui/rules/file", file));
    fill(
      holder,
      field(_("Game"), games),
      h(
        "div",
        { class: "columns", "--column": "6rem" },
        sides.map(({ element }) => element),
      ),
      h("p", { class: "small muted" }, _("The fleet: {ships}.", { ships: fleet })),
      h("div", { class: "row" }, load),
    );
  }

  if (rules) draw();
  else choose("/ui/rules", { rules: "paper" });
  return h("div", { class: "stack tight" }, holder, error);
}

/** @param {string} label @param {number} chosen @param {() => void} onchange */
function sideList(label, chosen, onchange) {
  const sides = [...new Set([...GRID_SIDES, chosen])].sort((a, b) => a - b);
  const list = select(
    sides.map((side) => [side, String(side)]),
    chosen,
    { onchange, "data-key": label },
  );
  return { list, element: field(label, list) };
}
