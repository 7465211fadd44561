/** The damage boxes: a row for each player, a box for each ship, a round's number for each hit. */

import { boxTitle, shipTitle, splittable } from "../game/titles.js";
import { h } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { keptChildren } from "../lib/redraw.js";
import { capitalised, listing } from "../lib/words.js";
import { distinctName } from "./names.js";

/**
 * @typedef {object} Box
 * @property {string} ship
 * @property {number} length
 * @property {readonly number[]} rounds one for each hit: two hits in round 1 is [1, 1]
 * @property {boolean} [sunk]
 * @property {readonly string[]} [lost] in a box for a whole fleet, the ships that have sunk
 *
 * @typedef {object} Row
 * @property {string} player
 * @property {readonly Box[]} boxes the same ships in every row
 * @property {string} [label] shown in place of the name
 * @property {string} [note] under the name, such as "7 shots"
 * @property {boolean} [onTurn]
 * @property {boolean} [out]
 * @property {boolean} [chosen] the player in question
 * @property {number} [ink] the pen that writes their calls
 * @property {{pressed: boolean, toggle: () => void}} [filter] makes their name a button
 *
 * @typedef {object} Highlight
 * @property {number | null} [round] light this round's number wherever it is written
 * @property {{player: string, ship: string} | null} [box] light this box
 * @property {number | null} [fresh] this round's numbers were just written
 */

const SUNK = pgettext("a ship is", "sunk");
const MOST_COLUMNS = 5;
const LONGEST_DOTTED = 8;
const ROOMY = "1,2,3".length;

/**
 * @param {object} [options]
 * @param {(player: string, box: Box) => void} [options.onPick]
 * @param {boolean} [options.pegs] list the ships with a red peg for each hit, and no numbers
 */
export function createDamage({ onPick, pegs = false } = {}) {
  const element = h("div", { class: ["damage", pegs && "pegged"] });
  const show = keptChildren(element);

  /** @param {readonly Row[]} rows @param {Highlight} [highlight] */
  function update(rows, highlight = {}) {
    const ships = rows[0]?.boxes ?? [];
    const inColumns = !pegs && ships.length < MOST_COLUMNS;
    element.classList.toggle("in-columns", inColumns);
    element.style.setProperty("--ships", String(Math.min(ships.length, MOST_COLUMNS)));
    const players = rows.map(({ player }) => player);
    const names = ships.map(({ ship }) => h("span", null, splittable(boxTitle(ship))));
    const head = () => h("div", { class: "damage-head", "aria-hidden": true }, h("span"), names);
    /** @type {Parameters<typeof show>[0]} */
    const items = rows.map((row, place) => {
      const isFresh = row.boxes.some(({ rounds }) => rounds.includes(highlight.fresh ?? 0));
      const own = isFresh ? highlight : { ...highlight, fresh: null };
      return [[place, row, players, own], () => drawRow(row, players, own, onPick)];
    });
    if (inColumns) items.unshift([ships.map(({ ship }) => ship), head]);
    show(items);
  }

  return { element, update };
}

/**
 * @param {Row} row
 * @param {string[]} players of all the rows
 * @param {Highlight} highlight
 * @param {(player: string, box: Box) => void} [onPick]
 */
function drawRow(row, players, highlight, onPick) {
  const { player, label = player, note, boxes, onTurn, out, chosen, ink, filter } = row;
  const isFresh = (/** @type {Box} */ box) => box.rounds.includes(highlight.fresh ?? 0);
  const asButton = filter && {
    type: "button",
    "aria-label": label === player ? _("What hit {player}", { player }) : _("What hit you"),
    "aria-pressed": filter.pressed,
    "data-key": player,
    onclick: filter.toggle,
  };
  const who = h(
    "div",
    { class: "damage-who", "data-ink": ink },
    h(
      filter ? "button" : "span",
      { class: "damage-name", title: player, ...asButton },
      distinctName(label, players),
    ),
    h(
      "small",
      null,
      note,
      onTurn &&
        h("span", { class: "visually-hidden" }, ", ", pgettext("a player is next", "to fire")),
    ),
  );
  const drawn = boxes.map((box) => {
    const lit = highlight.box?.player === player && highlight.box.ship === box.ship;
    const props = {
      type: "button",
      class: [
        "damage-box",
        box.sunk && "sunk",
        isFresh(box) && "just-hit",
        box.rounds.join().length > ROOMY && "crowded",
      ],
      "aria-pressed": lit,
      "data-key": `${player}/${box.ship}`,
      onclick: () => onPick?.(player, box),
    };
    return h("button", props, boxContent(box, highlight));
  });
  const classes = [
    "damage-row",
    onTurn && "on-turn",
    out && "out",
    chosen && "chosen",
    boxes.some((box) => box.sunk && isFresh(box)) && "just-lost-ship",
  ];
  return h("div", { class: classes, role: "group", "aria-label": label }, who, drawn);
}

/** @param {Box} box @param {Highlight} highlight */
function boxContent({ ship, length, rounds, sunk, lost = [] }, highlight) {
  const entries = rounds.flatMap((round, index) => {
    const tone = [round === highlight.round && "lit", round === highlight.fresh && "fresh"];
    const next = rounds[index + 1];
    const comma = next && h("span", { class: next === highlight.fresh ? "fresh" : null }, ",");
    return [h("span", null, h("span", { class: tone }, round), comma), " "];
  });
  const left = length - rounds.length;
  const remains = lost.length
    ? ngettext("{count} left; sunk: {ships}", "{count} left; sunk: {ships}", left, {
        ships: listing(lost.map(shipTitle)),
      })
    : ngettext("{count} left", "{count} left", left);
  const dot = (/** @type {unknown} */ _cell, /** @type {number} */ index) =>
    h("i", {
      class: [index < rounds.length && "peg", rounds[index] === (highlight.fresh ?? 0) && "new"],
    });
  const isDotted = length <= LONGEST_DOTTED && !lost.length;
  const shown = [
    isDotted ? Array.from({ length }, dot) : !sunk && remains,
    sunk && h("b", null, SUNK),
  ];
  const hits = rounds.length
    ? ngettext("hit in round {rounds}", "hit in rounds {rounds}", rounds.length, {
        rounds: listing(rounds),
      })
    : pgettext("a ship is", "not hit");
  const spoken = `${capitalised(boxTitle(ship))}: ${hits}; ${sunk ? SUNK : remains}`;
  return [
    h("span", { class: "visually-hidden" }, spoken),
    h("span", { class: "damage-ship", "aria-hidden": true }, splittable(boxTitle(ship))),
    h("span", { class: "damage-rounds", "aria-hidden": true }, entries),
    h("span", { class: "damage-left", "aria-hidden": true }, ...shown),
  ];
}
