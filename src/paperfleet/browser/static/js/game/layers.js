/** A sheet's marks, as the layers that the board widget draws. */

import { _ } from "../lib/i18n.js";
import { isolated } from "../lib/words.js";
import { inReadingOrder, lineCells } from "./cells.js";
import { marksOn } from "./marks.js";
import { calledCells, entry, sharesGrid, sunkShips, usesPegs } from "./sheet.js";
import { shipTitle } from "./titles.js";

/** @typedef {import("./types.js").View} View */

/**
 * The called cells, with `owner`'s ships if they may be seen, and the hits that reports gave away.
 * @param {Pick<View, "rules" | "players" | "you" | "fleets">} view
 * @param {import("./types.js").Round[]} rounds those that landed on this grid
 * @param {string | null} owner
 */
export function gridLayers({ rules, players, you, fleets }, rounds, owner) {
  /** @param {string} player @param {import("./types.js").Fleet} [fleet] */
  const hitsOn = (player, fleet) =>
    [...marksOn(rules, rounds, player, fleet)].filter(([, { result }]) => result === "hit");
  const fleet = owner === you?.name ? you.fleet : entry(fleets, owner ?? "");
  const sunk = sunkShips(rounds, owner ?? "");
  const justSunk = sunkShips(rounds.slice(-1), owner ?? "");
  /** @type {import("../widgets/ships.js").DrawnShip[]} */
  const ships = Object.entries(fleet ?? {}).map(([name, ends]) => ({
    name,
    cells: lineCells(ends),
    tone: sunk.includes(name) ? "sunk" : undefined,
    news: justSunk.includes(name) && "just-sunk",
  }));
  const hits = fleet ? hitsOn(owner ?? "", fleet).map(([cell]) => cell) : [];
  /** @type {Map<string, string>} */
  const notes = new Map();
  const hidden = players
    .map(({ name }) => name)
    .filter((name) => (sharesGrid(rules) ? name !== you?.name : name === owner && !fleet));
  for (const player of fleets ? [] : hidden) {
    const known = hitsOn(player);
    for (const [cell, { ship }] of known) {
      hits.push(cell);
      const note = ship
        ? _("{player}’s {ship}", { player: isolated(player), ship: shipTitle(ship) })
        : _("{player}’s fleet", { player: isolated(player) });
      notes.set(cell, [notes.get(cell), note].filter(Boolean).join(", "));
    }
    for (const ship of sharesGrid(rules) ? [] : locatedShips(rules.ships, known))
      ships.push({ ...ship, news: justSunk.includes(ship.name) && "just-found" });
  }
  return { rounds: calledCells(rounds), pegs: usesPegs(rules), ships, hits, notes };
}

/**
 * The sunk ships whose every cell is known.
 * @param {View["rules"]["ships"]} ships
 * @param {[string, import("./marks.js").Mark][]} hits
 */
function locatedShips(ships, hits) {
  return ships.flatMap(({ name, length }) => {
    const cells = hits.filter(([, { ship }]) => ship === name).map(([cell]) => cell);
    return cells.length === length ? [{ name, cells: inReadingOrder(cells), tone: "sunk" }] : [];
  });
}
